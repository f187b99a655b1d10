import os
import re
import sys
from pathlib import Path

import pytest

from glutpace.errors import GlutpaceError
from glutpace.logs import table as log_table
from glutpace.logs.reader import read_logs

VERSION_1 = Path(__file__).parent / "logs" / "version1.csv"  # frozen: never write it again
LENGTHS_MS = [16.5, 17.25, 1234.5, 16.667, 8.0]
SYSTEM = "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nLinux,Chip,Card,8000,6.1,Mesa 22.3,\n"
VERSIONED = f"v1\nv0.8.1\n---SYSTEM INFO---\n{SYSTEM}---FRAME METRICS---\n"
CHAIN = "Application,ProcessID,SwapChainAddress,"


@pytest.fixture(params=[130, 1 << 20], ids=["small-blocks", "one-block"])
def read(request, tmp_path, monkeypatch):
    monkeypatch.setattr(log_table, "_BLOCK_CHARACTERS", request.param)

    def read(content):
        path = tmp_path / "log.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_logs([str(path)])

    return read


def lengths(streams):
    return {stream.name: pytest.approx(stream.length_ms.tolist()) for stream in streams}


def mangohud(above=SYSTEM, sensors=9, per_ms=1, interval_ms=None):
    rows, elapsed_ms = [], 0
    for ms in LENGTHS_MS:
        elapsed_ms += interval_ms or ms
        rows.append(f"{1000 / ms:g},{ms * per_ms:.10g},{'0,' * sensors}{elapsed_ms * 1e6:.0f}\n")
    names = "".join(f"sensor_{n}," for n in range(sensors))
    return f"{above}fps,frametime,{names}elapsed\n{''.join(rows)}"


def presentmon(columns, row):
    rows = [f"game.exe,4242,0xA0,{row.format(ms)}\n" for ms in LENGTHS_MS]
    return f"{CHAIN}{columns}\n{''.join(rows)}"


def cells(text, change, separator=","):
    return "".join(separator.join(map(change, row.split(","))) + "\n" for row in text.splitlines())


def numbers(text, spec, marks=",.", separator=",", quote=""):
    def respell(cell):
        if re.fullmatch(r"\d+(\.\d+)?", cell):
            cell = format(float(cell), spec).translate(str.maketrans(",.", marks))
        return quote + cell + quote

    return cells(text, respell, separator)


LOGS = {
    "MangoHud 0.6.8": mangohud(per_ms=1000),
    "MangoHud 0.6.9": mangohud(),
    "MangoHud 0.7.2": mangohud(sensors=11),
    "MangoHud 0.8.1": mangohud(VERSIONED, sensors=12),
    "PresentMon 1": presentmon(
        "Dropped,TimeInSeconds,msBetweenPresents,PresentMode", "0,1,{},A: b"
    ),
    "PresentMon 2.3.0": presentmon("CPUStartTime,FrameTime,CPUBusy,DisplayedTime", "1,{},2,NA"),
    "PresentMon 2.3.1": presentmon("MsBetweenSimulationStart,MsBetweenPresents,X", "NA,{},NA"),
}
SAVED_AGAIN = {
    "tabs": lambda text: text.replace(",", "\t"),
    "decimal comma": lambda text: text.replace(",", ";").replace(".5", ",5").replace(".", ","),
    "quoted decimal comma": lambda text: numbers(text, ".12g", ".,", quote='"'),
    "thousands commas": lambda text: numbers(text, ",.12g", quote='"'),
    "thousands points": lambda text: numbers(text, ",.12g", ".,", ";"),
    "thousands spaces": lambda text: numbers(text, ",.12g", "\u202f,", ";"),
    "exponents": lambda text: numbers(text, ".8E"),
    "padded": lambda text: cells(text, lambda cell: f" {cell:12}"),
    "padded quotes": lambda text: cells(text, lambda cell: f' "{cell}"'),
    "capitals": str.upper,
    "words": lambda text: text.replace("frametime", "Frame Time (ms)"),
    "title": lambda text: "Run 3: fps, by night\n\n" + text,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "empty rows": lambda text: text.replace("\n", "\n,,,\n \n"),
    "no last line end": str.rstrip,
    "columns reversed": lambda text: "\n".join(
        ",".join(row.split(",")[::-1]) for row in text.splitlines()
    ),
}


@pytest.mark.parametrize("name", LOGS)
def test_reads_the_peers(read, name):
    (stream,) = read(LOGS[name])
    assert stream.length_ms.tolist() == pytest.approx(LENGTHS_MS)
    assert (stream.source, stream.sampled) == (name.split()[0], False)


def test_a_version_1_log_opens():
    first, second = read_logs([str(VERSION_1)])
    assert (first.source, first.name, second.name) == ("glutpace", "window 1", "window 2")
    assert second.length_ms.tolist() == [100.0002, 116.6688, 100.0002, 100.0002]
    assert (len(first.length_ms), first.late.sum(), first.work_ms.max()) == (24, 1, 21)
    assert first.time_s[-1] == pytest.approx(0.4166694)


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_a_spreadsheet_changes_nothing(read, way):
    for text in [VERSION_1.read_text(), *LOGS.values()]:
        before, after = read(text), read(SAVED_AGAIN[way](text))
        assert [s.length_ms.tolist() for s in after] == list(lengths(before).values())
        assert [s.source for s in after] == [s.source for s in before]


def test_swap_chains_stay_apart(read):
    rows = "a.exe,1,0xA,10.5,0\na.exe,1,0xB,20,0\na.exe,2,0xA,30,0\na.exe,1.0,0xA,11,0\n"
    assert lengths(read(f"{CHAIN}MsBetweenPresents,Dropped\n{rows}")) == {
        "a.exe (1) 0xA": [10.5, 11],
        "a.exe (1) 0xB": [20],
        "a.exe (2) 0xA": [30],
    }


def test_a_log_cut_anywhere_gives_its_whole_rows_or_a_message(read):
    text = mangohud(sensors=2)
    for end in range(len(text)):
        whole = [row for row in text[:end].split("\n")[3:] if re.search(r",0,0,\d", row)]
        if whole:
            assert lengths(read(text[:end])) == {"": LENGTHS_MS[: len(whole)]}
        else:
            with pytest.raises(GlutpaceError, match=r"log\.csv: it "):
                read(text[:end])


@pytest.mark.parametrize("tail", ["60,1,,,,,,,,,,\n,,,\n", "\0" * 500])
def test_a_cut_row_that_was_padded_is_left_out(read, tail):
    assert lengths(read(mangohud() + tail)) == {"": LENGTHS_MS}


def test_missing_frame_times_are_counted(read):
    (stream,) = read(
        mangohud().replace(",17.25,", ",NA,").replace(",8,", ",,") + "inf,0" + ",0" * 10
    )
    assert (stream.length_ms.tolist(), stream.missing) == ([16.5, 1234.5, 16.667], 2)


def test_mangohuds_first_frame_is_left_out_when_it_is_the_machines_uptime(read):
    assert lengths(read(mangohud().replace(",16.5,", ",2149244.7,"))) == {"": LENGTHS_MS[1:]}


def test_a_sampled_log_is_recognised(read):
    (stream,) = read(mangohud(per_ms=1000, interval_ms=5000))
    assert stream.sampled
    assert stream.time_s[-1] == pytest.approx(20.0165)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("name,age\nx,3\n", "is no log of"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not UTF-8 text"),
        (mangohud().encode("utf-16"), "save it as CSV UTF-8"),
        (SYSTEM, "cut off before its first frame"),
        ("0.1% Min FPS,Average FPS\n1,2\n", "MangoHud's summary"),
        ("fps,frametime\n", "no whole frame"),
        ("fps,frametime\n0,0\n", "takes two frames"),
        (VERSION_1.read_text().replace(" v1", " v2"), "version 2 log; upgrade"),
        (mangohud().replace(",16.667,", ",#REF!,"), "line 7 has '#REF!' for frametime"),
        (mangohud().replace(",16.667,", ",-3,"), "line 7 has '-3'"),
        (mangohud().replace(",16.667,", ",inf,"), "line 7 has 'inf'"),
        (f"{CHAIN}FrameTime\na,1,0xA,8.5\nTotal,,,8.5\n", "line 3 has no swapchainaddress"),
        ("fps,frametime\n60,16.5\n\n60\n60,16.5\n", "line 4 is not a whole row"),
        ('fps,frametime,x\n60,16.5,"a\n60,16.5,b"\n60,16.5,c\n', "line 2 "),
        ("fps;frametime\n60,5;16,5\n60,5;16,5\n60,5;16.5\n", "line 4 has '16.5'"),
        ("fps;frametime\n599.999;166.667\n", "mistakes the decimal mark"),
        ("fps,frametime\n60,1,16,6\n60,1,16,6\n", "more cells than its header"),
        ("MsBetweenPresents;Dropped\n1,234;0\n", "1,234 may mark decimals or thousands"),
        ("fps,frametime\n" + "6" * 200_000, "a line has over"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_log_names_the_file_and_the_cause(read, content, cause):
    with pytest.raises(GlutpaceError, match=rf"log\.csv: .*{re.escape(cause)}") as caught:
        read(content)
    assert "\n" not in str(caught.value)


def test_every_head_is_checked_before_any_log_is_read_through(tmp_path):
    slow = tmp_path / "slow.csv"
    slow.write_text(mangohud().replace(",8,", ",oops,"))
    with pytest.raises(GlutpaceError, match=r"cannot read .*absent\.csv: No such file"):
        read_logs([str(slow), str(tmp_path / "absent.csv")])


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's special files")
def test_reads_a_pipe():
    reading, writing = os.pipe()
    with open(writing, "w") as pipe:
        pipe.write(mangohud())
    with open(reading):
        assert lengths(read_logs([f"/dev/fd/{reading}"])) == {"": LENGTHS_MS}

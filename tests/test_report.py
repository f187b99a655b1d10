import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from glutpace.cli.report import report
from glutpace.errors import GlutpaceError
from glutpace.files import replacing
from glutpace.logs.plot import extremes
from glutpace.logs.report import stutters


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def log(lengths_ms, name="log.csv"):
        rows = "".join(f"{1000 / ms},{ms}\n" for ms in lengths_ms)
        (tmp_path / name).write_text(f"fps,frametime\n{rows}")
        return name

    return log


def test_figures(log, capsys):
    lengths_ms = [10] * 2000
    lengths_ms[50::100] = [20] * 17 + [40, 50, 100]
    assert report([log(lengths_ms)], None, as_json=True) == 0
    assert json.loads(capsys.readouterr().out) == [
        {
            "file": "log.csv",
            "source": "MangoHud",
            "stream": "",
            "sampled": False,
            "missing_rows": 0,
            "frames": 2000,
            "seconds": 20.33,
            "fps": pytest.approx(2000 / 20.33),
            "mean_of_rates_fps": (1980 * 100 + 17 * 50 + 25 + 20 + 10) / 2000,
            "low_1_fps": 50,
            "low_0_1_fps": 20,
            "p50_ms": 10,
            "p90_ms": 10,
            "p99_ms": 20,
            "p99_9_ms": 50,
            "max_ms": 100,
            "jitter_ms": pytest.approx(660 / 1999, abs=1e-6),
            "stutters": 20,
            "late_frames": None,
            "work_ms": None,
        }
    ]


@pytest.mark.parametrize(
    ("lengths_ms", "expected"),
    [
        ([16.7] * 30 + [33.3] + [16.7] * 30, [30]),
        ([100, 100] + [16.7] * 30 + [50], [0, 1, 32]),
        ([16.7] * 30 + [33.3] * 30, []),
        ([0.25] * 30 + [1] + [0.25] * 30, []),
        ([16.7], []),
    ],
)
def test_stutters(lengths_ms, expected):
    assert np.flatnonzero(stutters(np.array(lengths_ms, float))).tolist() == expected


@pytest.mark.parametrize(
    ("columns", "rates"), [(80, [["100.00", "50.00"]]), (40, [["100.00"], ["50.00"]])]
)
def test_logs_stand_side_by_side_as_far_as_they_fit(log, capsys, monkeypatch, columns, rates):
    monkeypatch.setenv("COLUMNS", str(columns))
    report([log([10], "a.csv"), log([20, 20], "b\x1b.csv")], None, as_json=False)
    text = capsys.readouterr().out
    assert [line.split()[3:] for line in text.splitlines() if "Mean rate" in line] == rates
    assert "b?.csv" in text


def test_the_plot_draws_each_log_in_its_colour(log):
    report([log([16, 17, 900] * 50, "_a$^$ \u65e5.csv"), log([33])], "plot.png", as_json=False)
    with Image.open("plot.png") as picture:
        below_legend = picture.convert("RGB").crop((0, 100, *picture.size))
    colours = {colour for _, colour in below_legend.getcolors(1 << 20)}
    assert {(31, 119, 180), (255, 127, 14)} <= colours


def test_thinning_for_the_plot_keeps_every_spike():
    lengths_ms = np.full(1_000_003, 16.0)
    lengths_ms[[0, 5000, 777_777, 1_000_002]] = [90, 1, 50, 70]
    kept = extremes(lengths_ms)
    assert len(kept) <= 3000
    assert {0, 5000, 777_777, 1_000_002} <= set(kept.tolist())


@pytest.mark.parametrize(
    ("plot", "cause"), [("nowhere/a.png", "cannot write nowhere/a.png"), ("log.csv", "one of .png")]
)
def test_a_bad_plot_path_is_reported_before_the_logs_are_opened(log, plot, cause):
    with pytest.raises(GlutpaceError, match=cause):
        report(["absent.csv"], plot, as_json=False)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's special files")
def test_a_failed_write_keeps_the_earlier_file_and_a_good_one_keeps_its_link_and_mode(tmp_path):
    real, link = tmp_path / "real.png", tmp_path / "link.png"
    real.write_text("good")
    real.chmod(0o600)
    link.symlink_to(real)
    with pytest.raises(KeyboardInterrupt), replacing(link) as draft, open(draft, "w") as file:
        file.write("half")
        raise KeyboardInterrupt
    assert real.read_text() == "good"
    with replacing(link) as draft, open(draft, "w") as file:
        file.write("new")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)
    assert sorted(os.listdir(tmp_path)) == ["link.png", "real.png"]


def test_the_command_needs_neither_opengl_nor_matplotlib(log):
    main = (
        "import runpy, sys; sys.modules.update(OpenGL=None, matplotlib=None); "
        "runpy.run_module('glutpace', run_name='__main__')"
    )
    command = [sys.executable, "-c", main, "report", log([20, 20])]
    assert "50.00" in subprocess.check_output(command, text=True)
    plotted = subprocess.run([*command, "--plot", "a.png"], capture_output=True, text=True)
    assert (plotted.returncode, plotted.stderr.count("\n")) == (1, 1)
    assert "pip install matplotlib" in plotted.stderr


@pytest.mark.parametrize(
    "words", ["report no/a.csv", "report a.csv --plot no/a.png", "run --log no/a.csv log.csv"]
)
def test_a_bad_path_is_one_line_on_the_command_line(log, words):
    log([20])
    command = [sys.executable, "-m", "glutpace", *words.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no/a." in done.stderr

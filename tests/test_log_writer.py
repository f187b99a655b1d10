import csv
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from harness import eventually

from glutpace.errors import GlutpaceError, GlutpaceWarning
from glutpace.logs import writer as frame_log
from glutpace.logs.file import LogFile
from glutpace.logs.reader import read_logs
from glutpace.logs.writer import FrameLog

EARLIER = (Path(__file__).parent / "logs" / "version1.csv").read_bytes()
WINDOW = SimpleNamespace(number=3, buffers=SimpleNamespace(mode="double"))


def show(log, frames):
    for n in range(frames):
        log.shown(WINDOW, (7 + n * 20_000_000, n and 20_000_000, 1_500_000, 250_000, n == 2, 59.94))


def rows(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()[2:])) if path.exists() else []


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log.csv"


def test_rows_have_mangohuds_names_and_units(path):
    log = FrameLog(LogFile(path))
    show(log, 3)
    log.close()
    log.close()
    lines = path.read_text().splitlines()
    assert lines[0] == "os,cpu,gpu,ram,kernel,driver,cpuscheduler"
    assert lines[1].split(",")[5:] == ["glutpace frame log v1", ""]
    assert lines[2:] == [
        "fps,frametime,work,wait,late,cap,window,buffering,elapsed,processid",
        f"0,0.0000,1.5000,0.2500,0,59.94,3,double,0,{os.getpid()}",
        f"50,20.0000,1.5000,0.2500,0,59.94,3,double,20000000,{os.getpid()}",
        f"50,20.0000,1.5000,0.2500,1,59.94,3,double,40000000,{os.getpid()}",
    ]


def test_an_earlier_log_stays_until_there_is_a_frame(path):
    FrameLog(LogFile(path)).close()
    assert not path.exists()
    path.write_bytes(EARLIER)
    FrameLog(LogFile(path)).close()
    assert path.read_bytes() == EARLIER
    log = FrameLog(LogFile(path))
    show(log, 50)
    log.close()
    assert len(rows(path)) == 50
    assert os.listdir(path.parent) == ["log.csv"]


@pytest.mark.parametrize("data", [b"x,y\n1,2\n", b"\x89PNG\0", b"my notes\n" + EARLIER])
def test_other_data_is_never_replaced(path, data):
    log = FrameLog(LogFile(path))
    path.write_bytes(data)
    with pytest.raises(GlutpaceError, match="no frame log"):
        LogFile(path)
    with pytest.warns(GlutpaceWarning, match="no frame log"):
        show(log, 2)
        log.close()
    assert path.read_bytes() == data


@pytest.mark.parametrize("earlier", [b"", EARLIER], ids=["empty", "log"])
def test_writers_that_start_together_lose_no_row(path, earlier):
    path.write_bytes(earlier)
    file = LogFile(path)
    logs = [FrameLog(file) for _ in range(8)]
    for log in logs:
        show(log, 300)
    for log in logs:
        log.close()
    assert len(rows(path)) == 8 * 300
    assert os.listdir(path.parent) == ["log.csv"]


def test_the_program_may_change_directory(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    log = FrameLog(LogFile("log.csv"))
    (path.parent / "assets").mkdir()
    os.chdir("assets")
    show(log, 2)
    log.close()
    assert len(rows(path)) == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no/log.csv", "No such"), (".", "a directory"), ("game.py", "name in .csv")],
)
def test_a_bad_path_is_refused_at_once(tmp_path, name, cause):
    with pytest.raises(GlutpaceError, match=cause):
        FrameLog(LogFile(tmp_path / name))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's special files")
def test_a_full_disk_warns_once_and_the_frames_go_on():
    with pytest.warns(GlutpaceWarning, match="/dev/full: No space left") as warned:
        log = FrameLog(LogFile("/dev/full"))
        show(log, 1)
        eventually(lambda: len(warned))
        show(log, 100)
        log.close()
    assert len(warned) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's special files")
def test_a_stalled_disk_holds_up_no_frame_and_fills_no_memory(path, monkeypatch):
    monkeypatch.setattr(frame_log, "BACKLOG_ROWS", 100)
    os.mkfifo(path)  # writing to it blocks until it has a reader
    log = FrameLog(LogFile(path))
    show(log, 5000)
    with path.open() as pipe:
        monkeypatch.setattr(frame_log, "_CLOSE_PATIENCE_S", 60)
        log.close()
        lines = pipe.readlines()
    assert len(lines) <= 3 + 2 * 100
    assert lines[-1].endswith(f",{4999 * 20_000_000},{os.getpid()}\n")


def test_the_writer_loads_no_numpy():
    check = "import sys, glutpace.logs.writer; print({'numpy', 'OpenGL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


@pytest.mark.parametrize("stop", ["glutIdleFunc(None)", "time.sleep(999)"])
def test_a_run_that_stops_drawing_and_is_killed_keeps_its_frames(launch, path, stop):
    program = launch(
        f"""
        def display():
            draw()
            if glutpace.stats().frames == 9:
                say("stopped")
                {stop}
        window(display)
        glutIdleFunc(glutPostRedisplay)
        glutMainLoop()
        """,
        "--log",
        path,
    )
    assert program.hear() == "stopped"
    eventually(lambda: len(rows(path)) >= 9)
    program.process.kill()
    assert len(read_logs([str(path)])[0].length_ms) >= 8


def test_each_window_of_a_run_has_its_own_rows(launch, path):
    program = launch(
        """
        counts = {1: 0, 2: 0}
        def display():
            draw()
            counts[glutGetWindow()] += 1
            if min(counts.values()) < 10:
                return glutPostRedisplay()
            say(counts)
            sys.exit()
        window(display)
        window(display, mode=GLUT_SINGLE, left=300)
        glutMainLoop()
        """,
        "--log",
        path,
    )
    (counts,) = program.result()
    for number, mode in (("1", "double"), ("2", "single")):
        own = [row for row in rows(path) if row["window"] == number]
        assert len(own) in (counts[number], counts[number] - 1)  # the last may be unfinished
        assert {row["buffering"] for row in own} == {mode}
        span_ms = (int(own[-1]["elapsed"]) - int(own[0]["elapsed"])) / 1e6
        assert sum(float(row["frametime"]) for row in own) == pytest.approx(span_ms, abs=0.01)

"""`glutpace run`, as a stand-in for `python`."""

import os
import py_compile
import re
import shutil
import signal
import subprocess
import sys
import zipapp
from pathlib import Path

import pytest
from harness import eventually

import glutpace

ANIMATION = "window(); glutIdleFunc(glutPostRedisplay); glutMainLoop()"
SUMMARY = re.compile(r"glutpace: (\d+) frames, [\d.]+ fps, evenness .* CPU [\d.]+%; it could .*\n")
TOO_FEW = "glutpace: (0 frames|1 frame)\n"


def children(pid):
    return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()


def has_ended(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


def test_a_script_sees_what_python_would_show_it(start, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "level.py").write_text("class Level: pass")
    (tmp_path / "game" / "play.py").write_bytes(
        b"# coding: latin-1\nimport level, pickle, sys, __main__\nclass Save: pass\n"
        b"print(__name__, __file__, __package__, __spec__, sys.argv, sys.path[0], ascii('\xe9'))\n"
        b"print(type(pickle.loads(pickle.dumps(Save()))), vars(__main__) is globals())\n"
        b"sys.exit(7)"
    )
    words = "game/play.py", "--fps", "x", "--", "-h", "two words"
    ours, pythons = start("-m", "glutpace", "run", *words), start(*words)
    assert ours.output(status=7) == pythons.output(status=7)
    assert ours.stderr == ""


@pytest.mark.parametrize("name", ["-m game", "-m game.levels.one", "game", "game.pyz", "one.pyc"])
def test_a_module_or_an_archive_sees_what_python_would_show_it(start, tmp_path, name):
    (tmp_path / "game" / "levels").mkdir(parents=True)
    (tmp_path / "game" / "__init__.py").write_text("print('once'); NAME = 'pong'")
    for module in "__main__.py", "levels/one.py":
        (tmp_path / "game" / module).write_text(
            "import atexit, sys, __main__\n"
            "print(__name__, __file__, __package__, sys.argv, sys.path[0])\n"
            "print(__spec__ and __spec__.name, type(__loader__))\n"
            "atexit.register(lambda: print(vars(sys.modules['__main__']) is globals()))\n"
            "sys.exit(7)"
        )
    zipapp.create_archive(tmp_path / "game")
    py_compile.compile(tmp_path / "game/levels/one.py", tmp_path / "one.pyc")
    words = *name.split(), "--fps", "x"
    ours, pythons = start("-m", "glutpace", "run", *words), start(*words)
    assert ours.output(status=7) == pythons.output(status=7)


@pytest.mark.parametrize(
    "words",
    [
        "run --log old.csv a.py old.csv",
        "run --log link.csv a.py --data=old.csv",
        "run --log hard.csv -m a old.csv",
        "run --log new.csv a.py ./new.csv",
        "run --log script.csv a.py",
        "capture -o wall.png a.py wall.png",
        "capture -o floor.png a.py",
        "capture -o floor.png b.py",
        "capture -o art/roof.png b.py",
        "report old.csv --plot link.png",
    ],
)
def test_no_output_replaces_an_input(start, tmp_path, words):
    (tmp_path / "a.py").write_text("print('it ran'); TEXTURE = 'floor.png'")
    (tmp_path / "b.py").write_text("import b, a\nif a: from art import (\n  tiles)")
    (tmp_path / "art").mkdir()
    (tmp_path / "art/tiles.py").write_text("from . import paths")
    (tmp_path / "art/paths.py").write_text("ROOF = HERE / 'art' / 'roof.png'")
    for name in "old.csv", "wall.png", "floor.png", "art/roof.png":
        shutil.copy(Path(__file__).parent / "logs" / "version1.csv", tmp_path / name)
    for name, target in ("link.csv", "old.csv"), ("link.png", "old.csv"), ("script.csv", "a.py"):
        (tmp_path / name).symlink_to(target)
    (tmp_path / "hard.csv").hardlink_to(tmp_path / "old.csv")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    program = start("-m", "glutpace", *words.split())
    assert program.output(status=1) == []
    assert re.fullmatch("glutpace: will not write over .* an input.*\n", program.stderr)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_a_report_ends_quietly_when_its_reader_has_gone():
    reading, writing = os.pipe()
    os.close(reading)
    command = [
        sys.executable,
        "-m",
        "glutpace",
        "report",
        Path(__file__).parent / "logs/version1.csv",
    ]
    with open(writing) as pipe:
        assert subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE).stderr == b""


@pytest.mark.parametrize(
    "spelling",
    [
        "from OpenGL.GLUT import *; from OpenGL.GL import *",
        "from OpenGL import GL as G, GLUT as U\n"
        "glutPostRedisplay, glFlush = U.glutPostRedisplay, G.glFlush",
        "from OpenGL.raw.GLUT import glutPostRedisplay; from OpenGL.GL import glFlush",
        "from OpenGL.raw.GL.VERSION.GL_1_0 import glFlush; from OpenGL.GLUT import *",
        "from OpenGL.GL.VERSION.GL_1_1 import glFlush; from OpenGL.GLUT import *",
        "import glutpace.GLUT; from OpenGL.GLUT import *; from OpenGL.GL import *",
        "import OpenGL.GLU, OpenGL.GL.shaders; from OpenGL.GLUT import *; from OpenGL.GL import *",
    ],
)
def test_every_spelling_of_an_import_gives_our_functions(start, tmp_path, spelling):
    (tmp_path / "helper.py").write_text(spelling)
    (tmp_path / "main.py").write_text(
        "import helper, glutpace.GLUT as ours\nfrom OpenGL.GLUT.freeglut import glutLeaveMainLoop\n"
        "assert helper.glutPostRedisplay is ours.glutPostRedisplay\n"
        "assert helper.glFlush is ours.glFlush and glutLeaveMainLoop is ours.glutLeaveMainLoop"
    )
    assert start("-m", "glutpace", "run", "main.py").output() == []


def test_a_script_can_still_set_pyopengls_flags(start, tmp_path):
    (tmp_path / "main.py").write_text(
        "import OpenGL; OpenGL.ERROR_CHECKING = False\n"
        "from OpenGL.GL import *; from OpenGL.GLUT import *\n"
        "glutInit(); glutCreateWindow(b'test'); glEnable(1); print(glGetError())"
    )
    assert start("-m", "glutpace", "run", "--fps", "30", "main.py").output() == ["1280\n"]


def test_a_bug_gives_the_scripts_own_traceback(launch):
    program = launch("def display():\n    1 / 0\nwindow(display)\nglutMainLoop()")
    program.result(status=1)
    assert re.findall(r'File ".*/(.*)", line (\d+)', program.stderr) == [
        ("program0.py", "5"),
        ("program0.py", "3"),
    ]


def test_an_option_wins_over_a_start_up_call_but_not_a_later_one(obedient):
    set_up = "glutpace.set_fps(10); window(); glutpace.set_buffering('double')"
    ask = obedient(set_up, "--fps", "24", "--buffer", "single")
    assert ask("glutpace.stats().cap_fps, glutpace.get_buffering()") == [24, "single"]
    assert ask("glutpace.set_fps(10) or glutpace.stats().cap_fps") == 10


@pytest.mark.parametrize(
    "source",
    [
        ANIMATION,
        "window(); glutMainLoop()",
        "window(lambda: [draw() for _ in range(10**6)]); glutMainLoop()",
        "window()\nwhile True: glutPostRedisplay(); glutMainLoopEvent()",
        "while True: window(); glutMainLoop()",
    ],
)
def test_seconds_ends_any_program_with_one_line(launch, source):
    program = launch(f"window(); draw(); glutExit()\n{source}", "--seconds", "1.5")
    program.result()
    assert SUMMARY.fullmatch(program.stderr) or re.fullmatch(TOO_FEW, program.stderr)


def test_seconds_ends_a_program_that_never_draws(launch):
    program = launch("time.sleep(1000)", "--seconds", "0.5")
    program.result()
    assert program.stderr == "glutpace: 0 frames\n"


def test_the_summary_comes_on_a_terminal(start, tmp_path):
    (tmp_path / "main.py").write_text(
        "from OpenGL.GLUT import *\nglutInitDisplayMode(GLUT_DOUBLE); glutCreateWindow(b'test')\n"
        "for _ in range(5): glutSwapBuffers()"
    )
    spawn = "import pty, sys; pty.spawn([sys.executable, '-m', 'glutpace', 'run', 'main.py'])"
    [line] = start("-c", spawn).output()
    assert SUMMARY.fullmatch(line)[1] == "5"


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_headless_leaves_no_server_and_a_readable_log(launch, start, tmp_path, ending):
    source = "window(lambda: (draw(), say(0))); glutIdleFunc(glutPostRedisplay); glutMainLoop()"
    program = launch(source, "--headless", "--log", "frames.csv", env={"DISPLAY": ""})
    log = tmp_path / "frames.csv"
    eventually(lambda: log.exists() and log.read_text().count("\n") > 10)
    [server] = children(program.process.pid)
    program.process.send_signal(number := getattr(signal, ending))
    assert program.wait() == -number
    eventually(lambda: has_ended(server))
    assert start("-m", "glutpace", "report", log).output()


@pytest.mark.parametrize("idle", ["glutPostRedisplay", "draw", "None"])
def test_losing_the_x_server_ends_the_program_with_one_line(launch, idle):
    source = f"window(lambda: (draw(), say(0))); glutIdleFunc({idle}); glutMainLoop()"
    program = launch(source, "--headless")
    program.hear()
    os.kill(int(children(program.process.pid)[0]), signal.SIGTERM)
    assert program.wait() == 1
    assert re.fullmatch("(Xlib: .*\n)?glutpace: the X server has gone away.*\n", program.stderr)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        *[(f"run --fps {bad} a.py", "0 for uncapped") for bad in ("-1", "nan", "fast", "10001")],
        ("run --seconds 0 a.py", "number above 0"),
        ("run --buffer triple a.py", "single.*double"),
        ("run missing.py", "missing.py.*give the path"),
        ("run --fsp 30 a.py", "--fsp.*--help"),
        ("run", "SCRIPT"),
        ("run --log no/folder.csv a.py", "no/folder.csv"),
        ("run --log= a.py", "cannot write"),
        ("capture a.py -o a.png", "before the script"),
        ("run .", "has no __main__.py"),
        ("run -m a.py", "leave -m out"),
        ("run -m a.b", "no module a.b"),
        ("run -m json", "__main__.py"),
        ("demo fire", "smoke, ball, flicker"),
    ],
)
def test_bad_input_gets_one_line(start, tmp_path, words, advice):
    (tmp_path / "a.py").write_text("print('it ran')")
    program = start("-m", "glutpace", *words.split())
    assert program.wait() > 0
    assert re.fullmatch(f"glutpace.*{advice}.*\n", program.stderr)


@pytest.mark.parametrize("display", ["", ":54321"])
def test_no_display_gets_one_line(launch, display):
    program = launch(ANIMATION, "--seconds", "50", env={"DISPLAY": display})
    program.result(status=1)
    assert re.fullmatch("glutpace: .*display.*--headless`\n", program.stderr)


def test_no_glut_library_gets_one_line(start, tmp_path):
    (tmp_path / "main.py").write_text(
        "import OpenGL.platform; OpenGL.platform.PLATFORM.GLUT = None\nfrom OpenGL.GLUT import *"
    )
    program = start("-m", "glutpace", "run", "main.py")
    program.output(status=1)
    assert re.fullmatch("glutpace: there is no GLUT library: .*apt-get.*\n", program.stderr)


def test_version(start):
    assert start("-m", "glutpace", "--version").output() == [f"glutpace {glutpace.__version__}\n"]


def test_the_reference_has_every_public_name_and_option(start):
    reference = (Path(__file__).parents[1] / "docs" / "reference.md").read_text("utf-8")
    source = """
from glutpace.cli.main import COMMANDS, _parser
for name in COMMANDS:
    try:
        _parser(name).parse_args([name, "--help"])
    except SystemExit:
        pass
"""
    options = re.findall(r"--[a-z-]+[a-z]", "\n".join(start("-c", source).output()))
    assert "--draw-ms" in options
    missing = [name for name in {*options, *glutpace.__all__} if name not in reference]
    assert missing == []

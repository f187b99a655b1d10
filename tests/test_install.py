"""glutpace switched on from inside a program, and in the processes that a program starts."""

import json
import re
import textwrap

import pytest
from harness import PYOPENGL

from glutpace.logs.reader import read_logs

# `play` says what cap it ran under, or null if it ran on plain PyOpenGL.
GAME = """
import json, sys
def play(frames=5):
    shown = []
    def display():
        glClear(GL_COLOR_BUFFER_BIT)
        glutBitmapCharacter(GLUT_BITMAP_9_BY_15, 65)
        glutSwapBuffers()
        shown.append(1)
        if len(shown) == frames:
            state = sys.modules.get("glutpace.api.state")
            is_paced = state and state.loop.windows.live and state.loop.windows.live[0].times.frames
            sys.stdout.write(json.dumps(state.loop.cap.fps if is_paced else None) + "\\n")
            sys.stdout.flush()
            glutLeaveMainLoop()
    glutInit()
    glutInitDisplayMode(GLUT_DOUBLE)
    glutCreateWindow(b"test")
    glutDisplayFunc(display)
    glutIdleFunc(glutPostRedisplay)
    glutMainLoop()
"""
CHILDREN = """
if __name__ == "__main__":
    import multiprocessing
    {install}
    context = multiprocessing.get_context("{method}")
    children = [context.Process(target=play, args=[frames]) for frames in {frames}]
    for child in children:
        child.start()
    for child in children:
        child.join()
"""


@pytest.fixture
def python(start, tmp_path):
    def python(*parts, before=()):
        (tmp_path / "main.py").write_text("\n".join(map(textwrap.dedent, parts)))
        return start(*before, "main.py")

    return python


@pytest.mark.parametrize("call", ["install(fps=90)", "set_fps(90)"])
@pytest.mark.parametrize("is_first", [True, False], ids=["above", "below"])
def test_one_call_paces_a_program_wherever_pyopengl_is_imported(python, tmp_path, call, is_first):
    (tmp_path / "game.py").write_text(f"{PYOPENGL}\n{GAME}")
    lines = [f"import glutpace; glutpace.{call}", "import game"]
    program = python(*(lines if is_first else lines[::-1]), "game.play()")
    assert (program.result(), program.stderr) == ([90], "")


def test_a_name_that_was_taken_under_an_alias_is_redirected(python):
    source = """
        from OpenGL.GLUT import glutSwapBuffers as swap
        import glutpace; glutpace.install()
        import glutpace.GLUT; assert swap is glutpace.GLUT.glutSwapBuffers
    """
    assert python(source).output() == []


@pytest.mark.parametrize(("call", "status"), [("install()", 1), ("set_fps(30)", 0)])
def test_a_call_that_comes_too_late_says_so(python, call, status):
    program = python(PYOPENGL, f"import glutpace; glutInit(); glutpace.{call}")
    program.output(status)
    assert "call glutpace.install() before glutInit" in program.stderr


@pytest.mark.parametrize("option", ["fps=-1", "vsync='yes'", "buffer=2", "seconds='3'"])
def test_a_bad_option_is_refused(option):
    import glutpace

    with pytest.raises(ValueError, match="give"):
        eval(f"install({option})", {"install": glutpace.install})


def test_calls_add_up_until_a_loop_has_ended_and_the_command_line_wins(python):
    source = """
        import glutpace
        glutpace.install(fps=90); glutpace.install(hud=True); play()
        glutpace.install(); assert not glutpace.hud_shown(); play()
    """
    assert python(PYOPENGL, GAME, source).result() == [90, 60]
    command = "-m", "glutpace", "run", "--fps", "200"
    assert python(PYOPENGL, GAME, source, before=command).result() == [200, 200]


def test_a_notebook_outlives_each_run_and_can_read_its_log(python):
    source = """
        import glutpace, time
        sys.ps1 = "In: "
        for _ in range(2):
            glutpace.install(fps=200, seconds=0.1, log="frames.csv")
            time.sleep(0.2)
            play(frames=-1)
            print(len(open("frames.csv").readlines()) - 3)
    """
    program = python(PYOPENGL, GAME, source)
    rows = program.result()
    assert [int(line.split()[1]) for line in program.stderr.splitlines()] == rows
    assert len(rows) == 2


def test_a_capture_takes_only_the_pictures_options(python, tmp_path):
    source = "import glutpace; glutpace.install(fps=90, log='frames.csv'); play()"
    program = python(PYOPENGL, GAME, source, before=["-m", "glutpace", "capture", "-o", "a.png"])
    assert program.result() == [90]
    assert not (tmp_path / "frames.csv").exists()


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
@pytest.mark.parametrize("way", ["run", "install"])
def test_windows_in_child_processes_are_paced_and_logged(python, tmp_path, way, method):
    install = "import glutpace; glutpace.install(fps=90, log='frames.csv')" * (way == "install")
    command = ["-m", "glutpace", "run", "--fps", "90", "--log", "frames.csv"] * (way == "run")
    children = CHILDREN.format(install=install, method=method, frames=[5, 9])
    program = python(PYOPENGL, GAME, children, before=command)
    assert (program.result(), program.stderr) == ([90, 90], "")
    streams = read_logs([str(tmp_path / "frames.csv")])
    assert sorted(len(stream.length_ms) for stream in streams) == [4, 8]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_time_limit_ends_a_childs_window(python, method):
    install = """
        import glutpace, signal
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGVTALRM])  # the parent's own limit
        glutpace.install(seconds=0.3, headless=True)
    """
    children = CHILDREN.format(install="", method=method, frames=[-1])
    program = python(install, PYOPENGL, GAME, children)
    program.result()
    assert re.fullmatch(r"glutpace: [1-9]\d* frame.*\n", program.stderr)


@pytest.mark.parametrize(
    ("line", "is_legacy"),
    [
        ("", True),
        ("import glutpace", False),
        ("from glutpace import stats", False),
        ("from glutpace import *", False),
        ("from glutpace.GLUT import *", False),
        ("import glutpace; glutpace.install()", True),
    ],
)
def test_a_program_is_legacy_unless_it_is_written_for_glutpace(python, line, is_legacy):
    ask = "import sys; print(int(sys.modules['glutpace.api.adoption'].is_legacy()))"
    program = python(PYOPENGL, line, ask, before=["-m", "glutpace", "run", "--hud"])
    assert json.loads(program.line()) == is_legacy

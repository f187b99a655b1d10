"""`glutpace.testing.Program`, as a test of a student's game would use it."""

import textwrap
from pathlib import Path

import pytest

from glutpace.testing import EventError, Program, ProgramError

START = """
import os, sys, threading, time
from OpenGL.GL import *
from OpenGL.GLUT import *
frames, red, keys = 0, 0, []
def display():
    global frames
    frames += 1
    glClearColor(red, frames % 256 / 255, 0, 1)
    glClear(GL_COLOR_BUFFER_BIT)
    glutSwapBuffers()
def on_key(key, x, y):
    global red
    keys.append((key[:], frames))
    red = key == b"r"
    glutPostRedisplay()
def every(delay_ms, action):
    glutTimerFunc(delay_ms, lambda _: (action(), every(delay_ms, action)), 0)
glutInit()
glutInitDisplayMode(GLUT_DOUBLE)
glutInitWindowSize(60, 40)
glutCreateWindow(b"game")
glutDisplayFunc(display)
glutKeyboardFunc(on_key)
"""
ANIMATED = "glutIdleFunc(glutPostRedisplay)"


@pytest.fixture
def game(tmp_path):
    def game(source="", *arguments, then="glutMainLoop()", **options):
        script = tmp_path / "game.py"
        script.write_text(f"{START}{textwrap.dedent(source)}\n{then}")
        return Program(script, *arguments, **options)

    return game


def colour(program):
    return program.picture().getpixel((5, 5))


@pytest.mark.parametrize(
    "loop", [ANIMATED, "every(100, glutPostRedisplay)", "glutIdleFunc(display)"]
)
def test_it_advances_by_exactly_so_many_frames_and_input_comes_between(game, loop):
    with game(loop) as program:
        assert (program.frames, colour(program)) == (1, (0, 1, 0))
        program.advance(9)
        program.press("r")
        assert program.evaluate("keys") == [(b"r", 10)]
        assert colour(program) == (0, 10, 0)
        program.advance()
        assert (program.frames, colour(program)) == (11, (255, 11, 0))
    assert program.exit_status == 0


@pytest.mark.parametrize(
    ("loop", "patience_ms"), [("", 0), ("every(20, list)", 1500), ("every(99999, list)", 1500)]
)
def test_a_program_that_shows_nothing_is_advanced_by_the_clock(game, loop, patience_ms):
    with game(loop) as program:
        program.advance(60)
        assert (program.frames, colour(program)) == (61, (0, 1, 0))
        elapsed_ms = program.evaluate("glutGet(GLUT_ELAPSED_TIME)")
        assert elapsed_ms == pytest.approx(1000 + patience_ms, abs=20)
        program.press("r")
        program.advance(seconds=2)
        assert colour(program) == (255, 2, 0)
        assert program.evaluate("glutGet(GLUT_ELAPSED_TIME)") == elapsed_ms + 2000


def test_two_programs_at_once_with_their_own_arguments_input_and_options(game):
    source = f"print(sys.argv[1:], input()); {ANIMATED}"
    with game(source, "--fast", 2, input="张\n") as one, game(source, input="b", fps=10) as two:
        one.resize(100, 70)
        one.advance(seconds=1)
        two.advance(seconds=1)
        assert (one.picture().size, two.picture().size) == ((100, 70), (60, 40))
        assert (one.frames, two.frames) == (61, 11)
    assert (one.output, two.output) == ("['--fast', '2'] 张\n", "[] b\n")


FAILURES = {
    "start-up": "1 / 0",
    "keyboard": "glutKeyboardFunc(lambda *_: 1 / 0)",
    "menu": "glutCreateMenu(lambda _: 1 / 0); glutAddMenuEntry('Go', 0); glutAttachMenu(2)",
    "timer": "every(100, lambda: 1 / 0)",
    "thread": "t = threading.Thread(target=lambda: 1 / 0); t.start(); t.join()",
    "closing": "glutCloseFunc(lambda: 1 / 0)",
}


@pytest.mark.parametrize("place", FAILURES)
def test_an_exception_fails_the_test_with_its_traceback(game, place):
    with pytest.raises(ProgramError) as failure, game(FAILURES[place]) as program:
        program.send("menu=Go" if place == "menu" else "key=a")
        program.advance(10)
    assert "ZeroDivisionError" in str(failure.value) and FAILURES[place] in str(failure.value)
    assert "host.py" not in str(failure.value)


def test_a_hang_fails_the_test_with_its_place(game):
    source = "def stuck(*_):\n  faulthandler.dump_traceback_later(0.1, exit=True)\n  while 1: pass"
    with game(f"import faulthandler\n{source}\nglutKeyboardFunc(stuck)") as program:
        with pytest.raises(ProgramError, match=r"(?s)hung for 60 s.*game.py.* in stuck"):
            program.press("a")
        assert program.exit_status


@pytest.mark.parametrize("leave", ["glutLeaveMainLoop()", "sys.exit()", "os._exit(0)"])
def test_a_program_may_quit_and_its_last_picture_stays(game, leave):
    with game(f"{ANIMATED}; glutKeyboardFunc(lambda *_: {leave})") as program:
        program.advance(4)
        program.press("Escape")
        program.advance(10)
        assert program.exit_status == 0 and colour(program)[1] == program.frames < 7
        with pytest.raises(ProgramError, match="has ended"):
            program.press("a")


def test_an_event_that_cannot_be_given_leaves_the_program_running(game):
    source = """
        def menu(*labels):
            number = glutCreateMenu(lambda value: keys.append((labels[value], number)))
            for value, label in enumerate(labels):
                glutAddMenuEntry(label, value)
            return number
        ink, paper, _ = menu("Red", "On/Off"), menu("Red", "Blå"), menu("Old", "Gone")
        glutChangeToMenuEntry(1, " Quit", 0); glutRemoveMenuItem(2)
        glutAddSubMenu("Ink", ink); glutAddSubMenu("Paper", paper)
        glutAttachMenu(GLUT_RIGHT_BUTTON)
    """
    with game(source) as program:
        with pytest.raises(EventError, match="'Quit', 'Ink/Red', 'Ink/On/Off', 'Paper/Red', 'Pa"):
            program.menu("Gone")
        with pytest.raises(EventError, match=r"one of 'Ink/Red', 'Paper/Red'$"):
            program.menu("Red")
        with pytest.raises(EventError, match="60 x 40"):
            program.click(60, 0)
        with pytest.raises(ValueError, match="NameError"):
            program.evaluate("score")
        for label in "Paper/Red", "On/Off", "Blå", "Quit":
            program.menu(label)
        assert program.evaluate("keys") == [("Red", 2), ("On/Off", 1), ("Blå", 2), ("Old", 3)]


def test_keys_may_be_bytes_points_floats_and_a_time_zero(game):
    with game(f"{ANIMATED}; glutMouseFunc(lambda *event: keys.append(event[2:]))") as program:
        program.press(b"r")
        program.mouse_down(60 / 2, 19.9)
        program.advance(seconds=0)
        assert (program.evaluate("keys"), program.frames) == ([(b"r", 1), (30, 19)], 1)


def test_a_program_that_answers_every_move_with_a_warp_is_not_flooded(game):
    source = "glutPassiveMotionFunc(lambda *point: (keys.append(point), glutWarpPointer(30, 20)))"
    with game(f"{ANIMATED}; {source}") as program:
        for x in 1, 2:
            program.move(x, 5)
            program.advance(3)
        assert program.evaluate("keys") == [(1, 5), (30, 20), (2, 5), (30, 20)]


def test_a_program_with_a_loop_of_its_own(game):
    with game(then="while True: display(); glutMainLoopEvent(); time.sleep(0.1)") as program:
        program.advance(5)
        program.press("r")
        program.advance(2)
        assert colour(program) == (255, program.frames, 0)
    with game(then="while True: display(); time.sleep(1)") as program:
        program.advance(5)
        assert colour(program)[1] == 6
        with pytest.raises(EventError, match="reads no input"):
            program.press("r")


def test_the_manuals_test_passes():
    page = (Path(__file__).parents[1] / "docs" / "testing.md").read_text("utf-8")
    exec(page.split("```py\n")[1].partition("```")[0], names := {})
    names["test_the_ball_moves_120_pixels_in_a_second"]()


def test_a_missing_script_or_a_bad_option_is_named(game):
    with pytest.raises(ProgramError, match=r"cannot read the script absent\.py"):
        Program("absent.py")
    with pytest.raises(ProgramError, match="triple"):
        game(buffer="triple")
    with pytest.raises(ValueError, match="seconds above 0"):
        game(timeout=0)

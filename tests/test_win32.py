"""What only Windows does to a window. These run under Wine: see scripts/wine-test."""

import pytest
from harness import TESTS
from system_contract import CONTRACT

pytestmark = pytest.mark.skipif("not config.getoption('--wine')", reason="needs scripts/wine-test")

WINDOW = """
    from ctypes import create_unicode_buffer, windll
    user = windll.user32
    window()
    handle = user.FindWindowW(None, "test")
"""


def test_the_real_calls_keep_the_contract(start):
    names = [line.strip() for line in start(TESTS / "system_contract.py").output()]
    assert names == [clause.__name__ for clause in CONTRACT]


def test_a_window_is_drawn_again_when_it_comes_back_from_the_task_bar(launch):
    program = launch(f"""{WINDOW}
    MINIMISE, MAXIMISE, RESTORE = 0xF020, 0xF030, 0xF120
    commands = [MINIMISE, RESTORE, MINIMISE, MAXIMISE, MINIMISE, RESTORE]
    def go_on(_):
        if not commands:
            return glutLeaveMainLoop()
        user.PostMessageW(handle, 0x112, commands.pop(0), 0)  # WM_SYSCOMMAND
    def display():
        draw()
        if hidden:
            hidden.clear()
            say([bool(user.IsZoomed(handle)), int(glGetIntegerv(GL_VIEWPORT)[2]) > 200])
            glutTimerFunc(500, go_on, 0)
    hidden = [True]
    def note(visible):
        if not visible:
            hidden.append(True)
            glutTimerFunc(500, go_on, 0)
    glutVisibilityFunc(note)
    glutDisplayFunc(display)
    glutMainLoop()
    """)
    assert program.result() == [[False, False]] * 2 + [[True, True]] * 2


def test_frames_go_on_while_windows_runs_its_own_loop_for_the_system_menu(launch):
    """A drag takes the same path, but Wine leaves dragging to a window manager."""
    program = launch(f"""{WINDOW}
    held = []
    def display():
        draw()
        if user.GetCapture():
            held.append(True)
            if len(held) == 10:
                user.EndMenu()
        elif held:
            glutLeaveMainLoop(say(len(held)))
    glutDisplayFunc(display)
    glutIdleFunc(glutPostRedisplay)
    glutTimerFunc(500, lambda _: user.PostMessageW(handle, 0x112, 0xF100, ord(" ")), 0)  # Alt+Space
    glutMainLoop()
    """)
    assert program.result()[0] >= 10
    assert program.stderr == ""


def test_the_loop_runs_again_and_again_and_leaves_no_window(launch):
    program = launch("""
        from ctypes import windll
        for _ in range(4):
            number = window(lambda: glutLeaveMainLoop(draw()))
            glutCreateMenu(print)
            glutMainLoop()
            say([number, windll.user32.FindWindowW(None, "test")])
    """)
    assert (program.result(), program.stderr) == ([[1, 0]] * 4, "")


def test_a_title_may_be_any_text_or_bytes_in_the_code_page(launch):
    program = launch(f"""{WINDOW}
    for given in "☃ π", "Café".encode("mbcs"), "plain":
        glutSetWindowTitle(given)
        user.InternalGetWindowText(handle, title := create_unicode_buffer(20), 20)
        say(title.value)
    """)
    assert program.result() == ["☃ π", "Café", "plain"]

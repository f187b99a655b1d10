"""The loop on Apple's set of GLUT calls, in real windows. `apple_glut.py` plays Apple's part."""

import re
import signal
import textwrap

import pytest
from harness import Program, eventually

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def mac(start, tmp_path):
    def mac(source, *options, way="run"):
        source = f"import apple_glut{textwrap.dedent(source)}"
        script = Program.write(tmp_path / "mac.py", source, way)
        if way == "run":
            return start("-c", "import apple_glut, glutpace.__main__", "run", *options, script)
        return start("-c", "import apple_glut, runpy; runpy.run_path('mac.py', {}, '__main__')")

    return mac


SHOWN = """
def display():
    draw()
    if glutpace.stats().frames == 1:
        say("shown")
"""


def showing(source):
    return SHOWN + textwrap.dedent(source)


@pytest.mark.parametrize("way", ["run", "import"])
def test_idle_is_paced_at_one_call_a_frame_without_spinning(mac, way):
    program = mac(
        """
        times = []
        def idle():
            times.append(time.perf_counter())
            glutPostRedisplay() if len(times) <= 20 else glutLeaveMainLoop()
        window()
        glutIdleFunc(idle)
        glutMainLoop()
        say([glutpace.stats().frames, times[-1] - times[0], apple_glut.passes])
        """,
        way=way,
    )
    [(frames, seconds, passes)] = program.result()
    assert 20 <= frames <= 23  # the window system asks for some
    assert seconds > 17 / 60
    assert passes < 20 + 10 * 60 * seconds


def test_a_still_picture_sleeps(mac):
    program = mac("""
        window()
        start = time.perf_counter()
        glutTimerFunc(400, lambda _: glutLeaveMainLoop(), 0)
        glutMainLoop()
        say([time.perf_counter() - start, apple_glut.passes])
    """)
    [(seconds, passes)] = program.result()
    assert seconds >= 0.4
    assert passes < 20 + 100 * seconds


def test_timers_fire_in_order_and_never_early(mac):
    program = mac("""
        def fire(delay):
            say([delay, time.perf_counter() - start >= delay / 1000])
            if delay == 270:
                glutLeaveMainLoop()
        window()
        start = time.perf_counter()
        for delay in 0, 3, 40, 270:
            glutTimerFunc(delay, fire, delay)
        glutMainLoop()
    """)
    assert program.result() == [[0, True], [3, True], [40, True], [270, True]]


def test_input_arrives_and_sys_exit_sets_the_status(mac, screen):
    program = mac(
        showing("""
        window(display)
        glutKeyboardFunc(lambda key, x, y: sys.exit(7) if key == "q" else say(key.decode()))
        glutMouseFunc(lambda button, state, x, y: say([button, state, x, y]))
        try:
            glutMainLoop()
        finally:
            say("finally")
        """)
    )
    assert program.hear() == "shown"
    screen.send("mousemove", 30, 40, "click", 1, "key", "a", "q")
    assert program.result(7) == [[0, 0, 30, 40], [0, 1, 30, 40], "a", "finally"]


def test_an_exception_ends_the_program_once_with_its_line_and_the_log(mac, screen, tmp_path):
    program = mac(
        showing("""
        def keyboard(key, x, y):
            raise ValueError("wrong key")
        window(display)
        glutKeyboardFunc(keyboard)
        glutMainLoop()
        """),
        *("--log", "log.csv", "--seconds", "100"),
    )
    assert program.hear() == "shown"
    screen.key("a", "a")
    assert program.wait() == 1
    assert program.stderr.count("ValueError: wrong key") == 1
    assert "in keyboard" in program.stderr
    assert re.match(r"glutpace: \d+ frame", program.stderr.splitlines()[-1])
    assert len((tmp_path / "log.csv").read_text().splitlines()) > 3


def test_ctrl_c_leaves_the_loop(mac):
    program = mac(
        showing("""
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        window(display)
        try:
            glutMainLoop()
        except KeyboardInterrupt:
            say("interrupted")
        """)
    )
    assert program.hear() == "shown"
    program.process.send_signal(signal.SIGINT)
    assert program.result() == ["interrupted"]


def test_quit_keeps_the_log_the_summary_and_buffered_output(mac, tmp_path):
    program = mac(
        """
        import atexit
        def idle():
            draw()
            if glutpace.stats().frames == 5:
                glutIdleFunc(None)
                apple_glut.interruptions.append(apple_glut.quit_application)
        atexit.register(print, '"at exit"')
        window(lambda: None)
        glutIdleFunc(idle)
        glutMainLoop()
        say("never")
        """,
        *("--log", "log.csv", "--seconds", "100"),
    )
    assert program.result() == ["at exit"]
    assert program.stderr.startswith("glutpace: 5 frames")
    assert len((tmp_path / "log.csv").read_text().splitlines()) == 3 + 5


def test_the_close_button_calls_back_once_and_returns(mac, screen):
    program = mac(
        showing("""
        window(display)
        glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS)
        glutCloseFunc(lambda: say(["closed", glutGetWindow()]))
        glutMainLoop()
        say("returned")
        """)
    )
    assert program.hear() == "shown"
    screen.click_close()
    assert program.result() == [["closed", 1], "returned"]
    assert program.stderr == ""


def test_destroying_calls_back_children_first_and_the_loop_runs_again(mac, screen, tmp_path):
    program = mac("""
        for end in lambda _: glutDestroyWindow(top), lambda _: glutLeaveMainLoop():
            top = window()
            glutCloseFunc(lambda: say("top"))
            glutCreateSubWindow(top, 0, 0, 50, 50)
            glutCloseFunc(lambda: say("child"))
            glutTimerFunc(30, end, 0)
            glutMainLoop()
        say(os.getcwd())
        time.sleep(1000)
    """)
    assert [program.hear() for _ in range(5)] == ["child", "top", "child", "top", str(tmp_path)]
    eventually(lambda: not screen.windows())
    assert program.stderr == ""


def test_a_program_pumps_the_loop_itself(mac):
    program = mac("""
        window()
        while not glutpace.stats().frames:
            glutMainLoopEvent()
        start = time.perf_counter()
        for _ in range(10):
            glutPostRedisplay()
            glutMainLoopEvent()
        say([glutpace.stats().frames, time.perf_counter() - start > 8 / 60])
    """)
    assert program.result() == [[11, True]]


def test_menus_keep_their_numbers_and_take_latin_1(mac, screen):
    program = mac(
        showing("""
        window(display)
        glutSetWindowTitle(b"test\\xe9")
        old = glutCreateMenu(lambda value: say("old"))
        glutAddMenuEntry("old", 1)
        glutAttachMenu(GLUT_LEFT_BUTTON)
        glutDestroyMenu(old)
        glutCreateMenu(lambda value: (say([glutGetMenu(), value]), glutLeaveMainLoop()))
        glutAddMenuEntry("café", 5)
        glutAttachMenu(GLUT_RIGHT_BUTTON)
        glutMouseFunc(lambda button, state, x, y: state and say("click"))
        glutMenuStateFunc(lambda is_open: is_open and say("open"))
        glutMainLoop()
        """)
    )
    assert program.hear() == "shown"
    screen.send("mousemove", 50, 50, "click", 1, "mousedown", 3)
    assert [program.hear(), program.hear()] == ["click", "open"]
    eventually(lambda: screen.windows("freeglut menu"))
    screen.send("mousemove", 65, 60, "mousemove", 66, 61, "mouseup", 3)
    assert program.result() == [[2, 5]]


def test_frames_go_on_while_the_system_holds_the_loop(mac):
    program = mac("""
        def hold():
            goal = glutpace.stats().frames + 10
            apple_glut.track_until(lambda: glutpace.stats().frames >= goal)
            say("moved on")
            glutLeaveMainLoop()
        window()
        glutIdleFunc(glutPostRedisplay)
        glutTimerFunc(50, lambda _: apple_glut.interruptions.append(hold), 0)
        glutMainLoop()
    """)
    assert program.result() == ["moved on"]


def test_buffering_switches_and_keeps_the_picture(mac, screen):
    program = mac("""
        def display():
            glClearColor(1, 0, 0, 1)
            glClear(GL_COLOR_BUFFER_BIT)
            glFlush()
        def keyboard(key, x, y):
            glutpace.set_buffering("double")
            glColor3f(0, 0, 1)
            glRectf(-1, -1, 0, 1)
            glFlush()
            say(glutpace.get_buffering())
        window(display, GLUT_SINGLE)
        glutKeyboardFunc(keyboard)
        glutMainLoop()
    """)
    eventually(lambda: screen.pixel() == RED)
    screen.key("a")
    assert program.hear() == "double"
    eventually(lambda: (screen.pixel(50), screen.pixel(150)) == (BLUE, RED))


def test_posts_from_a_thread_are_drawn(mac):
    program = mac("""
        import threading
        drawn = threading.Semaphore(0)
        def work():
            for _ in range(10):
                drawn.acquire()
                time.sleep(0.02)
                glutPostRedisplay()
            drawn.acquire()
            glutLeaveMainLoop()
        window(lambda: (draw(), drawn.release()))
        threading.Thread(target=work).start()
        glutMainLoop()
        say(glutpace.stats().frames)
    """)
    assert program.result()[0] >= 11


TEXT = """
import zlib
def display():
    glClear(GL_COLOR_BUFFER_BIT)
    glRasterPos2f(-0.9, 0.8)
    glutBitmapString(GLUT_BITMAP_HELVETICA_18, "One\\n\\ntwo, thr\\xe9e")
    glutBitmapString(GLUT_BITMAP_8_BY_13, "four")
    glScalef(1 / 512, 1 / 512, 1)
    glutStrokeString(GLUT_STROKE_ROMAN, "Five\\nsix")
    pixels = glReadPixels(0, 0, 200, 200, GL_RED, GL_UNSIGNED_BYTE)
    say([pixels.count(255), zlib.crc32(pixels)])
    say([glutBitmapHeight(font) for name, font in sorted(globals().items()) if "T_BITMAP" in name
         and name.startswith("GLUT")])
    say([glutStrokeHeight(GLUT_STROKE_ROMAN) // 0.01, glutStrokeLength(GLUT_STROKE_ROMAN, "a\\nb")])
    sys.exit()
window(display)
glutMainLoop()
"""


def test_text_matches_freegluts(mac, launch):
    expected = launch(TEXT).result()
    assert expected[0][0] > 500
    assert len(expected[1]) == 7
    assert mac(TEXT).result() == expected


def test_other_freeglut_calls_warn_or_say_what_is_missing(mac):
    program = mac("""
        window()
        glutMouseWheelFunc(lambda wheel, direction, x, y: None)
        glutSolidCylinder(1, 1, 8, 8)
    """)
    assert program.wait() == 1
    assert "Apple's GLUT has no glutMouseWheelFunc" in program.stderr
    assert "have no glutSolidCylinder" in program.stderr.splitlines()[-1]

"""What works on plain PyOpenGL works under `glutpace run`. A tiny cap would show any wait."""

from harness import eventually

NEVER_DUE = "--fps", "0.001"


def test_drawing_on_mouse_motion_never_waits(launch, screen):
    source = """
        window(lambda: (draw(), say("shown")))
        glutPassiveMotionFunc(lambda x, y: (draw(), draw(), draw(), say(x)))
        glutMainLoop()
    """
    program = launch(source, *NEVER_DUE)
    assert program.hear() == "shown"
    screen.send("mousemove", 50, 50, "mousemove", 60, 50)
    eventually(lambda: program.hear() == 60)


def test_a_window_that_the_program_hides_draws_a_batch_without_waiting(launch):
    source = """
        window(lambda: None)
        glutHideWindow()
        for _ in range(20):
            glutPostRedisplay()
            draw()
            glutMainLoopEvent()
        say(glutpace.stats().frames)
    """
    assert launch(source, *NEVER_DUE).result() == [20]


def test_a_clock_gate_is_polled_between_frames(launch):
    source = """
        opens_at = [float("inf")]
        def idle():
            glutPostRedisplay()
            if time.perf_counter() >= opens_at[-1]:
                glutLeaveMainLoop()
        def start(_):  # so that idle first finds the gate shut, however slow the machine
            glutIdleFunc(idle)
            glutTimerFunc(50, opens_at.append, 0)
        window(lambda: (draw(), glutTimerFunc(0, start, 0)))
        glutMainLoop()
        say(glutpace.stats().frames)
    """
    assert launch(source, *NEVER_DUE).result() == [1]


def test_a_post_by_compiled_code_is_seen_before_the_loop_sleeps(launch):
    program = launch("""
        from OpenGL.platform import PLATFORM
        from glutpace.api.state import loop
        calls, wait = [], loop.backend.wait
        loop.backend.wait = lambda timeout_ns: (calls.append("wait"), wait(timeout_ns))
        def post(_):
            calls[:] = ["post"]
            PLATFORM.GLUT.glutPostRedisplay()
        def display():
            draw()
            if "post" in calls:
                glutLeaveMainLoop(say(calls))
        window(display)
        glutpace.set_fps(0)
        glutTimerFunc(300, post, 0)
        glutMainLoop()
    """)
    assert program.result() == [["post"]]


def test_a_window_left_by_an_earlier_attempt_does_not_take_the_posts(launch):
    program = launch("""
        window(display=None)
        window(lambda: (draw(), glutpace.stats().frames == 10 and glutLeaveMainLoop(say("ran"))))
        glutIdleFunc(glutPostRedisplay)
        glutMainLoop()
    """)
    assert program.result() == ["ran"]


def test_a_tick_runs_with_its_own_window_current(launch):
    program = launch("""
        first = window()
        glutpace.on_tick(lambda dt: glutLeaveMainLoop(say(glutGetWindow() == first)), 10)
        window(left=300)
        glutMainLoop()
    """)
    assert program.result()[0] is True


def test_a_window_destroyed_outside_the_loop_disappears(launch, screen):
    program = launch("""
        number = window()
        glutMainLoopEvent()
        glutDestroyWindow(number)
        say("destroyed")
        time.sleep(1000)
    """)
    assert program.hear() == "destroyed"
    assert not screen.windows()


def test_clean_up_after_the_loop_has_a_context(launch):
    program = launch("""
        for _ in range(2):
            window(glutLeaveMainLoop)
            texture = glGenTextures(1)
            glutMainLoop()
            glDeleteTextures([texture])
            say(bool(glGetString(GL_VERSION)))
    """)
    assert (program.result(), program.stderr) == ([True, True], "")


def test_x_errors_of_another_toolkit_go_to_its_own_handler(launch):
    program = launch("""
        from ctypes import CDLL, CFUNCTYPE, c_int, c_ulong, c_void_p
        x11 = CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = c_void_p
        theirs = c_void_p(x11.XOpenDisplay(None))
        handler = CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda *_: say(1) or 0)
        x11.XSetErrorHandler(handler)
        def misuse(_):
            x11.XUnmapWindow(theirs, c_ulong(12345))
            x11.XSync(theirs, 0)
            glutTimerFunc(20, glutLeaveMainLoop, 0)
        window()
        glutTimerFunc(0, misuse, 0)
        glutMainLoop()
    """)
    assert program.result() == [1]


def test_over_a_thousand_open_files(launch):
    program = launch("""
        import resource
        resource.setrlimit(files := resource.RLIMIT_NOFILE, (2000, resource.getrlimit(files)[1]))
        files = [open(os.devnull) for _ in range(1100)]
        window()
        glutTimerFunc(50, lambda _: glutLeaveMainLoop(say("waited")), 0)
        glutMainLoop()
    """)
    assert program.result() == ["waited"]


def test_d_is_not_the_left_arrow_in_a_handler_that_takes_both(launch, screen):
    program = launch("""
        def key(k, x, y):
            say([k == 100, k == b"d", k == 27])
        window(lambda: say("shown"))
        glutKeyboardFunc(key)
        glutSpecialFunc(key)
        glutMainLoop()
    """)
    assert program.hear() == "shown"
    screen.key("d", "Left", "Escape")
    heard = [program.hear() for _ in range(3)]
    assert heard == [[False, True, False], [True, False, False], [False, False, True]]

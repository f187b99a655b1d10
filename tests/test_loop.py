"""The loop on real freeglut. No test depends on speed: a cap can only make frames later."""

import signal
from itertools import pairwise

import pytest
from harness import eventually

RED = (255, 0, 0)
both_ways = pytest.mark.parametrize("way", ["run", "import"])

DRIVERS = {
    "idle posts": "glutIdleFunc(glutPostRedisplay); glutMainLoop()",
    "idle draws": "glutIdleFunc(frame); glutMainLoop()",
    "timer of 0": "chain(0, glutPostRedisplay); glutMainLoop()",
    "timer of 16": "chain(16, glutPostRedisplay); glutMainLoop()",
    "timer draws": "chain(5, frame); glutMainLoop()",
    "one long callback": "glutDisplayFunc(lambda: [frame() for _ in range(99)]); glutMainLoop()",
    "pumped": "while True: glutPostRedisplay(); glutMainLoopEvent()",
    "own loop": "while True: glutMainLoopEvent(); frame()",
    "ticks": "glutpace.on_tick(lambda dt: None, 200); glutMainLoop()",
    "thread": "threading.Thread(target=pester, daemon=True).start(); glutMainLoop()",
}


@pytest.mark.parametrize(("mode", "end"), [(2, "glutSwapBuffers"), (0, "glFlush")])
@pytest.mark.parametrize("driver", DRIVERS)
def test_every_way_of_animating_is_capped(launch, driver, mode, end):
    program = launch(f"""
        import threading
        times = []
        def frame():
            glClear(GL_COLOR_BUFFER_BIT)
            {end}()
            times.append(time.perf_counter())
            if len(times) == 20:
                say([times[-1] - times[0], glutpace.stats().frames])
                sys.exit()
        def chain(delay, step):
            glutTimerFunc(delay, lambda _: (step(), chain(delay, step)), 0)
        def pester():
            while True:
                time.sleep(0.001)
                glutPostRedisplay()
        start = time.perf_counter()
        times.append(start)
        window(frame, mode={mode})
        {DRIVERS[driver]}
    """)
    [[seconds, frames]] = program.result()
    assert frames == (19 if mode else 18)  # with one buffer, the last has yet to end
    assert seconds >= 16 / 60
    assert program.stderr == ""


@both_ways
def test_idle_steps_once_a_frame_and_set_fps_works_while_running(launch, way):
    source = """
        steps = []
        def idle():
            steps.append(time.perf_counter())
            glutPostRedisplay()
            if len(steps) == 10:
                glutpace.set_fps(20)
            if len(steps) == 20:
                stats = glutpace.stats()
                say([stats.frames, stats.cap_fps, steps[-1] - steps[9]])
                glutLeaveMainLoop()
        window()
        glutIdleFunc(idle)
        glutMainLoop()
    """
    [[frames, cap_fps, seconds]] = launch(source, way=way).result()
    assert frames in (19, 20) and cap_fps == 20
    assert seconds > 8 / 20


def test_windows_and_subwindows_each_show_their_own_picture(launch, screen):
    program = launch("""
        def painter(*colour):
            return lambda: (glClearColor(*colour, 1), draw())
        first = window(painter(1, 0, 0))
        inner = glutCreateSubWindow(first, 10, 10, 40, 40)
        glutDisplayFunc(painter(0, 1, 0))
        second = window(painter(0, 0, 1), left=250)
        def idle():
            counts = []
            for number in (first, inner, second):
                glutSetWindow(number)
                glutPostRedisplay()
                counts.append(glutpace.stats().frames)
            if min(counts) == 10:
                say(counts)
        glutIdleFunc(idle)
        glutMainLoop()
    """)
    assert max(program.hear()) <= 12
    colours = [screen.pixel(100, 100), screen.pixel(20, 20), screen.pixel(300, 100)]
    assert colours == [RED, (0, 255, 0), (0, 0, 255)]


def test_a_hidden_window_keeps_its_pace_and_draws_nothing(launch):
    program = launch("""
        steps = []
        def idle():
            steps.append((time.perf_counter(), glutpace.stats().frames))
            glutPostRedisplay()
            if len(steps) == 12:
                say([steps[-1][0] - steps[0][0], steps[-1][1] - steps[0][1]])
                glutLeaveMainLoop()
        window(lambda: (draw(), glutHideWindow()))
        glutVisibilityFunc(lambda visible: visible or glutIdleFunc(idle))
        glutMainLoop()
    """)
    [[seconds, frames]] = program.result()
    assert frames == 0 and seconds > 8 / 60


def test_what_input_draws_and_other_flushes_never_wait(launch, screen):
    source = """
        def display():
            glClear(GL_COLOR_BUFFER_BIT)
            for x in range(50):
                glRectf(0, 0, x / 50, 1)
                glFlush()
            say("drawn")
        window(display, mode=GLUT_SINGLE)
        glutKeyboardFunc(lambda *_: (say(glutpace.stats().frames), glFlush()))
        glutMainLoop()
    """
    program = launch(source, "--fps", "0.001")
    assert program.hear() == "drawn"
    screen.key("a", "b", "c")
    assert [program.hear() for _ in range(3)] == [1, 2, 3]


def test_pumping_never_calls_idle_and_returns_when_nothing_is_posted(launch):
    source = """
        window()
        glutIdleFunc(lambda: say("idle"))
        while not glutpace.stats().frames:
            glutMainLoopEvent()
        for _ in range(100):
            glutMainLoopEvent()
        say(glutpace.stats().frames)
    """
    assert launch(source, "--fps", "1").result() in ([1], [2])


def test_a_still_window_sleeps(launch):
    program = launch("""
        from glutpace.api.state import loop
        waits, wait = [], loop.backend.wait
        loop.backend.wait = lambda timeout_ns: (waits.append(timeout_ns), wait(timeout_ns))
        window()
        glutTimerFunc(600, lambda _: (say(len(waits)), glutLeaveMainLoop()), 0)
        glutMainLoop()
    """)
    assert program.result()[0] < 12


@both_ways
def test_ctrl_c_ends_a_waiting_loop_as_it_ends_python(launch, way):
    program = launch("window(lambda: (draw(), say(1))); glutMainLoop()", way=way)
    program.hear()
    program.process.send_signal(signal.SIGINT)
    assert program.wait() == -signal.SIGINT
    assert program.stderr.count("KeyboardInterrupt") == 1


def test_a_suspended_program_resumes_without_a_burst(launch):
    source = """
        from glutpace.api.state import loop
        def display():
            draw()
            say(loop.busiest_history().recent_ns[-1] / 1e9)
        window(display)
        glutIdleFunc(glutPostRedisplay)
        glutMainLoop()
    """
    program = launch(source, "--fps", "50")
    times = [program.hear()]
    program.process.send_signal(signal.SIGSTOP)
    launch("time.sleep(0.5)", way="plain").wait()
    program.process.send_signal(signal.SIGCONT)
    while len(times) < 2 or times[-1] - times[-2] < 0.4:
        times.append(program.hear())
    resumed = [times[-1]] + [program.hear() for _ in range(10)]
    assert resumed[-1] - resumed[0] > 8.9 / 50
    assert all(b > a for a, b in pairwise(resumed))


def test_a_step_of_the_wall_clock_changes_nothing(launch):
    program = launch("""
        time.time = time.time_ns = None  # any use of the wall clock would raise
        window()
        glutIdleFunc(glutPostRedisplay)
        glutTimerFunc(100, lambda _: (say(glutGet(GLUT_ELAPSED_TIME) >= 100), glutExit()), 0)
        glutMainLoop()
    """)
    assert program.result() == [True]


@pytest.mark.parametrize("early_import", ["", "import OpenGL.GL"])
def test_a_wayland_desktop_just_works(start, screen, early_import):
    source = f"""{early_import}
from glutpace.GLUT import *
def display():
    glColor3f(1, 0, 0)
    glEnableClientState(GL_VERTEX_ARRAY)
    glVertexPointer(2, GL_FLOAT, 0, [-1, -1, 3, -1, -1, 3])
    glDrawArrays(GL_TRIANGLES, 0, 3)
    glFlush()
glutCreateWindow("test")
glutDisplayFunc(display)
glutMainLoop()"""
    program = start("-c", source, env={"XDG_SESSION_TYPE": "wayland", "WAYLAND_DISPLAY": "w"})
    eventually(lambda: screen.pixel() == RED or program.process.poll())
    assert program.stderr == ""


def test_vsync_and_the_monitors_rate_degrade_with_one_warning_each(launch):
    source = "window(lambda: (say(glutpace.stats().cap_fps), glutLeaveMainLoop())); glutMainLoop()"
    program = launch(source, "--vsync", "on", "--fps", "monitor")
    assert program.result() == [60]
    assert program.stderr.count("switch vsync") == program.stderr.count("rate is unknown") == 1


def test_glut_may_run_in_a_daemon_thread_that_outlives_the_script(launch):
    program = launch("""
        import threading
        def gui():
            window()
            glutIdleFunc(glutPostRedisplay)
            glutMainLoop()
        threading.Thread(target=gui, daemon=True).start()
        while glutpace.stats().frames < 3:
            time.sleep(0.01)
    """)
    assert program.result() == [] and program.stderr == ""


def test_an_endless_thread_does_not_outlive_the_window_but_a_later_one_is_waited_for(launch):
    program = launch("""
        import threading
        threading.Thread(target=threading.Event().wait).start()
        window(glutLeaveMainLoop)
        glutMainLoop()
        threading.Timer(1.5, say, ["saved"]).start()
    """)
    assert program.result() == ["saved"]

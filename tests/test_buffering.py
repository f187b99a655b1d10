"""Single and double buffering, judged by what is on the screen."""

import mmap
from pathlib import Path

import numpy as np
import pytest
from harness import eventually

from glutpace.loop.front_buffer import EmulatedFront
from glutpace.timing.units import MS, SECOND, US

RED, GREEN, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 0)
MODES = {"single": (0, "glFlush"), "double": (2, "glutSwapBuffers")}
asked_modes = pytest.mark.parametrize("asked", MODES)
forced_modes = pytest.mark.parametrize("forced", MODES)
both_ways = pytest.mark.usefixtures("front")
multisampled_too = pytest.mark.parametrize("samples", ["0", "GLUT_MULTISAMPLE"])

# A driver that never shows the front buffer, and whose swaps spoil the back one.
NO_FRONT = """
    from glutpace.system.libraries import ffi, gl, glut
    from glutpace.loop.pixels import fill
    from glutpace.api.state import current_window
    swap, choose, swaps = glut.glutSwapBuffers, gl.glDrawBuffer, []
    gl.glDrawBuffer = lambda buffer: choose(GL_NONE if buffer == GL_FRONT else buffer)
    ask, name = gl.glGetString, ffi.new("char[]", b"GeForce")
    gl.glGetString = lambda what: name if what == GL_RENDERER else ask(what)
    def spoiling_swap():
        swap()
        swaps.append(0)
        fill(current_window().buffers, (0, 0, 200, 200), (1, 0, 1))
    glut.glutSwapBuffers = spoiling_swap
"""


@pytest.fixture(params=["real", "emulated"])
def front(request, monkeypatch):
    monkeypatch.setenv("GLUTPACE_FRONT_BUFFER", request.param)


@asked_modes
@forced_modes
@both_ways
def test_only_one_buffer_shows_an_unfinished_frame(launch, screen, tmp_path, asked, forced):
    mode, end = MODES[asked]
    source = f"""
        import os
        from glutpace.loop import front_buffer
        front_buffer.BURST_NS = float("inf")  # or one slow swap would keep the next from showing
        def display():
            is_second = glutpace.stats().frames == 1
            glClear(GL_COLOR_BUFFER_BIT)
            {"glFlush()" if asked == "single" else "pass"}
            if is_second:
                say(glutGet(GLUT_WINDOW_DOUBLEBUFFER))
                while not os.path.exists("go"):
                    time.sleep(0.01)
            glColor3f(not is_second, is_second, 0)
            glRectf(-1, -1, 1, 1)
            {end}()
            if not glutpace.stats().frames > {int(asked == "double")}:
                glutPostRedisplay()
        window(display, {mode})
        glutMainLoop()
    """
    program = launch(source, "--buffer", forced)
    assert program.hear() == (forced == "double")
    assert screen.pixel() == (RED if forced == "double" else BLACK)
    (tmp_path / "go").touch()
    eventually(lambda: screen.pixel() == GREEN)
    assert program.stderr == ""


@both_ways
def test_forced_single_shows_primitives_as_they_are_drawn(launch, screen):
    source = """
        def display():
            glClear(GL_COLOR_BUFFER_BIT)
            time.sleep(0.003)
            glColor3f(1, 0, 0)
            glBegin(GL_TRIANGLES)
            for corner in (-1, -1), (3, -1), (-1, 3):
                glVertex2f(*corner)
            glEnd()
            say("waiting")
            time.sleep(100)
        window(display)
        glutMainLoop()
    """
    launch(source, "--buffer", "single").hear()
    assert screen.pixel() == RED


@asked_modes
@both_ways
@multisampled_too
def test_a_paint_program_loses_no_stroke_across_switches(obedient, screen, asked, samples):
    mode, end = MODES[asked]
    ask = obedient(f"""
        def stroke(n):
            glColor3f(1, 0, 0)
            glRectf(n / 4 - 1, -1, n / 4 - 0.75, 1)
            {end}()
        window({end}, {mode} | {samples})
        glClear(GL_COLOR_BUFFER_BIT)
    """)
    for count in range(1, 8):
        ask(f"stroke({count - 1})")
        if count % 3:
            screen.key("shift+F3")
        ask(f"{end}()")
        expected = [RED] * count + [BLACK] * (8 - count)
        eventually(lambda e=expected: [screen.pixel(12 + 25 * n) for n in range(8)] == e)


@asked_modes
@both_ways
@multisampled_too
def test_a_frame_is_the_same_in_both_modes_with_lists_framebuffers_and_resizing(
    obedient, screen, asked, samples
):
    mode, end = MODES[asked]
    side = "GL_BACK" if asked == "double" else "GL_FRONT"
    ask = obedient(f"""
        from glutpace.api.state import current_window
        def display():
            glBindFramebuffer(GL_FRAMEBUFFER, own)
            glDrawBuffer(GL_COLOR_ATTACHMENT0)
            glClearColor(0, 1, 0, 1)
            glClear(GL_COLOR_BUFFER_BIT)
            glFlush()
            glBindFramebuffer(GL_FRAMEBUFFER, 0)
            glDrawBuffer({side})
            glReadBuffer({side})
            glClearColor(0, 0, 1, 1)
            glClear(GL_COLOR_BUFFER_BIT)
            time.sleep(0.003)  # so that one buffer is shown after the list, and before the blit
            glCallList(1)
            glBindFramebuffer(GL_READ_FRAMEBUFFER, own)
            glBlitFramebuffer(0, 0, 8, 8, 0, 0, 8, 8, GL_COLOR_BUFFER_BIT, GL_NEAREST)
            glBindFramebuffer(GL_READ_FRAMEBUFFER, 0)
            read[:] = glReadPixels(1, 1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE)
            {end}()
        read = []
        window(display, {mode} | {samples})
        own = glGenFramebuffers(1)
        glBindFramebuffer(GL_FRAMEBUFFER, own)
        glBindRenderbuffer(GL_RENDERBUFFER, colours := glGenRenderbuffers(1))
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 8, 8)
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colours)
        glNewList(1, GL_COMPILE)
        glutpace.set_buffering("single")  # in the middle of a list, with a framebuffer bound
        glutWireTeapot(0.5)
        glEndList()
    """)
    for size in (200, 260):
        ask(f"glutReshapeWindow({size}, {size})")
        eventually(lambda s=size: screen.pixel(1, s - 2) == GREEN)
        pictures = []
        for forced in ("double", "single", "double"):
            ask(f"glutpace.set_buffering({forced!r}), read.clear(), display()")
            assert ask("read, glutpace.get_buffering()") == [[0, 255, 0], forced]
            # A switch asks for a frame, and with one buffer a grab could catch it half drawn.
            eventually(lambda: ask("current_window().posted_ns is None"))
            pictures.append(screen.grab(0, 0, size, size))
        assert all(np.array_equal(pictures[0], picture) for picture in pictures)
        assert (pictures[0] == 255).all(axis=2).any()
    assert ask.program.stderr == ""


def test_a_programs_own_choice_of_the_front_buffer_survives_switching(obedient, monkeypatch):
    monkeypatch.setenv("GLUTPACE_FRONT_BUFFER", "real")
    ask = obedient("window()")
    there_and_back = "glutpace.set_buffering('single'), {}, glutpace.set_buffering('double')"
    pushed = "glPushAttrib(GL_COLOR_BUFFER_BIT), glDrawBuffer(GL_FRONT), glPopAttrib()"
    for meanwhile, expected in [(pushed, "GL_BACK"), ("glDrawBuffer(GL_FRONT)", "GL_FRONT")]:
        ask(there_and_back.format(meanwhile))
        assert ask(f"int(glGetIntegerv(GL_DRAW_BUFFER)) == {expected}")


@pytest.mark.parametrize(
    ("mode", "end", "line", "advice"),
    [
        (2, "glFlush()", 5, "glutSwapBuffers"),
        (0, "glutSwapBuffers()", 5, "GLUT_DOUBLE"),
        (0, "pass", 4, "glFlush"),
    ],
)
@both_ways
def test_a_mismatch_shows_the_picture_and_warns_once(launch, screen, mode, end, line, advice):
    program = launch(f"""
        def display():
            glClearColor(1, 0, 0, 1)
            glClear(GL_COLOR_BUFFER_BIT)
            {end}
            say(0)
        window(display, {mode})
        glutIdleFunc(glutPostRedisplay)
        glutMainLoop()
    """)
    for _ in range(4):
        program.hear()
    assert screen.pixel() == RED
    assert program.stderr.count("GlutpaceWarning") == 1
    assert f"program0.py:{line}:" in program.stderr and advice in program.stderr


def test_colour_picking_stays_hidden(obedient, screen):
    ask = obedient("window(lambda: (glClearColor(1, 0, 0, 1), draw()))")
    eventually(lambda: screen.pixel() == RED)
    ask("glClearColor(0, 1, 0, 1), glClear(GL_COLOR_BUFFER_BIT), glFlush()")
    ask("0")
    assert screen.pixel() == RED


@asked_modes
@both_ways
def test_a_thousand_switches_leak_nothing(launch, tmp_path, asked):
    mode, end = MODES[asked]
    source = f"""
        import os
        def objects():
            kinds = glIsFramebuffer, glIsRenderbuffer, glIsTexture, glIsList
            return sum(bool(is_one(name)) for is_one in kinds for name in range(1, 2000))
        def idle():
            frames = glutpace.stats().frames
            if frames in (1100, 2100):
                say(objects())
                while not os.path.exists(str(frames)):
                    time.sleep(0.01)
            glutpace.set_buffering(["single", "double"][frames % 2])
            glClear(GL_COLOR_BUFFER_BIT)
            {end}()
        window(lambda: None, {mode}, size=64)
        objects()
        glutIdleFunc(idle)
        glutMainLoop()
    """
    program = launch(source, "--fps", "0")

    def usage(frames):
        objects = program.hear()
        pages = int(Path(f"/proc/{program.process.pid}/statm").read_text().split()[1])
        (tmp_path / str(frames)).touch()
        return objects, pages * mmap.PAGESIZE

    (objects, memory), (objects_after, memory_after) = usage(1100), usage(2100)
    assert objects_after == objects <= 2
    assert memory_after - memory < 1 << 20


def test_double_mode_adds_no_gl_call_for_a_program_that_asked_for_it(obedient):
    ask = obedient("from glutpace.system.libraries import gl\nwindow()")
    ask("draw()")
    ask("setattr(gl, 'glGetIntegerv', None), setattr(gl, 'glBlitFramebuffer', None)")
    assert ask("draw(), glFlush(), draw(), 'done'")[-1] == "done"


def test_a_driver_that_refuses_the_front_buffer_gets_an_emulated_one(launch, screen):
    program = launch("""
        from glutpace.system.libraries import gl
        choose = gl.glDrawBuffer
        gl.glDrawBuffer = lambda buffer: choose(0x1234 if buffer == GL_FRONT else buffer)
        def display():
            glutpace.set_buffering("single")
            glClearColor(1, 0, 0, 1)
            glClear(GL_COLOR_BUFFER_BIT)
            glFlush()
            say(glutpace.get_buffering())
        window(display, GLUT_SINGLE)
        glutMainLoop()
    """)
    assert program.hear() == "single"
    assert screen.pixel() == RED
    assert program.stderr == ""


def test_an_error_pending_in_a_shared_context_does_not_stop_switching(launch):
    program = launch("""
        from glutpace.system.libraries import gl
        window()
        gl.glEnable(0)  # unchecked, as every call is with ERROR_CHECKING off
        glutSetOption(GLUT_RENDERING_CONTEXT, GLUT_USE_CURRENT_CONTEXT)
        window()
        glutpace.set_buffering("single")
        say(glutpace.get_buffering())
    """)
    assert (program.result(), program.stderr) == (["single"], "")


def test_an_unknown_mode_lists_the_valid_ones(launch):
    program = launch("glutpace.set_buffering('triple')")
    program.result(status=1)
    assert "'single' or 'double'" in program.stderr


@both_ways
def test_with_one_buffer_a_swap_is_only_a_flush(launch):
    program = launch("""
        frames = []
        def display():
            frames.append(glutpace.stats().frames)
            draw()
            glutSwapBuffers()
            glFlush()
            glutPostRedisplay() if len(frames) < 4 else glutLeaveMainLoop()
        window(display, GLUT_SINGLE)
        glutMainLoop()
        say(frames)
    """)
    assert program.result() == [[0, 1, 2, 3]]


def test_on_wayland_each_flush_shows_with_one_swap_and_the_picture_is_kept(launch, screen):
    source = f"""{NO_FRONT}
    def display():
        glClear(GL_COLOR_BUFFER_BIT)
        for half in 0, 1:
            glColor3f(half, 1 - half, 0)
            glRectf(half - 1, -1, half, 1)
            glFlush()
        glutTimerFunc(0, lambda _: say(len(swaps)), 0)
    window(display, GLUT_SINGLE)
    glutKeyboardFunc(lambda *_: (glClear(GL_COLOR_BUFFER_BIT), glFlush(), glRectf(-1, -1, 0, 1)))
    glutMainLoop()
    """
    program = launch(source, env={"WAYLAND_DISPLAY": "wayland-0"})
    assert program.hear() == 2
    assert (screen.pixel(50), screen.pixel(150)) == (GREEN, RED)
    screen.key("a")
    eventually(lambda: (screen.pixel(50), screen.pixel(150)) == (RED, BLACK))


def test_flushing_every_point_costs_a_tenth_where_each_swap_waits_for_a_refresh():
    front, now_ns, swaps = EmulatedFront(), 0, 0
    for _ in range(100_000):
        now_ns += 100 * US
        if front.can_afford_swap(now_ns):
            front.swapped(now_ns, now_ns := now_ns + 17 * MS)
            swaps += 1
    assert now_ns < 1.13 * 10 * SECOND and swaps > 50


def test_a_flush_that_ends_its_frame_is_always_shown():
    front = EmulatedFront()
    for now_ns in range(0, 10 * SECOND, 17 * MS):
        assert front.can_afford_swap(now_ns)
        front.swapped(now_ns, now_ns + 16 * MS)
        assert front.end_frame()


def test_an_emulated_front_buffer_does_not_wait_for_vsync(launch):
    source = """
        from glutpace.api.state import loop
        desktop, intervals = loop.backend.desktop, [1]
        desktop.swap_interval, desktop.set_swap_interval = lambda: intervals[-1], intervals.append
        window(None, GLUT_SINGLE)
        glFlush(), glFlush(), glutpace.set_buffering("double"), glFlush()
        say(intervals)
    """
    assert launch(source, env={"GLUTPACE_FRONT_BUFFER": "emulated"}).result() == [[1, 0, 1]]


def test_an_unknown_kind_of_front_buffer_lists_the_valid_ones(launch):
    program = launch("window(None, GLUT_SINGLE)", env={"GLUTPACE_FRONT_BUFFER": "yes"})
    assert program.wait() != 0
    assert "'real' or 'emulated'" in program.stderr


def test_a_multisampled_window_is_copied_only_in_its_own_format(launch, screen):
    """Mesa skips this check, which drivers older than OpenGL 4.4 make."""
    source = """
        from glutpace.system.libraries import gl
        window(left=300)  # Windows hands out these functions only while there is a context
        blit, allocate, formats = gl.glBlitFramebuffer, gl.glRenderbufferStorage, []
        def note_format(target, pixel_format, *size):
            allocate(target, pixel_format, *size)
            formats.append(pixel_format)
        def strict_blit(*arguments):
            read, draw = map(gl.integer, (GL_READ_FRAMEBUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING))
            if bool(read) != bool(draw) and formats[-1] != GL_RGB8:
                return gl.glEnable(0)  # an error
            blit(*arguments)
        gl.glBlitFramebuffer, gl.glRenderbufferStorage = strict_blit, note_format
        def display():
            glClear(GL_COLOR_BUFFER_BIT)
            glFlush()
            glutTimerFunc(0, lambda _: say([glGetError(), int(glGetIntegerv(GL_SAMPLES))]), 0)
        window(display, GLUT_SINGLE | GLUT_MULTISAMPLE)
        glClearColor(1, 0, 0, 1)
        glutMainLoop()
    """
    program = launch(source, "--buffer", "double")
    error, samples = program.hear()
    assert error == 0 < samples
    assert screen.pixel() == RED and program.stderr == ""


@both_ways
@asked_modes
def test_one_buffer_shows_it_all_with_a_framebuffer_bound_at_the_end(launch, screen, asked):
    mode, end = MODES[asked]
    source = f"""
        def display():
            glBindFramebuffer(GL_FRAMEBUFFER, 0)
            glClear(GL_COLOR_BUFFER_BIT)
            glColor3f(1, 0, 0)
            glRectf(-1, -1, 1, 1)
            glBindFramebuffer(GL_FRAMEBUFFER, own)
            {end}()
            glutTimerFunc(0, lambda _: say(int(glGetIntegerv(GL_FRAMEBUFFER_BINDING) == own)), 0)
        window(display, {mode})
        own = glGenFramebuffers(1)
        glutMainLoop()
    """
    assert launch(source, "--buffer", "single").hear()
    eventually(lambda: screen.pixel() == RED)


def test_another_toolkits_context_is_left_alone(launch):
    pytest.importorskip("pygame")
    source = """
        import pygame
        window(None, GLUT_SINGLE)
        pygame.display.set_mode((50, 50), pygame.OPENGL | pygame.DOUBLEBUF)
        glDrawBuffer(GL_BACK, 0), glReadBuffer(GL_BACK, 0)
        for _ in range(3):
            glClear(GL_COLOR_BUFFER_BIT), glRectf(0, 0, 1, 1), glFlush()
        chosen = [int(glGetIntegerv(name)) for name in (GL_DRAW_BUFFER, GL_READ_BUFFER)]
        say([chosen == [GL_BACK] * 2, glutpace.stats().frames])
    """
    program = launch(source, env={"PYGAME_HIDE_SUPPORT_PROMPT": "1"})
    assert program.result() == [[True, 0]]


@pytest.mark.parametrize("leaves", ["pass", "gl.glClearColor(0, 0, 0, 0), gl.glClear(0x4000)"])
def test_a_swap_by_compiled_code_is_paced_and_gets_no_warning_or_second_swap(launch, leaves):
    source = f"""
        from glutpace.system.libraries import gl, glut
        swap, glut.glutSwapBuffers, times = glut.glutSwapBuffers, None, []
        def display():
            glClearColor(len(times) / 10, 0, 0, 1)  # black at first
            glClear(GL_COLOR_BUFFER_BIT)
            swap()
            {leaves}
            times.append(time.perf_counter())
            glutPostRedisplay() if len(times) < 10 else glutLeaveMainLoop()
        window(display)
        glutMainLoop()
        say([glutpace.stats().frames, times[-1] - times[0] > 6 / 60])
    """
    program = launch(source)
    assert program.result() == [[10, True]]
    assert program.stderr == ""

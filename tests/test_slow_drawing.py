"""Slow drawing: its timing on a fake clock, and its pictures in real windows."""

import numpy as np
import pytest
from driving import drive
from fake_backend import FakeBackend, FakeClock
from harness import eventually

from glutpace.loop.loop import Loop
from glutpace.loop.observer import Observer
from glutpace.playback.pause import Playback
from glutpace.playback.slow_drawing import SlowDrawing, checked_draw_ms
from glutpace.system.enums import GL
from glutpace.timing.units import MS

RED, GREEN, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 0)


class WithFrontBuffer(FakeBackend):
    buffer = GL.BACK

    def glDrawBuffer(self, buffer):
        self.buffer = buffer

    def integer(self, name):
        return self.buffer if name == GL.DRAW_BUFFER else 0


class Painter(Observer):
    """A program that notes when each primitive of each frame was drawn."""

    def __init__(self, draw_ms, counts, primitive_ms=0):
        self.clock = FakeClock()
        backend = WithFrontBuffer(self.clock)
        self.loop = loop = Loop(backend)
        self.window = loop.open_window(backend.glutCreateWindow)
        self.window.visible, self.window.callbacks["Display"] = True, self.display
        self.window.buffers.switch("single", keep_picture=False)
        self.counts, self.primitive_ms, self.frames, self.shows = counts, primitive_ms, [], 0
        self.slow = SlowDrawing(loop, Playback(loop))
        self.slow.set_ms(draw_ms)
        loop.observe(self)
        loop.post(self.window)
        loop.run_while(lambda: len(self.frames) < len(counts))

    def display(self):
        presenter, start_ns, times_ms = self.loop.presenter, self.clock.now_ns(), []
        presenter.after_drawing(self.window, 0)
        for _ in range(self.counts[len(self.frames)]):
            self.clock.work(self.primitive_ms)
            times_ms.append((self.clock.now_ns() - start_ns) / MS)
            presenter.after_drawing(self.window, 1)
        presenter.swap(self.window)
        self.frames.append([*times_ms, (self.clock.now_ns() - start_ns) / MS])
        if len(self.frames) > 1:  # the first frame leaves this to glutpace
            self.loop.post(self.window)
        elif not self.window.posted_ns:
            self.loop.windows.close_all()

    def reshown(self, window):
        self.shows += 1


@pytest.mark.parametrize("count", [1, 3, 100, 20_000])
def test_primitives_are_evenly_spaced_after_a_first_frame_that_counts_them(count):
    painter = Painter(100, [count] * 2)
    first, second = painter.frames
    assert first[-1] == 0
    assert second == pytest.approx(np.linspace(0, 100, count + 2)[1:], abs=10)
    assert second[-1] == pytest.approx(100, abs=0.01)
    assert painter.shows <= 12


def test_a_slow_frame_keeps_time_to_look_at_the_finished_picture():
    *drawn, end = Painter(2000, [70, 70]).frames[1]
    assert [*drawn, end] == pytest.approx([*range(25, 1751, 25), 2000], abs=30)


def test_a_frame_takes_its_time_however_wrong_the_count_was():
    frames = Painter(100, [50, 5, 500, 500]).frames[1:]
    assert [frame[-1] for frame in frames] == pytest.approx([100] * 3, abs=0.01)


def test_drawing_that_is_slower_already_is_shown_but_not_slowed():
    painter = Painter(20, [100, 100], primitive_ms=1)
    assert painter.frames[1][-1] == 100
    assert painter.shows > 20


def test_the_key_steps_through_half_a_frame_two_seconds_and_off():
    painter = Painter(0, [])
    painter.loop.set_fps(50)
    assert [painter.slow.cycle() or painter.slow.ms for _ in range(4)] == [10, 2000, 0, 10]


@pytest.mark.parametrize("ms", [-1, 60_001, float("nan"), "5", None, True])
def test_a_bad_time_is_refused(ms):
    with pytest.raises(ValueError, match="0 for off"):
        checked_draw_ms(ms)


# Ten stripes. The first frame is red, and the later ones are green.
STRIPES = """
    frames, keys = [], []
    def display():
        if len(frames) == 1:
            say("second frame")
        glClear(GL_COLOR_BUFFER_BIT)
        glColor3f(not frames, bool(frames), 0)
        frames.append(0)
        for stripe in range(10):
            {draw}
        glutSwapBuffers() if {mode} else glFlush()
    window(display, {mode}, size=300)
    glutKeyboardFunc(lambda key, x, y: keys.append((key[:], glutGetModifiers(), len(frames))))
    glutMainLoop()
    say("ended")
"""
RECTANGLE = "glRectf(stripe / 5 - 1, -1, stripe / 5 - 0.8, 1)"
ANIMATED = f"{RECTANGLE}; glutPostRedisplay()"
CORNERS = "[(n // 4 / 5 - 1 + 0.2 * (n % 4 > 1), 1 - 2 * (n % 4 in (1, 2))) for n in range(40)]"
AT_ONCE = {
    "block": f"glBegin(GL_QUADS); [glVertex2f(*c) for c in {CORNERS}]; glEnd(); break",
    "array": f"glEnableClientState(GL_VERTEX_ARRAY); glVertexPointer(2, GL_FLOAT, 0, {CORNERS});"
    " glDrawArrays(GL_QUADS, 0, 40); break",
}


def stripes(picture, color=GREEN):
    return int((np.asarray(picture)[10, 15:300:30] == color).all(axis=1).sum())


def inset_stripes(picture):
    return round((np.asarray(picture)[250] == GREEN).all(axis=1).sum() / 10.8)


def grab(screen):
    return screen.grab(0, 0, 300, 300)


def film(program, frames):
    return [program.advance() or program.picture() for _ in range(frames)]


@pytest.mark.parametrize("draw", [RECTANGLE, *AT_ONCE.values()], ids=["each", *AT_ONCE])
def test_one_buffer_shows_a_still_picture_being_built(draw):
    with drive(STRIPES.format(draw=draw, mode=0), draw_ms=500) as program:
        seen = list(map(stripes, film(program, 35)))
    assert seen == sorted(seen) and set(seen) == set(range(11))


@pytest.mark.parametrize("mode", [0, 2, 2 | 128])
def test_two_buffers_keep_the_last_frame_and_show_the_next_in_an_inset(mode):
    with drive(STRIPES.format(draw=RECTANGLE, mode=mode), draw_ms=500, buffer="double") as program:
        *meanwhile, _, _, last = film(program, 33)
    assert {stripes(picture, RED) for picture in meanwhile} == {10}
    assert set(map(inset_stripes, meanwhile)) == set(range(11))
    assert last.getcolors() == [(300 * 300, GREEN)]


@pytest.mark.parametrize("front", ["real", "emulated"])
@pytest.mark.parametrize("buffer", ["single", "double"])
@pytest.mark.parametrize("mode", [0, 2 | 128])
def test_the_screen_shows_what_a_capture_does(launch, screen, mode, buffer, front):
    env = {"GLUTPACE_FRONT_BUFFER": front}
    stop = "len(frames) > 1 and stripe in (3, 4) and time.sleep(999 if stripe > 3 else 0.04)"
    source = STRIPES.format(draw=f"{stop}; {RECTANGLE}", mode=mode)
    live = launch(source, "--draw-ms", 300, "--buffer", buffer, env=env)
    with drive(source, draw_ms=300, buffer=buffer, env=env) as program:
        program.advance(60)
        picture = program.picture()
    assert (stripes if buffer == "single" else inset_stripes)(picture) == 4
    eventually(lambda: np.array_equal(grab(screen), picture))
    assert live.stderr == ""


def test_at_47_fps_only_one_buffer_has_unfinished_frames_and_always_the_same():
    def counts(buffer):
        source = STRIPES.format(draw=ANIMATED, mode=2)
        with drive(source, fps=47, draw_ms=10, buffer=buffer) as program:
            return list(map(stripes, film(program, 62)[2:]))

    single = counts("single")
    assert 0.3 < np.mean(np.less(single, 10)) < 10 / 1000 * 47
    assert single == counts("single")
    assert set(counts("double")) == {10}


def test_pause_freezes_a_frame_and_the_programs_keys_wait_for_its_end():
    with drive(STRIPES.format(draw=RECTANGLE, mode=0), draw_ms=1000) as program:
        program.advance(20)
        program.press("shift+F5")
        assert set(map(stripes, film(program, 90))) == {3}
        program.press("shift+F6")
        assert stripes(film(program, 90)[-1]) == 5
        program.press("shift+F5")
        program.press("A")
        assert program.evaluate("keys") == [(b"A", 1, 2)]
        assert stripes(program.picture()) == 10


def test_real_keys_wait_for_the_end_of_the_frame_too(launch, screen):
    source = STRIPES.format(draw=RECTANGLE, mode=0).replace("keys.append", "say")
    program = launch(source.replace("key[:]", "key.decode()"), "--draw-ms", 60_000)
    assert program.hear() == "second frame"
    eventually(lambda: stripes(grab(screen), RED) == 0)
    screen.key("shift+a", "shift+F4")
    assert program.hear() == ["A", 1, 2]
    eventually(lambda: stripes(grab(screen)) == 10)
    assert program.stderr == ""


def test_a_pause_between_quick_frames_stops_in_the_middle_of_the_next():
    with drive(STRIPES.format(draw=ANIMATED, mode=0), draw_ms=10, fps=30) as program:
        program.advance(6)
        program.press("shift+F5")
        (frozen,) = set(map(stripes, film(program, 20)[5:]))
    assert 3 < frozen < 8


@pytest.mark.parametrize("mode", [0, 2])
def test_the_close_button_ends_a_frame_of_a_minute(launch, screen, mode):
    draw = f"{RECTANGLE}; glGetString(GL_VERSION).decode(); len(frames) > 1 and say(stripe)"
    program = launch(STRIPES.format(draw=draw, mode=mode), "--draw-ms", 60_000)
    assert program.hear() == "second frame"
    eventually(lambda: screen.pixel(200, 250) == BLACK)
    eventually(lambda: stripes(grab(screen), RED) == 5 * mode)
    screen.click_close()
    assert program.result()[-1] == "ended"
    assert program.stderr == ""


def test_every_way_of_drawing_is_a_step_and_nothing_else_is(launch):
    source = """
        from glutpace.api.state import loop
        def display():
            glClear(GL_COLOR_BUFFER_BIT)
            for draw in drawings:
                draw()
            glutSwapBuffers()
        def compile():
            glNewList(1, GL_COMPILE)
            for _ in range(100):
                glutSolidCube(1)
            glEndList()
        drawings = [
            compile,
            lambda: (glBegin(mode=GL_POINTS), glVertex2f(x=0, y=0), glEnd()),
            lambda: glutWireCube(1),
            lambda: glutBitmapCharacter(GLUT_BITMAP_9_BY_15, 65),
            lambda: glutStrokeCharacter(GLUT_STROKE_ROMAN, 65),
            lambda: glCallList(1),
            lambda: glDrawArrays(GL_POINTS, 0, 0),
        ]
        window(display)
        while glutpace.stats().frames < 2:
            glutMainLoopEvent()
        say(list(loop.presenter.stretcher._counts.values()))
    """
    assert launch(source, "--draw-ms", 20).result() == [[6]]


def test_off_again_no_primitive_makes_an_extra_call(launch):
    source = """
        def calls():
            glRectf(0, 0, 1, 1)
            seen = []
            sys.setprofile(lambda frame, event, _: event == "call" and seen.append(0))
            glRectf(0, 0, 1, 1)
            sys.setprofile(None)
            return len(seen)
        window()
        draw()
        for ms in 0, 5, 0:
            glutpace.set_draw_ms(ms)
            say(calls())
    """
    never, on, off = launch(source).result()
    assert never == off < on

"""`glutpace capture`, on programs as users write them."""

import io
import struct
import tempfile
import textwrap
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import pytest
from harness import Program
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageSequence

from glutpace.capture.film import film_for
from glutpace.timing.units import MS, SECOND

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
HELPERS = """
count = 0
def fill(*color):
    glClearColor(*color, 1)
    glClear(GL_COLOR_BUFFER_BIT)
def step(show=glutSwapBuffers):
    global count
    count += 1
    fill(count * 8 % 256 / 255, 0, 0)
    show()
def every(delay_ms, action):
    def fire(value):
        action()
        glutTimerFunc(delay_ms, fire, 0)
    glutTimerFunc(delay_ms, fire, 0)
"""


@pytest.fixture
def capture(start, tmp_path):
    def capture(source, *options, to="out.webp", env=None, way="run"):
        script = Program.write(tmp_path / "program.py", HELPERS + textwrap.dedent(source), way)
        program = start("-m", "glutpace", "capture", "-o", to, *options, script, env=env)
        program.file = tmp_path / to
        return program

    return capture


def frames_of(file):
    """Each frame's pixels, and each one's delay in ms."""
    pictures, delays = [], []
    with Image.open(file) as image:
        for frame in ImageSequence.Iterator(image):
            pictures.append(np.asarray(frame.convert("RGB")))
            delays.append(frame.info.get("duration"))
    return pictures, delays


def film(program):
    assert program.wait() == 0, program.stderr
    return frames_of(program.file)


def color(picture, x=5, y=5):
    return tuple(picture[y, x].tolist())


def steps(pictures):
    return [color(picture)[0] // 8 for picture in pictures]


# Time


def test_each_frame_takes_one_period_by_every_clock(capture):
    program = capture(
        """
        from datetime import date, datetime
        from time import monotonic
        import glutpace
        glutpace.set_fps(7)  # the command line wins
        class Game:
            clock = time.perf_counter
        def display():
            say([glutGet(GLUT_ELAPSED_TIME) / 1e3, time.time(), monotonic(), Game().clock(),
                 time.process_time(), time.time_ns() / 1e9, time.monotonic_ns() / 1e9,
                 time.perf_counter_ns() / 1e9, datetime.now().timestamp()])
            step()
        say([str(date.today()), time.strftime("%Y"), time.gmtime().tm_hour])
        window(display)
        glutIdleFunc(glutPostRedisplay)
        glutMainLoop()
        """,
        *("--frames", 20, "--fps", 25),
        env={"TZ": "UTC"},
    )
    calendar, *readings = program.result()
    assert calendar == ["2024-01-01", "2024", 10]
    assert np.diff(readings, axis=0) == pytest.approx(np.full((19, 9), 0.04), abs=5e-7)
    assert film(program)[1] == [40] * 20


def test_two_captures_are_identical(capture):
    source = """
        import random
        import numpy as np
        def display():
            fill(time.time() % 1, random.random(), np.random.rand())
            say([list({"a", "b", "c", "d", "e"}), np.random.default_rng().random()])
            random.seed()
            glutSwapBuffers()
        window(display)
        glutIdleFunc(display)
        glutMainLoop()
    """
    first, second = (capture(source, "--frames", 9, to=name) for name in ("a.gif", "b.gif"))
    assert first.result() == second.result()
    assert first.file.read_bytes() == second.file.read_bytes()
    assert len({color(picture) for picture in film(first)[0]}) > 5


LOOPS = {
    "idle draws": ("window(step); glutIdleFunc(step); glutMainLoop()", 1000 / 60),
    "16 ms timer": ("window(step); every(16, glutPostRedisplay); glutMainLoop()", 1000 / 60),
    "slow timer": ("window(step); every(500, glutPostRedisplay); glutMainLoop()", 500),
    "very slow timer": ("window(step); every(30000, step); glutMainLoop()", 30000),
    "uncapped": (
        "glutpace.set_fps(0); window(step); glutIdleFunc(step); glutMainLoop()",
        1000 / 60,
    ),
    "ticks": (
        "glutpace.set_fps(20); window(step); glutpace.on_tick(id, 90); glutMainLoop()",
        50,
    ),
    "one buffer": (
        "window(lambda: step(glFlush), GLUT_SINGLE); every(100, glutPostRedisplay); glutMainLoop()",
        100,
    ),
    "no loop": ("window()\nwhile True: step(); time.sleep(0.25)", 250),
    "pumped": ("window(step)\nwhile True: glutPostRedisplay(); glutMainLoopEvent()", 1000 / 60),
    "pumped timer": (
        "window(step); every(50, glutPostRedisplay)\nwhile True: glutMainLoopEvent()",
        50,
    ),
    "Pacer": ("window(); pacer = glutpace.Pacer(10)\nwhile True: step(); pacer.wait()", 100),
    "loop in a callback": (
        "def display():\n  while True: step(glFlush); time.sleep(0.2)\n"
        "window(display, GLUT_SINGLE); glutMainLoop()",
        200,
    ),
    "idle polls": (
        "last = time.time()\ndef idle():\n  global last\n"
        "  if time.time() - last >= 0.1: last = time.time(); glutPostRedisplay()\n"
        "window(step); glutIdleFunc(idle); glutMainLoop()",
        100,
    ),
    "idle works": (
        "steps = []\ndef idle():\n  steps.append(0)\n  len(steps) % 500 or glutPostRedisplay()\n"
        "window(step); glutIdleFunc(idle); glutMainLoop()",
        1000 / 60,
    ),
    "busy-wait": (
        "window()\nwhile True:\n  step(); t = time.time() + 0.03\n  while time.time() < t: pass",
        30,
    ),
    "busy-wait on GLUT": (
        "window()\nwhile True:\n  step(); end = glutGet(GLUT_ELAPSED_TIME) + 30\n"
        "  while glutGet(GLUT_ELAPSED_TIME) < end: pass",
        30,
    ),
    "bare except": ("window()\nwhile True:\n  try: step()\n  except: pass", 1000 / 60),
}


@pytest.mark.parametrize(("source", "delay_ms"), LOOPS.values(), ids=LOOPS)
def test_every_kind_of_loop_plays_at_true_speed(capture, source, delay_ms):
    pictures, delays = film(capture(source, "--frames", 8))
    assert steps(pictures) == list(range(1, 9))
    assert delays == pytest.approx([delay_ms] * 8, abs=2)


def test_the_default_length_is_five_seconds(capture):
    source = "window(step); every(400, glutPostRedisplay); glutMainLoop()"
    assert film(capture(source, "--fps", "monitor"))[1] == [400] * 12 + [200]


def test_threads_share_the_date_and_the_standard_library_keeps_real_time(capture):
    program = capture(
        """
        import asyncio, datetime, pickle, subprocess, threading
        dates = [datetime.datetime.now(), datetime.datetime.min, datetime.date.today()]
        assert pickle.loads(pickle.dumps([dates, time.sleep])) == [dates, time.sleep]
        assert time.gmtime(time.clock_gettime(time.CLOCK_REALTIME)).tm_year == 2024
        asyncio.run(asyncio.sleep(0.01))
        subprocess.run(["sleep", "0.05"], timeout=50)
        def work():
            say([time.gmtime().tm_year, datetime.datetime.now().year, time.time() - started < 999])
            glutPostRedisplay()
            threading.Event().wait()
        def display():
            step()
            if count == 1:
                threading.Thread(target=work).start()
        started = time.time()
        window(display)
        glutMainLoop()
        """,
        *("--frames", 2),
    )
    assert program.result() == [[2024, 2024, True]]
    assert steps(film(program)[0]) == [1, 2]


# Endings


@pytest.mark.parametrize(
    ("extra", "reason"),
    [("", "is still"), ("every(20, list)", "stopped"), ("glutIdleFunc(time.time)", "stopped")],
)
def test_a_program_that_stops_drawing_ends_with_its_picture(capture, extra, reason):
    source = f"""
        def display():
            step()
            if count < 3:
                glutPostRedisplay()
        window(display)
        {extra}
        glutMainLoop()
    """
    program = capture(source, "--frames", 500, to="out.png")
    assert steps(film(program)[0]) == [3]
    assert "after 3 frames" in program.stderr and reason in program.stderr


@pytest.mark.parametrize("leave", ["sys.exit()", "os._exit(0)"])
def test_a_program_that_exits_early_in_another_folder(capture, leave):
    source = f"""
        import os
        os.chdir("/")
        window(step)
        glutIdleFunc(lambda: {leave} if count == 4 else glutPostRedisplay())
        glutMainLoop()
    """
    assert steps(film(capture(source, "--frames", 50))[0]) == [1, 2, 3, 4]


@pytest.mark.parametrize("meanwhile", ["pass", "viewer.join()", "threading.Event().wait()"])
def test_a_loop_on_another_thread(capture, meanwhile):
    source = f"""
        import threading
        def view():
            window(step); glutIdleFunc(glutPostRedisplay); glutMainLoop()
        (viewer := threading.Thread(target=view)).start()
        {meanwhile}
    """
    assert steps(film(capture(source, "--frames", 4, way="plain"))[0]) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "way_to_view",
    [
        "(child := multiprocessing.get_context('fork').Process(target=view)).start(); child.join()",
        "launcher = iter(queue.get, None); queue.put(view); list(map(call, launcher))",
    ],
    ids=["forked", "launcher"],
)
def test_a_loop_that_is_started_from_elsewhere(capture, way_to_view):
    source = f"""
        import multiprocessing, queue
        queue, call = queue.SimpleQueue(), lambda function: function()
        def view():
            window(step); glutIdleFunc(glutPostRedisplay); glutMainLoop()
        {way_to_view}
    """
    assert steps(film(capture(source, "--frames", 4, way="plain"))[0]) == [1, 2, 3, 4]


def test_work_after_a_thread_that_pumps_the_loop_is_not_cut_short(capture):
    source = """
        import threading
        def view():
            window(step)
            while True: glutPostRedisplay(); glutMainLoopEvent()
        (viewer := threading.Thread(target=view)).start(); viewer.join()
        threading.Event().wait(1.3); say("saved")
    """
    assert capture(source, "--frames", 3, way="plain").result() == ["saved"]


def test_work_after_the_loop_is_not_cut_short(capture):
    source = """
        import threading
        glutInit(); glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS)
        window(step); glutIdleFunc(glutPostRedisplay); glutMainLoop()
        for _ in range(2000):
            time.sleep(0.1)
        threading.Timer(1.3, say, ["saved"]).start()
    """
    program = capture(source, "--frames", 3)
    assert program.result() == ["saved"]
    assert steps(film(program)[0]) == [1, 2, 3]


@pytest.mark.parametrize(
    ("source", "status", "message"),
    [
        ("window(); step(); step(); 1 / 0", 1, "ZeroDivisionError"),
        ("window(); step(); sys.exit(3)", 3, "out.gif not written"),
        ("while True: time.sleep(1)", 1, "showed no frame"),
    ],
)
def test_a_failure_keeps_the_old_file(capture, tmp_path, source, status, message):
    (tmp_path / "out.gif").write_text("good")
    program = capture(source, to="out.gif")
    assert program.wait() == status
    assert message in program.stderr
    assert program.file.read_text() == "good"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.gif", "program.py"]


@pytest.mark.parametrize(
    ("to", "frames", "words"),
    [
        ("out.mp4", 1, ["out.mp4", ".webp"]),
        ("absent/out.png", 1, ["absent/out.png", "No such file"]),
        ("out.gif", 100_001, ["100,000"]),
    ],
)
def test_bad_input_is_refused_before_the_program_runs(capture, to, frames, words):
    program = capture("say('ran')", "--frames", frames, to=to)
    assert program.result(status=1) == []
    assert program.stderr.count("\n") == 1
    assert all(word in program.stderr for word in words)


# Input


def test_events_come_after_their_frames_and_each_frame_has_its_still(start, tmp_path):
    source = """
        window(step)
        glutIdleFunc(glutPostRedisplay)
        glutKeyboardFunc(lambda key, x, y: say([count, key.decode(), x, y]))
    """
    Program.write(tmp_path / "game.py", f"{HELPERS}{textwrap.dedent(source)}glutMainLoop()")
    events = [f"--at={event}" for event in ("3:key=:", "1:move=7,9", "1:key=w", "3:size=30,20")]
    program = start(
        "-m", "glutpace", "capture", "-o", "%02d.png", "--frames", 4, *events, "-m", "game"
    )
    assert program.result() == [[1, "w", 7, 9], [3, ":", 7, 9]]
    stills = {path.name: frames_of(path)[0][0] for path in sorted(tmp_path.glob("*.png"))}
    assert [*stills] == ["01.png", "02.png", "03.png", "04.png"]
    assert steps(stills.values()) == [1, 2, 3, 4] and stills["04.png"].shape == (20, 30, 3)


@pytest.mark.parametrize(
    ("event", "said", "words"),
    [
        ("key=w", [], "FRAME:EVENT"),
        ("1:key=Lft", [], "no key 'Lft'"),
        ("5:key=w", [], "too late for --frames 5"),
        ("1:menu=Stop", ["ran"], "no menu entry 'Stop': there are 'Go'"),
    ],
)
def test_a_bad_event_is_refused_as_early_as_can_be(capture, event, said, words):
    menu = "glutCreateMenu(id); glutAddMenuEntry('Go', 0); glutAttachMenu(2)"
    program = capture(f"say('ran'); window(); {menu}; glutMainLoop()", "--frames", 5, "--at", event)
    assert program.wait() and program.result(program.wait()) == said
    assert words in program.stderr and not program.file.exists()


# Pictures


def test_windows_lie_side_by_side_with_their_subwindows_in_place(capture):
    source = """
        def painter(*color):
            return lambda: (fill(*color), glutSwapBuffers())
        first = window(painter(0, 1, 0), size=100)
        glutCreateSubWindow(first, 10, 20, 30, 40)
        glutDisplayFunc(painter(0, 0, 1))
        second = window(step, size=120)  # it would cover the first
        glutIdleFunc(lambda: glutPostWindowRedisplay(second))
        glutMainLoop()
    """
    (picture,), _ = film(capture(source, "--frames", 4, to="out.png"))
    expected = np.zeros((120, 220, 3), np.uint8)
    expected[:100, :100], expected[20:60, 10:40], expected[:, 100:] = GREEN, BLUE, (32, 0, 0)
    assert np.array_equal(picture, expected)


@pytest.mark.parametrize("to", ["out.gif", "out.webp"])
def test_the_canvas_fits_the_largest_size(capture, to):
    source = """
        window(lambda: (fill(0, 1, 0), glutSwapBuffers()), size=50)
        glutTimerFunc(100, lambda _: glutReshapeWindow(90, 70), 0)
        glutTimerFunc(300, lambda _: glutReshapeWindow(20, 20), 0)
        glutMainLoop()
    """
    pictures, delays = film(capture(source, to=to))
    assert {picture.shape for picture in pictures} == {(70, 90, 3)}
    assert [(picture == GREEN).all(axis=2).sum() for picture in pictures] == [2500, 6300, 400]
    assert color(pictures[0], 80, 60) == color(pictures[2], 80, 60) == BLACK
    assert delays[:2] == [100, 200]


def test_strokes_between_sleeps_are_an_animation(capture):
    source = """
        def display():
            fill(0, 0, 0)
            for x in range(4):
                glRectf(x / 2 - 1, 0, x / 2 - 0.5, 1)  # the top half
                glFlush()
                time.sleep(0.1)
        window(display, GLUT_SINGLE, size=40)
        glutMainLoop()
    """
    pictures, delays = film(capture(source))
    assert [(picture[:20, :, 0] == 255).sum() for picture in pictures] == [200, 400, 600, 800]
    assert delays == [100] * 4


@pytest.mark.parametrize(
    "setup",
    [
        "window(None, GLUT_DOUBLE | GLUT_MULTISAMPLE, size=33); glPixelTransferf(GL_RED_SCALE, 0)",
        "glutInit(); glutInitContextVersion(3, 3); glutInitContextProfile(GLUT_CORE_PROFILE);"
        " window(None, size=33)",
    ],
    ids=["multisampled", "core"],
)
def test_the_programs_gl_state_neither_spoils_the_picture_nor_changes(capture, setup):
    source = f"""
        {setup}
        glBindBuffer(GL_PIXEL_PACK_BUFFER, glGenBuffers(1))
        glPixelStorei(GL_PACK_ROW_LENGTH, 500)
        glPixelStorei(GL_PACK_ALIGNMENT, 8)
        glReadBuffer(GL_FRONT)
        fill(1, 0, 0)
        glBindFramebuffer(GL_FRAMEBUFFER, glGenFramebuffers(1))
        def state():
            names = (GL_PIXEL_PACK_BUFFER_BINDING, GL_PACK_ROW_LENGTH, GL_PACK_ALIGNMENT,
                     GL_READ_FRAMEBUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING)
            say([int(glGetIntegerv(name)) for name in names])
        state(); glutSwapBuffers(); state()
        glBindFramebuffer(GL_FRAMEBUFFER, 0)
        say(int(glGetIntegerv(GL_READ_BUFFER)) == GL_FRONT)
    """
    program = capture(source, to="out.png")
    before, after, reads_front = program.result()
    assert before == after and reads_front
    assert np.array_equal(film(program)[0][0], np.full((33, 33, 3), RED))


def test_the_overlay_is_in_the_picture(capture):
    source = "window(size=400); glutMainLoop()"
    assert film(capture(source, "--hud", to="out.png"))[0][0].any()


# Files


def written(ending, pictures, times_ns, end_ns):
    with tempfile.TemporaryDirectory() as folder:
        film = film_for(str(path := Path(folder, f"out.{ending}")))
        for frame, (picture, time_ns) in enumerate(zip(pictures, times_ns, strict=True), start=1):
            film.add(picture, frame, time_ns)
        film.save(end_ns)
        return io.BytesIO(path.read_bytes())


def numbered(number):
    picture = Image.new("RGB", (64, 3))
    picture.putpixel((number, 1), RED)
    return picture


@pytest.mark.parametrize(("ending", "least_ms"), [("gif", 20), ("webp", 11)])
@settings(max_examples=40)
@given(gaps_ms=st.lists(st.integers(0, 40) | st.integers(0, 3000), min_size=1, max_size=60))
def test_every_picture_is_shown_within_a_delay_of_its_moment(ending, least_ms, gaps_ms):
    *times_ms, end_ms = accumulate(gaps_ms, initial=0)
    sources = [numbered(number) for number in range(len(times_ms))]
    pictures, delays = frames_of(written(ending, sources, [t * MS for t in times_ms], end_ms * MS))
    numbers = [int(picture[1, :, 0].argmax()) for picture in pictures]
    assert numbers[-1] == len(sources) - 1 and all(a < b for a, b in pairwise(numbers))
    for number, picture, start_ms in zip(numbers, pictures, accumulate([0, *delays]), strict=False):
        assert np.array_equal(picture, sources[number])
        assert abs(start_ms - times_ms[number]) <= least_ms / 2
    assert min(delays) >= least_ms
    assert abs(sum(delays) - end_ms) <= 1.5 * least_ms


def test_a_60_fps_gif_plays_50_frames_in_exactly_a_second():
    times_ns = [number * SECOND // 60 for number in range(60)]
    assert frames_of(written("gif", map(numbered, range(60)), times_ns, SECOND))[1] == [20] * 50


@pytest.mark.parametrize("ending", ["gif", "webp"])
def test_gradients_stay_close_and_repeats_are_merged(ending):
    ramp = Image.linear_gradient("L")
    picture = Image.merge("RGB", [ramp, ramp.rotate(90), ramp.rotate(180)])
    file = written(ending, [picture] * 3, [0, SECOND, 2 * SECOND], 3 * SECOND)
    (shown,), delays = frames_of(file)
    assert delays == [3000]
    assert np.abs(shown.astype(int) - picture).mean() < 5
    if ending == "webp":
        assert struct.unpack_from("<I", file.getvalue(), 4)[0] == len(file.getvalue()) - 8


def test_a_shaded_shape_leaves_no_trail_in_a_webp():
    ramp = Image.linear_gradient("L").resize((200, 60))
    colors = Image.merge("RGB", [ramp.point(lambda _: 255), ramp, ramp.point(lambda _: 0)])
    sources = []
    for x in range(0, 150, 5):
        mask = Image.new("L", colors.size)
        ImageDraw.Draw(mask).polygon([(x, 30), (x + 40, 5), (x + 40, 55)], fill=255)
        sources.append(Image.composite(colors, Image.new("RGB", colors.size), mask))
    pictures, _ = frames_of(written("webp", sources, range(0, 3 * SECOND, 100 * MS), 3 * SECOND))
    assert pictures[-1][:, :120].max() < 8

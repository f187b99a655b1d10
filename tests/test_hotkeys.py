"""The hot keys, with real key presses."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from harness import eventually
from simulation import Simulation

from glutpace.cli.summary import Summary
from glutpace.hud.figures import roughly
from glutpace.playback.speed import CapSteps
from glutpace.playback.vsync import VsyncOverride

CLOCK = "sys.modules['glutpace.api.state'].loop.clock"
# Steps in display, and also counts idle calls, timers and ticks.
COUNTING = """
    counts = dict(display=0, idle=0, timer=0, tick=0)
    specials = []
    def count(what):
        counts[what] += 1
    def display():
        count("display")
        glClearColor(counts["display"] % 200 / 255, 1, 0, 1)
        draw()
    def timer(_):
        count("timer")
        glutTimerFunc(16, timer, 0)
    def state():
        return counts | {"ms": glutGet(GLUT_ELAPSED_TIME)}
    main = window(display)
    glutIdleFunc(lambda: (count("idle"), glutPostRedisplay()))
    timer(0)
    glutpace.on_tick(lambda dt: count("tick"), 100)
    glutSpecialFunc(lambda key, x, y: specials.append(key))
    glutSpecialUpFunc(lambda key, x, y: specials.append(-key))
"""


def at_rest(ask):
    """The program's state, once its clock has stopped."""
    eventually(lambda: ask(f"{CLOCK}.speed") == 0)
    return ask("state()")


def test_pause_stops_everything_and_a_step_is_one_frame(obedient, screen):
    ask = obedient(COUNTING)
    eventually(lambda: ask("counts['display']") > 5)
    screen.key("shift+F5")
    paused, paused_ns = at_rest(ask), ask(f"{CLOCK}.now_ns()")
    screen.send("sleep", 0.2)
    assert ask("state()") == paused

    screen.key("shift+F6")
    stepped = at_rest(ask)
    assert stepped["display"] == paused["display"] + 1
    assert ask(f"{CLOCK}.now_ns()") > paused_ns

    screen.key("shift+F5")
    eventually(lambda: all(now > stepped[name] + 5 for name, now in ask("state()").items()))


def test_a_paused_window_repaints_from_its_saved_frame(obedient, launch, screen):
    ask = obedient(COUNTING)
    screen.key("shift+F5")
    at_rest(ask)
    screen.key("shift+F6")
    paused, colour = at_rest(ask), screen.pixel()
    cover = launch("window(lambda: (glClearColor(0, 0, 1, 1), draw())); glutMainLoop()")
    eventually(lambda: screen.pixel() == (0, 0, 255))
    cover.process.kill()
    eventually(lambda: screen.pixel() == colour)
    screen.send("mousemove", 100, 100, "click", 1)  # under Wine, the cover has taken the focus
    assert ask("state()") == paused


def test_slow_motion_slows_the_programs_clock_and_all_that_runs_on_it(obedient, screen):
    ask = obedient(COUNTING)
    screen.key("shift+F7")
    reading = "time.perf_counter() * 1000, state(), time.perf_counter() * 1000"
    start_ms, before, _ = ask(reading)
    eventually(lambda: ask("counts['display']") > before["display"] + 5)
    _, after, end_ms = ask(reading)
    program_ms = after["ms"] - before["ms"]
    assert program_ms <= (end_ms - start_ms) / 4 + 1
    assert after["timer"] - before["timer"] <= program_ms / 16 + 2


def test_the_cap_cycles_and_the_program_does_not_see_hot_keys(obedient, screen):
    ask, caps = obedient(COUNTING), []
    for _ in range(5):
        screen.key("shift+F1")
        caps.append(ask("glutpace.stats().cap_fps"))
    assert caps == [120, 0, 15, 30, 60]
    screen.key("F1", "shift+F2")
    assert ask("[key for key in specials if abs(key) <= 12]") == [1, -1, 2, -2]


@pytest.mark.parametrize(
    ("call", "options"), [("glutpace.set_hotkeys(False)", []), ("", ["--no-hotkeys"])]
)
def test_the_keys_can_be_given_back(obedient, screen, call, options):
    ask = obedient(f"{COUNTING}\n    {call}", *options)
    screen.key("shift+F1")
    assert ask("1 in specials, glutpace.stats().cap_fps") == [True, 60]


def test_a_pause_lets_a_callback_finish_waiting_for_gluts_clock(obedient, screen):
    ask = obedient("""
        def idle():
            start = glutGet(GLUT_ELAPSED_TIME)
            draw()
            while glutGet(GLUT_ELAPSED_TIME) < start + 30:
                pass
        state = lambda: glutpace.stats().frames
        window()
        glutIdleFunc(idle)
    """)
    screen.key("shift+F5")
    frames = at_rest(ask)
    screen.key("shift+F5")
    eventually(lambda: ask("state()") > frames + 2)


def walk(step, fps, presses):
    return [fps := step(fps) for _ in range(presses)]


def test_slower_and_faster_reach_both_ends_and_come_back_the_same_way():
    steps = CapSteps(47, 47)
    assert walk(lambda fps: steps.slower(fps, fps), 47, 7)[-4:] == [2.9375, 1.46875, 1, 1]
    assert walk(steps.faster, 1, 15)[5:] == [47, 94, 188, 376, 752, 1504, 3008, 6016, 0, 0]
    assert steps.slower(0, running_fps=800) == 376


@pytest.mark.parametrize(
    ("start", "start_fps", "cycle"),
    [
        (47, 47, [60, 120, 0, 15, 30, 47]),
        (1000, 1000, [0, 15, 30, 60, 120, 1000]),
        (0, 0, [15, 30, 60, 120, 0]),
        ("monitor", 59.94, [60, 120, 0, 15, 30, "monitor"]),
    ],
)
def test_the_cycle_comes_back_to_the_starting_cap(start, start_fps, cycle):
    assert walk(CapSteps(start, start_fps).cycle, start_fps, len(cycle)) == cycle


def test_an_estimate_has_two_digits():
    assert [*map(roughly, [0, 0.456, 7.04, 56.4, 949, 12345])] == [
        *("", "0.46", "7", "56", "950", "12,000")
    ]


STILL = "window(lambda: (glClearColor(0, 0, 1, 1), glClear(GL_COLOR_BUFFER_BIT), {}), {})"


@pytest.mark.parametrize(
    ("source", "keys"),
    [
        (STILL.format("draw()", "GLUT_DOUBLE") + "; glutIdleFunc(glutPostRedisplay)", []),
        (STILL.format("draw()", "GLUT_DOUBLE"), ["shift+F5"]),
        (STILL.format("glFlush()", "GLUT_SINGLE"), []),
    ],
    ids=["moving", "paused", "still"],
)
def test_a_new_cap_shows_briefly_and_the_closing_line_names_it(launch, screen, source, keys):
    def is_all_blue():
        return (screen.grab() == (0, 0, 255)).all()

    program = launch(f"{source}; glutMainLoop()")
    eventually(is_all_blue)
    screen.key(*keys, "shift+F9")
    # A busy machine may miss the notice, so these keys, which cancel out, are pressed again.
    eventually(lambda: screen.key("shift+F9", "shift+F8") or not is_all_blue())
    eventually(is_all_blue)
    screen.click_close()
    program.output()
    assert program.stderr.endswith("; next time, pass --fps 120\n")


class Desktop:
    """A driver with vsync on, and a loop with one window on it."""

    def __init__(self, refresh_hz):
        self.interval, self.window = 1, Mock(is_open=True, buffers=Mock(is_emulated=False))
        self.loop = SimpleNamespace(
            backend=SimpleNamespace(desktop=self),
            observers=[],
            observe=lambda observer: self.loop.observers.append(observer),
            refresh_hz=lambda window: refresh_hz,
            set_vsync=lambda on: self.set_swap_interval(int(on)),
        )
        self.override = VsyncOverride(self.loop)

    def swap_interval(self):
        return self.interval

    def set_swap_interval(self, refreshes):
        self.interval = refreshes
        return True

    def interval_at(self, fps):
        self.override.want(fps)
        for observer in self.loop.observers:
            observer.drawn(self.window)
        return self.interval


@pytest.mark.parametrize("interval", [1, -1])
def test_vsync_is_off_only_while_the_cap_is_well_above_the_monitor(interval):
    desktop = Desktop(refresh_hz=144)
    desktop.interval = interval
    caps = 120, 165, 240, 480, 120, float("inf"), 0
    assert [desktop.interval_at(fps) == 0 for fps in caps] == [0, 0, 1, 1, 0, 1, 0]
    assert desktop.interval == interval


def test_vsync_goes_off_once_an_emulated_front_buffer_has_handed_it_back():
    desktop = Desktop(refresh_hz=60)
    desktop.interval, desktop.window.buffers.is_emulated = 0, True
    desktop.interval_at(240)
    desktop.interval, desktop.window.buffers.is_emulated = 1, False
    assert desktop.interval_at(240) == 0


@pytest.mark.parametrize("on", [True, False])
def test_a_choice_of_vsync_stands_whatever_the_cap(on):
    desktop = Desktop(refresh_hz=60)
    assert desktop.interval_at(240) == 0
    desktop.override.choose(on)
    assert [desktop.interval_at(fps) for fps in (480, 30)] == [on, on]


def test_the_drawing_time_comes_from_the_option_and_then_the_key(obedient, screen):
    ask = obedient("glutpace.set_draw_ms(1); window()", "--fps", "50", "--draw-ms", "4")
    assert ask("glutpace.get_draw_ms()") == 4
    screen.key("shift+F4")
    assert ask("glutpace.get_draw_ms()") == 10


@pytest.mark.parametrize(
    ("fps", "cost_ms", "could_run", "is_held_back"),
    [(60, 1, "1,000", True), (60, 10, "100", False), (60, 25, "40", False), (0, 1, "1,000", False)],
)
def test_the_closing_line_says_how_fast_it_could_run(fps, cost_ms, could_run, is_held_back):
    simulation, summary = Simulation(fps), Summary()
    scene = simulation.animated_window(cost_ms)
    simulation.run(1)
    summary.note(scene.window)
    assert summary.line().endswith(f"it could run at about {could_run} fps")
    assert summary.is_held_back() == is_held_back

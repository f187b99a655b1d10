"""Waiting or working? The watcher on real callbacks, and idle's pace on a fake clock."""

import ctypes
import math
import random
import sys
import time
from datetime import datetime
from itertools import cycle

import pytest
from pytest import approx
from simulation import Simulation, gaps_ms, rate

from glutpace.loop.watch import watch
from glutpace.timing.idle import Conduct
from glutpace.timing.units import MS, SECOND


class State:
    last, count, items = math.inf, 0, ()

    @property
    def age(self):
        return time.perf_counter() - self.last


state, table, counter = State(), {"last": math.inf}, (n for n in range(10**9))
c_function = ctypes.pythonapi.Py_IsInitialized


def gate():
    now = time.time()
    if now - state.last >= 0.02:
        state.last = now


def one_line_gate():
    if int(time.monotonic() * 1000) > table.get("last"): state.count += 1  # noqa: E701  # fmt: skip


def gate_in_a_helper():
    for _ in state.items:
        state.count += 1
    return max(state.age, -1) > math.sqrt(2) and gate()


def open_gate():
    if (datetime.now() - datetime.min).total_seconds() > 1:
        state.count += 1


def elapsed_time():
    state.count = time.time() - state.count


def appends_to_an_alias():
    items = table.setdefault("items", [])
    items += [1]


@pytest.mark.parametrize(
    ("callback", "changed", "checked_clock"),
    [
        (lambda: None, False, False),
        (gate, False, True),
        (one_line_gate, False, True),
        (gate_in_a_helper, False, True),
        (open_gate, True, True),
        (elapsed_time, True, False),
        (appends_to_an_alias, True, False),
        (lambda: random.random() > 2, True, False),
        (lambda: c_function(), True, False),
        (lambda: int(c_function()), True, False),
        (c_function, True, False),
        (lambda: [*zip(counter, "a", strict=False)], True, False),
    ],
)
def test_only_a_call_that_surely_changed_nothing_was_waiting(callback, changed, checked_clock):
    for _ in range(20):  # Python specialises code that has run a few times
        assert watch(callback, (), True)[:2] == (changed, checked_clock)
    assert sys.gettrace() is sys.getprofile() is None


def rest():
    time.sleep(0)


class Game:
    def idle(self):
        self.move()

    def move(self):
        rest()


def test_a_sleep_is_found_in_the_functions_that_a_callback_names():
    assert watch(Game().idle, (), False).cpu_ns < Conduct().cpu_ns
    assert watch(gate, (), False).cpu_ns == Conduct().cpu_ns


@pytest.mark.parametrize("has_pygame", [False, True])
def test_tick_is_a_sleep_only_beside_pygame(has_pygame):
    idle = eval(f"lambda: {has_pygame} and tick", {"tick": 0, "pygame" * has_pygame: None})
    assert (watch(idle, (), False).cpu_ns < Conduct().cpu_ns) == has_pygame


def test_looking_through_a_dictionary_changes_nothing():
    def poll_keys():
        for _, is_down in table.items():
            if not is_down:
                print("never")

    assert not watch(poll_keys, (), True).changed


def test_a_debugger_is_left_alone_and_an_exception_passes():
    sys.settrace(debugger := lambda *_: None)
    try:
        assert watch(gate, (), True).changed and sys.gettrace() is debugger
    finally:
        sys.settrace(None)
    with pytest.raises(ZeroDivisionError):
        watch(lambda: 1 / 0, (), True)
    assert sys.gettrace() is sys.getprofile() is None


def as_declared(callback, arguments, closely):
    """Fake time passes by changing things, so these programs return what they did."""
    conduct = callback(*arguments)
    return conduct if isinstance(conduct, Conduct) and closely else Conduct()


def gated(simulation, gate_ms, on_step=lambda: None, on_call=lambda: None):
    clock, steps_ns = simulation.clock, [0]

    def idle(*_):
        clock.work(0.005)
        if is_due := clock.now_ns() - steps_ns[-1] >= gate_ms * MS:
            steps_ns.append(clock.now_ns())
            on_step()
        on_call()
        return Conduct(changed=is_due, checked_clock=True, changed_at=is_due or None)

    simulation.scheduler.set_idle(idle)
    return steps_ns


def stepping(simulation, action, step_ms=0.01, conduct=None):
    clock, steps_ns = simulation.clock, []

    def idle():
        steps_ns.append(clock.now_ns())
        clock.work(step_ms)
        action(len(steps_ns))
        return conduct

    simulation.scheduler.set_idle(idle)
    return steps_ns


def busy_share(simulation, seconds):
    return 1 - simulation.backend.asleep_ns / (seconds * SECOND)


@pytest.mark.parametrize(
    "style", ["posts", "draws", "hidden", "display posts too", "only display posts", "timer posts"]
)
def test_idle_steps_once_a_frame(style):
    simulation = Simulation()
    window = simulation.window()
    window.show(style != "hidden")
    if "display" in style:
        window.on_display = window.post
        window.post()
    if style == "timer posts":
        simulation.chain(0, window.post)
    asks = {"draws": window.draw, "only display posts": int, "timer posts": int}
    steps_ns = stepping(simulation, lambda _: asks.get(style, window.post)())
    simulation.run(0.1)
    steps_ns.clear()
    simulation.run(5)
    assert rate(steps_ns) == approx(60, rel=1e-3)


def test_a_window_hidden_after_a_costly_frame_does_not_step_in_a_burst():
    simulation = Simulation()
    window = simulation.animated_window(cost_ms=100)
    simulation.run(0.05)
    window.show(False)
    steps_ns = stepping(simulation, lambda _: window.post(), step_ms=0)
    simulation.run(1)
    assert min(gaps_ms(steps_ns)) > 16.6


def test_an_idle_that_draws_does_not_starve_display():
    simulation, displays = Simulation(), []
    window = simulation.window()
    window.on_display = lambda: displays.append(1)
    simulation.scheduler.set_idle(window.draw)
    simulation.timer(100, window.post)
    simulation.run(0.15)
    assert displays == [1]


@pytest.mark.parametrize("fps", [60, 0])
@pytest.mark.parametrize("steps_a_frame", [400, 1000, 10**9])
def test_short_steps_in_idle_are_not_slowed(fps, steps_a_frame):
    simulation = Simulation(fps)
    window = simulation.window(cost_ms=1)
    steps_ns = stepping(simulation, lambda count: count % steps_a_frame or window.post(), 0.05)
    simulation.run(1)
    assert rate(steps_ns) == approx(1000 / (0.05 + 1 / steps_a_frame), rel=0.005)


def test_a_quick_program_that_posts_every_nth_call_runs_at_the_cap():
    simulation = Simulation()
    window = simulation.window()
    stepping(simulation, lambda count: count % 100 or window.post(), step_ms=0.1)
    simulation.run(2)
    assert gaps_ms(window.shown_ns[3:]) == approx([1000 / 60] * (len(window.shown_ns) - 4))


@pytest.mark.parametrize("posts", ["on_step", "on_call"])
@pytest.mark.parametrize("gate_ms", [5, 8, 1000 / 60, 20, 40, 150])
def test_a_clock_gate_keeps_its_own_rate_on_little_cpu(gate_ms, posts):
    simulation = Simulation(watch=as_declared, oversleep=lambda: 20_000)
    window = simulation.window(cost_ms=0.5)
    steps_ns = gated(simulation, gate_ms, **{posts: window.post})
    simulation.run(5)
    assert rate(steps_ns[10:]) == approx(1000 / gate_ms, rel=0.05)
    assert rate(window.shown_ns) <= 60.1
    assert busy_share(simulation, 5) < 0.12


def test_a_step_for_each_call_behind_a_clock_check_gains_no_step():
    simulation = Simulation(watch=as_declared)
    window, conduct = simulation.window(), Conduct(checked_clock=True, changed_at="here")
    steps_ns = stepping(simulation, lambda _: window.post(), conduct=conduct)
    simulation.run(20)
    assert len(steps_ns) == approx(len(window.shown_ns), abs=1) == approx(1200, abs=2)
    assert sum(gap < 10 for gap in gaps_ms(steps_ns)) <= 10


@pytest.mark.parametrize(("sleep_ms", "per_second"), [(1, 60), (10, 94), (25, 38.5)])
def test_a_sleep_in_idle_sets_the_programs_own_pace(sleep_ms, per_second):
    simulation = Simulation(watch=lambda callback, *_: callback())
    window = simulation.window(cost_ms=1)
    steps_ns = stepping(simulation, lambda _: window.post(), sleep_ms, Conduct(cpu_ns=0))
    simulation.run(5)
    assert rate(steps_ns) == approx(per_second, rel=0.02)
    assert rate(window.shown_ns) == approx(min(60, per_second), rel=0.02)


@pytest.mark.parametrize(("fps", "busy"), [(60, 0.01), (0, 1)])
def test_a_call_that_only_waits_is_put_off_unless_there_is_no_cap(fps, busy):
    simulation = Simulation(fps, watch=as_declared)
    calls_ns = stepping(simulation, int, conduct=Conduct(changed=False))
    simulation.run(0.2)
    assert busy_share(simulation, 0.2) == approx(busy, abs=0.002)
    assert max(gaps_ms(calls_ns)) <= 1.01


def test_a_short_timer_keeps_its_rate_beside_a_few_costly_frames():
    simulation, rng = Simulation(), random.Random(1)
    window = simulation.window(lambda: 14 if rng.random() < 0.05 else 0.5)
    fired_ns = simulation.chain(5, window.post)
    simulation.run(10)
    assert rate(fired_ns) > 185
    assert rate(window.shown_ns) == approx(60, rel=0.02)


@pytest.mark.parametrize("cost_ms", [1, 4, 8])
def test_frames_do_not_slow_a_timer_of_10_ms(cost_ms):
    simulation = Simulation()
    fired_ns = simulation.chain(10, simulation.window(cost_ms).post)
    simulation.run(10)
    assert rate(fired_ns) == approx(100, rel=0.01)


def test_a_gate_is_still_polled_after_frames_that_outlast_it():
    simulation, costs_ms = Simulation(watch=as_declared), cycle([1] * 9 + [12])
    window = simulation.window(lambda: next(costs_ms))
    steps_ns = gated(simulation, 8, on_call=window.post)
    simulation.run(10)
    assert rate(steps_ns[10:]) > 110


def test_a_short_gate_is_found_although_frames_start_long_before_their_deadlines():
    simulation, costs_ms = Simulation(watch=as_declared), cycle([1] * 29 + [11])
    window = simulation.animated_window(lambda: next(costs_ms))
    simulation.run(2)
    steps_ns = gated(simulation, 8, on_call=window.post)
    simulation.run(2)
    assert rate(steps_ns[10:]) > 110


def test_a_timer_that_other_code_arms_is_never_early():
    simulation, times_ns = Simulation(), []
    note = lambda _: times_ns.append(simulation.clock.now_ns())  # noqa: E731

    def load(_):
        simulation.clock.work(300)
        note(0)
        simulation.loop.call_later(500, note)

    simulation.loop.call_later(500, load)
    simulation.run(2)
    assert gaps_ms(times_ns) == [500]

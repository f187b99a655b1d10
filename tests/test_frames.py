"""The governor's rules for frames, on a fake clock."""

import random

import pytest
from fake_backend import BOOT_NS, FakeClock
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from simulation import RoughClock, Simulation, gaps_ms, rate

from glutpace.cli.summary import Summary
from glutpace.timing.clock import ProgramClock
from glutpace.timing.governor import Cap, Governor
from glutpace.timing.stats import FrameTimes
from glutpace.timing.units import MS, SECOND, US, checked_fps

rates = st.floats(1, 1000)
seeds = st.integers(0, 1000)
PERIOD_MS = 1000 / 60


@settings(max_examples=40)
@given(rates, st.floats(0, 3), st.integers(0, 3 * MS), seeds)
def test_no_frame_is_ever_early(fps, load, oversleep_ns, seed):
    rng, period_ms = random.Random(seed), 1000 / fps
    simulation = Simulation(fps, oversleep=lambda: rng.randint(0, oversleep_ns))
    window = simulation.animated_window(lambda: rng.uniform(0, load * period_ms))
    simulation.run(150 / fps)
    for count, shown_ns in enumerate(window.shown_ns):
        assert shown_ns - window.shown_ns[0] >= count * SECOND / fps - 1


@settings(max_examples=8)
@given(st.floats(0.05, 0.2), seeds)
def test_no_drift_over_a_day(fps, seed):
    rng = random.Random(seed)
    simulation = Simulation(fps, oversleep=lambda: rng.randint(0, MS))
    window = simulation.animated_window()
    simulation.run(86_400)
    frames = len(window.shown_ns) - 1
    assert 0 <= window.shown_ns[-1] - window.shown_ns[0] - round(frames * SECOND / fps) <= 2 * MS


@given(st.floats(1, 10_000))
def test_the_grid_is_exact_after_a_day_at_any_rate(fps):
    governor = Governor(Cap(fps), 0)
    governor.advance(BOOT_NS, BOOT_NS)
    governor.skip_to(BOOT_NS + 86_400 * SECOND)
    assert governor.deadline_ns - BOOT_NS == approx(
        round(86_400 * fps) * SECOND / fps, abs=1, rel=0
    )


@settings(max_examples=40)
@given(rates, st.floats(2.5, 5000), st.sampled_from(["idle", "timer"]))
def test_no_burst_after_a_stall(fps, stalled_periods, driver):
    simulation = Simulation(fps)
    window = simulation.window(100 / fps)
    if driver == "idle":
        simulation.scheduler.set_idle(window.post)
    else:
        simulation.chain(round(1000 / fps), window.post)
    simulation.run(20 / fps)
    simulation.clock.work(stalled_periods * 1000 / fps)
    window.forget()
    simulation.run(20 / fps)
    assert min(gaps_ms(window.shown_ns)) >= 1000 / fps - 1e-5


def test_frames_are_even_under_a_varying_load_and_start_late():
    rng, simulation = random.Random(1), Simulation()
    window = simulation.animated_window(lambda: rng.uniform(2, 8))
    simulation.run(2)
    window.forget()
    simulation.run(20)
    gaps = gaps_ms(window.shown_ns)
    assert sum(gap != approx(PERIOD_MS, abs=1e-5) for gap in gaps) < 0.02 * len(gaps)
    assert max(b - a for a, b in zip(window.started_ns, window.shown_ns, strict=True)) < 8.5 * MS


@pytest.mark.parametrize(("stalls", "most_lag_ms"), [(0.001, 10.5), (0.2, 14)])
def test_frames_start_as_early_as_the_machines_stalls_need(stalls, most_lag_ms):
    rng, simulation = random.Random(1), Simulation()
    window = simulation.animated_window(lambda: 4 + (rng.random() < stalls) * rng.expovariate(0.6))
    simulation.run(20)
    window.forget()
    simulation.run(100)
    assert sum(window.late) < 0.003 * len(window.late)
    lag_ns = (sum(window.shown_ns) - sum(window.started_ns)) / len(window.shown_ns)
    assert lag_ns < most_lag_ms * MS


def test_a_late_frame_keeps_the_grid_and_is_counted():
    costs, simulation = iter([1] * 10 + [9] + [1] * 100), Simulation()
    window = simulation.animated_window(lambda: next(costs))
    simulation.run(1)
    assert window.shown_ns[20] - window.shown_ns[5] == approx(15 * SECOND / 60, abs=1, rel=0)
    assert [index for index, late in enumerate(window.late) if late] == [10]


def test_a_frame_asked_for_after_its_deadline_is_shown_at_once():
    simulation = Simulation()
    window = simulation.window(cost_ms=2)
    window.post()
    simulation.run(0.1234)
    asked_ns = simulation.clock.now_ns()
    window.on_display = window.post
    window.post()
    simulation.run(0.03)
    assert window.shown_ns[1] == asked_ns + 2 * MS
    assert gaps_ms(window.shown_ns)[1] == approx(PERIOD_MS)


@pytest.mark.parametrize(("cost_ms", "swap_ms"), [(20, 0), (3, 15), (17, 1), (100, 5)])
def test_a_slow_program_is_not_slowed_further(cost_ms, swap_ms):
    simulation = Simulation()
    window = simulation.animated_window(cost_ms)
    window.driver.swap_ms = swap_ms
    simulation.run(10)
    assert rate(window.shown_ns) == approx(1000 / (cost_ms + swap_ms), rel=0.002)


def test_the_cap_changes_while_running_without_waiting_out_the_old_period():
    simulation = Simulation(0.1)
    window = simulation.animated_window()
    simulation.run(1)
    for fps, expected in [(144, 144), (0, 1000), (30, 30)]:
        simulation.loop.set_fps(fps)
        window.forget()
        simulation.run(1)
        assert rate(window.shown_ns) == approx(expected, rel=0.002)


def test_each_window_has_the_rate_to_itself():
    simulation = Simulation()
    windows = [simulation.window(cost_ms=2) for _ in range(5)]
    simulation.scheduler.set_idle(lambda: [window.post() for window in windows])
    simulation.run(5)
    assert [rate(window.shown_ns[2:]) for window in windows] == [approx(60, rel=1e-3)] * 5


@pytest.mark.parametrize("fps", [0, 10, 60, 1000])
def test_it_knows_how_fast_the_program_could_run(fps):
    simulation = Simulation(fps)
    window = simulation.animated_window(cost_ms=3)
    simulation.backend.has_gpu, window.driver.swap_ms = False, 1
    assert window.governor.could_run_fps == 0
    simulation.run(5)
    assert window.governor.could_run_fps == approx(250)


@pytest.mark.parametrize(("overshoot_us", "most_spin_us"), [(5, 55), (60, 90), (900, 200)])
def test_the_clock_spins_only_as_long_as_the_sleep_needs(overshoot_us, most_spin_us):
    rng = random.Random(1)
    clock = RoughClock(lambda: rng.randint(0, overshoot_us * US), max_spin_ns=200 * US)
    deadlines_ns = [BOOT_NS + frame * 10 * MS for frame in range(1, 1001)]
    errors_ns = sorted(clock.sleep_until(deadline) - deadline for deadline in deadlines_ns)
    assert errors_ns[0] >= 0
    assert (errors_ns[950] <= 2 * US) == (overshoot_us < 200)
    assert clock.time_ns - BOOT_NS - clock.slept_ns < 1000 * most_spin_us * US


def test_the_programs_clock_slows_stops_and_goes_on_without_a_jump():
    real = FakeClock()
    clock = ProgramClock(real)
    for speed, program_ms in [(0.25, 25), (0, 25), (1, 125)]:
        clock.set_speed(speed)
        real.work(100)
        assert clock.now_ns() == BOOT_NS + program_ms * MS
    clock.set_speed(0.25)
    assert clock.sleep_until(BOOT_NS + 135 * MS) == BOOT_NS + 135 * MS
    assert real.now_ns() == BOOT_NS + 340 * MS


def test_the_closing_line_finds_the_busiest_window_from_first_frames_alone():
    simulation, summary = Simulation(), Summary()
    simulation.loop.presenter.first_frame_listeners.append(summary.note)
    simulation.window().post()
    first = simulation.animated_window()
    simulation.run(2)
    simulation.loop.windows.close(first.window)
    second = simulation.animated_window()
    simulation.run(1)
    assert summary.frames == len(first.frames) > len(second.frames)
    simulation.run(2)
    assert summary.frames == len(second.frames) > len(first.frames)


def test_stats_describe_recent_frames_and_notice_a_stop():
    times, now_ns = FrameTimes(), BOOT_NS
    for length_ms in [10] * 5000 + [20] * 95 + [50] * 15 + [20] * 60:
        now_ns += length_ms * MS
        times.add(now_ns, late=length_ms == 50)
    assert times.snapshot(now_ns, 60) == (approx(50), 60, 10, 20, 50, 5170, 15, 0, 0)
    assert times.snapshot(now_ns + 2 * SECOND, 60).fps == 0


@pytest.mark.parametrize("fps", [-1, float("nan"), float("inf"), "60", None, True, 10_001, 1e-300])
def test_a_bad_rate_is_refused_with_the_range(fps):
    with pytest.raises(ValueError, match="10,000, or 0 for uncapped"):
        checked_fps(fps)

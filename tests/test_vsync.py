"""Following a simulated monitor, and adaptive pacing."""

import random

import pytest
from fake_backend import Monitor
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from simulation import Simulation, gaps_ms, rate

from glutpace.system import xrandr
from glutpace.timing.units import MS


def settled(simulation, window, seconds=2):
    simulation.run(seconds)
    window.forget()
    simulation.run(10)
    return gaps_ms(window.shown_ns)


def latency_ms(window):
    return max(b - a for a, b in zip(window.started_ns, window.shown_ns, strict=True)) / MS


@settings(max_examples=60)
@given(
    st.sampled_from([(59.94, 60, 1), (59.94, 30, 2), (60, 60, 1), (60.3, 60, 1), (143.9, 72, 2)]),
    st.sampled_from(["swap", "finish", "draw"]),
    st.floats(0, 0.99),
    st.sampled_from(["idle", "timer"]),
)
def test_it_follows_the_monitor_and_starts_late(case, blocks_in, phase, driver):
    (hertz, fps, refreshes), rng = case, random.Random(1)
    simulation = Simulation(fps, oversleep=lambda: rng.randint(0, 100_000))
    window = simulation.window(cost_ms=3)
    window.driver.monitor = Monitor(hertz, blocks_in, phase)
    if driver == "idle":
        simulation.scheduler.set_idle(window.post)
    else:
        simulation.chain(round(1000 / fps), window.post)
    gaps = settled(simulation, window, seconds=5)
    assert gaps == approx([refreshes * 1000 / hertz] * len(gaps))
    assert latency_ms(window) < 3 + 3


@pytest.mark.parametrize(
    ("dot_clock_hz", "hertz"), [(148_500_000, 60), (49_302_000, None), (0, None)]
)
def test_a_made_up_video_mode_gives_no_rate(dot_clock_hz, hertz):
    mode = xrandr.Mode(dot_clock_hz=dot_clock_hz, h_total=2200, v_total=1125)
    assert xrandr._mode_hz(mode) == hertz


def test_a_cap_that_the_monitor_cannot_show_evenly_keeps_to_the_clock():
    simulation = Simulation(47)
    window = simulation.animated_window()
    window.driver.monitor = Monitor(60)
    settled(simulation, window)
    assert rate(window.shown_ns) == approx(47, rel=0.002)


@pytest.mark.parametrize("swap_ms", [0.5, 2, 8])
def test_a_slow_swap_is_not_taken_for_vsync(swap_ms):
    simulation = Simulation()
    window = simulation.animated_window()
    window.driver.swap_ms = swap_ms
    gaps = settled(simulation, window)
    assert gaps == approx([1000 / 60] * len(gaps))


def test_vsync_on_a_noisy_machine_is_seldom_taken_for_a_slow_swap():
    rng, mistakes = random.Random(1), 0
    for _ in range(20):
        simulation = Simulation(72, oversleep=lambda: (rng.random() < 0.4) * rng.randrange(MS))
        window = simulation.animated_window()
        window.driver.monitor = Monitor(59.94, lead_ms=4)
        simulation.run(3)
        mistakes += window.governor.vsync.slow_swap_ns > 0
    assert mistakes <= 1


def test_it_recovers_when_the_monitor_changes_or_vsync_goes():
    simulation = Simulation()
    window = simulation.animated_window(cost_ms=3)
    for hertz, expected in [(59.94, 59.94), (None, 60), (120.4, 60.2), (75, 60), (59.94, 59.94)]:
        window.driver.monitor = hertz and Monitor(hertz)
        gaps = settled(simulation, window, seconds=3)
        if hertz == 75:  # Its first and last frames each wait for some part of a refresh.
            simulation.run(10)
        assert rate(window.shown_ns) == approx(expected, rel=1e-3 if hertz == 75 else 1e-6)
        assert hertz == 75 or max(gaps) == approx(min(gaps))


@pytest.mark.parametrize("fps", [60, 30])
def test_a_missed_refresh_costs_one_uneven_frame(fps):
    costs_ms, simulation = iter([3] * 200 + [8] + [3] * 1000), Simulation(fps)
    window = simulation.animated_window(lambda: next(costs_ms))
    window.driver.monitor = Monitor(59.94)
    gaps = settled(simulation, window)
    assert sum(gap != approx(min(gaps)) for gap in gaps) == 1


@pytest.mark.parametrize("hertz", [None, 60])
def test_adaptive_steps_down_to_an_even_rate_and_back_up(hertz):
    rng, simulation = random.Random(1), Simulation(adaptive=True)
    window = simulation.animated_window(cost_ms=3)
    window.driver.monitor = hertz and Monitor(hertz)
    simulation.run(1.3)
    window.cost_ms = lambda: rng.uniform(14, 22)
    gaps = settled(simulation, window, seconds=3)
    assert sum(gap != approx(1000 / 30) for gap in gaps) <= 0.02 * len(gaps)
    window.cost_ms = lambda: 3
    gaps = settled(simulation, window, seconds=5)
    assert gaps == approx([1000 / 60] * len(gaps))


@settings(max_examples=40)
@given(st.floats(1, 120), st.floats(0, 0.1), st.sampled_from([None, 59.94, 50]))
def test_adaptive_does_not_oscillate_at_a_constant_load(cost_ms, noise, hertz):
    rng, simulation, caps = random.Random(1), Simulation(adaptive=True), []
    window = simulation.animated_window(lambda: cost_ms * rng.uniform(1 - noise, 1))
    window.driver.monitor = hertz and Monitor(hertz)
    window.on_display = lambda: caps.append(window.governor.fps)
    simulation.run(30)
    assert caps == sorted(caps, reverse=True)
    assert 0.8 * cost_ms < 1000 / caps[-1] < cost_ms + 1.2 * 1000 / 60


def test_adaptive_ignores_a_short_burst_of_load():
    costs_ms, simulation = iter([3] * 100 + [25] * 30 + [3] * 1000), Simulation(adaptive=True)
    window = simulation.animated_window(lambda: next(costs_ms))
    simulation.run(8)
    assert max(gaps_ms(window.shown_ns)) < 40
    assert len(window.shown_ns) > 8 * 60 - 20

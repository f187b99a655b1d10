"""Fixed-rate ticks, on a fake clock."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from simulation import Simulation, gaps_ms, rate


def ticking(simulation, window, per_second, cost_ms=0):
    steps = []
    update = lambda dt: (steps.append(dt), simulation.clock.work(cost_ms))  # noqa: E731
    return steps, simulation.scheduler.ticks.add(update, per_second, window and window.window)


@settings(max_examples=30)
@given(st.floats(20, 500), st.floats(0.3, 240), st.sampled_from([1, 50, 200]))
def test_any_tick_rate_goes_with_any_frame_rate_and_drawing_cost(per_second, fps, cost_ms):
    simulation = Simulation(fps)
    window = simulation.window(cost_ms)
    steps, _ = ticking(simulation, window, per_second)
    start_ns = simulation.clock.now_ns()
    simulation.run(10)
    simulated_s = (simulation.scheduler.ticks.time_ns - start_ns) / 1e9
    assert simulated_s == approx(10, abs=0.25)
    assert len(steps) == approx(simulated_s * per_second, abs=1.01)
    assert set(steps) == {1 / per_second}
    assert rate(window.shown_ns) == approx(min(fps, 1000 / cost_ms), rel=0.03)


@pytest.mark.parametrize("draw_ms", [1, 50])
def test_ticks_that_cost_more_than_real_time_leave_ten_frames_a_second(draw_ms):
    simulation = Simulation()
    window = simulation.window(draw_ms)
    steps, _ = ticking(simulation, window, 240, cost_ms=1.5 * 1000 / 240)
    simulation.run(10)
    assert max(gaps_ms(window.shown_ns)) <= 100
    assert len(steps) + simulation.scheduler.ticks.dropped == approx(2400, rel=0.02)
    assert simulation.scheduler.ticks.dropped > 2400 / 3


def test_ticks_that_fit_are_never_dropped_however_slow_the_drawing():
    simulation = Simulation()
    ticking(simulation, simulation.window(200), 100, cost_ms=4)
    simulation.run(10)
    assert simulation.scheduler.ticks.dropped == 0


def test_interpolated_motion_is_even():
    rng, simulation, positions = random.Random(1), Simulation(), []
    window = simulation.window(lambda: rng.uniform(1, 8))
    steps, ticker = ticking(simulation, window, 50)
    window.on_display = lambda: positions.append(len(steps) + ticker.fraction)
    simulation.run(5)
    assert gaps_ms([position * 1e6 for position in positions[2:]]) == approx(
        [50 / 60] * (len(positions) - 3), rel=1e-5
    )


def test_several_rates_run_in_order_and_change_while_running():
    simulation, order = Simulation(10), []
    window, ticks = simulation.window(), simulation.scheduler.ticks
    fast = ticks.add(lambda dt: order.append("f"), 100, window.window)
    slow = ticks.add(lambda dt: order.append("s"), 25, window.window)
    simulation.run(1)
    assert "".join(order).startswith("ffffs" * 20)
    fast.rate = 200
    slow.cancel()
    slow.cancel()
    order.clear()
    simulation.run(1)
    assert order == ["f"] * 200


def test_a_suspended_process_resumes_without_a_burst():
    simulation = Simulation()
    steps, _ = ticking(simulation, simulation.window(), 120)
    simulation.run(1)
    simulation.clock.work(60_000)
    simulation.run(1)
    assert len(steps) == approx(240, abs=3)


def test_cancelling_the_last_ticker_lets_the_window_rest():
    simulation = Simulation()
    window = simulation.window()
    _, ticker = ticking(simulation, window, 60)
    simulation.run(1)
    ticker.cancel()
    window.forget()
    simulation.run(1)
    assert len(window.shown_ns) <= 1


@pytest.mark.parametrize("bad", [0, -1, float("nan"), float("inf"), 10_001, "60"])
def test_a_bad_tick_rate_is_refused_at_the_call(bad):
    simulation = Simulation()
    with pytest.raises(ValueError, match="not a tick rate"):
        ticking(simulation, None, bad)
    _, ticker = ticking(simulation, None, 60)
    with pytest.raises(ValueError, match="not a tick rate"):
        ticker.rate = bad
    assert [ticker.rate for ticker in simulation.scheduler.ticks.tickers] == [60]

"""Timers and their chains, on a fake clock."""

from itertools import cycle

import pytest
from fake_backend import BOOT_NS
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from simulation import Simulation, gaps_ms, rate

from glutpace.timing.units import MS


@given(st.lists(st.integers(-5, 200), max_size=30))
def test_timers_fire_once_in_order_and_never_early(delays_ms):
    simulation, fired = Simulation(), []
    for index, delay_ms in enumerate(delays_ms):
        simulation.timer(delay_ms, lambda i=index: fired.append((simulation.clock.now_ns(), i)))
    simulation.run(1)
    assert fired == sorted((BOOT_NS + max(0, ms) * MS, i) for i, ms in enumerate(delays_ms))


@pytest.mark.parametrize("draws", ["nothing", "posts", "draws"])
@pytest.mark.parametrize(("delay_ms", "per_second"), [(16, 60), (17, 60), (33, 30), (100, 10)])
def test_a_chain_near_whole_periods_locks_to_the_grid(delay_ms, per_second, draws):
    simulation = Simulation(oversleep=lambda: 30_000)
    window = simulation.window(cost_ms=3)
    ask = {"nothing": lambda: None, "posts": window.post, "draws": window.draw}[draws]
    fired_ns = simulation.chain(delay_ms, lambda: (simulation.clock.work(5), ask()))
    simulation.run(2)
    fired_ns.clear()
    window.forget()
    simulation.run(10)
    assert rate(fired_ns) == approx(per_second, rel=1e-5)
    if draws != "nothing":
        assert len(window.shown_ns) == len(fired_ns)
        assert set(map(round, gaps_ms(window.shown_ns))) == {round(1000 / per_second)}
        assert not any(window.late)
        assert window.shown_ns[-1] - fired_ns[-1] < 9 * MS  # it fires as late as it can


@pytest.mark.parametrize(("fps", "delay_ms"), [(60, 10), (60, 25), (60, 15), (144, 6), (0, 16)])
def test_other_chains_keep_their_own_rate(fps, delay_ms):
    simulation = Simulation(fps)
    fired_ns = simulation.chain(delay_ms, lambda: simulation.clock.work(1))
    simulation.run(1)
    assert set(gaps_ms(fired_ns)) == {delay_ms + 1}


def test_a_chain_that_computes_its_delays_is_left_alone():
    simulation, delays_ms = Simulation(), cycle([16, 17, 17, 17, 16, 16])
    fired_ns = simulation.chain(lambda: next(delays_ms))
    simulation.run(2)
    assert gaps_ms(fired_ns)[:60] == [16, 17, 17, 17, 16, 16] * 10


def test_a_chain_locks_again_once_its_new_delay_has_lasted():
    simulation, delays_ms = Simulation(), iter([33] * 10 + [16] * 1000)
    fired_ns = simulation.chain(lambda: next(delays_ms))
    simulation.run(3)
    assert rate(fired_ns[60:]) == approx(60)


@pytest.mark.parametrize("delay_ms", [0, 1])
def test_a_chain_of_0_or_1_steps_once_a_frame(delay_ms):
    simulation = Simulation()
    window = simulation.window()
    fired_ns = simulation.chain(delay_ms, window.post)
    simulation.run(3)
    assert rate(fired_ns[5:]) == approx(60) == rate(window.shown_ns[5:])


def test_a_chain_of_1_that_polls_keeps_its_delay_as_a_floor():
    simulation = Simulation()
    fired_ns = simulation.chain(1)
    simulation.run(0.2)
    assert set(gaps_ms(fired_ns)) == {1}


@pytest.mark.parametrize("cost_ms", [20, 30, 70])
def test_locking_does_not_slow_a_slow_program(cost_ms):
    simulation = Simulation()
    window = simulation.window(cost_ms)
    simulation.chain(16, window.post)
    simulation.run(10)
    assert rate(window.shown_ns) == approx(1000 / cost_ms, rel=0.01)


def test_a_locked_chain_does_not_catch_up_after_a_stall():
    simulation = Simulation()
    fired_ns = simulation.chain(16)
    simulation.run(1)
    simulation.clock.work(500)
    fired_ns.clear()
    simulation.run(0.1)
    assert len(fired_ns) <= 7


def test_an_exception_loses_no_other_timer():
    simulation, fired = Simulation(), []
    simulation.timer(5, lambda: 1 / 0)
    simulation.timer(5, lambda: fired.append(1))
    with pytest.raises(ZeroDivisionError):
        simulation.run(1)
    simulation.run(1)
    assert fired == [1]


def test_frames_asked_for_by_input_do_not_slow_a_locked_chain():
    simulation = Simulation()
    window = simulation.window()
    fired_ns = simulation.chain(33, window.post)
    for _ in range(250):  # a held key
        simulation.run(0.04)
        window.post()
    assert rate(fired_ns) == approx(30, rel=0.01)

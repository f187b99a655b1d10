"""Pacing on imagined drivers, which need a lead, queue frames, and wait in different calls."""

import random
from dataclasses import replace

import pytest
from driver_family import Excess, Member
from fake_backend import HIDDEN, Monitor
from pytest import approx
from simulation import Simulation, gaps_ms, rate

from glutpace.timing.units import MS, SECOND

every_place = pytest.mark.parametrize("blocks_in", ["swap", "finish", "draw"])


# The last three are a short queue behind a lead, a monitor that glFinish can hide, and variable
# refresh just above the cap.
@pytest.mark.parametrize("seed", [*range(9), 135, 150, 157])
def test_it_is_never_worse_than_the_plain_clock(seed):
    excess = Excess.of(Member.random(seed))
    # Not quite 0, since only a missed refresh shows a lead, or that a machine keeps waking late.
    assert excess.lost_percent < 0.06
    assert excess.uneven_percent < 0.5
    assert excess.lag_ms < 0.01  # where neither follows, they differ by the errors of their waits
    assert excess.late_percent < 1
    assert excess.overbooked_percent < 0.6  # late wake-ups are work
    assert excess.spin_percent < 3


def animate(monitor, settling_s, cost_ms=3, has_gpu=True, **options):
    simulation = Simulation(**options)
    simulation.backend.has_gpu = has_gpu
    window = simulation.animated_window(cost_ms)
    window.driver.monitor = monitor
    simulation.run(settling_s)
    window.forget()
    return simulation, window


def lags_ms(window):
    return [(b - a) / MS for a, b in zip(window.started_ns, window.shown_ns, strict=True)]


def missed(window, hertz):
    return sum(gap_ms > 1500 / hertz for gap_ms in gaps_ms(window.shown_ns))


@every_place
@pytest.mark.parametrize("lead_ms", [0, 1.5, 4, 8])
def test_it_learns_the_lead_and_misses_no_more(blocks_in, lead_ms):
    simulation, window = animate(Monitor(59.94, blocks_in, 0.3, lead_ms), 3)
    window.driver.spun_ns = 0
    simulation.run(20)
    assert missed(window, 59.94) == 0
    assert max(lags_ms(window)) < 3 + lead_ms + 2
    assert window.driver.spun_ns < 0.02 * 20 * SECOND


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("hertz", [50, 59.94, 144])
@pytest.mark.parametrize(("blocks_in", "queue"), [("swap", 2), ("finish", 0), ("draw", 0)])
def test_one_windows_wait_costs_the_others_nothing(count, hertz, blocks_in, queue):
    simulation = Simulation()
    windows = [simulation.window(cost_ms=2) for _ in range(count)]
    for window in windows:
        window.driver.monitor = Monitor(hertz, blocks_in, lead_ms=2, queue=queue)
    simulation.scheduler.set_idle(lambda: [window.post() for window in windows])
    simulation.run(2)
    for window in windows:
        window.forget()
    simulation.run(18)
    for window in windows:
        assert rate(window.shown_ns) > 0.995 * min(hertz, 60)
        assert not any(window.late)
        assert max(frame.work_ns for frame in window.frames) < 2.3 * MS
        assert window.driver.spun_ns < 0.01 * 20 * SECOND


def test_a_window_that_overruns_is_late_beside_another():
    simulation = Simulation()
    slow, other = windows = [simulation.window(cost_ms=2) for _ in range(2)]
    simulation.scheduler.set_idle(lambda: [window.post() for window in windows])
    for slow.cost_ms, seconds in [(lambda: 2, 1), (lambda: 9, 1 / 60), (lambda: 2, 1)]:
        simulation.run(seconds)
    assert (sum(slow.late), sum(other.late)) == (1, 0)


def test_a_machine_that_keeps_waking_late_soon_stops_costing_frames():
    rng = random.Random(1)
    simulation, window = animate(
        Monitor(59.94), 60, oversleep=lambda: (rng.random() < 0.005) * rng.randrange(4 * MS)
    )
    simulation.run(120)
    assert missed(window, 59.94) <= 1
    assert max(lags_ms(window)[-100:]) < 3 + 6


@pytest.mark.parametrize("stall_s", [0.6, 4])
def test_one_stall_in_a_swap_is_not_taken_for_a_longer_lead(stall_s):
    simulation, window = animate(Monitor(59.94), 0.2)
    for window.driver.swap_ms, seconds in [(0, stall_s - 0.2), (14, 1 / 59.94), (0, 15)]:
        simulation.run(seconds)
    assert missed(window, 59.94) == 2  # the other one showed the lead
    assert lags_ms(window)[-1] < 3 + 2


@pytest.mark.parametrize("blocks_in", ["swap", "draw"])
@pytest.mark.parametrize("queue", [1, 2, 3])
@pytest.mark.parametrize("lead_ms", [0, 5])
def test_it_drains_a_queue_and_keeps_it_empty(blocks_in, queue, lead_ms):
    simulation, window = animate(Monitor(59.5, blocks_in, lead_ms=lead_ms, queue=queue), 25)
    simulation.run(150)
    assert missed(window, 59.5) == 0
    # It fills the queue now and then, to see the monitor again.
    assert sum(lag_ms > 3 + 1000 / 59.5 for lag_ms in lags_ms(window)) < 0.03 * len(window.frames)


def test_a_queue_is_empty_soon_after_it_first_holds_a_swap():
    simulation, window = animate(Monitor(59.5, queue=2), 0)
    simulation.run(8)
    lags = lags_ms(window)
    full = next(frame for frame, lag_ms in enumerate(lags) if lag_ms > 3 + 2000 / 59.5)
    assert min(lags[full : full + 70]) < 3 + 1000 / 59.5


def test_a_timer_steps_once_a_frame_while_a_queue_drains_and_fills():
    simulation = Simulation()
    window = simulation.window(cost_ms=3)
    window.driver.monitor = Monitor(59.5, queue=2)
    fired_ns = simulation.chain(16, window.post)
    simulation.run(30)
    assert (window.governor.vsync.follower.queue, window.governor.vsync.failures) == (2, 0)
    assert len(fired_ns) == approx(len(window.frames), abs=1)
    assert missed(window, 59.5) <= 1


def test_it_backs_off_for_longer_each_time_from_a_driver_that_it_cannot_follow():
    rng, (simulation, window) = random.Random(1), animate(monitor := Monitor(59.94), 0.1)
    followed = []

    def shake():
        monitor.phase += rng.random() < 0.02 and rng.random()
        followed.append(bool(window.governor.vsync.follower))

    window.on_display = shake
    simulation.run(120)
    assert 2 <= window.governor.vsync.failures <= 6
    assert 0 < sum(followed) < 0.1 * len(followed)


@every_place
@pytest.mark.parametrize(
    "monitor",
    [
        Monitor(50),
        Monitor(75),
        Monitor(59.5, queue=2),
        Monitor(144, lead_ms=0.5, is_variable=True),
        Monitor(144, lead_ms=8, is_variable=True),
        HIDDEN,
    ],
)
def test_waiting_for_the_driver_is_neither_work_nor_late_nor_a_reason_to_step_down(
    monitor, blocks_in
):
    monitor = replace(monitor, blocks_in=blocks_in)
    simulation, window = animate(monitor, 5, adaptive=True)
    simulation.run(40)
    assert max(frame.work_ns for frame in window.frames) < 3.3 * MS
    assert not any(window.late)
    assert {frame.cap_fps for frame in window.frames} == {60}


@every_place
def test_with_no_cap_it_still_knows_how_fast_the_program_could_run(blocks_in):
    _, window = animate(Monitor(59.94, blocks_in, queue=2), 8, fps=0)
    assert window.governor.could_run_fps == approx(1000 / 3)


@pytest.mark.parametrize("fps", [60, 0])
@pytest.mark.parametrize(("rendering_ms", "swap_ms"), [(70, 0), (10, 5), (0, 40)])
def test_a_slow_programs_rendering_is_work_and_not_late(fps, rendering_ms, swap_ms):
    simulation, window = animate(None, 0, has_gpu=not swap_ms, fps=fps)
    window.driver.rendering_ms, window.driver.swap_ms = rendering_ms, swap_ms
    simulation.run(2)
    window.forget()
    simulation.run(20)
    work_ms = 3 + rendering_ms + swap_ms
    assert [frame.work_ns / MS for frame in window.frames] == [approx(work_ms)] * len(window.frames)
    assert max(frame.length_ns for frame in window.frames) / MS == approx(work_ms)
    assert not any(window.late)
    assert window.governor.could_run_fps == approx(1000 / work_ms)


@pytest.mark.parametrize("spread_ms", [0, 2, 4])
def test_a_program_just_below_the_cap_keeps_its_rate(spread_ms):
    rng = random.Random(1)
    simulation, window = animate(None, 0, lambda: 8 + rng.uniform(-spread_ms, spread_ms))
    window.driver.rendering_ms = 1000 / 56 - 8
    simulation.run(30)
    assert rate(window.shown_ns) == approx(56, rel=0.01)


def test_one_long_rendering_does_not_unsettle_the_frames_after_it():
    simulation, window = animate(None, 0)
    for window.driver.rendering_ms, seconds in [(4, 1), (60, 0.02), (4, 0.1)]:
        simulation.run(seconds)
    window.forget()
    simulation.run(1)
    assert gaps_ms(window.shown_ns) == [approx(1000 / 60)] * (len(window.shown_ns) - 1)


def test_a_still_picture_claims_no_buffer_ahead_of_its_frame():
    simulation, claims = Simulation(), []
    window = simulation.window()
    simulation.backend.glClear = claims.append
    for _ in range(10):
        window.post()
        simulation.run(0.5)
    assert (len(window.frames), claims) == (10, [])


def test_asking_which_driver_it_is_survives_a_forgotten_glend(launch):
    source = "window(); glBegin(GL_POINTS); [glutSwapBuffers() for _ in range(5)]; say('shown')"
    assert launch(source).result() == ["shown"]

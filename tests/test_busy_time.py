"""How virtual time passes for a program that never waits."""

from glutpace.backend.busy_time import MAX_PASS_NS, PERIOD_NS, BusyTime
from glutpace.timing.units import MS, NEVER, SECOND


def frame_ns(busy, steps, timer_ns=NEVER):
    """How long a frame takes that is asked for after so many steps. The timer draws nothing."""
    now_ns = 0
    for _ in range(steps):
        now_ns = busy.end_of_pass_ns(now_ns, (now_ns // timer_ns + 1) * timer_ns, False)
    busy.note_frame(now_ns)
    return now_ns


def passes_until(deadline_ns, end_ns, reads_clock=False):
    busy, now_ns = BusyTime(), 0
    while now_ns < end_ns:
        now_ns = busy.end_of_pass_ns(now_ns, deadline_ns, reads_clock)
    return busy.passes


def test_thousands_of_steps_fit_in_a_frame():
    assert frame_ns(BusyTime(), 9000) < PERIOD_NS


def test_any_number_fits_from_the_second_frame_on_even_beside_a_timer():
    for steps, timer_ns in (30_000, NEVER), (500, 16 * MS), (500, SECOND):
        busy = BusyTime()
        assert frame_ns(busy, steps, timer_ns) > PERIOD_NS > frame_ns(busy, steps, timer_ns)


def test_a_timer_or_a_clock_that_is_waited_for_comes_round_in_few_passes():
    assert passes_until(16 * MS, 16 * MS) == passes_until(NEVER, 16 * MS, reads_clock=True) < 50


def test_time_passes_even_if_no_frame_ever_comes():
    assert passes_until(NEVER, 10 * SECOND) < 5 * 10 * SECOND / MAX_PASS_NS

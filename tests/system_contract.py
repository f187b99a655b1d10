"""What every system module must do. As a script, it tries this system's in a real window."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from glutpace import system
from glutpace.timing.clock import PreciseClock
from glutpace.timing.units import MS, SECOND

PATIENCE_S = 60  # the harness has the same, but needs packages that Windows Python lacks


def sleeps_sleep_in_each_thread(module, desktop):
    def slept_ns(duration_ns):
        start_ns = time.perf_counter_ns()
        module.sleep_ns(duration_ns)
        return time.perf_counter_ns() - start_ns

    durations_ns = [130 * MS, 30 * MS, 1, 0]
    with ThreadPoolExecutor(4) as threads:
        for wanted_ns, got_ns in zip(
            durations_ns, threads.map(slept_ns, durations_ns), strict=True
        ):
            assert got_ns >= wanted_ns - 2 * MS  # a system's timers have a clock of their own


def the_clock_is_never_early(module, desktop):
    clock = PreciseClock(time.perf_counter_ns, module.sleep_ns, module.MAX_SPIN_NS)
    for delay_ns in -MS, 0, 1, MS, 5 * MS:
        deadline_ns = clock.now_ns() + delay_ns
        assert deadline_ns <= clock.sleep_until(deadline_ns) <= clock.now_ns()


def every_wait_ends_soon_enough_for_ctrl_c(module, desktop):
    start_s = time.monotonic()
    for timeout_ns in 0, 1, MS, None, 1000 * SECOND:
        desktop.wait(timeout_ns)
    assert time.monotonic() - start_s < PATIENCE_S
    assert module.MAX_WAIT_NS <= 250 * MS


def a_wake_ends_this_wait_or_the_next(module, desktop):
    usual_ns, start_s = module.MAX_WAIT_NS, time.monotonic()
    if usual_ns > 5 * MS:  # or else the waits are too short to need waking
        module.MAX_WAIT_NS = PATIENCE_S * SECOND
    try:
        desktop.wake()
        desktop.wait(None)
        threading.Timer(0.02, desktop.wake).start()
        desktop.wait(None)
    finally:
        module.MAX_WAIT_NS = usual_ns
    assert time.monotonic() - start_s < PATIENCE_S


def the_refresh_rate_is_plausible_or_unknown(module, desktop):
    for point in (0, 0), (-90_000, 90_000):
        assert (hertz := desktop.refresh_hz(*point)) is None or 10 < hertz < 1000


def the_swap_interval_reads_back_if_it_can_be_set(module, desktop):
    for refreshes in 1, 0:
        before = desktop.swap_interval()
        was_set = desktop.set_swap_interval(refreshes)
        assert desktop.swap_interval() in ((refreshes, None) if was_set else (before,))


def the_spare_context_can_be_made_current_again_and_again(module, desktop):
    assert not desktop.is_spare_context_current()
    for _ in range(2):
        desktop.make_spare_context_current()
        assert desktop.is_spare_context_current()


CONTRACT = [
    sleeps_sleep_in_each_thread,
    the_clock_is_never_early,
    every_wait_ends_soon_enough_for_ctrl_c,
    a_wake_ends_this_wait_or_the_next,
    the_refresh_rate_is_plausible_or_unknown,
    the_swap_interval_reads_back_if_it_can_be_set,
    the_spare_context_can_be_made_current_again_and_again,  # last: it takes the window's place
]


def keep_it_in_a_real_window():
    from glutpace import GLUT
    from glutpace.api.state import loop

    GLUT.glutCreateWindow("contract \N{SNOWMAN}")
    for clause in CONTRACT:
        GLUT.glutMainLoopEvent()
        clause(system._this_system, loop.backend.desktop)
        print(clause.__name__)


if __name__ == "__main__":
    keep_it_in_a_real_window()

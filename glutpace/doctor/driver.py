"""Animates a window as a program would, and tells what the pacing has learned of the driver."""

from collections.abc import Callable, Iterator

from glutpace.loop.loop import Loop
from glutpace.loop.window import Window
from glutpace.timing.stats import median
from glutpace.timing.swaps import FASTEST_REFRESH_NS
from glutpace.timing.units import MS, SECOND

APPEARING_NS = 2 * SECOND
UNCAPPED_NS = 500 * MS
PATIENCE_NS = 12 * SECOND
MAX_FAILURES = 3
OVERSPEED = 1.2  # a cap this far above the monitor's rate fills a queue at once


def study(loop: Loop, window: Window) -> Iterator[tuple[str, str]]:
    """Yields topics, each with its finding. The window must be animating."""
    _run_until(loop, lambda: window.times.frames > 0, APPEARING_NS)
    loop.set_fps(0)
    _run_until(loop, lambda: False, UNCAPPED_NS)
    if not (length_ns := median(window.times.lengths_ns())):
        yield "Driver", "unknown, since the window was not shown"
        return
    # A driver may ignore the vsync setting that it reports, but the rate of bare swaps tells.
    yield "Empty frames", f"{SECOND / length_ns:,.0f} fps"
    if length_ns < FASTEST_REFRESH_NS:
        yield "Driver", "never waits for the monitor, so frames keep to the clock"
        return

    loop.set_fps(OVERSPEED * SECOND / length_ns)
    vsync = window.governor.vsync

    def has_verdict() -> bool:
        if vsync.follower:
            return vsync.follower.queue is not None
        return vsync.slow_swap_ns > 0 or vsync.failures >= MAX_FAILURES

    _run_until(loop, has_verdict, PATIENCE_NS)
    yield "Driver", _describe(window)


def _describe(window: Window) -> str:
    vsync = window.governor.vsync
    if not (follower := vsync.follower):
        if vsync.slow_swap_ns:
            return f"not followed: a swap takes {vsync.slow_swap_ns / MS:.1f} ms, with no vsync"
        return f"not followed: its swaps keep no steady beat; gave up {vsync.failures} times"
    lead = "unknown" if follower.lead_ns is None else f"{follower.lead_ns / MS:.1f} ms"
    queue = "unknown" if follower.queue is None else follower.queue
    place = "the next draw" if window.waits_for_buffer else "the swap"
    return (
        f"followed at {SECOND / follower.period_ns:.2f} Hz; lead {lead}, queue {queue};"
        f" waits in {'glFinish' if vsync.finishes.do_wait else place}"
    )


def _run_until(loop: Loop, is_done: Callable[[], bool], patience_ns: int) -> None:
    end_ns = loop.clock.now_ns() + patience_ns
    loop.call_later(patience_ns // MS, lambda _: None)  # or a hidden window would let it sleep on
    loop.run_while(lambda: not is_done() and loop.clock.now_ns() < end_ns)

"""GLUT's one-shot timers. A chain is a timer whose code arms itself again each time it fires."""

import heapq
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from glutpace.errors import caller, warn_once
from glutpace.timing.governor import LATE_NS, Governor
from glutpace.timing.idle import IdlePace
from glutpace.timing.units import MS, NEVER

LINKS_TO_TRUST_AGAIN = 30  # equal delays, once a chain has changed its delay
ROUNDING = 0.05  # of a delay: what may be put down to its having to be whole milliseconds


class Timer:
    def __init__(self, callback: Any, value: int, delay_ns: int, due_ns: int) -> None:
        self.callback, self.value, self.delay_ns, self.due_ns = callback, value, delay_ns, due_ns
        self.code = getattr(getattr(callback, "func", callback), "__code__", callback)
        self.site = ("", 0)  # where the program started it, or its chain
        self.has_met_twin = False
        self.streak: int | None = None  # in a chain: positive while its delay is steady
        self.governor: Governor | None = None  # of the window that its chain draws
        self.deadline_ns: int | None = None  # in a locked chain: the frame that it fires for
        self.slip_ns = 0  # in a locked chain: how far restarts of the grid have put it behind
        self.blocked_ns = 0  # how long a frame kept it waiting
        self.pace: IdlePace | None = None  # in a chain that stands in for an idle callback


def whole_periods(delay_ns: int, period_ns: float) -> int:
    """The number of frame periods that a delay in whole milliseconds tries to spell, or 0."""
    periods = round(delay_ns / period_ns) if period_ns else 0
    meant_ns = periods * period_ns
    return periods if abs(delay_ns - meant_ns) <= min(MS, ROUNDING * meant_ns) else 0


class Timers:
    def __init__(self, metronome: Governor) -> None:
        self.firing: Timer | None = None
        self.armed: deque[tuple[Timer, Timer | None]] = deque()  # each with its previous link
        self._metronome = metronome  # the grid for chains that draw nothing
        self._heap: list[tuple[int, int, Timer]] = []
        self._idlers: list[Timer] = []
        self._order = count()
        self._chains: WeakValueDictionary[object, Timer] = WeakValueDictionary()  # their next links

    def arm(
        self, now_ns: int, delay_ms: int, callback: Callable[[int], object], value: int
    ) -> None:
        """Safe from any thread. The timer joins the queue at the next `place`."""
        delay_ns = max(0, delay_ms) * MS
        timer = Timer(callback, value, delay_ns, now_ns + delay_ns)
        parent = self.firing if self.firing and self.firing.code == timer.code else None
        timer.site = parent.site if parent else caller()
        if parent:
            self._check_for_twin(timer, parent)
        self.armed.append((timer, parent))

    def next_ns(self) -> int:
        next_ns = self._heap[0][0] if self._heap else NEVER
        for timer in self._idlers:
            next_ns = min(next_ns, self._idler_due_ns(timer))
        return next_ns

    def take_due(self, now_ns: int) -> Iterator[Timer]:
        """One at a time, so that a callback's exception loses no other timer."""
        idlers, self._idlers = self._idlers, []
        for timer in idlers:
            if (due_ns := self._idler_due_ns(timer)) <= now_ns:
                timer.due_ns = due_ns
                self._push(timer)
            else:
                self._idlers.append(timer)
        while self._heap and self._heap[0][0] <= now_ns:
            yield heapq.heappop(self._heap)[2]

    def place(self) -> None:
        """Queues the timers armed since the last call. Chains wait for their frame to be drawn,
        because it can move the grid that they lock to."""
        while self.armed:
            timer, parent = self.armed.popleft()
            if parent:
                self._chain(timer, parent)
            if timer.pace:
                self._idlers.append(timer)
            else:
                self._push(timer)

    def _check_for_twin(self, timer: Timer, parent: Timer) -> None:
        """Warns of a chain that runs twice at a time, as when each key press starts it anew."""
        callback = timer.callback
        subjects = getattr(callback, "__self__", callback), timer.code
        twin = self._chains.get(identity := (*map(id, subjects), timer.value))
        timer.has_met_twin = parent.has_met_twin
        if twin and twin is not parent:
            if twin.has_met_twin:  # one meeting proves nothing: the older chain may be stopping
                warn_once(
                    "chains multiply",
                    "this starts a timer that re-arms itself, while the same one is still running,"
                    " so each start adds speed: start it once, or only after it has stopped",
                    twin.site,
                )
            timer.has_met_twin = True
        self._chains[identity] = timer

    def _push(self, timer: Timer) -> None:
        heapq.heappush(self._heap, (timer.due_ns, next(self._order), timer))

    def _chain(self, timer: Timer, parent: Timer) -> None:
        timer.governor = parent.governor
        if timer.delay_ns == parent.delay_ns:
            timer.streak = (parent.streak or 0) + 1
        else:
            timer.streak = 0 if parent.streak is None else -LINKS_TO_TRUST_AGAIN
        if timer.streak <= 0:
            return
        governor = timer.governor or self._metronome
        if timer.delay_ns <= MS:
            timer.pace = parent.pace
        elif periods := whole_periods(timer.delay_ns, governor.period_ns):
            span_ns = round(periods * governor.period_ns)
            lead_ns = min(governor.lead_ns, span_ns)
            previous_ns = parent.deadline_ns
            if previous_ns is None:  # round up, so that the first locked link is not early
                previous_ns = parent.due_ns + lead_ns + round(governor.period_ns / 2)
            meant_ns = previous_ns + span_ns
            timer.deadline_ns = governor.nearest_deadline_ns(meant_ns)
            timer.slip_ns = parent.slip_ns
            has_moved = abs(timer.deadline_ns - meant_ns) > LATE_NS and not governor.vsync.follower
            if has_moved and parent.deadline_ns is not None and lead_ns < governor.period_ns:
                # Another frame has moved the grid. Rounding to it must not add up.
                timer.deadline_ns = governor.nearest_deadline_ns(meant_ns - parent.slip_ns)
                timer.slip_ns += timer.deadline_ns - meant_ns
            timer.due_ns = timer.deadline_ns - lead_ns
        else:
            # GLUT draws right after the timer, but we draw at a deadline, which can be in the way.
            timer.due_ns -= min(parent.blocked_ns, timer.delay_ns)

    @staticmethod
    def _idler_due_ns(timer: Timer) -> int:
        assert timer.pace
        return max(timer.due_ns, timer.pace.next_ns())

"""How often to call an idle callback, judged by what its last call did."""

from glutpace.timing.surface import Surface
from glutpace.timing.units import MS, NEVER, US

WORK_NS = 200 * US  # a call that takes this long is computing, not polling
BURST_NS = 80 * US
FIRST_BURST_NS = 500 * US  # a hand-made limiter at the cap's rate comes due in this one
BURST_CALLS = 200  # ends a burst on a virtual clock, where calls take no time
NAP_FACTOR = 9  # which leaves polling a tenth of a core
MAX_NAP_NS = 1 * MS


class IdlePace:
    def __init__(self) -> None:
        self._awaited: list[tuple[Surface, int]] = []  # each with the frames it is to reach
        self._resume_ns = 0
        self._burst_end_ns = self._burst_calls = 0

    def next_ns(self) -> int:
        if not self._awaited:
            return self._resume_ns
        due_ns = NEVER
        for surface, frames in self._awaited:
            governor = surface.governor
            if governor.frames < frames and surface.posted_ns is not None:
                return NEVER
            if governor.start_ns < due_ns:
                due_ns = governor.start_ns
        return due_ns

    def called(self, start_ns: int, end_ns: int, asked: list[Surface]) -> None:
        """`asked` are the surfaces that the call posted to or presented."""
        after_frame = bool(self._awaited)
        self._awaited = [(s, s.governor.frames + (s.posted_ns is not None)) for s in asked]
        self._resume_ns = end_ns
        if asked or end_ns - start_ns >= WORK_NS:
            self._burst_calls = 0
            return
        if not self._burst_calls:
            self._burst_end_ns = start_ns + (FIRST_BURST_NS if after_frame else BURST_NS)
        self._burst_calls += 1
        if end_ns >= self._burst_end_ns or self._burst_calls >= BURST_CALLS:
            burst_ns = BURST_NS + max(0, end_ns - self._burst_end_ns)
            self._resume_ns += min(MAX_NAP_NS, NAP_FACTOR * burst_ns)
            self._burst_calls = 0

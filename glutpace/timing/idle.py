"""How often to call an idle callback, or a timer of 0 or 1 ms, judged by what its calls do.

A call that changed nothing was waiting. It can be put off a little, or repeated between frames,
and the program cannot tell. Every other call is work, which is held back only by a frame that it
has asked for.
"""

from collections.abc import Callable
from typing import NamedTuple

from glutpace.timing.governor import Governor
from glutpace.timing.surface import Surface
from glutpace.timing.units import MS, NEVER, US

WATCH_GAP_NS = 50 * MS  # watching slows a call, so of those that work only a sample is watched
MIN_NAP_NS, MAX_NAP_NS = 50 * US, 1 * MS
OWN_PACE_NS = 2 * MS  # a shorter sleep is a courtesy to other programs, like a timer of 1 ms
MAX_HOLD_NS = 500 * US


class Conduct(NamedTuple):
    """What a call was seen to do. The default is for one that was not watched."""

    changed: bool = True
    checked_clock: bool = False  # it compared something after reading a clock, before any change
    changed_at: object = None  # the place in the code
    cpu_ns: int = NEVER  # measured only for code that may sleep


UNWATCHED = Conduct()
Watch = Callable[[Callable[..., object], tuple[int, ...], bool], Conduct]


def late_start_ns(governor: Governor) -> int:
    """Nothing runs while a frame is held. One that starts at this time is hardly held at all."""
    return max(governor.start_ns, governor.deadline_ns - governor.usual_lead_ns - MAX_HOLD_NS)


class IdlePace:
    def __init__(self, watch: Watch) -> None:
        self._watch, self._conduct = watch, UNWATCHED
        self.awaited: list[tuple[Surface, int]] = []  # each with the frames that it is to reach
        self._resume_ns: int | None = 0  # None is when the awaited surface's next frame starts
        self._watch_ns = self._changed_ns = 0
        self._is_gated = False  # it steps only when its clock says so
        self._has_worked = False  # since its last frame, without asking for one
        self._step_ns = self._step_gap_ns = 0  # while it is gated
        self._gated_steps: dict[object, int] = {}  # by the place in the code
        self._trial_by_ns = 0  # when a trial is coming

    def next_ns(self) -> int:
        due_ns = self._resume_ns
        for surface, frames in self.awaited:
            governor = surface.governor
            if governor.frames < frames and surface.posted_ns is not None:
                return NEVER
            if self._resume_ns is None:
                # A trial that came after a long hold would find the gate open again.
                is_near_trial = governor.start_ns < self._trial_by_ns
                start_ns = late_start_ns(governor) if is_near_trial else governor.start_ns
                due_ns = start_ns if due_ns is None else min(due_ns, start_ns)
        return due_ns or 0

    def call(self, now_ns: int, callback: Callable[..., object], *arguments: int) -> None:
        self._conduct = self._watch(callback, arguments, now_ns >= self._watch_ns)

    def called(self, start_ns: int, end_ns: int, asked: list[Surface]) -> None:
        """`asked` are the surfaces that the call posted to or presented."""
        changed, checked_clock, changed_at, cpu_ns = self._conduct
        self._conduct = UNWATCHED
        if changed and start_ns - self._changed_ns < 2 * MAX_NAP_NS:
            self._is_gated = False  # no clock holds back two steps in a row
        elif changed and self._is_gated:
            self._step_ns, self._step_gap_ns = start_ns, start_ns - self._step_ns
        elif not changed:
            self._is_gated = checked_clock
            self._gated_steps.clear()
        self._changed_ns = end_ns if changed else 0
        if start_ns >= self._watch_ns and not self._is_gated and (changed or asked):
            self._watch_ns = start_ns + WATCH_GAP_NS
        self.awaited, self._resume_ns = [], end_ns
        if changed and not asked:
            self._has_worked = True
        elif any(surface.posted_ns is None for surface in asked):  # it drew the frame itself
            self._await(asked, None)
        elif self._is_gated or not asked:
            self._resume_ns += self._nap_ns(end_ns)
        elif end_ns - start_ns - cpu_ns < OWN_PACE_NS:
            is_trial = checked_clock and self._is_trial_due(changed_at, end_ns)
            self._await(asked, end_ns + MAX_NAP_NS if is_trial else None)
            if is_trial:
                self._watch_ns = 0

    def _await(self, asked: list[Surface], resume_ns: int | None) -> None:
        self.awaited = [(s, s.governor.frames + (s.posted_ns is not None)) for s in asked]
        # A program that takes many calls over a frame has to start on the next one at once.
        self._resume_ns = self._resume_ns if self._has_worked else resume_ns
        self._has_worked = False

    def _is_trial_due(self, place: object, now_ns: int) -> bool:
        """Called once a frame, a step behind a short clock gate looks like a step for each call.

        Making the next frame's call early tells them apart, at no cost in steps. It does disturb a
        program that moves by elapsed time, so the gaps between such trials double.
        """
        count = self._gated_steps[place] = self._gated_steps.get(place, 0) + 1
        if (count + 1).bit_count() == 1:
            self._trial_by_ns = now_ns + 2 * WATCH_GAP_NS
        return count.bit_count() == 1

    def _nap_ns(self, now_ns: int) -> int:
        """Shorter the nearer that the program's clock gate is to opening again."""
        distance_ns = abs(self._step_ns + self._step_gap_ns - now_ns)
        return max(MIN_NAP_NS, min(distance_ns // 2, MAX_NAP_NS))

"""How much virtual time a pass of the loop takes when it neither waits nor shows a frame.

Some time has to pass, or a clock or a timer that the program spins on would never come round. But
a program that takes thousands of idle steps over each frame must still reach the cap.
"""

from glutpace.timing.governor import DEFAULT_FPS
from glutpace.timing.units import NEVER, SECOND, US

FIRST_POLL_NS, MAX_PASS_NS = 1 * US, 500 * US
PERIOD_NS = round(SECOND / DEFAULT_FPS)
STEPS_IN_A_PERIOD = 10_000  # unless the last frame needed more
FRUITLESS_DEADLINES = 2  # after so many timers with no frame, it is not a timer that draws


class BusyTime:
    def __init__(self) -> None:
        self.passes = 0  # in a row
        self._poll_ns = FIRST_POLL_NS
        self._deadline_ns, self._deadlines_met = NEVER, 0
        self._steps_for_frame = 0  # if it was the steps, and not the time, that led to the last one

    def end_of_pass_ns(self, now_ns: int, deadline_ns: int, has_read_clock: bool) -> int:
        """The deadline is that of the next timer or frame."""
        self.passes += 1
        self._deadlines_met += now_ns >= self._deadline_ns
        self._deadline_ns = deadline_ns
        is_timed = deadline_ns != NEVER and self._deadlines_met < FRUITLESS_DEADLINES
        if has_read_clock:
            self._deadline_ns = now_ns  # whatever comes of this pass, the time has brought about
        if has_read_clock or (is_timed and not self._steps_for_frame):
            # The step is short at first, for a hand-made limiter that is nearly due.
            pass_ns, self._poll_ns = self._poll_ns, min(2 * self._poll_ns, MAX_PASS_NS)
        else:
            # The total grows with the cube of the count, in case no frame ever comes.
            steps = max(STEPS_IN_A_PERIOD, 2 * self._steps_for_frame)
            pass_ns = min(1 + 3 * PERIOD_NS * self.passes**2 // steps**3, MAX_PASS_NS)
        return min(now_ns + pass_ns, deadline_ns)

    def note_wait(self, now_ns: int) -> None:
        if self.passes > 1:  # the loop makes one spare pass of its own
            self._steps_for_frame = self.passes if now_ns < self._deadline_ns else 0
        self.passes = self._deadlines_met = 0
        self._deadline_ns = NEVER

    def note_frame(self, now_ns: int) -> None:
        self.note_wait(now_ns)
        self._poll_ns = FIRST_POLL_NS

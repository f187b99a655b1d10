"""The caps that the hot keys step through."""

from typing import Literal

from glutpace.timing.governor import DEFAULT_FPS
from glutpace.timing.units import MAX_RATE

Setting = float | Literal["monitor"]

USUAL_CAPS = 15.0, 30.0, 60.0, 120.0
SLOWEST_FPS = 1.0
CLEARLY_SLOWER = 0.75


class CapSteps:
    """Each method takes the cap in force, in frames a second, and gives the next setting."""

    def __init__(self, start: Setting, start_fps: float) -> None:
        self.start, self._start_fps = start, start_fps
        self._anchor_fps = DEFAULT_FPS

    def cycle(self, fps: float) -> Setting:
        caps = sorted([*USUAL_CAPS, self._start_fps])
        return self._setting(next((cap for cap in caps if cap > fps), 0.0))

    def faster(self, fps: float) -> Setting:
        return self._setting(next((cap for cap in self._ladder(fps) if cap > fps > 0), 0.0))

    def slower(self, fps: float, running_fps: float) -> Setting:
        """From no cap, it goes to the first that makes a difference."""
        limit_fps = fps or CLEARLY_SLOWER * running_fps or MAX_RATE
        lower = [cap for cap in self._ladder(fps) if cap < limit_fps]
        return self._setting(lower[-1] if lower else fps or SLOWEST_FPS)

    def _ladder(self, fps: float) -> list[float]:
        """The ends are no doublings, so from there the way back is the way that led to them."""
        if fps > SLOWEST_FPS:
            self._anchor_fps = fps
        powers = range(-int(MAX_RATE).bit_length(), int(MAX_RATE).bit_length())
        doublings = (self._anchor_fps * 2.0**power for power in powers)
        return [SLOWEST_FPS, *(cap for cap in doublings if SLOWEST_FPS < cap <= MAX_RATE)]

    def _setting(self, fps: float) -> Setting:
        return self.start if fps == self._start_fps else fps

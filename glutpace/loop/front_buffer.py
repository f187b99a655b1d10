"""One buffer where nothing drawn in the front buffer may reach the screen.

There the program draws in the back buffer, and a flush shows a copy of it with a swap.
"""

import os
import sys

from glutpace.errors import SetupError
from glutpace.system import Desktop
from glutpace.system.libraries import gl
from glutpace.timing.units import MS, US

VARIABLE = "GLUTPACE_FRONT_BUFFER"
TIME_SHARE = 0.1  # the most of its time that a program spends on showing unfinished pictures
BURST_NS = 100 * MS  # one that flushes seldom has every flush shown, however slow a swap is
MIN_COST_NS = 500 * US  # a driver may do the work later, and virtual time does not count it


def is_front_buffer_trusted() -> bool:
    """GL accepts the front buffer even where it never shows it, so this goes by the desktop."""
    choice = os.environ.get(VARIABLE, "").strip().lower()
    if choice not in ("", "real", "emulated"):
        raise SetupError(f"{VARIABLE} is {choice!r}: set it to 'real' or 'emulated', or unset it")
    if choice:
        return choice == "real"
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        # Mesa's software renderer sends either buffer to X as an image, and copies very slowly.
        return gl.is_llvmpipe()
    return sys.platform != "darwin"


class EmulatedFront:
    """Decides which of a window's flushes get a swap, as a program may flush after every point."""

    def __init__(self) -> None:
        self.is_up_to_date = False  # nothing has been drawn since the last such swap
        self._paid_until_ns = self._last_charge_ns = 0
        self._swap_interval: int | None = None  # what it was with two buffers

    def can_afford_swap(self, now_ns: int) -> bool:
        return self._paid_until_ns - now_ns < BURST_NS / TIME_SHARE

    def swapped(self, start_ns: int, end_ns: int) -> None:
        # The first one is no guide, since the driver has to get ready for it.
        cost_ns = end_ns - start_ns if self._last_charge_ns else 0
        self._last_charge_ns = int(max(cost_ns, MIN_COST_NS) / TIME_SHARE)
        self._paid_until_ns = max(self._paid_until_ns, start_ns) + self._last_charge_ns
        self.is_up_to_date = True

    def end_frame(self) -> bool:
        """Whether the last swap showed the whole frame. It was then no extra one, and is free."""
        was_up_to_date, self.is_up_to_date = self.is_up_to_date, False
        if was_up_to_date:
            self._paid_until_ns -= self._last_charge_ns
        return was_up_to_date

    def suspend_vsync(self, desktop: Desktop) -> None:
        """A real front buffer never waits for a refresh."""
        if self._swap_interval is None:
            self._swap_interval = desktop.swap_interval() or 0
            if self._swap_interval:
                desktop.set_swap_interval(0)

    def resume_vsync(self, desktop: Desktop) -> None:
        if self._swap_interval:
            desktop.set_swap_interval(self._swap_interval)
        self._swap_interval = None

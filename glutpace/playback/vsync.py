"""Turns vsync off while it would hold a program far below the cap that its user has set."""

from glutpace.loop.loop import Loop
from glutpace.loop.observer import Observer
from glutpace.loop.window import Window
from glutpace.timing.governor import DEFAULT_FPS

WELL_ABOVE = 1.2  # times the monitor's rate; any nearer, and a whole picture is worth more


class VsyncOverride(Observer):
    """Acts just before a window's next swap, when that window is current."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._wanted_fps = 0.0
        self._is_chosen = False
        self._checked: set[Window] = set()
        self._intervals: dict[Window, int] = {}  # those that have been replaced by 0

    @property
    def is_active(self) -> bool:
        return bool(self._intervals)

    def want(self, fps: float) -> None:
        """0 asks for no rate in particular, and infinity for all that the machine can give."""
        if fps != self._wanted_fps and not self._is_chosen:
            self._wanted_fps, self._checked = fps, set()
            if self not in self._loop.observers:
                self._loop.observe(self)

    def choose(self, on: bool | None) -> None:
        """The user's own choice stands whatever the cap. None withdraws it."""
        self._is_chosen, self._wanted_fps, self._intervals = on is not None, 0.0, {}
        self._loop.set_vsync(on)

    def drawn(self, window: Window) -> None:
        if window in self._checked or window.buffers.is_emulated:  # which has it off meanwhile
            return
        self._checked = {window, *(other for other in self._checked if other.is_open)}
        desktop = self._loop.backend.desktop
        if interval := self._intervals.get(window) or desktop.swap_interval():
            synced_fps = (self._loop.refresh_hz(window) or DEFAULT_FPS) / abs(interval)
            if self._wanted_fps > WELL_ABOVE * synced_fps:
                if desktop.set_swap_interval(0):
                    self._intervals[window] = interval
            elif self._intervals.pop(window, None):
                desktop.set_swap_interval(interval)

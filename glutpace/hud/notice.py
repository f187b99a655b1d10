"""A few words at the foot of the window, which say what a hot key has just changed."""

import threading

from glutpace.hud.hosts import is_host, show
from glutpace.hud.panel import label
from glutpace.loop.loop import Loop
from glutpace.loop.observer import Observer
from glutpace.loop.window import Window
from glutpace.timing.units import MS, SECOND

SHOWN_FOR_MS = 1500
MARGIN_PX = 16


class Notice(Observer):
    """It shows itself and goes again, even if the program is paused or draws nothing."""

    def __init__(self, loop: Loop, title: str, detail: str = "") -> None:
        self._loop, self._panel = loop, label(title, detail)
        loop.call_later(round(SHOWN_FOR_MS * (loop.clock.speed or 1)), self.hide)
        real_s = SHOWN_FOR_MS * MS / SECOND
        timer = threading.Timer(real_s, loop.call_between_steps, [self._hide_if_paused])
        timer.name, timer.daemon = "glutpace notice", True
        timer.start()
        loop.observe(self)
        loop.refresh_soon()

    def hide(self, *_: int) -> None:
        if self in self._loop.observers:
            self._loop.observers.remove(self)
            self._loop.refresh_soon()

    def _hide_if_paused(self) -> None:
        """The loop's own timers stand still then. They keep a capture repeatable otherwise."""
        if not self._loop.clock.speed:
            self.hide()

    def closed(self) -> None:
        self._loop.observers.remove(self)

    def drawn(self, window: Window) -> None:
        if window.buffers.can_copy and is_host(window, self._loop.windows.live):
            x = (window.buffers.size[0] - self._panel.layout.width) // 2
            show(self._panel, window, x, MARGIN_PX)

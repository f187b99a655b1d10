"""The hook through which the overlay, logs and capture watch the loop."""

from typing import NamedTuple

from glutpace.loop.window import Window


class Frame(NamedTuple):
    """One presentation of a window, in real time."""

    shown_ns: int
    length_ns: int  # since the window's previous frame; 0 for its first
    work_ns: int
    wait_ns: int
    late: bool
    cap_fps: float  # 0 is uncapped


class Observer:
    """Give one to `loop.observe`. In each method, the window is the current one.

    Having any observer slows every frame by a few microseconds, so none is there by default.
    """

    layer = 0  # it is called after, and sees the drawing of, those on lower layers

    def drawn(self, window: Window) -> None:
        """The picture is about to be shown. `shown` or `reshown` follows."""

    def shown(self, window: Window, frame: Frame) -> None:
        """The picture has just been shown, so the next deadline is as far off as it will be."""

    def reshown(self, window: Window) -> None:
        """The picture has just been shown, but is no new frame: it is unfinished, or an old one."""

    def closed(self) -> None:
        """Every window is gone. The loop may run again."""

    def redraw(self, window: Window) -> bool:
        """Puts the window's last picture back in its draw buffer, if this observer has it."""
        return False

"""A small view of the back buffer, over the last finished frame, while a slow frame is drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from glutpace.loop.observer import Observer
from glutpace.loop.picture import Picture
from glutpace.loop.window import Window
from glutpace.system.enums import GL

SCALE = 0.36  # of the window's sides
MIN_TEXT_PX = 10
GROUND, DRAWING, SWAPPING = (0.07, 0.09, 0.11), (0.5, 0.83, 1.0), (1.0, 0.76, 0.28)


class _Pictures(NamedTuple):
    frame: Picture  # the last finished one
    halved: Picture  # shrinking in one step would skip thin lines and points


class Inset(Observer):
    layer = -2  # the overlay goes on top

    def __init__(self) -> None:
        self._pictures: WeakKeyDictionary[Window, _Pictures] = WeakKeyDictionary()
        self._saved: WeakSet[Window] = WeakSet()
        self._progress: tuple[float, bool] | None = None

    def has_frame(self, window: Window) -> bool:
        return window in self._saved and self._pictures[window].frame.rect == window.buffers.whole

    def forget_frames(self) -> None:
        self._saved.clear()

    @contextmanager
    def showing(self, share_drawn: float, is_finished: bool) -> Iterator[None]:
        """Within this, the picture that a window shows is its last frame with the inset."""
        self._progress = share_drawn, is_finished
        try:
            yield
        finally:
            self._progress = None

    def drawn(self, window: Window) -> None:
        buffers = window.buffers
        if self._progress:
            self._compose(window, *self._progress)
        elif buffers.can_copy:
            if window not in self._pictures:
                self._pictures[window] = _Pictures(buffers.new_picture(), buffers.new_picture())
            self._pictures[window].frame.save(buffers.canvas, buffers.whole)
            self._saved.add(window)

    def _compose(self, window: Window, share_drawn: float, is_finished: bool) -> None:
        # Not sooner: importing GL freezes flags that the program may want to set.
        from glutpace.loop.pixels import fill
        from glutpace.text.draw import draw_text

        buffers, (frame, halved) = window.buffers, self._pictures[window]
        full_width, full_height = buffers.size
        back = buffers.keep(buffers.whole)
        halved.take(back.framebuffer, back.rect, (0, 0, -(-full_width // 2), -(-full_height // 2)))
        frame.restore(GL.BACK)

        width, height = max(round(SCALE * full_width), 1), max(round(SCALE * full_height), 1)
        text_px = max(min(width // 13, height // 8), MIN_TEXT_PX)
        edge = max(text_px // 8, 2)
        left, bottom, label_height = max(full_width - width - 3 * edge, 0), 3 * edge, 2 * text_px
        top, color = bottom + height + label_height, SWAPPING if is_finished else DRAWING
        fill(
            buffers, (left - edge, bottom - edge, width + 2 * edge, top - bottom + 2 * edge), color
        )
        fill(buffers, (left, bottom + height, width, label_height), GROUND)
        fill(buffers, (left, bottom + height, round(share_drawn * width), edge), color)
        buffers.paste(halved.framebuffer, halved.rect, (left, bottom, width, height), GL.BACK)

        state = "swap" if is_finished else f"{share_drawn:.0%}"
        label = (
            f"Back buffer: {state}"
            if width > 9 * text_px
            else "Swap" * is_finished or "Back buffer"
        )
        with buffers.bound():
            draw_text(
                label, left + 2 * edge, full_height - top + text_px // 4, size=text_px, color=color
            )

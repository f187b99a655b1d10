"""Tells a program that forgets to swap from one whose compiled code swaps, unseen by glutpace."""

import sys

from glutpace.loop.buffers import Buffers
from glutpace.system.enums import GL

MAX_LOOKS = 120  # reading pixels is slow, and a window may stay black for ever


class SwapDetector:
    """Looks at a window's buffers after a frame for which Python made no swap."""

    def __init__(self, buffers: Buffers) -> None:
        self._buffers = buffers
        self._verdict: bool | None = None
        self._last_shown = b""
        self._looks = 0

    def needs_swap(self) -> bool:
        """False also while nothing would be gained by a swap, and there is no telling yet."""
        if self._verdict is None:
            if self._buffers.mode == "single":
                return True
            self._verdict = self._look()
        return bool(self._verdict)

    def _look(self) -> bool | None:
        shown, back = self._shown(), self._read(GL.BACK)
        previous, self._last_shown = self._last_shown, shown
        self._looks += 1
        if len(previous) == len(shown) and previous != shown and _has_ink(shown):
            return False
        # A swap leaves in the back buffer a copy of the picture, or else a new and black buffer.
        if not _has_ink(back):
            return None if self._looks < MAX_LOOKS else True
        return shown != back or not self._are_two_buffers(shown)

    def _are_two_buffers(self, shown: bytes) -> bool:
        """A driver with no front buffer to read may give the back one instead."""
        from glutpace.loop.pixels import fill

        buffers = self._buffers
        if not buffers.can_copy:
            return True
        buffers.keep(buffers.whole)
        fill(buffers, buffers.whole, (0, 0, 0))
        are_two = self._shown() == shown
        buffers.put_back()
        return are_two

    def _shown(self) -> bytes:
        front = self._read(GL.FRONT)
        if sys.platform == "darwin" or _has_ink(front):
            return front
        # A driver may swap straight to the window system, past its front buffer, as llvmpipe does.
        if sys.platform == "win32":
            from glutpace.system.win32 import shown_pixels
        else:
            from glutpace.system.x11_window import shown_pixels
        return _without_alpha(shown_pixels(*self._buffers.size))

    def _read(self, buffer: int) -> bytes:
        from glutpace.loop.pixels import read_pixels

        return _without_alpha(read_pixels(self._buffers, buffer))


def _without_alpha(bgra: bytearray) -> bytes:
    del bgra[3::4]
    return bytes(bgra)


def _has_ink(colors: bytes) -> bool:
    return colors.count(0) < len(colors)

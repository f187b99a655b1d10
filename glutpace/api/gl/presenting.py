"""The calls that can end a frame or that name a buffer, which the loop has to see."""

from collections.abc import Callable
from typing import Any

from glutpace.api.c_values import Int, c_unsigned
from glutpace.api.gl import fast
from glutpace.api.state import current_window, loop
from glutpace.errors import warn_once
from glutpace.loop.window import Window
from glutpace.system.enums import GL

__all__ = ["glClear", "glDrawBuffer", "glFinish", "glFlush", "glReadBuffer"]

_clear, _draw_buffer, _finish, _flush, _read_buffer = (fast.FUNCTIONS[name] for name in __all__)
_presenter = loop.presenter


def _watched_window() -> Window | None:
    """The current window, if what it draws needs following."""
    window = current_window()
    return None if window is None or window.is_plain or fast.inside_begin() else window


def _show_progress() -> None:
    """Runs between primitives, from a clear in forced single buffering until the mode changes."""
    window = current_window()
    if window and window.buffers.is_forced_single:
        _presenter.show_progress()
    else:
        fast.call_between_primitives(None)


def glClear(mask: Int, *ignored: object) -> None:
    if ignored:
        warn_once("clear commas", "glClear reads one argument: join the bits with |")
    if (window := _watched_window()) and c_unsigned(mask) & GL.COLOR_BUFFER_BIT:
        _presenter.before_clear(window)
        _clear(mask)
        if window.buffers.is_forced_single:
            _presenter.show_progress(at_once=True)
            fast.call_between_primitives(_show_progress)
    else:
        _clear(mask)


def _flush_with(function: Callable[[], Any]) -> None:
    function()
    if window := _watched_window():
        _presenter.after_flush(window)


def glFlush(*_: object) -> None:
    _flush_with(_flush)


def glFinish(*_: object) -> None:
    _flush_with(_finish)


def _redirected(buffer: Int, binding: int) -> Int:
    window = _watched_window()
    if window and window.buffers.is_target(binding):
        return window.buffers.redirect(c_unsigned(buffer))
    return buffer


def glDrawBuffer(buf: Int, *_: object) -> None:
    _draw_buffer(_redirected(buf, GL.DRAW_FRAMEBUFFER_BINDING))


def glReadBuffer(src: Int, *_: object) -> None:
    _read_buffer(_redirected(src, GL.READ_FRAMEBUFFER_BINDING))

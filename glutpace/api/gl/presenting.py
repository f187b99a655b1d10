"""The calls that can end a frame or that name a buffer, which the loop has to see."""

from collections.abc import Callable
from typing import Any

from glutpace.api.c_values import Int, c_unsigned
from glutpace.api.gl import fast
from glutpace.api.gl.base import current_context
from glutpace.api.gl.primitives import Primitives
from glutpace.api.state import current_window, loop
from glutpace.errors import warn_once
from glutpace.loop.window import Window
from glutpace.system.enums import GL

__all__ = ["glClear", "glDrawBuffer", "glFinish", "glFlush", "glReadBuffer"]

_clear, _draw_buffer, _finish, _flush, _read_buffer = (fast.FUNCTIONS[name] for name in __all__)
_presenter = loop.presenter


def _is_drawn_in(window: Window) -> bool:
    """Another toolkit, such as pygame, may have made a context of its own current."""
    return current_context() == window.context and not fast.inside_begin()


def _watched_window() -> Window | None:
    """The current window, if its clears, flushes and buffers need following."""
    window = current_window()
    return window if window and not window.is_plain and _is_drawn_in(window) else None


def _after_drawing(primitives: int) -> None:
    if (window := current_window()) and _is_drawn_in(window):
        _presenter.after_drawing(window, primitives)


_presenter.connect(Primitives(_presenter, _after_drawing).watch)


def glClear(mask: Int, *ignored: object) -> None:
    if ignored:
        warn_once("clear commas", "glClear reads one argument: join the bits with |")
    window = _watched_window()
    if not ((window or _presenter.stretcher) and c_unsigned(mask) & GL.COLOR_BUFFER_BIT):
        _clear(mask)
        return
    if window:
        _presenter.before_clear(window)
    _clear(mask)
    _after_drawing(primitives=0)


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

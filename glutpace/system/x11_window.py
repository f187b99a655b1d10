"""What an X11 window shows, according to the X server."""

import ctypes

from glutpace.system.linux import glx, x11
from glutpace.system.native import ffi

Z_PIXMAP, COLOR_PLANES = 2, 0xFFFFFF


class _Image(ctypes.Structure):
    _fields_ = (
        ("geometry", ctypes.c_int * 4),
        ("data", ctypes.c_void_p),
        ("bit_layout", ctypes.c_int * 5),
        ("bytes_per_line", ctypes.c_int),
    )


def shown_pixels(width: int, height: int) -> bytearray:
    """Of the current window, as BGRA, bottom row first. Empty if part of it is off the screen."""
    display, window = glx.glXGetCurrentDisplay(), glx.glXGetCurrentDrawable()
    ignore_errors = ffi.callback("int(void *, void *)", lambda *_: 0)
    previous = x11.XSetErrorHandler(ignore_errors)
    pointer = x11.XGetImage(display, window, 0, 0, width, height, COLOR_PLANES, Z_PIXMAP)
    x11.XSetErrorHandler(previous)
    if not pointer:
        return bytearray()
    image = _Image.from_address(int(ffi.cast("uintptr_t", pointer)))
    stride = image.bytes_per_line
    rows = [ctypes.string_at(image.data + row * stride, stride) for row in reversed(range(height))]
    x11.XDestroyImage(pointer)
    return bytearray().join(rows)

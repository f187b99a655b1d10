"""Gets a panel's pixels onto a window with a blit, which no state of the program's can bend."""

from functools import partial
from typing import Any

from OpenGL import GL

from glutpace.loop.buffers import Buffers
from glutpace.loop.picture import Rect, framebuffers
from glutpace.loop.pixels import read_pixels
from glutpace.loop.window import Window
from glutpace.system.gl_state import Overrides, current_profile, new_name, per_context
from glutpace.system.libraries import gl
from glutpace.system.native import ffi

_BGRA = GL.GL_BGRA, GL.GL_UNSIGNED_BYTE


def cover(window: Window, rect: Rect, pixels: Any) -> None:
    texture, buffers = per_context(_Texture), window.buffers
    if texture.is_in_memory and not buffers.is_multisampled:
        covered = _upside_down(read_pixels(buffers, buffers.canvas, rect), rect)
        buffers.restore_later(partial(texture.paste, covered, rect, buffers, buffers.canvas))
    else:
        buffers.keep(rect)
    texture.paste(pixels, rect, buffers, GL.GL_BACK if window.swaps else GL.GL_FRONT)


def _upside_down(pixels: bytearray, rect: Rect) -> bytes:
    stride = len(pixels) // rect[3]
    return b"".join([pixels[end - stride : end] for end in range(len(pixels), 0, -stride)])


class _Texture:
    """Carries pixels to the window. They are laid out as its own are: BGRA, top row first."""

    def __init__(self) -> None:
        # This renderer takes 60 ms to compile a shader for each other kind of blit.
        self.is_in_memory = gl.is_llvmpipe()
        self._size = 0, 0
        self._profile = current_profile()
        self._name, self._framebuffer = new_name(gl.glGenTextures), new_name(gl.glGenFramebuffers)

    def paste(self, pixels: Any, rect: Rect, buffers: Buffers, buffer: int) -> None:
        flat, (width, height) = GL.GL_TEXTURE_2D, rect[2:]
        with Overrides() as state:
            state.keep_texture_binding()
            state.unpack_plainly(self._profile)
            gl.glBindTexture(flat, self._name)
            if width > self._size[0] or height > self._size[1]:
                self._size = max(width, self._size[0]), max(height, self._size[1])
                gl.glTexImage2D(flat, 0, GL.GL_RGBA, *self._size, 0, *_BGRA, ffi.NULL)
                with framebuffers(read=self._framebuffer):
                    place = GL.GL_READ_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0
                    gl.glFramebufferTexture2D(*place, flat, self._name, 0)
            gl.glTexSubImage2D(flat, 0, 0, 0, width, height, *_BGRA, ffi.from_buffer(pixels))
        buffers.paste(self._framebuffer, (0, height, width, -height), rect, buffer)

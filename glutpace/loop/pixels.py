"""Reads and fills parts of the current window, whatever state the program has left GL in.

Importing this freezes PyOpenGL's flags, so it must wait until the program has a window.
"""

from OpenGL import GL

from glutpace.loop.buffers import Buffers
from glutpace.loop.picture import Rect
from glutpace.system.gl_state import Overrides, current_profile
from glutpace.system.libraries import gl
from glutpace.system.native import ffi

_PLAIN_PACKING = {
    GL.GL_PACK_ALIGNMENT: 4,
    GL.GL_PACK_ROW_LENGTH: 0,
    GL.GL_PACK_SKIP_ROWS: 0,
    GL.GL_PACK_SKIP_PIXELS: 0,
}


def read_pixels(buffers: Buffers, buffer: int, rect: Rect | None = None) -> bytearray:
    """Part of one buffer, or the whole of it, as BGRA, bottom row first."""
    *_, width, height = rect = rect or buffers.whole
    pixels = bytearray(4 * width * height)
    with buffers.bound(), Overrides() as state:
        gl.glFinish()  # some drivers read a front buffer without the drawing that is still queued
        profile = current_profile()
        if profile.version >= (2, 1):
            state.unpack_plainly(profile)  # its scales and biases apply to reading too
            target, bound = GL.GL_PIXEL_PACK_BUFFER, gl.integer(GL.GL_PIXEL_PACK_BUFFER_BINDING)
            state.set(gl.glBindBuffer, (target, bound), (target, 0))
        for name, value in _PLAIN_PACKING.items():
            state.set(gl.glPixelStorei, (name, gl.integer(name)), (name, value))
        state.set(gl.glReadBuffer, (gl.integer(GL.GL_READ_BUFFER),), (buffer,))
        # Mesa clips a read first, and only then notices that the window has shrunk, so it can run
        # past the buffer's end. Reading the corner makes it notice safely.
        for part in (0, 0, min(width, 1), min(height, 1)), rect:
            gl.glReadPixels(*part, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, ffi.from_buffer(pixels))
    return pixels


def fill(buffers: Buffers, rect: Rect, rgb: tuple[float, float, float]) -> None:
    """Paints a rectangle of the back buffer."""
    with buffers.bound(), Overrides() as state:
        gl.glGetFloatv(GL.GL_COLOR_CLEAR_VALUE, clear_color := ffi.new("float[4]"))
        state.set(gl.glClearColor, tuple(clear_color), (*rgb, 1))
        state.set(gl.glColorMask, gl.rect(GL.GL_COLOR_WRITEMASK), (1, 1, 1, 1))
        state.set(gl.glDrawBuffer, (gl.integer(GL.GL_DRAW_BUFFER),), (GL.GL_BACK,))
        state.set(gl.glScissor, gl.rect(GL.GL_SCISSOR_BOX), rect)
        if not gl.glIsEnabled(GL.GL_SCISSOR_TEST):
            gl.glEnable(GL.GL_SCISSOR_TEST)
            state.afterwards(gl.glDisable, GL.GL_SCISSOR_TEST)
        gl.glClear(GL.GL_COLOR_BUFFER_BIT)

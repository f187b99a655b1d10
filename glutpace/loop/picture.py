"""Copies pixels between a window and memory, leaving GL's state as it was.

A blit passes by the program's lighting, textures and shaders, and works in any profile.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from glutpace.system.enums import GL
from glutpace.system.libraries import gl
from glutpace.system.native import ffi

Rect = tuple[int, int, int, int]  # x, y, width, height, from the bottom left

WINDOW_FORMATS = GL.RGBA8, GL.RGB8, GL.SRGB8_ALPHA8, GL.SRGB8, GL.RGB10_A2, GL.RGB10, GL.RGBA16F


@contextmanager
def framebuffers(read: int = 0, draw: int = 0) -> Iterator[None]:
    """Binds these framebuffer objects for a while; 0 is the window."""
    before = gl.integer(GL.READ_FRAMEBUFFER_BINDING), gl.integer(GL.DRAW_FRAMEBUFFER_BINDING)
    gl.glBindFramebuffer(GL.READ_FRAMEBUFFER, read)
    gl.glBindFramebuffer(GL.DRAW_FRAMEBUFFER, draw)
    try:
        yield
    finally:
        gl.glBindFramebuffer(GL.READ_FRAMEBUFFER, before[0])
        gl.glBindFramebuffer(GL.DRAW_FRAMEBUFFER, before[1])


def blit(source: Rect, target: Rect, read_buffer: int = 0, draw_buffer: int = 0) -> None:
    """Copies between the bound framebuffers. Name a buffer for the side that is the window."""
    switches = [*filter(gl.glIsEnabled, (GL.SCISSOR_TEST, GL.FRAMEBUFFER_SRGB))]
    changes = [
        (choose, before, buffer)
        for choose, name, buffer in (
            (gl.glReadBuffer, GL.READ_BUFFER, read_buffer),
            (gl.glDrawBuffer, GL.DRAW_BUFFER, draw_buffer),
        )
        if buffer and (before := gl.integer(name)) != buffer
    ]
    for switch in switches:
        gl.glDisable(switch)
    for choose, _, buffer in changes:
        choose(buffer)
    sampling = GL.NEAREST if source[2] == target[2] else GL.LINEAR
    gl.glBlitFramebuffer(*_corners(source), *_corners(target), GL.COLOR_BUFFER_BIT, sampling)
    for choose, before, _ in changes:
        choose(before)
    for switch in switches:
        gl.glEnable(switch)


def _corners(rect: Rect) -> tuple[int, int, int, int]:
    x, y, width, height = rect
    return x, y, x + width, y + height


class Picture:
    """A saved part of a window. Its two GL objects are made once and go with the context."""

    def __init__(self, pixel_format: int) -> None:
        self.rect: Rect = (0, 0, 0, 0)
        self.framebuffer = self._renderbuffer = 0
        self._format, self._size = pixel_format, (0, 0)

    def save(self, buffer: int, rect: Rect) -> None:
        self._place(rect)
        with framebuffers(draw=self.framebuffer):
            blit(rect, rect, read_buffer=buffer)  # a multisampled window needs equal rectangles

    def take(self, framebuffer: int, source: Rect, rect: Rect) -> None:
        """Copies from a framebuffer object, scaling to fit."""
        self._place(rect)
        with framebuffers(framebuffer, self.framebuffer):
            blit(source, rect)

    def restore(self, buffer: int) -> None:
        with framebuffers(read=self.framebuffer):
            blit(self.rect, self.rect, draw_buffer=buffer)

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, [self.framebuffer])
        gl.glDeleteRenderbuffers(1, [self._renderbuffer])

    def _place(self, rect: Rect) -> None:
        self.rect, (right, top), (width, height) = rect, _corners(rect)[2:], self._size
        if right <= width and top <= height:
            return
        if not self.framebuffer:
            names = ffi.new("unsigned[2]")
            gl.glGenFramebuffers(1, names)
            gl.glGenRenderbuffers(1, names + 1)
            self.framebuffer, self._renderbuffer = names
        self._size = max(width, right), max(height, top)
        before = gl.integer(GL.RENDERBUFFER_BINDING)
        gl.glBindRenderbuffer(GL.RENDERBUFFER, self._renderbuffer)
        gl.glRenderbufferStorage(GL.RENDERBUFFER, self._format, *self._size)
        gl.glBindRenderbuffer(GL.RENDERBUFFER, before)
        with framebuffers(draw=self.framebuffer):
            place = GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0
            gl.glFramebufferRenderbuffer(*place, GL.RENDERBUFFER, self._renderbuffer)


def multisampled_format() -> int:
    """The format in which a new, multisampled window's pixels can be saved, or 0 if none will do.

    Before OpenGL 4.4 it has to be the window's own, which GL does not name, so each is tried.
    """
    for pixel_format in WINDOW_FORMATS:
        trial = Picture(pixel_format)
        trial.save(GL.BACK, (0, 0, 1, 1))
        trial.restore(GL.BACK)
        trial.delete()
        if not gl.glGetError():
            return pixel_format
    return 0

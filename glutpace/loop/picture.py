"""Copies pixels between a window and memory on the GPU, leaving GL's state as it was.

A blit passes by the program's lighting, textures and shaders, and works in any profile.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from glutpace.system.enums import GL
from glutpace.system.libraries import gl
from glutpace.system.native import ffi

Rect = tuple[int, int, int, int]  # x, y, width, height, from the bottom left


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
    gl.glBlitFramebuffer(*_corners(source), *_corners(target), GL.COLOR_BUFFER_BIT, GL.NEAREST)
    for choose, before, _ in changes:
        choose(before)
    for switch in switches:
        gl.glEnable(switch)


def _corners(rect: Rect) -> tuple[int, int, int, int]:
    x, y, width, height = rect
    return x, y, x + width, y + height


class Picture:
    """A saved part of a window. Its two GL objects are made once and go with the context."""

    def __init__(self) -> None:
        self.rect: Rect = (0, 0, 0, 0)
        self._framebuffer = self._renderbuffer = 0

    def save(self, buffer: int, rect: Rect) -> None:
        if rect != self.rect:
            self._allocate(rect)
        with framebuffers(draw=self._framebuffer):
            blit(rect, rect, read_buffer=buffer)  # a multisampled window needs equal rectangles

    def restore(self, buffer: int) -> None:
        with framebuffers(read=self._framebuffer):
            blit(self.rect, self.rect, draw_buffer=buffer)

    def _allocate(self, rect: Rect) -> None:
        if not self._framebuffer:
            names = ffi.new("unsigned[2]")
            gl.glGenFramebuffers(1, names)
            gl.glGenRenderbuffers(1, names + 1)
            self._framebuffer, self._renderbuffer = names
        self.rect = rect
        before = gl.integer(GL.RENDERBUFFER_BINDING)
        gl.glBindRenderbuffer(GL.RENDERBUFFER, self._renderbuffer)
        gl.glRenderbufferStorage(GL.RENDERBUFFER, GL.RGBA8, *_corners(rect)[2:])
        gl.glBindRenderbuffer(GL.RENDERBUFFER, before)
        with framebuffers(draw=self._framebuffer):
            place = GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0
            gl.glFramebufferRenderbuffer(*place, GL.RENDERBUFFER, self._renderbuffer)

"""Gets a panel's pixels onto a window with a blit, which no state of the program's can bend."""

from collections import defaultdict

from OpenGL import GL

from glutpace.hud.panel import Panel
from glutpace.loop.picture import framebuffers
from glutpace.loop.window import Window
from glutpace.system.gl_state import Overrides, current_profile, new_name, per_context
from glutpace.system.libraries import gl
from glutpace.system.native import ffi

_BGRA = GL.GL_BGRA, GL.GL_UNSIGNED_BYTE


class PanelTexture:
    """A panel on the GPU, in a framebuffer to blit from."""

    def __init__(self) -> None:
        self.panel: Panel | None = None
        self._size = 0, 0
        self._profile = current_profile()
        self._name, self._framebuffer = new_name(gl.glGenTextures), new_name(gl.glGenFramebuffers)

    def upload(self, panel: Panel) -> None:
        flat, size = GL.GL_TEXTURE_2D, (panel.layout.width, panel.layout.height)
        with Overrides() as state:
            state.keep_texture_binding()
            state.unpack_plainly(self._profile)
            gl.glBindTexture(flat, self._name)
            if size != self._size:
                gl.glTexImage2D(flat, 0, GL.GL_RGBA, *size, 0, *_BGRA, ffi.NULL)
                with framebuffers(read=self._framebuffer):
                    place = GL.GL_READ_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0
                    gl.glFramebufferTexture2D(*place, flat, self._name, 0)
            gl.glTexSubImage2D(flat, 0, 0, 0, *size, *_BGRA, ffi.from_buffer(panel.bgra))
        self.panel, self._size = panel, size

    def show(self, panel: Panel, window: Window, x: int, y: int) -> None:
        """Covers the window from this bottom left corner, until the frame has been shown."""
        if panel is not self.panel:
            self.upload(panel)
        width, height = self._size
        window.buffers.keep(rect := (max(x, 0), max(y, 0), width, height))
        buffer = GL.GL_BACK if window.swaps else GL.GL_FRONT
        window.buffers.paste(self._framebuffer, (0, height, width, -height), rect, buffer)


class _Textures(defaultdict[str, PanelTexture]):
    def __init__(self) -> None:
        super().__init__(PanelTexture)


def in_this_context(purpose: str) -> PanelTexture:
    return per_context(_Textures)[purpose]

"""Gets the overlay's pixels onto a window with a blit, which no state of the program's can bend."""

from OpenGL import GL

from glutpace.hud.panel import FULL, Panel
from glutpace.loop.picture import Rect, blit, framebuffers
from glutpace.system.gl_state import Overrides, current_profile, new_name
from glutpace.system.libraries import gl
from glutpace.system.native import ffi

_BGRA = GL.GL_BGRA, GL.GL_UNSIGNED_BYTE


class PanelTexture:
    """A panel on the GPU, in a framebuffer to blit from."""

    def __init__(self) -> None:
        self.panel: Panel | None = None
        self._profile = current_profile()
        self._name, self._framebuffer = new_name(gl.glGenTextures), new_name(gl.glGenFramebuffers)
        flat, size = GL.GL_TEXTURE_2D, (FULL.width, FULL.height)
        with Overrides() as state, framebuffers(read=self._framebuffer):
            self._bind(state)
            gl.glTexImage2D(flat, 0, GL.GL_RGBA, *size, 0, *_BGRA, ffi.NULL)
            place = GL.GL_READ_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0
            gl.glFramebufferTexture2D(*place, flat, self._name, 0)

    def upload(self, panel: Panel) -> None:
        self.panel = panel
        rect, pixels = (0, 0, panel.layout.width, panel.layout.height), ffi.from_buffer(panel.bgra)
        with Overrides() as state:
            self._bind(state)
            gl.glTexSubImage2D(GL.GL_TEXTURE_2D, 0, *rect, *_BGRA, pixels)

    def copy_to(self, rect: Rect, buffer: int) -> None:
        width, height = rect[2:]
        with framebuffers(read=self._framebuffer):
            blit((0, height, width, -height), rect, draw_buffer=buffer)

    def _bind(self, state: Overrides) -> None:
        state.keep_texture_binding()
        state.unpack_plainly(self._profile)
        gl.glBindTexture(GL.GL_TEXTURE_2D, self._name)

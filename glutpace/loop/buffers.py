"""Single or double buffering for one window, chosen at any time.

GLUT fixes the buffering when it makes a window, so every window is made with two buffers.
"Single" draws into the front one and never swaps.
"""

from contextlib import nullcontext
from typing import Literal

from glutpace.errors import warn_once
from glutpace.loop.picture import Picture, Rect, blit, framebuffers
from glutpace.system.enums import GL
from glutpace.system.libraries import GLLibrary

Mode = Literal["single", "double"]

_TO_FRONT = {GL.BACK: GL.FRONT, GL.BACK_LEFT: GL.FRONT_LEFT, GL.BACK_RIGHT: GL.FRONT_RIGHT}
_TO_BACK = {front: back for back, front in _TO_FRONT.items()}
# Where each buffer that a program names really is, by the mode it asked for and the mode it has.
_REDIRECTS: dict[tuple[Mode, Mode], dict[int, int]] = {
    ("double", "double"): {},
    ("single", "single"): _TO_FRONT,
    ("single", "double"): _TO_BACK | {GL.FRONT_AND_BACK: GL.BACK, GL.LEFT: GL.BACK_LEFT},
    # FRONT_LEFT is FRONT by another name, which keeps a choice of FRONT apart from one of BACK.
    ("double", "single"): _TO_FRONT | {GL.BACK: GL.FRONT_LEFT},
}
_UNDO_FORCED_SINGLE = {GL.FRONT_LEFT: GL.BACK, GL.FRONT_RIGHT: GL.BACK_RIGHT}


def checked_mode(mode: object) -> Mode:
    if mode == "single":
        return "single"
    if mode == "double":
        return "double"
    raise ValueError(f"{mode!r} is not a buffering mode: give 'single' or 'double'")


class Buffers:
    """Every method needs the window to be current."""

    def __init__(self, gl: GLLibrary, asked: Mode, size: tuple[int, int]) -> None:
        self._gl, self.asked = gl, asked
        self.mode: Mode = "double"
        self.size = size
        self.can_copy = self._knows(GL.READ_FRAMEBUFFER_BINDING)
        self._has_lists = self._knows(GL.LIST_INDEX)
        self._saved = Picture()
        self._saved_from = 0  # the buffer that the saved pixels go back to, if any

    @property
    def canvas(self) -> int:
        """The buffer that the program draws into."""
        return GL.FRONT if self.mode == "single" else GL.BACK

    @property
    def is_forced_single(self) -> bool:
        return self.asked == "double" and self.mode == "single"

    @property
    def whole(self) -> Rect:
        return 0, 0, *self.size

    def is_compiling(self) -> bool:
        return self._has_lists and self._gl.integer(GL.LIST_INDEX) != 0

    def is_target(self, binding: int = GL.DRAW_FRAMEBUFFER_BINDING) -> bool:
        """Whether GL calls now reach the window, not a framebuffer object or a display list."""
        return not (self.can_copy and self._gl.integer(binding)) and not self.is_compiling()

    def is_unclipped(self) -> bool:
        if not self._gl.glIsEnabled(GL.SCISSOR_TEST):
            return True
        x, y, width, height = self._gl.rect(GL.SCISSOR_BOX)
        return x <= 0 and y <= 0 and x + width >= self.size[0] and y + height >= self.size[1]

    def redirect(self, buffer: int) -> int:
        return _REDIRECTS[self.asked, self.mode].get(buffer, buffer)

    def retarget(self, redirects: dict[int, int] | None = None) -> None:
        """Points GL at this mode's buffer, as a display list or glPopAttrib may have undone."""
        redirects = redirects or _REDIRECTS[self.asked, self.mode]
        if buffer := redirects.get(self._gl.integer(GL.DRAW_BUFFER)):
            self._gl.glDrawBuffer(buffer)
        if buffer := redirects.get(self._gl.integer(GL.READ_BUFFER)):
            self._gl.glReadBuffer(buffer)

    def needs_swap(self) -> bool:
        """Goes by where the drawing really went, so that the picture shows in any case."""
        buffer = self._gl.integer(GL.DRAW_BUFFER)
        return buffer in _TO_FRONT or (self.mode == "double" and buffer not in _TO_BACK)

    def switch(self, mode: Mode, keep_picture: bool = True) -> None:
        if mode == self.mode:
            return
        if keep_picture and not self.can_copy:
            warn_once("no blit", "switching buffers needs OpenGL 3; update the graphics driver")
            return
        self.put_back()
        with framebuffers() if self.can_copy else nullcontext():
            if mode == "single" and not self._can_draw_in_front():
                warn_once("no front", "this driver cannot draw to the front buffer: using two")
                return
            source, self.mode = self.canvas, mode
            if keep_picture:
                blit(self.whole, self.whole, source, self.canvas)
            self.retarget(_UNDO_FORCED_SINGLE if self.asked == mode == "double" else None)

    def keep(self, rect: Rect) -> None:
        """Has these pixels put back, after the frame is shown and before the program draws on."""
        if self.can_copy and not self._saved_from:
            self._saved.save(self.canvas, rect)
            self._saved_from = self.canvas

    def put_back(self) -> None:
        if self._saved_from:
            self._saved.restore(self._saved_from)
            self._saved_from = 0

    def has_saved_pixels(self) -> bool:
        return self._saved_from != 0

    def _knows(self, name: int) -> bool:
        self._gl.integer(name)
        return not self._gl.glGetError()

    def _can_draw_in_front(self) -> bool:
        before = self._gl.integer(GL.DRAW_BUFFER)
        self._gl.glDrawBuffer(GL.FRONT)
        if not (works := self._gl.integer(GL.DRAW_BUFFER) == GL.FRONT):
            self._gl.glGetError()
        self._gl.glDrawBuffer(before)
        return works

"""Single or double buffering for one window, chosen at any time.

GLUT fixes the buffering when it makes a window, so every window is made with two buffers.
"Single" draws into the front one and never swaps, unless the front buffer has to be emulated.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Literal

from glutpace.errors import warn_once
from glutpace.loop.front_buffer import EmulatedFront, is_front_buffer_trusted
from glutpace.loop.picture import Picture, Rect, blit, framebuffers, multisampled_format
from glutpace.system.enums import GL
from glutpace.system.libraries import GLLibrary

Mode = Literal["single", "double"]

_TO_FRONT = {GL.BACK: GL.FRONT, GL.BACK_LEFT: GL.FRONT_LEFT, GL.BACK_RIGHT: GL.FRONT_RIGHT}
_TO_BACK = {front: back for back, front in _TO_FRONT.items()}
# Where each buffer that a program names really is, by the mode it asked for and the one GL has.
_REDIRECTS: dict[tuple[Mode, Mode], dict[int, int]] = {
    ("double", "double"): {},
    ("single", "single"): _TO_FRONT,
    ("single", "double"): _TO_BACK | {GL.FRONT_AND_BACK: GL.BACK, GL.LEFT: GL.BACK_LEFT},
    # FRONT_LEFT is FRONT by another name, which keeps a choice of FRONT apart from one of BACK.
    ("double", "single"): _TO_FRONT | {GL.BACK: GL.FRONT_LEFT},
}
_UNDO_FORCED_SINGLE = {GL.FRONT_LEFT: GL.BACK, GL.FRONT_RIGHT: GL.BACK_RIGHT}
_BINDINGS = GL.READ_FRAMEBUFFER_BINDING, GL.DRAW_FRAMEBUFFER_BINDING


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
        self.front = EmulatedFront()
        gl.glGetError()  # or one that is pending in a shared context would mislead `_knows`
        self._has_framebuffers = self._knows(GL.READ_FRAMEBUFFER_BINDING)
        self.is_multisampled = self._has_framebuffers and gl.integer(GL.SAMPLE_BUFFERS) > 0
        self._format = multisampled_format() if self.is_multisampled else GL.RGBA8
        self.can_copy = self._has_framebuffers and self._format != 0
        self._gl_mode: Mode = "double"  # which it stays while the front buffer is emulated
        self._has_lists = self._knows(GL.LIST_INDEX)
        self._staged = self.new_picture()
        self._undo: list[Callable[[], None]] = []  # of what has been drawn over the picture
        self._kept_whole: Picture | None = None
        self._spare: list[Picture] = []

    @property
    def canvas(self) -> int:
        """The buffer that the program draws into."""
        return GL.FRONT if self._gl_mode == "single" else GL.BACK

    @property
    def is_emulated(self) -> bool:
        """It has one buffer, which is really the back one."""
        return self.mode != self._gl_mode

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
        return not self._has_bound(binding) and not self.is_compiling()

    def bound(self) -> AbstractContextManager[None]:
        """Binds the window for a while, in place of any framebuffer object of the program's."""
        is_needed = any(map(self._has_bound, _BINDINGS))
        return framebuffers() if is_needed else nullcontext()

    def is_unclipped(self) -> bool:
        if not self._gl.glIsEnabled(GL.SCISSOR_TEST):
            return True
        x, y, width, height = self._gl.rect(GL.SCISSOR_BOX)
        return x <= 0 and y <= 0 and x + width >= self.size[0] and y + height >= self.size[1]

    def redirect(self, buffer: int) -> int:
        return _REDIRECTS[self.asked, self._gl_mode].get(buffer, buffer)

    def retarget(self, redirects: dict[int, int] | None = None) -> None:
        """Points GL at this mode's buffer, as a display list or glPopAttrib may have undone."""
        redirects = redirects or _REDIRECTS[self.asked, self._gl_mode]
        if buffer := redirects.get(self._gl.integer(GL.DRAW_BUFFER)):
            self._gl.glDrawBuffer(buffer)
        if buffer := redirects.get(self._gl.integer(GL.READ_BUFFER)):
            self._gl.glReadBuffer(buffer)

    def needs_swap(self) -> bool:
        """Goes by where the drawing really went, so that the picture shows in any case."""
        buffer = self._gl.integer(GL.DRAW_BUFFER)
        return buffer in _TO_FRONT or (self._gl_mode == "double" and buffer not in _TO_BACK)

    def switch(self, mode: Mode, keep_picture: bool = True) -> None:
        if mode == self.mode:
            return
        if keep_picture and not self.can_copy:
            warn_once("no blit", "switching buffers needs OpenGL 3; update the graphics driver")
            return
        self.put_back()
        with self.bound():
            source = self.canvas
            if mode == "double" or self._can_draw_in_front():
                self._gl_mode = mode
            elif not self.can_copy:
                warn_once("no front", "this driver cannot draw to the front buffer: using two")
                return
            self.mode = mode
            if keep_picture and source != self.canvas:
                blit(self.whole, self.whole, source, self.canvas)
            is_undone = self.asked == mode == "double" and source == GL.FRONT
            self.retarget(_UNDO_FORCED_SINGLE if is_undone else None)

    def new_picture(self) -> Picture:
        return Picture(self._format)

    def paste(self, framebuffer: int, source: Rect, rect: Rect, buffer: int) -> None:
        """Copies from a framebuffer object of any format to the window, scaling to fit."""
        if self.is_multisampled:
            self._staged.take(framebuffer, source, rect)
            self._staged.restore(buffer)
        else:
            with framebuffers(read=framebuffer):
                blit(source, rect, draw_buffer=buffer)

    def keep(self, rect: Rect) -> Picture:
        """Has these pixels put back, after the frame is shown and before the program draws on."""
        if self._kept_whole:
            return self._kept_whole
        picture = self._spare.pop() if self._spare else self.new_picture()
        picture.save(self.canvas, rect)
        self._kept_whole = picture if rect == self.whole else None
        self.restore_later(partial(self._restore, picture))
        return picture

    def restore_later(self, undo: Callable[[], None]) -> None:
        """Like `keep`, for pixels that the caller has saved itself."""
        self._undo.append(undo)

    def put_back(self) -> None:
        self._kept_whole = None
        while self._undo:
            self._undo.pop()()

    def has_saved_pixels(self) -> bool:
        return bool(self._undo)

    def _restore(self, picture: Picture) -> None:
        picture.restore(self.canvas)
        self._spare.append(picture)

    def _has_bound(self, binding: int) -> bool:
        return self._has_framebuffers and self._gl.integer(binding) != 0

    def _knows(self, name: int) -> bool:
        self._gl.integer(name)
        return not self._gl.glGetError()

    def _can_draw_in_front(self) -> bool:
        if self.can_copy and not is_front_buffer_trusted():
            return False
        before = self._gl.integer(GL.DRAW_BUFFER)
        self._gl.glDrawBuffer(GL.FRONT)
        if not (works := self._gl.integer(GL.DRAW_BUFFER) == GL.FRONT):
            self._gl.glGetError()
        self._gl.glDrawBuffer(before)
        return works

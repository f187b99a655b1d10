"""One picture of all of a program's windows."""

from PIL import Image

from glutpace.loop.buffers import Buffers
from glutpace.loop.loop import Loop
from glutpace.loop.window import Window
from glutpace.system.enums import GLUT
from glutpace.system.libraries import glut

Point = tuple[int, int]


def _screenshot(buffers: Buffers, buffer: int) -> Image.Image:
    """Of the current window, whatever state the program has left GL in."""
    # Not sooner: importing GL freezes flags that the program may want to set.
    from glutpace.loop.pixels import read_pixels

    pixels = read_pixels(buffers, buffer)
    return Image.frombytes("RGB", buffers.size, pixels, "raw", "BGRX", 0, -1)


def _position_in_parent(window: Window) -> Point:
    with window.made_current():
        return glut.glutGet(GLUT.WINDOW_X), glut.glutGet(GLUT.WINDOW_Y)


class Scene:
    """Every window's last picture: subwindows in their places, and the others side by side."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._layers: dict[Window, Image.Image] = {}

    def take(self, window: Window, buffer: int) -> Image.Image:
        """Reads the current window afresh, and returns the whole picture."""
        self._layers = {w: layer for w, layer in self._layers.items() if w.is_open}
        self._layers[window] = _screenshot(window.buffers, buffer)
        return self.picture(drawn=window) or self._layers[window]

    def picture(self, drawn: Window | None = None) -> Image.Image | None:
        """None if no window is on show. One that has never drawn is black."""
        tops = [self._with_children(top) for top in self._children(None, drawn)]
        if len(tops) <= 1:
            return tops[0] if tops else None
        picture = Image.new("RGB", (sum(t.width for t in tops), max(t.height for t in tops)))
        for index, top in enumerate(tops):
            picture.paste(top, (sum(left.width for left in tops[:index]), 0))
        return picture

    def corner_of(self, window: Window) -> Point:
        """Where its top left pixel is in the picture."""
        if window.parent:
            (left, top), (x, y) = self.corner_of(window.parent), _position_in_parent(window)
            return left + x, top + y
        tops = self._children(None, window)
        return sum(other.buffers.size[0] for other in tops[: tops.index(window)]), 0

    def window_at(self, x: int, y: int, parent: Window | None = None) -> Window | None:
        for window in reversed(self._children(parent)):
            (left, top), (width, height) = self.corner_of(window), window.buffers.size
            if 0 <= x - left < width and 0 <= y - top < height:
                return self.window_at(x, y, window)
        return parent

    def describe(self) -> str:
        sizes = ["{} x {}".format(*window.buffers.size) for window in self._children(None)]
        return f"the picture is {' beside '.join(sizes) or 'empty'}"

    def _children(self, parent: Window | None, drawn: Window | None = None) -> list[Window]:
        loop = self._loop
        family = [window for window in loop.windows.live if window.parent is parent]
        return [w for w in family if w.visible or w is drawn or not loop.has_started]

    def _with_children(self, window: Window) -> Image.Image:
        picture = self._layers.get(window) or Image.new("RGB", window.buffers.size)
        for child in self._children(window):
            if child in self._layers:
                picture = picture.copy()
                picture.paste(self._with_children(child), _position_in_parent(child))
        return picture

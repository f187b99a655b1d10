"""The overlay's picture, composed on the CPU. It is opaque, so it reads on any background."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from glutpace.text.typeset import typeface

GROUND, WELL, EDGE = "#12161c", "#080a0e", "#3a4452"
BRIGHT, DIM, KEY = "#f2f5f8", "#8f9bab", "#e8c170"
WORK, WAIT, LATE, NOTICE = "#5fd08a", "#24507a", "#ff6b5e", "#ffc247"


class Field(NamedTuple):
    """A place for a line of text."""

    left: int
    top: int
    width: int
    size_px: int = 11
    color: str = BRIGHT
    flush_right: bool = False


class Layout(NamedTuple):
    width: int
    height: int
    graph: tuple[slice, slice]
    fields: dict[str, Field]
    labels: dict[Field, str]
    legend: dict[Field, str]  # of the hot keys


def _full_layout() -> Layout:
    fields = {
        "fps": Field(8, 5, 82, 24),
        "cap": Field(92, 7, 74, color=DIM),
        "buffering": Field(92, 20, 134, color=DIM),
        "speed": Field(166, 7, 60, color=NOTICE, flush_right=True),
    }
    labels = {}
    figures = [("work", WORK), ("1% low", DIM), ("wait", "#6aaef0"), ("late", DIM)]
    for index, (name, color) in enumerate([*figures, ("ticks", DIM), ("dropped", DIM)]):
        left, top = 8 + 116 * (index % 2), 40 + 15 * (index // 2)
        label_width = 48 if index % 2 else 34
        labels[Field(left, top, label_width, color=color)] = name
        fields[name] = Field(left + label_width, top, 102 - label_width, flush_right=True)
    labels[Field(8, 88, 100, 10, DIM)] = "frame time"
    fields["scale"] = Field(126, 88, 100, 10, DIM, flush_right=True)
    legend = {Field(8, 154, 36, 10, KEY): "Shift+"}
    keys = {"F1": "cap", "F3": "buffer", "F12": "hide", "F5": "pause", "F6": "step", "F7": "slow"}
    for index, (key, action) in enumerate(keys.items()):
        left, top = 46 + 62 * (index % 3), 154 + 13 * (index // 3)
        legend[Field(left, top, 22, 10, KEY, flush_right=True)] = key
        legend[Field(left + 25, top, 36, 10, DIM)] = action
    return Layout(234, 186, (slice(102, 150), slice(8, 226)), fields, labels, legend)


FULL = _full_layout()
COMPACT = Layout(
    width=112,
    height=44,
    graph=(slice(22, 40), slice(4, 108)),
    fields={"fps": Field(4, 3, 44, 13), "brief": Field(48, 6, 60, 10, DIM, flush_right=True)},
    labels={},
    legend={},
)


@functools.cache
def _shades(color: str) -> NDArray[np.uint32]:
    """The 256 BGRA pixels from the panel's ground to a colour."""
    ground, ink = np.array([(*ImageColor.getrgb(end)[::-1], 255) for end in (GROUND, color)])
    shades: NDArray[np.uint8] = np.linspace(ground, ink, 256).round().astype(np.uint8)
    return shades.view(np.uint32).ravel()


def _pixel(color: str) -> np.uint32:
    return np.uint32(_shades(color)[-1])


class Panel:
    """`bgra` is laid out as a window is, top row first: a software renderer then just copies it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.bgra = np.full((layout.height, layout.width), _pixel(EDGE))
        self.bgra[1:-1, 1:-1] = _pixel(GROUND)
        self._graph = self.bgra[layout.graph]
        self.graph_width_px = self._graph.shape[1]
        self._well, self._work, self._wait, self._late = map(_pixel, (WELL, WORK, WAIT, LATE))
        self._graph[:] = self._well
        self._texts: dict[Field, str] = {}
        for field in layout.fields.values():
            self._print(field, "0123456789")  # has FreeType's slow work done now, not amid frames
            self._print(field, "")
        for field, label in layout.labels.items():
            self._print(field, label)

    def write(self, name: str, text: str) -> None:
        if field := self.layout.fields.get(name):
            self._print(field, text)

    def show_legend(self, on: bool) -> None:
        for field, label in self.layout.legend.items():
            self._print(field, label if on else "")

    def plot(self, length: float, work: float, late: bool) -> None:
        """Scrolls the graph by one frame. Its times are given as shares of the graph's height."""
        graph, height = self._graph, len(self._graph)
        graph[:, :-1] = graph[:, 1:]
        bar = graph[::-1, -1]
        bar[:] = self._well
        bar[: round(length * height)] = self._late if late else self._wait
        if not late:
            bar[: round(work * height)] = self._work

    def _print(self, field: Field, text: str) -> None:
        if text == self._texts.get(field):
            return
        self._texts[field] = text
        face = typeface(None, field.size_px)
        left, top, ink = face.render(*face.lines(text, None, "?") or [""])
        if field.flush_right:
            left += field.width - face.width_px(text)
        box = self.bgra[field.top :, field.left :][: field.size_px * 5 // 4, : field.width]
        box[:] = _pixel(GROUND)
        # Fonts differ in their headroom, so go by the baseline.
        target = box[max(top + field.size_px - face.ascent_px, 0) :, max(left, 0) :]
        ink = ink[: len(target), : target.shape[1]]
        target[: len(ink), : ink.shape[1]] = _shades(field.color).take(ink)

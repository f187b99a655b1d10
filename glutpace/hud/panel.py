"""The overlay's picture, composed on the CPU. It is opaque, so it reads on any background."""

import functools
from array import array
from typing import NamedTuple

from glutpace.hud.glyphs import coverage, line_height_px

GROUND, WELL, EDGE = "#12161c", "#080a0e", "#3a4452"
BRIGHT, DIM, KEY = "#f2f5f8", "#a3afbf", "#e8c170"
WORK, WAIT, LATE, NOTICE = "#5fd08a", "#24507a", "#ff6b5e", "#ffc247"
LABEL_PADDING_PX = 6


class Field(NamedTuple):
    """A place for a line of text."""

    left: int
    top: int
    width: int
    size_px: int = 12
    color: str = BRIGHT
    flush_right: bool = False


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Layout(NamedTuple):
    width: int
    height: int
    graph: Box
    fields: dict[str, Field]
    labels: dict[Field, str]
    legend: dict[Field, str]  # of the hot keys


def _full_layout() -> Layout:
    fields = {
        "fps": Field(8, 4, 82, 26),
        "cap": Field(92, 6, 74, color=DIM),
        "buffering": Field(92, 21, 134, color=DIM),
        "speed": Field(166, 6, 60, color=NOTICE, flush_right=True),
        "could run": Field(100, 40, 126, flush_right=True),
        "scale": Field(126, 103, 100, 11, DIM, flush_right=True),
    }
    labels = {
        Field(8, 40, 90, color=DIM): "could run at",
        Field(8, 103, 100, 11, DIM): "frame time",
    }
    figures = [("work", WORK), ("1% low", DIM), ("wait", "#6aaef0"), ("late", DIM)]
    for index, (name, color) in enumerate([*figures, ("ticks", DIM), ("dropped", DIM)]):
        left, top = 8 + 116 * (index % 2), 55 + 15 * (index // 2)
        label_width = 50 if index % 2 else 34
        labels[Field(left, top, label_width, color=color)] = name
        fields[name] = Field(left + label_width, top, 102 - label_width, flush_right=True)
    legend = {Field(8, 169, 34, 11, KEY): "Shift+"}
    keys = ["F1 cap", "F8 slower", "F9 faster", "F3 buffer", "F4 draw", "F12 hide"]
    for index, entry in enumerate([*keys, "F5 pause", "F6 step", "F7 slow"]):
        left, top = 42 + 63 * (index % 3), 169 + 13 * (index // 3)
        key, action = entry.split()
        legend[Field(left, top, 20, 11, KEY, flush_right=True)] = key
        legend[Field(left + 24, top, 38, 11, DIM)] = action
    return Layout(234, 214, Box(8, 117, 218, 48), fields, labels, legend)


FULL = _full_layout()
COMPACT = Layout(
    width=112,
    height=57,
    graph=Box(4, 35, 104, 18),
    fields={
        "fps": Field(4, 3, 44, 14),
        "brief": Field(48, 6, 60, 11, DIM, flush_right=True),
        "could run briefly": Field(4, 20, 104, 11, DIM),
    },
    labels={},
    legend={},
)


def _bgra(color: str) -> bytes:
    return bytes.fromhex(color[1:])[::-1] + b"\xff"


@functools.cache
def _shades(color: str) -> list[bytes]:
    """For each of B, G, R and A, the 256 levels from the panel's ground to a colour."""
    ends = zip(_bgra(GROUND), _bgra(color), strict=True)
    return [bytes([round(low + (high - low) * n / 255) for n in range(256)]) for low, high in ends]


@functools.cache
def _pixel(color: str) -> "array[int]":
    return array("I", _bgra(color))


class Panel:
    """`bgra` is laid out as a window is, top row first: a software renderer then just copies it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.bgra = _pixel(EDGE) * (layout.width * layout.height)
        self._fill(Box(1, 1, layout.width - 2, layout.height - 2), GROUND)
        self._fill(layout.graph, WELL)
        self._graph_rows = self._row_starts(layout.graph)
        self._texts: dict[Field, str] = {}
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
        bgra, rows, last = self.bgra, self._graph_rows, self.layout.graph.width - 1
        for start in rows:
            bgra[start : start + last] = bgra[start + 1 : start + last + 1]
        height = len(rows)
        bar = _pixel(WORK) * (0 if late else round(min(work, 1) * height))
        bar += _pixel(LATE if late else WAIT) * (round(min(length, 1) * height) - len(bar))
        bar += _pixel(WELL) * (height - len(bar))
        bgra[rows.start + last : rows.stop + last : rows.step] = bar[::-1]

    def _row_starts(self, box: Box) -> range:
        stride = self.layout.width
        return range(box.top * stride + box.left, (box.top + box.height) * stride, stride)

    def _fill(self, box: Box, color: str) -> None:
        row = _pixel(color) * box.width
        for start in self._row_starts(box):
            self.bgra[start : start + box.width] = row

    def _print(self, field: Field, text: str) -> None:
        if text == self._texts.get(field, ""):
            return
        self._texts[field] = text
        width, rows = field.width, coverage(text, field.size_px)
        pad = bytes.rjust if field.flush_right else bytes.ljust
        ink = b"".join([pad(row[:width], width, b"\0") for row in rows])
        colored = bytearray(4 * len(ink))
        for channel, levels in enumerate(_shades(field.color)):
            colored[channel::4] = ink.translate(levels)
        pixels = array("I", colored)
        for row, start in enumerate(self._row_starts(Box(field.left, field.top, width, len(rows)))):
            self.bgra[start : start + width] = pixels[row * width : (row + 1) * width]


def label(title: str, detail: str = "") -> Panel:
    """A panel that just holds a line of text, and perhaps a smaller one below."""
    lines = [(title, 18, NOTICE), (detail, 12, BRIGHT)][: 1 + bool(detail)]
    widths = [len(coverage(text, size_px)[0]) for text, size_px, _ in lines]
    width, top, labels = max(widths) + 4 * LABEL_PADDING_PX, LABEL_PADDING_PX, {}
    for (text, size_px, color), text_width in zip(lines, widths, strict=True):
        labels[Field((width - text_width) // 2, top, text_width, size_px, color)] = text
        top += line_height_px(size_px)
    return Panel(Layout(width, top + LABEL_PADDING_PX, Box(0, 0, 0, 0), {}, labels, {}))

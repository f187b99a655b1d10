"""`draw_text`: Unicode text in window pixels."""

import functools
import math
from collections.abc import Sequence
from typing import Literal

from PIL import ImageColor

from glutpace.text.painter import Placed, paint
from glutpace.text.typeset import Typeface, typeface

MAX_CHARACTERS = 100_000
MAX_SIZE_PX = 512
MAX_LINE_PX = 16_384

_SHARE_LEFT_OF_X = {"left": 0.0, "center": 0.5, "right": 1.0}


def draw_text(
    text: str | bytes,
    x: float,
    y: float,
    *,
    size: float = 16,
    color: str | Sequence[float] = "white",
    width: float | None = None,
    align: Literal["left", "center", "right"] = "left",
    font: str | None = None,
    missing: str | None = None,
) -> tuple[int, int]:
    """Draws text in the current window, and returns its width and height. All are in pixels.

    `x` and `y` count from the top left, as GLUT's mouse does. `y` is the top of the first line, and
    `align` says which part of each line lies at `x`. Lines longer than `width` are wrapped.
    `color` is a CSS colour, or three or four numbers from 0 to 1. `font` is a font file's path or
    bare name. `missing` stands for each character that no font has: by default "?", with a warning.
    """
    if isinstance(text, bytes):
        text = text.decode(errors="replace")
    if not isinstance(text, str):
        raise TypeError(f"draw_text takes the text first: str or bytes, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"text has {MAX_CHARACTERS:,} characters at most; pass those in view")
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"x and y must be finite numbers of pixels, not {x} and {y}")
    if not 1 <= size <= MAX_SIZE_PX:
        raise ValueError(f"size must be from 1 to {MAX_SIZE_PX} pixels, not {size}")
    if width is not None and not width > 0:
        raise ValueError(f"width must be above 0 pixels, or None for no wrapping, not {width}")
    if align not in _SHARE_LEFT_OF_X:
        raise ValueError(f"align must be 'left', 'center' or 'right', not {align!r}")
    rgba = _rgba(color if isinstance(color, str) else tuple(color))

    face = typeface(None if font is None else str(font), round(size))
    lines = _lay_out(face, text, width, missing)
    share, top = _SHARE_LEFT_OF_X[align], round(y)
    placed = [
        Placed(line, round(x - share * width_px), top + row * face.line_height_px)
        for row, (line, width_px) in enumerate(lines)
        if line
    ]
    paint(face, placed, rgba)
    return max((width_px for _, width_px in lines), default=0), len(lines) * face.line_height_px


@functools.lru_cache(256)
def _rgba(color: str | tuple[float, ...]) -> tuple[float, ...]:
    if isinstance(color, str):
        color = tuple(level / 255 for level in ImageColor.getrgb(color))
    if len(color) not in (3, 4) or not all(0 <= level <= 1 for level in color):
        raise ValueError(f"color must be a name, '#rrggbb' or 3 or 4 numbers from 0 to 1: {color}")
    return (*map(float, color), 1.0)[:4]


@functools.lru_cache(256)
def _lay_out(
    face: Typeface, text: str, width_px: float | None, missing: str | None
) -> list[tuple[str, int]]:
    lines = [(line, face.width_px(line)) for line in face.lines(text, width_px, missing)]
    if any(line_px > MAX_LINE_PX for _, line_px in lines):
        raise ValueError(f"a line of text is over {MAX_LINE_PX:,} pixels long; wrap it with width=")
    return lines

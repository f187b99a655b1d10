"""Turns text into lines, and lines into pixels. No OpenGL here."""

import functools
import itertools
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from glutpace.errors import warn_once
from glutpace.text import fonts

_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = "(\u2018\u201c\u3008\u300a\u300c\u300e\u3010\uff08"  # never last on a line
_CLOSING = (  # never first on a line
    ".,!?:;)\u2019\u201d\u2026\u3001\u3002\u3009\u300b\u300d\u300f\u3011\u30fc"
    "\uff01\uff09\uff0c\uff0e\uff1a\uff1b\uff1f"
)
# A line may end after a space, after a hyphen within a word, and around an ideograph.
_BREAK = re.compile(
    rf"(?<= )(?! )|(?<=\w-)(?=\w)|(?:(?<=[{_CJK}])|(?=[{_CJK}]))(?<![{_OPENING}])(?![ {_CLOSING}])"
)
# FreeType is slow, so lines are put together from cached pieces. A word is one piece, which keeps
# its kerning and joining. Digits stand alone, so that a changing number needs nothing new.
_PIECE = re.compile(rf"[^- 0-9{_CJK}]{{1,32}}[- ]?|.")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff]"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")  # blank, so no font "has" them
_PIECE_CACHE_EM_PX = 1 << 20  # the larger the type, the fewer pieces are kept


class Ink(NamedTuple):
    """Coverage from 0 to 255, placed from the top left of its line."""

    left: int
    top: int
    pixels: NDArray[np.uint8]


class Typeface:
    """A font at one size, with every other font to fall back on."""

    def __init__(self, font: str | None, size_px: int) -> None:
        self._chain, self._size_px = fonts.font_chain(font), size_px
        self.ascent_px, descent_px = fonts.load(self._chain.first, size_px).getmetrics()
        self.line_height_px = self.ascent_px + descent_px
        self._advance_px = functools.lru_cache(4096)(self._measure)
        self._ink = functools.lru_cache(16 + _PIECE_CACHE_EM_PX // size_px**2)(self._rasterise)

    def lines(self, text: str, width_px: float | None, missing: str | None) -> list[str]:
        """Breaks text into lines, of characters that `width_px` and `render` can take."""
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).expandtabs(4)
        lines = text.splitlines()
        lacking = self._chain.lacks(_ODD_SPACE.sub("", "".join(lines)))
        if lacking:
            if missing is None:
                advice = "install one that does (such as Noto), or pass font= or missing="
                warn_once("no font", f"no font has {min(lacking)!a}, so it is drawn as ?; {advice}")
            if missing is None or self._chain.lacks(missing):
                missing = "?"
            self._chain.lacks(missing)
            replacements = dict.fromkeys(map(ord, lacking), missing)
            lines = [line.translate(replacements) for line in lines]
        if width_px is None:
            return lines
        return [part for line in lines for part in self._wrap(line, width_px)]

    def width_px(self, line: str) -> int:
        return sum(map(self._advance_px, self._pieces(line)))

    def render(self, line: str) -> Ink:
        placed, pen = [], 0
        for piece in self._pieces(line):
            left, top, pixels = self._ink(piece)
            height, width = pixels.shape
            placed.append((pen + left, top, pen + left + width, top + height, pixels))
            pen += self._advance_px(piece)
        lefts, tops, rights, bottoms, _ = zip(*placed, strict=True)
        x, y = min(lefts), min(tops)
        canvas = np.zeros((max(bottoms) - y, max(rights) - x), np.uint8)
        for left, top, right, bottom, pixels in placed:
            canvas[top - y : bottom - y, left - x : right - x] |= pixels
        return Ink(x, y, canvas)

    def _wrap(self, paragraph: str, width_px: float) -> Iterator[str]:
        line, used_px = "", 0
        for word in _BREAK.split(paragraph):
            inked_px = self.width_px(word.rstrip(" "))
            if line and used_px + inked_px > width_px:
                yield line.rstrip(" ")
                line, used_px = "", 0
            is_long = inked_px > width_px
            while is_long and (cut := self._fitting(word, width_px)) < len(word.rstrip()):
                yield word[:cut]
                word = word[cut:]
            line += word
            used_px += self.width_px(word)
        yield line.rstrip(" ")

    def _fitting(self, word: str, width_px: float) -> int:
        """How many of the word's characters fit on a line: one at least."""
        counts = range(1, min(len(word), int(width_px)) + 1)
        return max(1, bisect_right(counts, width_px, key=lambda n: self.width_px(word[:n])))

    def _pieces(self, line: str) -> list[str]:
        # The shaper puts right-to-left words in order, so it must see them together.
        return [line] if _RIGHT_TO_LEFT.search(line) else _PIECE.findall(line) or [""]

    def _runs(self, piece: str) -> list[tuple[ImageFont.FreeTypeFont, str]]:
        """The piece from left to right, split wherever the font changes."""
        piece = _ODD_SPACE.sub(" ", piece)
        runs = [
            (fonts.load(file or self._chain.first, self._size_px), "".join(run))
            for file, run in itertools.groupby(piece, self._chain.file_of.get)
        ]
        return runs[::-1] if len(runs) > 1 and _RIGHT_TO_LEFT.match(piece) else runs

    def _measure(self, piece: str) -> int:
        return round(sum(font.getlength(run) for font, run in self._runs(piece)))

    def _rasterise(self, piece: str) -> Ink:
        margin = self._size_px  # for accents, overhangs and taller fonts
        size = self._advance_px(piece) + 2 * margin, self.line_height_px + 2 * margin
        image = Image.new("L", size)
        draw, pen = ImageDraw.Draw(image), float(margin)
        for font, run in self._runs(piece):
            draw.text((round(pen), margin + self.ascent_px), run, 255, font, "ls")
            pen += font.getlength(run)
        box = image.getbbox() or (margin, margin, margin + 1, margin + 1)
        return Ink(box[0] - margin, box[1] - margin, np.asarray(image.crop(box)))


typeface = functools.lru_cache(16)(Typeface)

"""Finds the first step at which two runs differ."""

import math
import re
import zlib
from decimal import Decimal
from functools import lru_cache, reduce
from itertools import zip_longest
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from glutpace.port.check.records import Picture, Step
from glutpace.port.check.runs import Run

# C rounds to a float where a port keeps a double. That moves a colour by a level or two, an edge
# across the odd pixel, and the last digits of a number.
MAX_LEVELS = 2
MAX_PIXELS, MAX_SHARE_OF_EDGES = 4, 0.01
MAX_RELATIVE_ERROR, MAX_ABSOLUTE_ERROR = 1e-4, 1e-4

MAX_QUOTED = 100
_NUMBER = re.compile(r"(-?(?:\d+(?:\.\d+)?(?:e[-+]\d\d)?|nan))")
_LABEL_HEIGHT, _GAP = 24, 8


class Difference(NamedTuple):
    step: str
    what: str
    pictures: tuple[Picture, Picture] | None = None


def first_difference(original: Run, port: Run) -> Difference | None:
    """An original that was cut short is compared up to the step before."""
    for index, theirs in enumerate(original.steps[: -1 if original.is_cut_short else None]):
        ours = port.steps[index]
        ends = index + 1 == len(original.steps), index + 1 == len(port.steps)
        if ends[0] != ends[1] or (ends[0] and original.status != port.status):
            endings = [
                r.ending() if end else "goes on"
                for r, end in zip((original, port), ends, strict=True)
            ]
            errors = f"\n{port.errors.rstrip()}" * bool(ends[1] and port.status and port.errors)
            return Difference(
                theirs.name, "the original {}, and the port {}.".format(*endings) + errors
            )
        difference = (
            _in_pictures(theirs, ours)
            or _in_lines(theirs, "calls", theirs.requests, ours.requests)
            or _in_lines(
                theirs, "prints", *(r.printed[index].splitlines() for r in (original, port))
            )
        )
        if difference:
            return difference
    return None


def _in_pictures(theirs: Step, ours: Step) -> Difference | None:
    for window in dict.fromkeys(picture.window for picture in theirs.pictures + ours.pictures):
        ones, others = ([p for p in step.pictures if p.window == window] for step in (theirs, ours))
        if not (ones and others):
            return Difference(theirs.name, f"only one of them shows window {window}.")
        if len(ones) != len(others):  # A spare flush or redisplay changes nothing that is seen.
            ones, others = ones[-1:], others[-1:]
        for pair in zip(ones, others, strict=True):
            if what := _how_unlike(*pair):
                return Difference(theirs.name, what, pair)
    return None


def _image(picture: Picture) -> Image.Image:
    pixels = zlib.decompress(picture.packed)
    return Image.frombytes("RGB", picture.size, pixels, "raw", "RGBX", 0, -1)


def _unlike(one: Image.Image, other: Image.Image) -> Image.Image:
    """A mask of the pixels that differ by more than rounding."""
    levels = reduce(ImageChops.lighter, ImageChops.difference(one, other).split())
    return levels.point(lambda level: 255 * (level > MAX_LEVELS))


def _count(mask: Image.Image) -> int:
    return mask.histogram()[255]


def is_blank(picture: Picture) -> bool:
    return _image(picture).getcolors(1) is not None


@lru_cache(4)  # A still picture comes again and again.
def _how_unlike(one: Picture, other: Picture) -> str | None:
    if one.size != other.size:
        return "the original's window is {}x{}, and the port's {}x{}.".format(
            *one.size, *other.size
        )
    if one == other:
        return None
    image = _image(one)
    wrong = _count(_unlike(image, _image(other)))
    edges = _count(_unlike(image, ImageChops.offset(image, 1)))
    is_rounding = wrong <= MAX_PIXELS + MAX_SHARE_OF_EDGES * edges
    return None if is_rounding else f"{wrong:,} pixels differ."


def _in_lines(step: Step, verb: str, ones: list[str], others: list[str]) -> Difference | None:
    for one, other in zip_longest(ones, others):
        if one is None or other is None or not _are_alike(one, other):
            quoted = (
                "no more" if line is None else repr(line[:MAX_QUOTED]) for line in (one, other)
            )
            return Difference(
                step.name, f"the original {verb} {{}}, and the port {{}}.".format(*quoted)
            )
    return None


def _are_alike(one: str, other: str) -> bool:
    ones, others = _NUMBER.split(one), _NUMBER.split(other)
    return ones[::2] == others[::2] and all(map(_are_close, ones[1::2], others[1::2]))


def _are_close(one: str, other: str) -> bool:
    """C++ prints a whole float with no point, so one of the two may look like an integer."""
    if "nan" in one + other:
        return "nan" in one and "nan" in other
    last_place = min(int(Decimal(number).as_tuple().exponent) for number in (one, other))
    if last_place == 0:
        return Decimal(one) == Decimal(other)
    slack = max(1.5 * 10.0**last_place, MAX_ABSOLUTE_ERROR)
    return math.isclose(float(one), float(other), rel_tol=MAX_RELATIVE_ERROR, abs_tol=slack)


def side_by_side(original: Picture, port: Picture) -> Image.Image:
    panels = {"original": _image(original), "port": _image(port)}
    if original.size == port.size:
        panels["difference"] = Image.eval(panels["original"], lambda level: level // 4)
        panels["difference"].paste("magenta", mask=_unlike(panels["original"], panels["port"]))
    width = max(original.size[0], port.size[0]) + _GAP
    height = max(original.size[1], port.size[1]) + _LABEL_HEIGHT + _GAP
    sheet = Image.new("RGB", (width * len(panels) + _GAP, height), "gray")
    for index, (label, panel) in enumerate(panels.items()):
        left = _GAP + index * width
        sheet.paste(panel, (left, _LABEL_HEIGHT))
        ImageDraw.Draw(sheet).text((left, 2), label, "white", font_size=16)
    return sheet

"""What the checker and a player tell one another."""

import re
from typing import NamedTuple

OPENING = "the start"
FINISHED = "the end"  # the step that a player records once it has played all the others


def decoded(data: bytes, encoding: str) -> str:
    """Bytes that are not in the encoding are Latin-1, as they are in a port."""
    text = data.decode(encoding, "surrogateescape")
    return re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) & 0xFF), text)


class CannotCheck(Exception):
    """The message says why not."""


class Order(NamedTuple):
    """What a player is to do."""

    program: str  # a Python file, or the original as a shared library
    text: str  # of the original, for the keys that it mentions
    encoding: str
    first_input: int  # Those before it were played in an earlier run, which one of them ended.
    patience_s: int  # for one step
    folder: str  # for this run. Nothing can be written outside its parent.


class Picture(NamedTuple):
    window: int
    size: tuple[int, int]
    packed: bytes  # RGBA from the bottom row up, through zlib


class Step(NamedTuple):
    """One piece of input, and all that the program did about it."""

    name: str
    number: int | None  # among the inputs; None if every run has this step
    printed_from: int  # an offset in standard output
    pictures: list[Picture]
    requests: list[str]  # what a user would notice outside the pictures, such as a new title

"""Turns timed pictures into a PNG, a GIF, a WebP or numbered PNG files.

Pillow's animation writers want every frame in memory at once. So Pillow encodes one changed
rectangle at a time, into a temporary file, and the few bytes that join them are written here.
"""

import io
import os
import re
import shutil
import struct
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

from glutpace.errors import GlutpaceError
from glutpace.files import check_not_an_input, check_writable, naming_failures, replacing
from glutpace.timing.units import MS

MAX_BYTES = 4_000_000_000  # WebP's lengths have 32 bits
FRAME_NUMBER = re.compile(r"(%\d{0,2}d)")
PNG_EFFORT = 3  # of 9; more is far slower, and hardly smaller
Pair = tuple[int, int]


class Film:
    """Keeps the last picture, for a PNG. No file is touched until `save`."""

    def __init__(self, name: str) -> None:
        self.name, self._path = name, os.path.abspath(name)  # the program may change folder

    def check(self, inputs: list[str]) -> None:
        """Raises unless it can be saved, and without replacing one of these files."""
        check_not_an_input(self.name, inputs)
        check_writable(self.name)

    def add(self, picture: Image.Image, frame: int, time_ns: int) -> None:
        """The first frame is number 1, at time 0. A frame's later picture replaces its earlier."""
        self._picture = picture

    def save(self, end_ns: int) -> None:
        with _replaced(self._path) as file:
            self._write(file, end_ns)

    def _write(self, file: BinaryIO, end_ns: int) -> None:
        self._picture.save(file, "PNG")


@contextmanager
def _replaced(path: str) -> Iterator[BinaryIO]:
    with replacing(path) as draft, naming_failures(path), open(draft, "wb") as file:
        yield file


class _Stills(Film):
    """A PNG for each frame, with the frame's number in its name."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._folder, pattern = os.path.split(self._path)
        self._before, self._format, self._after = FRAME_NUMBER.split(pattern)
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115  (closed by save)
        self._places: dict[int, Pair] = {}  # of each frame in the spool

    def check(self, inputs: list[str]) -> None:
        check_writable(self._path_of(1))
        ours = re.compile(rf"{re.escape(self._before)} *\d+{re.escape(self._after)}")
        for name in filter(ours.fullmatch, os.listdir(self._folder)):
            Film(os.path.join(os.path.dirname(self.name), name)).check(inputs)

    def add(self, picture: Image.Image, frame: int, time_ns: int) -> None:
        start = self._spool.tell()
        with naming_failures(self.name):
            picture.save(self._spool, "PNG", compress_level=PNG_EFFORT)
        self._places[frame] = start, self._spool.tell() - start

    def save(self, end_ns: int) -> None:
        with self._spool as spool:
            for frame, (start, length) in self._places.items():
                spool.seek(start)
                with _replaced(self._path_of(frame)) as file:
                    file.write(spool.read(length))

    def _path_of(self, frame: int) -> str:
        return os.path.join(self._folder, self._before + self._format % frame + self._after)


class _Animation(Film, ABC):
    """Rounds the moments, not the delays, so that the errors never add up."""

    TICK_MS: int
    MIN_DELAY_MS: int  # browsers stretch a shorter one to 100 ms
    MAX_DELAY_MS: int
    BLEED_PX = 0  # how far lossy coding smears an edge, which the next patch must wipe

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115  (closed by save)
        self._start_ms: int | None = None  # of the newest picture, which may yet be replaced
        self._canvas = Image.new("RGB", (0, 0))  # what a player shows before the newest picture
        self._open: tuple[Image.Image, Pair, int] | None = None  # a patch that awaits its delay
        self._first: tuple[Image.Image, int] | None = None  # it awaits the canvas's final size

    def add(self, picture: Image.Image, frame: int, time_ns: int) -> None:
        if self._start_ms is None:
            self._start_ms = 0
        elif time_ns >= (self._start_ms + self.MIN_DELAY_MS / 2) * MS:
            with naming_failures(self.name):
                self._settle(self._start_ms)
            self._start_ms = self._moment_after(self._start_ms, time_ns)
        self._picture = picture

    def _write(self, file: BinaryIO, end_ns: int) -> None:
        self._settle(self._start_ms or 0)
        self._close_patch(self._moment_after(self._start_ms or 0, end_ns))
        assert self._first
        picture, delay_ms = self._first
        first = self._frame(picture.crop((0, 0, *self._canvas.size)), (0, 0), delay_ms)
        head, tail = self._ends(self._canvas.size, len(first) + self._spool.tell())
        with self._spool as rest:
            rest.seek(0)
            file.write(head + first)
            shutil.copyfileobj(rest, file)
            file.write(tail)

    def _moment_after(self, start_ms: int, time_ns: int) -> int:
        return max(start_ms + self.MIN_DELAY_MS, round(time_ns / MS / self.TICK_MS) * self.TICK_MS)

    def _settle(self, start_ms: int) -> None:
        before, after = self._canvas, self._picture
        if before.size != after.size:  # cropping past the edge pads with black
            whole = 0, 0, max(before.width, after.width), max(before.height, after.height)
            before, after = before.crop(whole), after.crop(whole)
        self._canvas = after
        if not self._open:
            self._open = after, (0, 0), start_ms
        elif box := ImageChops.difference(before, after).getbbox():
            self._close_patch(start_ms)
            left, top = (max(0, edge - self.BLEED_PX) & ~1 for edge in box[:2])  # even, for WebP
            right = min(box[2] + self.BLEED_PX, after.width)
            bottom = min(box[3] + self.BLEED_PX, after.height)
            self._open = after.crop((left, top, right, bottom)), (left, top), start_ms

    def _close_patch(self, end_ms: int) -> None:
        assert self._open
        patch, corner, start_ms = self._open
        delay_ms = min(end_ms - start_ms, self.MAX_DELAY_MS)
        if not self._first:
            self._first = patch, delay_ms
            return
        self._spool.write(self._frame(patch, corner, delay_ms))
        if self._spool.tell() > MAX_BYTES:
            raise GlutpaceError("the animation has passed 4 GB: capture fewer frames")

    @abstractmethod
    def _frame(self, patch: Image.Image, corner: Pair, delay_ms: int) -> bytes: ...

    @abstractmethod
    def _ends(self, size: Pair, frames_bytes: int) -> tuple[bytes, bytes]:
        """What comes before the frames and after them, in a file that loops for ever."""


class _Gif(_Animation):
    TICK_MS, MIN_DELAY_MS, MAX_DELAY_MS = 10, 20, 655_350

    def _frame(self, patch: Image.Image, corner: Pair, delay_ms: int) -> bytes:
        indexed = patch.quantize(palette=_palette_for(patch), dither=Image.Dither.NONE)
        options = {"duration": delay_ms, "disposal": 1, "include_color_table": True}
        return b"".join(GifImagePlugin.getdata(indexed, corner, **options))

    def _ends(self, size: Pair, frames_bytes: int) -> tuple[bytes, bytes]:
        screen = struct.pack("<2H3B", *size, 0x70, 0, 0)  # 8 bits a channel, no shared palette
        return b"GIF89a" + screen + b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00", b";"


def _palette_for(patch: Image.Image) -> Image.Image:
    if colors := patch.getcolors(256):
        palette = Image.new("P", (1, 1))
        palette.putpalette([level for _, color in colors for level in color])  # type: ignore[union-attr]
        return palette
    # The octree is coarse, but misses no thin line. A median cut keeps gradients smooth, but is
    # quick only on a sample.
    coarse = patch.quantize(64, Image.Quantize.FASTOCTREE)
    sample = patch.resize((32, 32), Image.Resampling.NEAREST)
    fine = sample.quantize(192, Image.Quantize.MEDIANCUT)
    fine.putpalette([*(fine.getpalette() or ()), *(coarse.getpalette() or ())[: 3 * 64]])
    return fine


class _WebP(_Animation):
    TICK_MS, MIN_DELAY_MS, MAX_DELAY_MS = 1, 11, 0xFFFFFF
    BLEED_PX = 16
    FLAT_COLORS = 32  # up to this many, lossless is the smaller as well as the sharper
    FILE_HEADER_BYTES = 12
    ANIMATED = NOT_BLENDED = 2

    def _frame(self, patch: Image.Image, corner: Pair, delay_ms: int) -> bytes:
        still = io.BytesIO()
        if patch.getcolors(self.FLAT_COLORS):
            patch.save(still, "WEBP", lossless=True, quality=25, method=1)
        else:
            patch.save(still, "WEBP", quality=90, method=1)
        place = _uint24(corner[0] // 2, corner[1] // 2, patch.width - 1, patch.height - 1)
        timing = _uint24(delay_ms) + bytes([self.NOT_BLENDED])
        return _chunk(b"ANMF", place + timing + still.getvalue()[self.FILE_HEADER_BYTES :])

    def _ends(self, size: Pair, frames_bytes: int) -> tuple[bytes, bytes]:
        canvas = struct.pack("<I", self.ANIMATED) + _uint24(size[0] - 1, size[1] - 1)
        head = b"WEBP" + _chunk(b"VP8X", canvas) + _chunk(b"ANIM", b"\0\0\0\xff\0\0")
        return b"RIFF" + struct.pack("<I", len(head) + frames_bytes) + head, b""


def _uint24(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(name: bytes, body: bytes) -> bytes:
    return name + struct.pack("<I", len(body)) + body


def film_for(name: str) -> Film:
    kinds: dict[str, type[Film]] = {".png": Film, ".gif": _Gif, ".webp": _WebP}
    if not (kind := kinds.get(os.path.splitext(name)[1].lower())):
        raise GlutpaceError(
            f"cannot tell the format of {name}: end its name in .png, .gif or .webp"
        )
    numbers = len(FRAME_NUMBER.findall(os.path.basename(name)))
    if numbers > (kind is Film):
        raise GlutpaceError(f"cannot number {name}: give one number and .png, as in shot%03d.png")
    return _Stills(name) if numbers else kind(name)

"""Columns of numbers from a long CSV file, however a spreadsheet has saved it."""

import csv
import itertools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TextIO

import numpy as np
from numpy.typing import NDArray

from glutpace.errors import GlutpaceError

Floats = NDArray[np.float64]

HEADER_WITHIN_LINES = 100
_LONGEST_LINE = 1 << 16
_BLOCK_CHARACTERS = 1 << 20
_SAMPLE_ROWS = 200
_LARGEST = 1e18
_SEPARATORS = ",;\t|"
_BLANK = _SEPARATORS + ' "\0'
_SPACES = " \xa0\u202f'\u2019"  # and Switzerland's apostrophes: these only ever group digits
_MISSING = {"", "na", "n/a", "#n/a", "nan"}


class Block(NamedTuple):
    """Some of a file's lines, with what it takes to find their numbers again."""

    rows: list[str]  # the lines that are not blank
    lines: list[str]
    first_line: int


def _plain(name: str) -> str:
    """`Frame Time (ms)` is `frametime`."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", name).lower()


def _is_decimal_mark(mark: str, cell: str) -> bool:
    """True for the comma of 1,5 and of 0,123, but not for that of 1,234, which may group digits."""
    number = re.fullmatch(rf"-?([^{mark}]*\d)[{mark}]\d+([eE][-+]?\d+)?", cell)
    return bool(
        number
        and not re.search("[a-zA-Z]", number[1])
        and not re.fullmatch(rf"-?[1-9]\d{{0,2}}[{mark}]\d{{3}}", cell)
    )


class Table:
    """Opening reads only the head of the file, so a wrong file is refused at once."""

    def __init__(self, file: TextIO, is_header: Callable[[set[str]], bool]) -> None:
        self._file = file
        self.above: list[str] = []  # the lines above the header
        self.names: list[str] = []  # stays empty if there is no header
        self._separator = ","
        while len(self.above) < HEADER_WITHIN_LINES and (line := file.readline(_LONGEST_LINE)):
            for self._separator in _SEPARATORS:
                names = [_plain(cell) for cell in self._split(line)]
                if is_header(set(names)) and "\0" not in line:
                    self.names = names
                    self._read_sample()
                    return
            self.above.append(line)

    def error(self, cause: str) -> GlutpaceError:
        return GlutpaceError(f"{self._file.name}: {cause}")

    def _split(self, line: str) -> list[str]:
        """A line's cells, without the empty ones at its end."""
        text = line.replace("\0", "").rstrip(_BLANK + "\n")
        cells = next(csv.reader([text], delimiter=self._separator, skipinitialspace=True))
        return [cell.strip() for cell in cells]

    def _read_sample(self) -> None:
        """Learns from the first rows how numbers are written."""
        blocks = self._whole_blocks()
        first = next(blocks, Block([], [], 0))
        self.blocks = itertools.chain([first], blocks)
        self.has_rows = bool(first.rows)
        self._sample = first._replace(rows=first.rows[:_SAMPLE_ROWS])
        rows = [self._split(row) for row in self._sample.rows]
        if len(rows) > 1 and min(map(len, rows)) > len(self.names) and self._separator == ",":
            raise self.error(
                "its rows have more cells than its header has names; "
                "if the numbers hold commas, save it with semicolons between the cells"
            )
        cells = {cell for row in rows for cell in row}
        commas, points = (sum(_is_decimal_mark(mark, cell) for cell in cells) for mark in ",.")
        doubtful = [cell for cell in cells if re.fullmatch(r"\d+,\d{3}", cell)]
        # A number such as 16,667 that nothing else in the file explains. It is read as a fraction.
        self.doubtful = "" if commas or points else min(doubtful, default="")
        self._decimal, other = ",." if commas > points or self.doubtful else ".,"
        self._groupers = other + _SPACES
        self._grouping = re.compile(rf"[{self._groupers}](?<=\d.)(?=\d\d\d(?!\d))")

    def _all_blocks(self) -> Iterator[Block]:
        line_number = len(self.above) + 2
        while text := self._file.read(_BLOCK_CHARACTERS) + self._file.readline(_LONGEST_LINE):
            lines = text.removesuffix("\n").split("\n")
            if max(map(len, lines)) > _LONGEST_LINE:
                raise self.error(f"it is damaged: a line has over {_LONGEST_LINE} characters")
            if rows := [line for line in lines if line.strip(_BLANK)]:
                yield Block(rows, lines, line_number)
            line_number += len(lines)

    def _whole_blocks(self) -> Iterator[Block]:
        """Leaves out a last row that is shorter than those before it: its writer was cut off."""
        width = len(self.names)
        for block, following in itertools.pairwise(itertools.chain(self._all_blocks(), [None])):
            assert block
            width = min([width, *(len(self._split(row)) for row in block.rows[-6:-1])])
            if not following and len(self._split(block.rows[-1])) < width:
                block.rows.pop()
            if block.rows:
                yield block

    def row_error(self, block: Block, index: int, cause: str) -> GlutpaceError:
        line = block.first_line + block.lines.index(block.rows[index])
        return self.error(f"line {line} {cause}; correct or delete that line")

    def cells(self, block: Block, names: list[str]) -> dict[str, list[str]]:
        """The text of the named columns."""
        columns = [self.names.index(name) for name in names]
        try:
            cells = np.loadtxt(
                block.rows, object, None, self._separator, usecols=columns, ndmin=2, quotechar='"'
            )
            if len(cells) == len(block.rows):
                return dict(zip(names, cells.T.tolist(), strict=True))
        except ValueError:
            pass
        for index, row in enumerate(block.rows):
            if row.count('"') % 2 or len(self._split(row)) <= max(columns):
                raise self.row_error(block, index, f"is not a whole row: {row[:40]!r}")
        raise self.error("its quotation marks do not pair up; save it again as CSV")

    def as_python(self, text: str) -> str:
        """Respells the numbers in `text` as `float` takes them."""
        if any(mark in text for mark in self._groupers):
            text = self._grouping.sub("", text)
        # A point that is left among decimal commas must not pass for one.
        return text.replace(".", "?").replace(",", ".") if self._decimal == "," else text

    def _floats(self, cells: list[str]) -> Floats:
        """NaN for a missing number, and below zero for one that cannot be used."""
        texts = self.as_python("\n".join(cells)).split("\n")
        try:
            values = np.array(texts, float)
        except ValueError:
            values = np.array([_lenient_float(text) for text in texts])
        return np.where(values > _LARGEST, -1, values)

    def first_numbers(self, name: str) -> Floats:
        """The top of a column, as a hint of what the file holds. Unusable cells are NaN."""
        values = self._floats(self.cells(self._sample, [name])[name])
        return np.where(values < 0, np.nan, values)

    def numbers(self, block: Block, name: str, cells: list[str]) -> Floats:
        """A column's cells as numbers of zero or more, with NaN for the missing ones."""
        values = self._floats(cells)
        for index in np.flatnonzero(values < 0)[:1]:
            cause = f"has {cells[index][:40]!r} for {name}, which takes a number of zero or more"
            raise self.row_error(block, index, cause)
        return values


def _lenient_float(text: str) -> float:
    text = text.strip(' "').lower()
    try:
        return np.nan if text in _MISSING else float(text)
    except ValueError:
        return -1

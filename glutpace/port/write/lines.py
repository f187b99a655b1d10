"""The lines of the output, with the source's comments and blank lines put back among them."""

import re
import textwrap
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from glutpace.port import tree as t
from glutpace.port.read.sources import Source, Sources

WIDTH = 100
INDENT = "    "
_STRING = r"""f?"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*\'"""
_BREAKS = {", ": 0, " or ": 1, " and ": 2, " | ": 3, " + ": 4, " - ": 4}  # the lower, the better
_TOKEN = re.compile("|".join([_STRING, r"[][(){}]", *map(re.escape, _BREAKS)]))


@dataclass
class Line:
    depth: int
    code: str  # a table keeps the source's line breaks
    at: t.Place = t.NOWHERE
    comment: str = ""
    gap: int = 0  # blank lines before it

    def rendered(self) -> list[str]:
        margin = INDENT * self.depth
        parts = [piece for row in self.code.split("\n") for piece in _wrapped(margin + row)]
        if self.comment:
            parts[-1] += ("  " if self.code else "") + self.comment
        return [""] * self.gap + parts


def _wrapped(row: str) -> list[str]:
    """Breaks a long row inside its widest bracket, having added one if that helps."""
    if len(row) <= WIDTH or "  # " in row:
        return [row]
    *inner, whole = _brackets(row)
    widest = max(
        (each for each in inner if each.cuts), key=lambda b: b.stop - b.start, default=None
    )
    head = re.match(r"\s*(if|elif|while|return|[^(]*? [-+*/]?=) ", row)
    if head and any(cut > head.end() for cut in whole.cuts):
        is_enough = widest and max(widest.start, len(row) - widest.stop + head.end()) < WIDTH // 2
        if not is_enough:
            end = len(row) - row.endswith(":")
            return _wrapped(f"{head[0]}({row[head.end() : end]}){row[end:]}")
    if not widest:
        return [row]
    margin = row[: len(row) - len(row.lstrip())]
    rows = [margin + INDENT]
    for start, stop in pairwise([widest.start, *widest.cuts, widest.stop]):
        if len(rows[-1] + row[start:stop].rstrip()) > WIDTH and rows[-1].strip():
            rows.append(margin + INDENT)
        rows[-1] += row[start:stop]
    middle = [part for each in rows for part in _wrapped(each.rstrip())]
    return [row[: widest.start], *middle, margin + row[widest.stop :]]


class _Bracket(NamedTuple):
    start: int
    stop: int
    cuts: list[int]  # the best places at which to break it


def _brackets(row: str) -> Iterator[_Bracket]:
    """The last is the row itself."""
    opened: list[tuple[int, list[re.Match[str]]]] = [(0, [])]

    def closed(start: int, marks: list[re.Match[str]], stop: int) -> _Bracket:
        rank = min((_BREAKS[mark[0]] for mark in marks), default=0)
        best = (mark for mark in marks if _BREAKS[mark[0]] == rank)
        return _Bracket(start, stop, [mark.start() + 1 + (rank == 0) for mark in best])

    for token in _TOKEN.finditer(row):
        if token[0] in "([{":
            opened.append((token.end(), []))
        elif token[0] in ")]}" and opened[1:]:
            yield closed(*opened.pop(), token.start())
        elif token[0] in _BREAKS:
            opened[-1][1].append(token)
    yield closed(*opened[0], len(row))


def _words(comment: str) -> list[str]:
    if comment.startswith("//"):
        rows = [
            re.sub(r"^//[/!]?(?!/) ?|^//", "", row) for row in comment.expandtabs(4).splitlines()
        ]
    else:
        first, *rest = re.sub(
            r"^/\*[*!]?(?!\*)|^/\*|\*/$", "", comment.expandtabs(4)
        ).splitlines() or [""]
        if all(re.match(r"\s*(\*|$)", row) for row in rest):
            rest = [re.sub(r"^\s*\*{1,2}(?!\*)", "", row) for row in rest]
        rows = "\n".join([first.strip(), textwrap.dedent("\n".join(rest))]).strip("\n ").split("\n")
    printable = ("".join(c if c.isprintable() else " " for c in row) for row in rows)
    return [f"# {row}".rstrip() for row in printable]


def follows_blank_line(source: Source, offset: int) -> bool:
    start = source.line_start(offset)
    return start > 0 and not source.data[source.line_start(start - 1) : offset].strip()


class Comments:
    """Hands out each comment once."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._left = {path: list(source.comments) for path, source in sources.own.items()}

    def _take(self, file: str, first: int, last: int) -> list[tuple[int, int]]:
        left = self._left.get(file, [])
        taken, left[first:last] = left[first:last], []
        return taken

    def _position(self, file: str, offset: int) -> int:
        return bisect_left(self._left.get(file, []), (offset, 0))

    def _lines(self, file: str, spans: list[tuple[int, int]], depth: int) -> Iterator[Line]:
        for start, end in spans:
            source = self.sources[file]
            gap = int(follows_blank_line(source, start))
            for row in _words(source.data[start:end].decode()):
                yield Line(
                    depth, "", t.Place(file, source.line_number(start), start, end), row, gap
                )
                gap = 0

    def any_inside(self, at: t.Place) -> bool:
        return self._position(at.file, at.start) != self._position(at.file, at.end)

    def before(self, at: t.Place, depth: int, since: int = 0) -> list[Line]:
        spans = self._take(
            at.file, self._position(at.file, since), self._position(at.file, at.start)
        )
        return list(self._lines(at.file, spans, depth))

    def after(self, at: t.Place, depth: int, is_last: bool = False) -> tuple[str, list[Line]]:
        """What follows on the same line; and, at the end of a block, what still belongs to it."""
        source, position = self.sources.own.get(at.file), self._position(at.file, at.end)
        beside, below, end = "", list[Line](), at.end
        while source and self._left[at.file][position : position + 1]:
            start, next_end = self._left[at.file][position]
            between = source.code[end : min(start, end + 200)]
            if start > end + 200 or not re.fullmatch(rb"(?:[\s;,){]|break\b)*", between):
                break
            is_beside = source.line_number(start) == source.line_number(at.end)
            if not is_beside and not (
                is_last and _column(source, start) >= _column(source, at.start)
            ):
                break
            rows = list(self._lines(at.file, self._take(at.file, position, position + 1), depth))
            if is_beside:
                beside, rows = f"{beside} {rows[0].comment}".strip(), rows[1:]
            below, end = below + rows, next_end
        return beside, below


def _column(source: Source, offset: int) -> int:
    return len(source.data[source.line_start(offset) : offset].expandtabs(4))

"""Finding the #define constants, whose names the preprocessor would otherwise take away."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from glutpace.port.problems import SourceError
from glutpace.port.read.sources import Source
from glutpace.port.tree import Place

MAX_TOKENS = 1_000_000
PROBE = "__constant_"

_DEFINE = re.compile(rb"^[ \t]*#[ \t]*define[ \t]+(\w+)(\([^)\n]*\))?[ \t]*((?:\\\n|.)*)", re.M)
_TEXT = re.compile(rb""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'""")
_ARITHMETIC = re.compile(rb"(?:[\w\s.+\-*/%|&^~<>()]|\\\n)+")


class Macro(NamedTuple):
    name: str
    at: Place
    body_start: int
    body: bytes
    takes_arguments: bool


def definitions(sources: Iterable[Source]) -> Iterator[Macro]:
    for source in sources:
        for found in _DEFINE.finditer(source.code):
            body, start = found[3].rstrip(), found.start(1)
            at = Place(source.path, source.line_number(start), start, found.start(3) + len(body))
            yield Macro(found[1].decode(), at, found.start(3), body, found[2] is not None)


def check_sizes(macros: list[Macro], sources: dict[str, Source]) -> None:
    """A few lines of macros, each using the last twice, can expand to more than memory holds."""
    by_name = {macro.name.encode(): macro for macro in macros}
    tokens = {name: re.findall(rb"\w+|\S", macro.body) for name, macro in by_name.items()}
    uses = {name: by_name.keys() & set(words) - {name} for name, words in tokens.items()}
    order = TopologicalSorter(uses)
    with contextlib.suppress(CycleError):  # the macros outside the cycle still come out
        order.prepare()
    sizes: dict[bytes, int] = {}
    while ready := order.get_ready():
        for name in ready:
            sizes[name] = sum(sizes.get(word, 1) for word in tokens[name])
            if sizes[name] > MAX_TOKENS:
                at = by_name[name].at
                raise SourceError(
                    f"{sources[at.file].shown}:{at.line}: {name.decode()} expands to over"
                    f" {MAX_TOKENS:,} tokens: write it as a loop or a function"
                )
        order.done(*ready)


def probes(macros: list[Macro]) -> bytes:
    """Functions to add to a file, which make clang give each macro's type and tree."""
    hazards = {macro.name for macro in macros if not _may_be_constant(macro)}
    lines = []
    for name in dict.fromkeys(macro.name for macro in macros if macro.name not in hazards):
        lines.append(f"#ifdef {name}\nstatic void {PROBE}{name}(void) {{ ({name}); }}\n#endif\n")
    return "".join(lines).encode()


def _may_be_constant(macro: Macro) -> bool:
    body = _TEXT.sub(b"0", macro.body)
    is_balanced = body.count(b"(") == body.count(b")")
    return not macro.takes_arguments and is_balanced and bool(_ARITHMETIC.fullmatch(body))

"""Finding the #define constants, whose names the preprocessor would otherwise take away."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from glutpace.port.read.repairs import TEXT
from glutpace.port.read.sources import Source
from glutpace.port.tree import Place

PROBE = "__constant_"

_DEFINE = re.compile(rb"^[ \t]*#[ \t]*define[ \t]+(\w+)(\([^)\n]*\))?[ \t]*((?:\\\n|.)*)", re.M)
_ARITHMETIC = re.compile(rb"[\w\s.+\-*/%|&^~<>()]+")


class Macro(NamedTuple):
    name: str
    at: Place
    body_start: int
    body: bytes
    parameters: list[bytes] | None


def definitions(sources: Iterable[Source]) -> Iterator[Macro]:
    for source in sources:
        for found in _DEFINE.finditer(source.code):
            body, start = found[3].rstrip(), found.start(1)
            at = Place(source.path, source.line_number(start), start, found.start(3) + len(body))
            written = (found[2] or b"").replace(b"...", b" __VA_ARGS__")
            parameters = re.findall(rb"\w+", written) if found[2] else None
            yield Macro(found[1].decode(), at, found.start(3), body, parameters)


def probes(macros: list[Macro]) -> bytes:
    """Functions to add to a file, which make clang give each macro's type and tree."""
    hazards = {macro.name for macro in macros if not _may_be_constant(macro)}
    lines = []
    for name in dict.fromkeys(macro.name for macro in macros if macro.name not in hazards):
        lines.append(f"#ifdef {name}\nstatic void {PROBE}{name}(void) {{ ({name}); }}\n#endif\n")
    return "".join(lines).encode()


def _may_be_constant(macro: Macro) -> bool:
    body = re.sub(TEXT, b"0", macro.body.replace(b"\\\n", b""))
    is_balanced = body.count(b"(") == body.count(b")")
    return macro.parameters is None and is_balanced and bool(_ARITHMETIC.fullmatch(body))

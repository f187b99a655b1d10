"""Mends what students' compilers let through and clang does not. No line moves."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

TEXT = rb""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'"""  # a string or a character, in C
TOKEN = re.compile(TEXT + rb"|[\w.]+|\S")
# As in `--v.end()`. The stand-in headers' iterators are plain pointers, which forbid that.
_STEP = re.compile(rb"([-+])\1 *([-\w.>\[\]]*(?:begin|end)\(\))")
_TYPES = r"'([^']*)'(?: \(aka '([^']*)'\))?"
_CONVERSION = r"cannot initialize|assigning to|no known conversion|lose const|incomplete type"


class Mistake(NamedTuple):
    message: str
    notes: list[str]
    start: int  # where clang points
    span: Sequence[int]  # of the expression that it underlines


class Edit(NamedTuple):
    start: int
    stop: int
    text: bytes


def edits(mistake: Mistake, code: bytes) -> Iterator[Edit]:
    message, start = mistake.message, mistake.start
    if "a type specifier is required" in message:
        yield Edit(start, start, b"int ")
    elif re.match(r"reference to '\w+' is ambiguous", message):  # with a name that C++ added later
        if any("std::" in note for note in mistake.notes):
            yield Edit(start, start, b" ::")
    elif "redefinition of default argument" in message:
        stop = _expressions(code, start)[0][1]
        yield Edit(code.rindex(b"=", 0, stop), stop, b"")
    elif message == "expression is not assignable" and (step := _STEP.match(code, start)):
        yield Edit(*step.span(), b"(%s %s 1)" % (step[2], step[1]))
    elif "second parameter of 'main'" in message:
        parameter = _expressions(code, code.index(b"(", start) + 1)[1]
        name = re.findall(rb"\w+", code[slice(*parameter)])[-1].replace(b"char", b"")
        yield Edit(*parameter, b" char **" + name)
    elif "variable-sized object may not be initialized" in message:
        if zeros := re.compile(rb"[^={;]*(=\s*\{[\s{0.f},]*\})").match(code, start):
            yield Edit(*zeros.span(1), b"")  # a port's arrays start as zeros anyway
    elif re.match(r"no matching (member )?function for call", message):
        arguments = _expressions(code, code.find(b"(", start) + 1)
        for note in filter(_is_loose_conversion, mistake.notes[:1]):
            if position := re.search(r"(\d+)\w\w argument", note):
                yield from _loosely(*arguments[min(int(position[1]), len(arguments)) - 1])
    elif _is_loose_conversion(message) and mistake.span[1]:
        yield from _loosely(*mistake.span)


def hiding(header: bytes, start: int) -> Iterator[Edit]:
    """Takes a name out of a header. Each system has some that a program on another may use."""
    name = re.compile(rb"\w+").match(header, start)
    for each in re.finditer(rb"\b%s\b" % name[0], header) if name else ():
        yield Edit(each.start(), each.start(), b"__hidden_")


def _is_loose_conversion(message: str) -> bool:
    """From void *, to or from another kind of char or function, or dropping a const."""
    kinds = [aka or written for written, aka in re.findall(_TYPES, message)]
    if not re.search(_CONVERSION, message) or not kinds:
        return False
    if "lose const" in message or "discards qualifiers" in message:
        return "*" in kinds[0] or "[" in kinds[0]
    return (
        "void *" in kinds
        or all(re.search(r"char ?[*\[]", kind) for kind in kinds)
        or all(kind.endswith(")") for kind in kinds)
        or ("int" in kinds and all(kind.isidentifier() for kind in kinds))  # to an enum
    )


def _loosely(start: int, stop: int) -> Iterator[Edit]:
    yield Edit(start, start, b"__loosely(")
    yield Edit(stop, stop, b")")


def _expressions(code: bytes, start: int) -> list[tuple[int, int]]:
    """Those that are listed from here to the closing bracket."""
    found, depth = [], 0
    for token in TOKEN.finditer(code, start):
        depth += (token[0] in b"([{") - (token[0] in b")]}")
        if depth < 0 or (depth == 0 and token[0] == b","):
            found.append((start, token.start()))
            start = token.end()
        if depth < 0:
            break
    return found or [(start, start)]

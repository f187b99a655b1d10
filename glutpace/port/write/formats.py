"""Writes the printf family as print and f-strings."""

import re
from typing import NamedTuple

from glutpace.libc.formats import CONVERSION
from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable
from glutpace.port.write import assignments, calls, code, expressions, pointers
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer


class Field(NamedTuple):
    value: Py
    spec: str = ""
    is_str: bool = False


Piece = str | Field


def joined(w: Writer, pieces: list[Piece]) -> Py:
    fields = [piece for piece in pieces if isinstance(piece, Field)]
    if not fields:
        return code.quoted("".join(map(str, pieces)))
    if [piece for piece in pieces if piece] == fields[:1] and not fields[0].spec:
        return fields[0].value if fields[0].is_str else code.call("str", fields[0].value)
    return Py('f"{}"'.format("".join(_in_f_string(w, piece) for piece in pieces)))


def _in_f_string(w: Writer, piece: Piece) -> str:
    if isinstance(piece, str):
        return code.escaped(piece).replace("{", "{{").replace("}", "}}")
    text = piece.value.within(code.TERNARY)
    if set(text) & set("'\\#\n{}"):  # before Python 3.12, an f-string cannot hold these
        text = w.temporary(piece.value).text
    return "{" + text.replace('"', "'") + f":{piece.spec}" * bool(piece.spec) + "}"


def field(w: Writer, value: t.Expr, spec: str) -> Field:
    return Field(
        expressions.value(w, value), spec or "d" * (value.type.is_integer and w.bools.of(value))
    )


def _pieces(w: Writer, arguments: list[t.Expr]) -> list[Piece]:
    template, *values = arguments
    template = build.uncast(template)
    data = build.literal_text(template)
    if values and _is_va_list(values[0].type):
        return [_sprintf(pointers.text(w, template), f"*{expressions.value(w, values[0])}")]
    if data is None:
        return [_sprintf(pointers.text(w, template), *(calls.variadic(w, each) for each in values))]
    text, pieces, end = code.decoded(data), list[Piece](), 0
    for found in CONVERSION.finditer(text):
        pieces.append(text[end : found.start()])
        end, count = found.end(), 1 + found[0].count("*")
        if found[5] == "%":
            pieces.append("%")
        elif len(values) < count:
            raise Untranslatable(f"{found[0]} has no argument", "give it one")
        else:
            pieces.append(_conversion(w, found, values[:count]))
            del values[:count]
    for unused in values:
        assignments.evaluate(w, unused)
    return [*pieces, text[end:]]


def _is_va_list(kind: t.Type) -> bool:
    record = kind.target and kind.target.record
    return isinstance(record, t.Record) and record.name == "__arguments"


def _sprintf(*arguments: object) -> Field:
    return Field(code.call("sprintf", *arguments), is_str=True)


def _conversion(w: Writer, found: re.Match[str], values: list[t.Expr]) -> Piece:
    (flags, width, precision, size, kind), value = found.groups(), values[-1]
    if kind not in "diuxXoscfFeEgG":
        raise Untranslatable(f"printf's {found[0]} has no translation")
    if values[1:] or (precision is not None and kind in "diuxXo") or "#" in flags:
        return _sprintf(code.quoted(found[0]), *(calls.variadic(w, each) for each in values))
    digits = "" if precision is None else f".{precision or 0}"
    if kind in "sc":
        if isinstance(value, t.Literal) and isinstance(value.value, bytes) and found[0] == "%s":
            return code.decoded(value.value)
        written = pointers.text(w, value) if kind == "s" else expressions.string_letter(w, value)
        return Field(
            written, ("<" if "-" in flags else ">") * bool(width) + width + digits, is_str=True
        )
    sign = "+" if "+" in flags else " " * (" " in flags)
    spec = "<" * ("-" in flags) + sign + "0" * ("0" in flags and "-" not in flags) + width + digits
    if kind in "diuxXo" and value.type.is_integer:
        bytes_wide = {"hh": 1, "h": 2, "": 4}.get(size, value.type.size)
        value = build.cast(value, t.Type("int", bytes_wide, is_signed=kind in "di"))
    return field(
        w, value, spec + ("d" * bool(spec and value.type.is_integer) if kind in "diu" else kind)
    )


def formatted(w: Writer, arguments: list[t.Expr]) -> Py:
    return joined(w, _pieces(w, arguments))


def printing(w: Writer, pieces: list[Piece], file: Py) -> Py:
    pieces = [piece for piece in pieces if piece]
    last = pieces[-1] if pieces else ""
    ends_line = isinstance(last, str) and last.endswith("\n")
    if not ends_line and file.text != "sys.stdout":
        return code.call(f"{file.atom}.write", joined(w, pieces))
    if isinstance(last, str) and ends_line:
        pieces = [piece for piece in (*pieces[:-1], last[:-1]) if piece]
    alone = pieces[0] if len(pieces) == 1 else None
    shown = [alone.value if isinstance(alone, Field) and not alone.spec else joined(w, pieces)]
    options = ['end=""'] * (not ends_line) + [f"file={file}"] * (file.text != "sys.stdout")
    return code.call("print", *shown * bool(pieces), *options)


def print_call(w: Writer, node: t.Call, is_used: bool) -> Py:
    to_file = "fprintf" in node.library_name
    file = expressions.value(w, node.arguments[0]) if to_file else Py("sys.stdout")
    pieces = _pieces(w, node.arguments[to_file:])
    if not is_used:
        return printing(w, pieces, file)
    text = w.temporary(joined(w, pieces), "printed")
    w.emit(printing(w, [Field(text, is_str=True)], file))
    return code.call("len", text)

"""Writes printf, scanf and C++'s streams as print, f-strings and assignments."""

import re
from typing import NamedTuple

from glutpace.libc.streams import CONVERSION
from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.problems import Untranslatable
from glutpace.port.write import assignments, calls, code, expressions, library, pointers
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer

_STYLE = re.compile(r"width$|(\{0\}\.)?(notation|precision|fill|point|align|base|names_bools) = ")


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
    is_listed = (
        len(values) == 1
        and getattr(getattr(values[0].type.target, "record", None), "name", "") == "__arguments"
    )
    if not isinstance(template, t.Literal) or not isinstance(template.value, bytes) or is_listed:
        rest = (
            [f"*{expressions.value(w, values[0])}"]
            if is_listed
            else [calls.variadic(w, each) for each in values]
        )
        return [Field(code.call("sprintf", pointers.text(w, template), *rest), is_str=True)]
    text, pieces, end = code.decoded(template.value), list[Piece](), 0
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


def _conversion(w: Writer, found: re.Match[str], values: list[t.Expr]) -> Piece:
    (flags, width, precision, size, kind), value = found.groups(), values[-1]
    if kind not in "diuxXoscfFeEgG":
        raise Untranslatable(f"printf's {found[0]} has no translation")
    if values[1:] or (precision is not None and kind in "diuxXo") or "#" in flags:
        return Field(
            code.call(
                "sprintf", code.quoted(found[0]), *(calls.variadic(w, each) for each in values)
            ),
            is_str=True,
        )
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


def _print(w: Writer, pieces: list[Piece], file: Py) -> Py:
    pieces = [piece for piece in pieces if piece]
    last = pieces[-1] if pieces else ""
    ends_line = isinstance(last, str) and last.endswith("\n")
    if not ends_line and file.text != "sys.stdout":
        return code.call(f"{file.atom}.write", joined(w, pieces))
    if isinstance(last, str) and ends_line:
        pieces = [piece for piece in (*pieces[:-1], last[:-1]) if piece]
    alone = pieces[0] if len(pieces) == 1 else None
    shown = [
        alone.value if isinstance(alone, Field) and not alone.spec else joined(w, pieces)
    ] * bool(pieces)
    return code.call(
        "print",
        *shown,
        *['end=""'] * (not ends_line),
        *[f"file={file}"] * (file.text != "sys.stdout"),
    )


def print_call(w: Writer, node: t.Call, is_used: bool) -> Py:
    to_file = "fprintf" in node.library_name
    file = expressions.value(w, node.arguments[0]) if to_file else Py("sys.stdout")
    pieces = _pieces(w, node.arguments[to_file:])
    if not is_used:
        return _print(w, pieces, file)
    text = w.temporary(joined(w, pieces), "printed")
    w.emit(_print(w, [Field(text, is_str=True)], file))
    return code.call("len", text)


def has_styles(w: Writer) -> bool:
    """Whether the program sets a precision or the like, which a stream then keeps."""
    return any(_STYLE.match(template or "") for template in w.templates)


def _chain(w: Writer, node: t.Call) -> tuple[Py, list[t.Call]]:
    """The stream, and each of the calls in `stream << a << b`."""
    links = [node]
    while (
        isinstance(inner := links[0].arguments[0], t.Call)
        and inner.library_name == node.library_name
    ):
        links.insert(0, inner)
    stream = expressions.natural(w, links[0].arguments[0])
    return stream if build.is_pure(links[0].arguments[0]) else w.temporary(stream, "stream"), links


def insert(w: Writer, node: t.Call) -> Py:
    (stream, links), pieces, width = _chain(w, node), list[Piece](), list[Py]()

    def write_so_far() -> None:
        if pieces:
            w.emit(_print(w, pieces, stream))
            pieces.clear()

    for link in links:
        item = link.arguments[1]
        if item.type.kind == "handle":
            style, given = _style(w, item)
            if style == "endl":
                pieces.append("\n")
            elif style == "width":
                width = given
            elif style != "flush":
                if any(isinstance(piece, Field) for piece in pieces):
                    write_so_far()
                w.emit(f"{stream}.{style.format(*given)}")
            continue
        if w.effects.may_print(item) or any(isinstance(each, t.Assign) for each in t.walk(item)):
            write_so_far()
        pieces.append(_inserted(w, item, stream, width))
        width = []
    write_so_far()
    return stream


def _style(w: Writer, manipulator: t.Expr) -> tuple[str, list[Py]]:
    match manipulator:
        case t.Name(variable=t.Variable(role="library", name=style)):
            return style, []
        case t.Call(function=t.Function(template=str(style))) if _STYLE.match(style):
            return style, [expressions.natural(w, each) for each in manipulator.arguments]
    raise Untranslatable("this writes something that has no text in a port")


def _inserted(w: Writer, item: t.Expr, stream: Py, width: list[Py]) -> Piece:
    bare, is_float = build.uncast(item), item.type.kind == "float"
    if (
        isinstance(bare, t.Literal)
        and not width
        and (isinstance(bare.value, bytes) or (bare.is_character and item.type.is_byte))
    ):
        return (
            code.decoded(bare.value) if isinstance(bare.value, bytes) else chr(int(bare.value or 0))
        )
    if item.type.is_byte:
        piece = Field(expressions.string_letter(w, item), is_str=True)
    elif item.type.is_number:
        piece = field(w, item, "g" * is_float)
    elif item.type.item.is_byte:
        piece = Field(pointers.text(w, item), is_str=True)
    else:
        piece = Field(code.call("id", expressions.value(w, item)), "#x")
    is_styled = (
        (is_float and has_styles(w))
        or (item.type.is_integer and not item.type.is_byte and 'base = "x"' in w.templates)
        or (item.type == t.BOOL and "names_bools = True" in w.templates)
    )
    if width or is_styled:
        value = code.call(item.type.kind, piece.value) if piece.spec else piece.value
        return Field(code.call(f"{stream}.show", value, *width), is_str=True)
    return piece


def extract(w: Writer, node: t.Call) -> Py:
    stream, links = _chain(w, node)
    for link in links:
        argument = conventions.arguments(link)[1]
        place = conventions.target_of(argument)
        kind = (
            "bytes"
            if place.type.is_byte
            else {"int": "int", "bool": "int", "float": "float"}.get(place.type.kind, "str")
        )
        assignments.settle(w, place)
        old = (
            [pointers.text(w, place) if kind == "str" else expressions.value(w, place)]
            if stream.text != "stdin"
            else []
        )
        library.put(w, argument, code.call(f"{stream.atom}.read", kind, *old))
    return stream


def scan(w: Writer, node: t.Call, is_used: bool) -> Py | None:
    arguments = conventions.arguments(node)
    count = 1 if node.library_name == "scanf" else 2
    source = [
        pointers.text(w, each) if each.type.item.is_byte else expressions.value(w, each)
        for each in node.arguments[:count]
    ]
    pattern = build.uncast(node.arguments[count - 1])
    targets = [
        each for each in arguments[count:] if each.value.type.is_address
    ]  # scanf_s has sizes too
    if not isinstance(pattern, t.Literal) or not isinstance(pattern.value, bytes):
        raise Untranslatable("the format of this scanf is not written here", "write it in the call")
    kinds = [
        each[5]
        for each in CONVERSION.finditer(code.decoded(pattern.value))
        if each[5] != "%" and each[2] != "*"
    ]
    if len(kinds) != len(targets) or "n" in kinds:
        raise Untranslatable(
            "the arguments of this scanf do not match its format", "give an address for each"
        )
    places = [conventions.target_of(each) for each in targets]
    for place in places:
        assignments.settle(w, place)
    old = [
        pointers.text(w, each) if each.type.is_address else expressions.value(w, each)
        for each in places
    ]
    if node.library_name == "scanf" and not is_used and not any(map(w.is_ever_assigned, places)):
        old = []
    name, stream = node.library_name, Py("stdin")
    if name == "fscanf" or (name == "sscanf" and is_used):
        stream = source.pop(0)
        stream = (
            w.temporary(code.call("StringStream", stream), "words") if name == "sscanf" else stream
        )
        name = f"{stream.atom}.scan"
    made = code.call(name, *source, *old)
    are_raw = [each.type.is_address and w.memory.pointee(each).is_raw for each in places]
    names = [
        Py(w.names.temporary("word")) if is_raw else assignments.target(w, place)
        for place, is_raw in zip(places, are_raw, strict=True)
    ]
    w.emit(f"{code.listed(names)} = {made}" if names else made)
    for argument, written, is_raw in zip(targets, names, are_raw, strict=True):
        if is_raw:
            library.put(w, argument, written)
    return Py(f"{stream.atom}.matched") if is_used else None

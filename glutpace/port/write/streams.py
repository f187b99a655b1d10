"""Writes C++'s `<<` and `>>` as print and assignments."""

import re

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.problems import Untranslatable
from glutpace.port.write import assignments, code, expressions, formats, library, pointers
from glutpace.port.write.code import Py
from glutpace.port.write.formats import Field, Piece
from glutpace.port.write.writer import Writer

_READ_AS = {"int": "int", "bool": "int", "float": "float"}
_FOR_INTEGERS = {'base = "x"', 'base = "o"', 'sign = "+"'}
_SETTINGS = "width|notation|precision|fill|point|align|base|sign|names_bools|is_upper"
_STYLE = re.compile(rf"width$|(\{{0\}}\.)?({_SETTINGS}) = ")


def has_styles(w: Writer) -> bool:
    """Whether the program sets a precision or the like, which a stream then keeps."""
    return any(map(_STYLE.match, w.templates))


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
    (stream, links), pieces = _chain(w, node), list[Piece]()
    # The next item is padded to this or, if it is empty, to what `width()` has left in the stream.
    width = list[Py]() if "{0}.width = {1}" in w.templates else None

    def write_so_far() -> None:
        if pieces:
            w.emit(formats.printing(w, pieces, stream))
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
        width = None
    if width:
        raise Untranslatable("this sets the width for a later statement", "move `setw` there")
    write_so_far()
    return stream


def _style(w: Writer, manipulator: t.Expr) -> tuple[str, list[Py]]:
    match manipulator:
        case t.Name(variable=t.Variable(role="library", name=style)):
            return style, []
        case t.Call(function=t.Function(template=str(style))) if _STYLE.match(style):
            return style, [expressions.natural(w, each) for each in manipulator.arguments]
    raise Untranslatable("this writes something that has no text in a port")


def _inserted(w: Writer, item: t.Expr, stream: Py, width: list[Py] | None) -> Piece:
    bare, is_float = build.uncast(item), item.type.kind == "float"
    match bare:
        case t.Literal(value=bytes(data)) if width is None:
            return code.decoded(data)
        case t.Literal(value=int(number), is_character=True) if item.type.is_byte and width is None:
            return chr(number)
    if item.type.is_byte:
        piece = Field(expressions.string_letter(w, item), is_str=True)
    elif item.type.is_number:
        piece = formats.field(w, item, "g" * is_float)
    elif item.type.item.is_byte:
        piece = Field(pointers.text(w, item), is_str=True)
    else:
        piece = Field(code.call("id", expressions.value(w, item)), "#x")
    is_styled = (
        (is_float and has_styles(w))
        or (item.type.is_integer and not item.type.is_byte and bool(_FOR_INTEGERS & w.templates))
        or (item.type == t.BOOL and "names_bools = True" in w.templates)
    )
    if width is not None or is_styled:
        value = code.call(item.type.kind, piece.value) if piece.spec else piece.value
        return Field(code.call(f"{stream}.show", value, *width or ()), is_str=True)
    return piece


def extract(w: Writer, node: t.Call) -> Py:
    stream, links = _chain(w, node)
    for link in links:
        if link.arguments[1].type.kind == "handle":
            w.emit(f"{stream}.{_style(w, link.arguments[1])[0]}")
            continue
        argument = conventions.arguments(link)[1]
        place = conventions.target_of(argument)
        kind = "bytes" if place.type.is_byte else _READ_AS.get(place.type.kind, "str")
        assignments.settle(w, place)
        write = pointers.text if kind == "str" else expressions.value
        old = [] if w.is_still_zero(place) else [write(w, place)]  # which a failed stream leaves
        library.put(w, argument, code.call(f"{stream.atom}.read", kind, *old))
    return stream

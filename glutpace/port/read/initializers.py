"""Reads first values. Clang gives lists as they were written, with braces left out."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable, refusing_surprises
from glutpace.port.read import calls, expressions, parse
from glutpace.port.read.parse import Cursor, K

if TYPE_CHECKING:
    from glutpace.port.read.declarations import Reader


def default(kind: t.Type) -> t.Expr:
    if kind.record and kind.record.default:
        return kind.record.default
    return t.Fresh(kind)


@refusing_surprises()
def of_declaration(reader: Reader, cursor: Cursor, kind: t.Type) -> t.Expr:
    inside = parse.operands(cursor)
    if cursor.kind == K.VAR_DECL:
        written = parse.initializer(cursor)
    else:  # nothing but its place tells a field's value from an array's length or a bit count
        source, name_start = reader.unit.locate(cursor.location)
        between = (
            source.code[name_start : reader.place(inside[-1]).start + 1]
            if source and inside
            else b""
        )
        written = inside[-1] if b"=" in between or b"{" in between else None
    value = default(kind) if written is None else bound(reader, written, kind)
    if isinstance(value, t.Fresh) and kind.kind == "array":
        lengths = inside[: len(inside) - (written is not None)]
        value.lengths = [expressions.read(reader, length) for length in reversed(lengths)]
    return value


def or_refusal(reader: Reader, cursor: Cursor, kind: t.Type) -> t.Expr:
    """For a declaration that is in no statement, which could be refused in its place."""
    try:
        return of_declaration(reader, cursor, kind)
    except Untranslatable as refusal:
        return build.builtin("@refuse", kind, t.Literal(t.VOID, str(refusal).encode()))


def bound(reader: Reader, cursor: Cursor, kind: t.Type) -> t.Expr:
    """The expression, as the first value of something of this type."""
    target = kind.item if kind.is_reference else kind
    if cursor.kind == K.INIT_LIST_EXPR:
        value = braces(reader, cursor, target)
    elif _needs_constructor(reader, target, [cursor]):
        value = calls.construct_from(reader, target, [cursor])
    else:
        value = expressions.read(reader, cursor)
    if value.type.record and not target.record:
        raise Untranslatable("this converts an object without saying so", "write a cast")
    return build.address(value) if kind.is_reference else build.cast(value, kind)


def _needs_constructor(reader: Reader, kind: t.Type, cursors: Sequence[Cursor]) -> bool:
    """Inside braces, clang does not show the constructors that it calls."""
    if not kind.record or kind.record.is_library or not reader.constructors.get(kind.record):
        return False
    given = reader.type(cursors[0].type).record if len(cursors) == 1 else None
    return not given or kind.record not in given.lineage or cursors[0].kind == K.INIT_LIST_EXPR


def braces(reader: Reader, cursor: Cursor, kind: t.Type) -> t.Expr:
    cursors = deque(cursor.get_children())
    if not cursors:
        return default(kind)
    if _needs_constructor(reader, kind, cursors):
        return calls.construct_from(reader, kind, cursors)
    if kind.kind == "map" and reader.type(cursors[0].type) != kind:
        raise Untranslatable("this map is written out inside other braces", "assign it afterwards")
    if kind.kind == "vector" and reader.type(cursors[0].type) == t.array_of(kind.item, kind.length):
        cursors = deque(cursors[0].get_children())  # a std::array, with two pairs of braces
    if kind.kind not in ("array", "record", "vector") or _is_whole(reader, cursors[0], kind):
        return bound(reader, cursors[0], kind)
    return _fill(reader, cursors, kind, is_braced=True)


def _is_whole(reader: Reader, cursor: Cursor, kind: t.Type) -> bool:
    """Whether one expression gives all of a value, rather than its first element."""
    given = reader.type(cursor.type)
    if kind.kind == "array":
        return kind.item.is_byte and given.kind == "array" and cursor.kind != K.INIT_LIST_EXPR
    is_constructed = kind.record is not None and _needs_constructor(reader, kind, [cursor])
    return is_constructed or (given == kind and cursor.kind != K.INIT_LIST_EXPR)


def _fill(reader: Reader, cursors: deque[Cursor], kind: t.Type, is_braced: bool) -> t.Expr:
    if kind.record and kind.record.constructors:
        raise Untranslatable("these braces fill a class with a base", "give it a constructor")
    fields = kind.record.fields if kind.record else []
    count = kind.length if not kind.record else 1 if kind.record.is_union else len(fields)
    items: dict[int, tuple[t.Expr, t.Place]] = {}
    position = 0
    while cursors:
        if _is_designated(cursors[0]):
            if not is_braced:
                break
            designator, *inner, value = cursors.popleft().get_children()
            if inner:
                raise Untranslatable(
                    "a designator goes more than one level deep", "nest its braces"
                )
            names = [member.name for member in fields]
            position = (
                names.index(designator.spelling) if fields else int(parse.evaluate(designator) or 0)
            )
            cursors.appendleft(value)
        elif count is not None and position >= count:
            break
        part, at = fields[position].type if fields else kind.item, reader.place(cursors[0])
        is_nested = part.kind in ("array", "record") and cursors[0].kind != K.INIT_LIST_EXPR
        if is_nested and not _is_whole(reader, cursors[0], part):
            items[position] = _fill(reader, cursors, part, is_braced=False), at
        else:
            items[position] = bound(reader, cursors.popleft(), part), at
        position += 1
    for gap in set(range(max(items, default=0))) - items.keys():
        items[gap] = default(fields[gap].type if fields else kind.item), t.NOWHERE
    ordered = [items[position] for position in sorted(items)]
    return t.Aggregate(kind, [value for value, _ in ordered], [at for _, at in ordered])


def _is_designated(cursor: Cursor) -> bool:
    return bool(cursor.kind == K.UNEXPOSED_EXPR and cursor.type.spelling == "void")

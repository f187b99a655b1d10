"""The library's calls that are really the language: indexing, assignment and allocation."""

import sys
from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable


def lowered(call: t.Call) -> t.Expr:
    assert call.function
    arguments, result = call.arguments, call.type
    match (call.function.template or "").partition(" ")[0], arguments:
        case "@same", [value, *_]:
            return value
        case "@fresh", _:
            return t.Fresh(result)
        case "@fields", _:
            return t.Aggregate(result, arguments)
        case "@null", _:
            return t.Literal(result, None)
        case "@convert", [t.Aggregate(items=items)] if result.record:
            kinds = [member.type for member in result.record.fields]
            return t.Aggregate(result, list(map(_as_field, items, kinds)))
        case "@items" | "@pairs", [t.Aggregate() as listed]:
            return replace(listed, type=result)
        case "@items" | "@pairs", [t.Cast(operand=t.Aggregate() as listed)]:
            return replace(listed, type=result)
        case "@emplace", [mapping, t.Aggregate(items=[key, value])]:
            return _relabelled(call, "{0}.setdefault({1}, {2})", mapping, key, value)
        case "@greatest" | "@least" | "@lowest" as which, _:
            return t.Literal(result, _limit(which, result))
        case "@span", [*rest, first, last] if first.type.is_address and last.type.is_address:
            return _relabelled(call, None, *rest, span(first, last))
        case "@span" | "@remove", [first, last, other]:
            return _relabelled(call, None, span(first, last), other)
        case "@position", [first, last, *rest]:
            searched = span(first, last)
            offset = replace(_relabelled(call, None, searched, *rest), type=t.LONG)
            found = build.add(searched.start or build.integer(0), offset)
            return t.Address(result, t.Index(result.item, searched.base, found))
        case "@copy_to", [first, last, to]:
            source = span(first, last)
            place = build.element(to, build.integer(0))
            assert place.index
            stop = build.add(place.index, build.length(source))
            return t.Assign(
                source.type, t.Slice(source.type, place.base, place.index, stop), source
            )
        case "@refill", [vector, count, fill]:
            return t.Assign(vector.type, vector, t.Fresh(vector.type, [build.uncast(count)], fill))
        case "del", [
            vector,
            t.Call(function=t.Function(name="remove" | "remove_if")) as removal,
            _,
        ]:
            kept = f"{{0}} = [each for each in {{0}} if {removal.function.template}]"  # type: ignore[union-attr]
            return _relabelled(removal, kept, *removal.arguments)
        case "@filled", [count, *fill]:
            return t.Fresh(result, [build.uncast(count)], *fill)
        case "@assign", [target, value]:
            return t.Assign(target.type, target, value)
        case "@index", [container, index]:
            is_map = container.type.kind == "map"
            return t.Index(result, container, index if is_map else build.uncast(index))
        case "@first", [container]:
            return t.Index(result, container, build.integer(0))
        case "@last", [container]:
            return t.Index(result, container, build.integer(-1))
        case "@begin", [container]:
            return build.address(t.Index(container.type.item, container, build.integer(0)))
        case "@end", [container]:
            return build.address(t.Index(container.type.item, container, build.length(container)))
        case "@malloc", [size]:
            return t.Cast(result, t.Fresh(t.array_of(t.BYTE), [size]))
        case "@malloc", [count, size]:
            return t.Cast(result, t.Fresh(t.array_of(t.BYTE), [t.Binary(t.LONG, "*", count, size)]))
    for position, parameter in enumerate(call.function.parameters[: len(arguments)]):
        if parameter.name.endswith("position"):
            arguments[position] = _index_in(arguments[0], arguments[position])
    return call


def _relabelled(call: t.Call, template: str | None, *arguments: t.Expr) -> t.Call:
    """The call with other arguments, and with this template or the rest of its own."""
    assert call.function and call.function.template
    template = template or call.function.template.partition(" ")[2]
    if call.function.name == "insert" and arguments[1].type.is_address:
        arguments = arguments[0], _index_in(*arguments[:2]), *arguments[2:]
    made = build.call(replace(call.function, template=template, parameters=[]), *arguments)
    return replace(made, type=call.type)


def _as_field(value: t.Expr, kind: t.Type) -> t.Expr:
    return build.builtin("{0}", kind, value) if kind.kind == "string" else build.cast(value, kind)


def _limit(which: str, kind: t.Type) -> float:
    if kind.is_integer:
        return kind.limits[which == "@greatest"]
    least, greatest = (
        (2.0**-126, 2.0**128 - 2.0**104)
        if kind == t.FLOAT
        else (sys.float_info.min, sys.float_info.max)
    )
    return {"@least": least, "@greatest": greatest, "@lowest": -greatest}[which]


def _index_in(vector: t.Expr, position: t.Expr) -> t.Expr:
    place = build.element(position, build.integer(0))
    if place.index and build.same(place.base, vector):
        return place.index
    return t.Binary(
        t.LONG, "-", position, build.address(t.Index(vector.type.item, vector, build.integer(0)))
    )


def span(first: t.Expr, last: t.Expr) -> t.Slice:
    start, stop = (build.element(each, build.integer(0)) for each in (first, last))
    if not build.same(start.base, stop.base) or start.base.type.kind == "string":
        raise Untranslatable(
            "this range is not plainly a part of one array or vector", "write it as a loop"
        )
    assert stop.index
    is_whole = build.same(stop.index, build.length(stop.base))
    lower = None if build.constant(start.index) == 0 else start.index
    return t.Slice(t.array_of(start.type), start.base, lower, None if is_whole else stop.index)


def allocation(value: t.Expr, to: t.Type) -> t.Expr | None:
    """What `(T *)malloc(size)` or `(T *)realloc(p, size)` makes, now that T is known."""
    if to.kind != "pointer" or not to.item.size:
        return None
    match value:
        case t.Cast(operand=t.Fresh(lengths=[size])) if value.type.target == t.VOID:
            count = build.count_of(size, to.item)
            if isinstance(count, t.Literal) and count.value == 1 and to.item.kind == "record":
                return build.address(t.Fresh(to.item))
            return t.Fresh(t.array_of(to.item), [count])
        case t.Call(library_name="realloc", arguments=[old, size]):
            room = t.Fresh(t.array_of(to.item), [build.count_of(size, to.item)])
            return build.builtin("@realloc", to, build.uncast(old), room, is_pure=False)
    return None


def variadic_argument(pointer: t.Expr) -> t.Expr | None:
    """The header spells va_arg(list, T) as `*(T *)__next_argument(list)`."""
    if isinstance(call := build.uncast(pointer), t.Call) and call.library_name == "__next_argument":
        return replace(call, type=pointer.type.item)
    return None

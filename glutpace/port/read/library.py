"""The library's calls that are really the language: indexing, assignment and allocation."""

import math
from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable

# The algorithms that take the whole of a string.
_ON_STRINGS = {
    "count": "{0}.count({1})",
    "remove": '@remove {0}.replace({1}, "")',
    "replace": "{0} = {0}.replace({1}, {2})",
    "reverse": "{0} = {0}[::-1]",
    "sort": '{0} = "".join(sorted({0}))',
}


def lowered(call: t.Call) -> t.Expr:
    assert call.function
    arguments, result = call.arguments, call.type
    name, _, detail = (call.function.template or "").partition(" ")
    match name, arguments:
        case "@same", [value, *_]:
            return build.cast(value, result) if value.type.kind == "handle" else value
        case "@next", [position, *count]:
            step = build.uncast(count[0]) if count else build.integer(1)
            return t.Address(
                result, build.element(position, build.negative(step) if detail else step)
            )
        case "@link", [items, position, _]:  # a list's iterator stays with its element
            made = _relabelled(call, None, *arguments)
            if not isinstance(position := build.uncast(position), t.Name):
                return made
            moved = t.Address(position.type, build.element(position, build.integer(1)))
            return t.Binary(t.VOID, ",", made, t.Assign(position.type, position, moved))
        case "@recase", [first, last, to, t.FunctionName(function=change)] if build.same(first, to):
            text = span(first, last)
            if change.name not in ("tolower", "toupper"):
                raise Untranslatable("this transforms a string", "write it as a loop")
            return t.Assign(text.type, text, build.builtin(change.template or "", text.type, text))
        case "@span", [first, last] if call.function.name == "sort" and _is_reversed(first):
            return _relabelled(call, "{0} = sorted({0}, reverse=True)", _whole(first))
        case "@fresh", _:
            return t.Fresh(result)
        case "@fields", _:
            return t.Aggregate(result, arguments)
        case "@null", _:
            return t.Literal(result, None)
        case "@convert", [t.Aggregate(items=items)] if result.record:
            kinds = [member.type for member in result.record.fields]
            return t.Aggregate(result, list(map(_as_field, items, kinds)))
        case "@convert", [value] if not result.record:
            return allocation(value, result) or build.cast(value, result)
        case "@items" | "@pairs", [t.Aggregate() as listed]:
            return replace(listed, type=result)
        case "@items" | "@pairs", [t.Cast(operand=t.Aggregate() as listed)]:
            return replace(listed, type=result)
        case "@emplace", [mapping, t.Aggregate(items=[key, value])]:
            return _relabelled(call, "{0}.setdefault({1}, {2})", mapping, key, value)
        case "@greatest" | "@least" | "@lowest" | "@epsilon", _:
            return t.Literal(result, _limit(name, result))
        case "@span" | "@remove", [t.Address(operand=t.Index(base=text)), _, *rest] if (
            text.type.kind == "string" and call.function.name in _ON_STRINGS
        ):
            whole = span(*arguments[:2])
            return _relabelled(call, _ON_STRINGS[call.function.name], whole, *map(_as_text, rest))
        case "@span" | "@remove", [first, last, *rest]:
            searched = _slice(first, last)
            return _relabelled(
                call, None if name == "@span" else f"@remove {detail}", searched, *rest
            )
        case "@position", [first, last, *rest]:
            searched = _slice(first, last)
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
        case _, [_, t.Call(function=t.Function(template=str(kept))) as removal, _] if (
            call.function.name == "erase" and kept.startswith("@remove ")
        ):
            return _relabelled(removal, kept.replace("@remove", "{0} ="), *removal.arguments)
        case "del", [items, t.Assign(is_postfix=True, target=position)]:  # the next moves up to it
            arguments[1] = position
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
        case "@begin" | "@end", [container]:
            if detail:
                container = build.builtin("@reversed", container.type, container)
            index = build.integer(0) if name == "@begin" else build.length(container)
            return build.address(t.Index(container.type.item, container, index))
        case "@malloc", [size]:
            return t.Cast(result, t.Fresh(t.array_of(t.BYTE), [size]))
        case "@malloc", [count, size]:
            return t.Cast(result, t.Fresh(t.array_of(t.BYTE), [t.Binary(t.LONG, "*", count, size)]))
    for n, parameter in enumerate(call.function.parameters[: len(arguments)]):
        if parameter.name.endswith("position"):
            arguments[n] = _index_in(arguments[0], arguments[n])
    return call


def _relabelled(call: t.Call, template: str | None, *arguments: t.Expr) -> t.Call:
    """The call with other arguments, and with this template or the rest of its own."""
    assert call.function and call.function.template
    template = template or call.function.template.partition(" ")[2]
    made = build.call(replace(call.function, template=template, parameters=[]), *arguments)
    return replace(made, type=call.type)


def _as_text(character: t.Expr) -> t.Expr:
    parameter = t.Variable("character", t.CHAR, "parameter")
    kind = t.Type("string", target=t.CHAR)
    function = t.Function("str", kind, parameters=[parameter], template="{0}", is_const=True)
    return build.call(function, character)


def _as_field(value: t.Expr, kind: t.Type) -> t.Expr:
    return build.builtin("{0}", kind, value) if kind.kind == "string" else build.cast(value, kind)


def _limit(which: str, kind: t.Type) -> float:
    if kind.is_integer:
        return kind.limits[which == "@greatest"]
    bits, exponent = (24, 128) if kind == t.FLOAT else (53, 1024)
    greatest = math.ldexp(1 - 2.0**-bits, exponent)
    small = {"@least": 2.0 ** (2 - exponent), "@epsilon": 2.0 ** (1 - bits)}
    return small.get(which, greatest if which == "@greatest" else -greatest)


def _whole(position: t.Expr) -> t.Slice:
    """The container of which this is a reverse iterator."""
    (container,) = t.children(build.element(position, build.integer(0)).base)[1:]
    assert isinstance(container, t.Expr)
    return t.Slice(t.array_of(container.type.item), container)


def _is_reversed(position: t.Expr) -> bool:
    base = build.element(position, build.integer(0)).base
    return isinstance(base, t.Call) and base.library_name == "@reversed"


def _index_in(vector: t.Expr, position: t.Expr) -> t.Expr:
    place = build.element(position, build.integer(0))
    if place.index and build.same(place.base, vector):
        return place.index
    return t.Binary(
        t.LONG, "-", position, build.address(t.Index(vector.type.item, vector, build.integer(0)))
    )


def _slice(first: t.Expr, last: t.Expr) -> t.Slice:
    if not isinstance(part := span(first, last), t.Slice):
        raise Untranslatable("this algorithm has no translation for a string", "write it as a loop")
    return part


def span(first: t.Expr, last: t.Expr) -> t.Expr:
    """A Slice, or the whole of a string."""
    start, stop = (build.element(build.uncast(each), build.integer(0)) for each in (first, last))
    assert stop.index
    lower = None if build.constant(start.index) == 0 else start.index
    upper = None if build.same(stop.index, build.length(stop.base)) else stop.index
    is_string = start.base.type.kind == "string"
    if not build.same(start.base, stop.base) or (is_string and (lower or upper)):
        what = "this range is not plainly a part of one array or vector"
        raise Untranslatable(what, "write it as a loop")
    return start.base if is_string else t.Slice(t.array_of(start.type), start.base, lower, upper)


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

"""Turns the library's iterators into indexes, and its pairs of iterators into slices."""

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
    if made := _of_iterator(call) or _of_range(call):
        return made
    assert call.function
    for n, parameter in enumerate(call.function.parameters[: len(call.arguments)]):
        if parameter.name.endswith("position"):
            call.arguments[n] = _index_in(call.arguments[0], call.arguments[n])
    return call


def _of_iterator(call: t.Call) -> t.Expr | None:
    name, _, detail = call.template.partition(" ")
    match name, call.arguments:
        case "@begin" | "@end", [container]:
            if detail:
                container = build.builtin("@reversed", container.type, container)
            index = build.integer(0) if name == "@begin" else build.length(container)
            return build.address(t.Index(container.type.item, container, index))
        case "@next", [position, *count]:
            step = build.uncast(count[0]) if count else build.integer(1)
            return build.moved(position, build.negative(step) if detail else step)
        case "del", [items, erased] if isinstance(stepped := build.uncast(erased), t.Assign):
            if stepped.is_postfix:  # in `erase(it++)`, the next element moves up to `it`
                call.arguments[1] = _index_in(items, stepped.target)
                return t.Assign(stepped.type, stepped.target, call)
        case "@emplace", [mapping, t.Aggregate(items=[key, value])]:
            return _relabelled(
                call, "{0}.setdefault({1}, {2})", mapping, *map(build.copy_of, (key, value))
            )
    return None


def _of_range(call: t.Call) -> t.Expr | None:
    (name, _, detail), algorithm = call.template.partition(" "), call.library_name
    match name, call.arguments:
        case "@recase", [first, last, to, t.FunctionName(function=change)] if build.same(first, to):
            if change.name not in ("tolower", "toupper"):
                raise Untranslatable("this transforms a string", "write it as a loop")
            text = _span(first, last)
            return t.Assign(text.type, text, build.builtin(change.template or "", text.type, text))
        case "@span", [first, last] if algorithm == "sort" and _is_reversed(first):
            return _relabelled(call, "{0} = sorted({0}, reverse=True)", _whole(first))
        case "@span" | "@remove", [first, last, *rest]:
            if algorithm in _ON_STRINGS and (text := _span(first, last)).type.kind == "string":
                return _relabelled(call, _ON_STRINGS[algorithm], text, *map(_as_text, rest))
            template = detail if name == "@span" else call.template
            return _relabelled(call, template, _converted(_slice(first, last), call), *rest)
        case "@position", [first, last, *rest]:
            searched = _slice(first, last)
            offset = replace(_relabelled(call, None, searched, *rest), type=t.LONG)
            found = build.add(searched.start or build.integer(0), offset)
            return t.Address(call.type, t.Index(call.type.item, searched.base, found))
        case "@copy_to", [first, last, to]:
            source, place = _span(first, last), build.element(to, build.integer(0))
            assert place.index
            stop = build.add(place.index, build.length(source))
            target = t.Slice(source.type, place.base, place.index, stop)
            return t.Assign(source.type, target, _converted(source, to))
        case _, [_, t.Call(template=kept) as removal, _] if algorithm == "erase":
            if kept.startswith("@remove "):
                return _relabelled(removal, kept.replace("@remove", "{0} ="), *removal.arguments)
    return None


def _converted(items: t.Expr, to: t.Expr) -> t.Expr:
    """As the elements of `to` have them."""
    if not (to.type.target and build.is_narrowing(items.type.item, item := to.type.item)):
        return items
    if items.type.item.kind != "float":
        raise Untranslatable("this copies integers into a narrower type", "write it as a loop")
    return build.builtin(f"[*map({item.kind}, {{0}})]", t.Type("vector", target=item), items)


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
    return t.Binary(t.LONG, "-", position, build.address(build.element(vector, build.integer(0))))


def _slice(first: t.Expr, last: t.Expr) -> t.Slice:
    if not isinstance(part := _span(first, last), t.Slice):
        raise Untranslatable("this algorithm has no translation for a string", "write it as a loop")
    return part


def _span(first: t.Expr, last: t.Expr) -> t.Expr:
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

"""The library's calls that are really the language: indexing, assignment and allocation."""

import math
from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable
from glutpace.port.read import algorithms

_RECASINGS = {
    "toupper": "{0} - 32 * (97 <= {0} <= 122)",
    "tolower": "{0} + 32 * (65 <= {0} <= 90)",
}


def lowered(call: t.Call) -> t.Expr:
    return _new_value(call) or _access(call) or _recased_number(call) or algorithms.lowered(call)


def _recased_number(call: t.Call) -> t.Expr | None:
    """An int may be EOF, which no str stands for."""
    if template := _RECASINGS.get(call.library_name):
        code = build.uncast(call.arguments[0])
        if not (code.type.is_byte or isinstance(code, t.Literal)):
            return build.builtin(template, t.INT, code)
    return None


def _new_value(call: t.Call) -> t.Expr | None:
    result = call.type
    match call.template, call.arguments:
        case "@same", [value, *_]:
            return build.cast(value, result) if value.type.kind == "handle" else value
        case "@fresh", _:
            return t.Fresh(result)
        case "@filled", [count, *fill]:
            return t.Fresh(result, [build.uncast(count)], *fill)
        case "@fields", fields:
            return t.Aggregate(result, fields)
        case "@null", _:
            return t.Literal(result, None)
        case "@convert", [t.Aggregate(items=items)] if result.record:
            kinds = [member.type for member in result.record.fields]
            return t.Aggregate(result, list(map(_as_field, items, kinds)))
        case "@convert", [value] if not result.record:
            return allocation(value, result) or build.cast(value, result)
        case "@items" | "@pairs", [
            t.Cast(operand=t.Aggregate() as listed) | (t.Aggregate() as listed)
        ]:
            return replace(listed, type=result)
        case "@greatest" | "@least" | "@lowest" | "@epsilon", _:
            return t.Literal(result, _limit(call.template, result))
        case "@malloc", [size]:
            return t.Cast(result, t.Fresh(t.array_of(t.BYTE), [size]))
        case "@malloc", [count, size]:
            return t.Cast(result, t.Fresh(t.array_of(t.BYTE), [t.Binary(t.LONG, "*", count, size)]))
    return None


def _access(call: t.Call) -> t.Expr | None:
    match call.template, call.arguments:
        case "@assign", [target, value]:
            return t.Assign(target.type, target, value)
        case "@refill", [vector, count, fill]:
            return t.Assign(vector.type, vector, t.Fresh(vector.type, [build.uncast(count)], fill))
        case "@index", [container, index]:
            index = index if container.type.kind == "map" else build.uncast(index)
            return t.Index(call.type, container, index, is_checked=call.library_name == "at")
        case "@first" | "@last", [container]:
            return t.Index(call.type, container, build.integer(-(call.template == "@last")))
    return None


def _as_field(value: t.Expr, kind: t.Type) -> t.Expr:
    return build.builtin("{0}", kind, value) if kind.kind == "string" else build.cast(value, kind)


def _limit(which: str, kind: t.Type) -> float:
    if kind.is_integer:
        return kind.limits[which == "@greatest"]
    bits, exponent = (24, 128) if kind == t.FLOAT else (53, 1024)
    greatest = math.ldexp(1 - 2.0**-bits, exponent)
    small = {"@least": 2.0 ** (2 - exponent), "@epsilon": 2.0 ** (1 - bits)}
    return small.get(which, greatest if which == "@greatest" else -greatest)


def allocation(value: t.Expr, to: t.Type) -> t.Expr | None:
    """What `(T *)malloc(size)` or `(T *)realloc(p, size)` makes, now that T is known."""
    if to.kind != "pointer" or not to.item.size:
        return None
    match value:
        case t.Cast(operand=t.Fresh(lengths=[size])) if value.type.target == t.VOID:
            if any(
                each.type == t.array_of(each.type.leaf) for each in build.nested_fields(to.item)
            ):
                raise Untranslatable("this struct ends in an array of no length", "use a pointer")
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

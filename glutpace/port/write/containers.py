"""Writes the calls on containers, and the elements and functions that algorithms are given."""

from itertools import compress

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.conventions import Argument
from glutpace.port.passes.regions import Trait
from glutpace.port.problems import Untranslatable
from glutpace.port.write import arithmetic, assignments, code, expressions, objects, pointers
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer

_BY_IDENTITY = {
    "find": "[*(each is {1} for each in {0}), True].index(True)",
    "count": "sum(each is {1} for each in {0})",
}


def call(w: Writer, node: t.Call) -> Py | None:
    """Those for which a template is not enough."""
    match node.template, node.arguments:
        case "@realloc", [old, room]:
            return code.call(
                "realloc", pointers.pointer(w, old, True), expressions.natural(w, room)
            )
        case "@reversed", [container] if w.loops and getattr(w.loops[-1], "source", None) is node:
            return code.call("reversed", expressions.natural(w, container))
        case "@copy", [copied]:
            return objects.owned(w, copied)
        case "@fill", [whole, item]:
            part = whole if isinstance(whole, t.Slice) else t.Slice(whole.type, whole)
            count = code.call("len", pointers.part(w, part))
            filled = objects.copies(
                w, part.type.item, w.memory.place(part), count, build.cast(item, part.type.item)
            )
            w.emit(f"{assignments.target(w, part)} = {filled}")
            return None
        case "@resize", [vector, count, *item]:
            written, length = expressions.natural(w, vector), arithmetic.unwrapped(w, count)
            length = length if build.is_pure(count) else w.temporary(length, "count")
            more = code.binary(length, "-", code.call("len", written))
            added = objects.copies(
                w, vector.type.item, w.memory.place(vector), more, item[0] if item else None
            )
            w.emit(f"{written.atom}[{length}:] = {added}")
            return None
        case "@find", [mapping, key] if mapping.type.kind == "map" and build.is_pure(key):
            assert node.type.item.record
            written, wanted = expressions.natural(w, mapping), expressions.value(w, key)
            entry = code.call(w.names[node.type.item.record], wanted, f"{written.atom}[{wanted}]")
            return code.ternary(code.binary(wanted, "in", written), entry, Py("None"))
    raise Untranslatable(f"this use of {node.library_name} has no translation")


def by_identity(w: Writer, node: t.Call) -> str | None:
    """The template for a search for a pointer, which Python would compare by its class's `==`."""
    match node.library_name, node.arguments:
        case "find" | "count" | "remove" as name, [items, t.Expr(type=kind)] if not items.type.key:
            is_pointer = kind == items.type.target and kind.kind == "pointer"
            if is_pointer and kind.item.is_object and not w.memory.place(items).has(Trait.INDEXED):
                return _BY_IDENTITY.get(name, node.template.replace("!=", "is not"))
    return None


def argument(w: Writer, node: t.Call, given: Argument) -> Py | None:
    """An element for the call's first argument, or a function that is called with its elements."""
    value, container = given.value, node.arguments[0]
    if container.type.kind not in ("vector", "map") and not isinstance(container, t.Slice):
        return None
    item = container.type.item
    is_sought = value.type == item and item.kind == "pointer" and container.type.kind != "map"
    if given.name == "item" or is_sought:
        return assignments.stored(w, value, item, w.memory.place(container))
    return _taking_values(w, value) if isinstance(value, t.FunctionName) else None


def _taking_values(w: Writer, callback: t.FunctionName) -> Py:
    """Python's algorithms pass each element itself, where a reference needs a list of one."""
    written, function = expressions.value(w, callback), callback.function
    kinds = [each.type for each in function.parameters]
    are_boxed = [kind.is_reference and not kind.item.is_object for kind in kinds]
    if not any(are_boxed):
        return written
    for parameter in compress(function.parameters, are_boxed):
        place = build.dereference(build.name(parameter))
        if w.effects.writes(function.body or []) & w.effects.of_place(place):
            raise Untranslatable("this algorithm changes each element", "write it as a loop")
    names = dict(zip("ab", are_boxed, strict=False))
    values = (f"[{name}]" if is_boxed else name for name, is_boxed in names.items())
    return Py(f"lambda {code.listed(names)}: {code.call(written.atom, *values)}", code.LAMBDA)

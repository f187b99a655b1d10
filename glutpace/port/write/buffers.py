"""Writes the arrays that the library reads or fills, in a form that it takes."""

import math
from dataclasses import replace
from itertools import takewhile

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.passes.conventions import Argument, Use
from glutpace.port.passes.regions import Trait
from glutpace.port.problems import Untranslatable
from glutpace.port.write import assignments, code, expressions, objects, pointers
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer


def argument(w: Writer, call: t.Call, given: Argument, afterwards: list[tuple[t.Expr, Py]]) -> Py:
    """Adds to `afterwards` the assignments that must follow the call."""
    assert call.function
    value, count = given.value, conventions.values_read(call.function)
    leaf, wanted, region = value.type.item.leaf, given.wanted.item, w.memory.pointee(value)
    is_other_type = (leaf.kind, leaf.size) != (wanted.kind, wanted.size)
    if place := conventions.borrowed(call, given):
        if conventions.keeps_pointer(call.function) and w.effects.changes_after_setup(call, place):
            what = "GL gets a copy of this vector, which changes later"
            raise Untranslatable(what, "make this call before each draw")
        row = place.base if isinstance(place, t.Slice) else None
        if isinstance(row, t.Index) and row.type.length and (count or math.inf) > row.type.length:
            raise Untranslatable("GL may go on past this row of a std::array", "use a plain array")
        lent = _lend(w, place, 1 if given.is_written else count, needs_bytes=is_other_type)
        if given.is_written:
            lent = w.temporary(lent, "out")
            afterwards.append((place, lent if isinstance(place, t.Slice) else Py(f"{lent}[0]")))
        return lent
    if pointers.gives_str(value) and leaf.is_byte and not region.is_raw:
        return Py(f"{expressions.natural(w, value).atom}.encode()")
    first = build.addressed_element(value)
    if first and first.index and not (is_other_type or given.is_written or region.is_raw):
        has_end = count and build.is_pure(first.index)
        stop = build.add(first.index, build.integer(count or 0)) if has_end else None
        return pointers.part(w, t.Slice(t.VOID, first.base, first.index, stop))
    written = pointers.pointer(w, value, True if first else None)
    if not conventions.is_gl(call.function) or isinstance(value, t.Cast):
        return written
    is_inner = _may_be_inner(w, given)
    if region.is_raw and given.use is Use.ELEMENTS and (is_other_type or is_inner):
        return code.call("view", written, objects.ctype(w, wanted))
    if region.is_raw and is_inner:
        return code.call("view", written)
    return Py(f"{written.atom}[:{count or ''}]") if is_inner and not given.is_written else written


def _may_be_inner(w: Writer, given: Argument) -> bool:
    """Whether Python may have less than the whole array there: a libc.pointer, or one row."""
    value = given.value
    if value.type.kind == "array":
        return given.use is Use.BYTES and isinstance(value, t.Index | t.Member)
    is_moved = w.memory.pointee(value).has(Trait.OFFSET)
    return is_moved or isinstance(value, t.Address) or value.type.item.is_object


def _lend(w: Writer, place: t.Expr, count: int | None, needs_bytes: bool) -> Py:
    """A list or a ctypes array with the values of a scalar or a vector."""
    assignments.settle(w, place)
    if isinstance(place, t.Slice):
        values = pointers.part(w, place)
        if not needs_bytes:
            return values
        return Py(f"({objects.ctype(w, place.type.item)} * len({values}))(*{values})")
    places = _neighbours(place)[:count]
    listed = code.listed(expressions.value(w, each) for each in places)
    if not needs_bytes:
        return Py(f"[{listed}]")
    return Py(f"({objects.ctype(w, place.type)} * {len(places)})({listed})")


def _neighbours(place: t.Expr) -> list[t.Expr]:
    """`glVertex3fv(&point.x)` reads the fields after x too."""
    if not isinstance(place, t.Member) or not place.base.type.record:
        return [place]
    fields = place.base.type.record.all_fields
    alike = takewhile(lambda each: each.type == place.type, fields[fields.index(place.field) :])
    return [replace(place, field=each) for each in alike]

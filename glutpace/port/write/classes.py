"""Writes a struct or a class: as a dataclass, a plain class or, if its bytes matter, in ctypes."""

import math
import re

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.regions import Trait
from glutpace.port.problems import Untranslatable
from glutpace.port.write import assignments, code, functions, objects
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer

_ANNOTATIONS = {
    "string": "str",
    "vector": "list",
    "array": "list",
    "map": "dict",
    "handle": "object",
}


def is_dataclass(w: Writer, record: t.Record) -> bool:
    return not record.constructors and record not in w.memory.raw_records


def header(w: Writer, record: t.Record) -> list[str]:
    bases = [w.names[base] for base in record.bases]
    if record.exception and not any(base.exception for base in record.bases):
        bases.append(record.exception)
    if record in w.memory.raw_records and not bases:
        bases = ["ctypes.Union" if record.is_union else "ctypes.Structure"]
    line = f"class {w.names[record]}{f'({code.listed(bases)})' * bool(bases)}:"
    if not is_dataclass(w, record) or not record.all_fields:
        return [line]
    if record.is_tuple:
        return ["@dataclass(order=True, unsafe_hash=True)", line]
    is_searched = any(
        "{1}" in each and (" in " in each or ".index" in each) for each in w.templates
    )
    return ["@dataclass(eq=False)" if is_searched else "@dataclass", line]


def _annotation(w: Writer, member: t.Variable) -> str:
    kind, region = member.type, w.memory.region(member)
    if w.letters.holds_letter(member) or (
        kind.is_address and kind.item.is_byte and w.memory.pointee(build.name(member)).is_text
    ):
        return "str | None" if kind.kind == "pointer" else "str"
    if kind.record:
        return w.names[kind.record]
    if kind.kind == "pointer":
        target = kind.item.record if not region.has(Trait.INDEXED) else None
        return f'"{w.names[target]} | None"' if target and target.at != t.NOWHERE else "object"
    is_raw = kind.kind == "array" and region.is_raw
    return "ctypes.Array" if is_raw else _ANNOTATIONS.get(kind.kind, kind.kind)


def write_field(w: Writer, record: t.Record, member: t.Variable) -> None:
    assert member.init
    name = w.names[member]
    if record in w.memory.raw_records:
        if not isinstance(member.init, t.Fresh) and not record.constructors:
            raise Untranslatable(
                "the bytes of this class are used, and its field has a first value"
            )
        is_pointer = member.type.leaf.kind == "pointer"
        kind = Py(f"GLubyte * {member.type.size}") if is_pointer else objects.ctype(w, member.type)
        w.emit(f'("{"_" * is_pointer}{name}", {kind}{f", {member.bits}" * bool(member.bits)}),')
    elif is_dataclass(w, record) or build.is_shareable(member):
        value = assignments.stored_in(w, build.name(member), member.init)
        if not build.is_shareable(member) and value.text != '""':
            called = re.fullmatch(r"(\w+)\(\)", "list()" if value.text == "[]" else value.text)
            maker = called[1] if called else f"lambda: {value}"
            value = Py(f"field(default_factory={maker})")
        w.emit(f"{name}: {_annotation(w, member)} = {value}")


def raw_attributes(w: Writer, record: t.Record) -> list[str]:
    """A pointer keeps its room among the bytes, but is held beside them."""
    lines = [f"{w.names[each]} = None" for each in record.fields if each.type.kind == "pointer"]
    numbers = [each for each in record.fields if each.type.leaf.is_number and not each.bits]
    ends = [(at, each.type.leaf.size) for each in numbers for at in (each.offset, record.size)]
    if packings := [math.gcd(offset, size) for offset, size in ends if offset % size]:
        lines.append(f'_pack_, _layout_ = {min(packings)}, "ms"')
    return lines


def write_copy(w: Writer, record: t.Record) -> None:
    name = w.names[record]
    with w.indented("def copy(self):"):
        if record.copier and record.copier.body is not None:
            tags = filter(None, [functions.constructor_tag(record.copier)])
            w.emit(f"return {code.call(name, *tags, 'self')}")
            return
        values = {
            w.names[each]: objects.copied(
                w, Py(f"self.{w.names[each]}"), each.type, w.memory.region(each)
            )
            for each in record.all_fields
        }
        if is_dataclass(w, record):
            w.emit(f"return {code.call(name, *values.values())}")
            return
        is_raw = record in w.memory.raw_records
        w.emit(f"other = {name}.{'from_buffer_copy(self)' if is_raw else f'__new__({name})'}")
        w.emit("vars(other).update(vars(self))")
        for member, value in values.items():
            if value.text != f"self.{member}" and not is_raw:
                w.emit(f"other.{member} = {value}")
        w.emit("return other")


def write_assign(w: Writer, record: t.Record) -> None:
    """Changes the object itself, so that pointers to it see the change."""
    this, other = (
        build.dereference(build.name(t.Variable(name, t.pointer_to(record.type), "parameter")))
        for name in ("self", "other")
    )
    with w.indented("def assign(self, other):"):
        is_raw = record in w.memory.raw_records
        if is_raw:
            w.emit("memcpy(self, other, sizeof(self))")
        for member in record.all_fields:
            place, source = (t.Member(member.type, each, member) for each in (this, other))
            if is_raw and member.type.kind != "pointer":
                continue
            if objects.is_mutable(member.type, w.memory.region(member)):
                assignments.assign(w, t.Assign(member.type, place, source))
            else:
                w.emit(f"self.{w.names[member]} = other.{w.names[member]}")

"""Reads structs, classes and enumerations."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.read import calls, expressions, initializers, parse, statements
from glutpace.port.read.parse import Cursor, K

if TYPE_CHECKING:
    from glutpace.port.read.declarations import Reader

UNNAMED = "Unnamed"


def record(reader: Reader, given: Any) -> t.Record:
    """One object for the type, in all of the files."""
    cursor = parse.definition(given)
    given = cursor.type
    at, key = reader.place(cursor), cursor.get_usr()
    name = cursor.spelling if cursor.spelling.isidentifier() else UNNAMED
    found: t.Record = reader.known.setdefault(key, t.Record(name))
    if not cursor.is_definition():
        return found
    if found.at not in (at, t.NOWHERE):  # C lets two files use one tag
        found = reader.known.setdefault((key, at), t.Record(name))
    methods = [
        each
        for each in given.get_methods()
        if not (each.is_default_method() or each.is_deleted_method())
        or (each.is_virtual_method() and not parse.overridden(each))  # a defaulted destructor
    ]
    reader.constructors[found] = [each for each in methods if each.kind == K.CONSTRUCTOR]
    if found.at == at:
        return found
    found.at, found.size = at, max(given.get_size(), 0)
    found.is_union = cursor.kind == K.UNION_DECL
    found.is_library = reader.template(cursor) is not None
    found.name = _best_name(reader, found)
    reader.program.items.append(found)
    for written in given.get_bases():
        if (base := reader.type(written.type)).record:
            found.bases.append(base.record)
            base.record.is_virtual_base |= written.is_virtual_base()
        is_standard = base.name.endswith(("Exception", "Error"))
        found.exception = base.record.exception if base.record else base.name * is_standard
    this = t.Variable("self", t.pointer_to(found.type), "parameter")
    _read_fields(reader, found, list(given.get_fields()), this)
    for method in methods:
        _read_if_special(reader, found, method)
    inits = t.walk(member.init for member in found.fields)
    needs_statements = any(
        build.names(n, this) or isinstance(n, t.Assign | t.Lambda) for n in inits
    )
    if (found.bases or needs_statements) and all(
        map(parse.is_inherited, reader.constructors[found])
    ):
        _add_constructor(reader, found)
    return found


def _best_name(reader: Reader, record: t.Record) -> str:
    """The typedef's or, for a struct that has no other, that of its first variable."""
    code = reader.unit.sources[record.at.file].code
    following = re.compile(rb"\s*(\w+)\s*[;,[]").match(code, record.at.end)
    if following and code[max(record.at.start - 40, 0) : record.at.start].rstrip().endswith(
        b"typedef"
    ):
        return following[1].decode()
    name = re.escape(record.name.encode())
    if earlier := re.search(rb"typedef\s+struct\s+%s\s+(\w+)\s*;" % name, code):
        return earlier[1].decode()
    return following[1].decode().title() if following and record.name == UNNAMED else record.name


def _read_fields(reader: Reader, record: t.Record, cursors: list[Cursor], this: t.Variable) -> None:
    for cursor in cursors:
        name = cursor.spelling if cursor.spelling.isidentifier() else "unnamed"
        member = t.Variable(name, reader.type(cursor.type), "field", reader.place(cursor))
        member.offset = cursor.get_field_offsetof() // 8
        member.bits = cursor.get_bitfield_width() if cursor.is_bitfield() else 0
        record.fields.append(member)
    outer, reader.scope.this = reader.scope.this, build.dereference(build.name(this))
    for member, cursor in zip(record.fields, cursors, strict=True):
        member.init = initializers.or_refusal(reader, cursor, member.type)
    reader.scope.this = outer


def _read_if_special(reader: Reader, record: t.Record, method: Cursor) -> None:
    """Those that may run although no call in the source names them."""
    if record.is_library:
        return
    if method.is_default_constructor():
        defaults = list(map(parse.initializer, method.get_arguments()))
        if all(defaults):  # a template has them only if they are used
            record.default = calls.call_of(reader, record.type, method, [None] * len(defaults))
    elif method.is_copy_constructor():
        record.copier = reader.function(method)
    elif method.is_copy_assignment_operator_method():
        record.assigner = reader.function(method)
    elif method.kind == K.DESTRUCTOR:
        record.destructor = reader.function(method)
    elif method.is_virtual_method() or method.spelling in ("operator<", "operator=="):
        reader.function(method)


def _add_constructor(reader: Reader, record: t.Record) -> None:
    constructor = t.Function(record.name, t.VOID, record.at, is_constructor=True)
    record.attach(constructor)
    constructor.body = statements.construction(constructor, {})
    reader.program.items.append(constructor)
    record.default = replace(build.call(constructor), type=record.type)


def read_enumeration(reader: Reader, cursor: Cursor) -> None:
    at = reader.place(cursor)
    if at in reader.known or not cursor.is_definition():
        return
    enumeration = reader.known[at] = t.Enumeration(at, [])
    reader.program.items.append(enumeration)
    for child in (each for each in cursor.get_children() if each.kind == K.ENUM_CONSTANT_DECL):
        kind = t.INT if build.fits((child.enum_value,) * 2, t.INT) else t.LONG
        member = t.Variable(child.spelling, kind, "constant", reader.place(child))
        member.value, member.owner = child.enum_value, cursor.spelling
        reader.known[at, child.spelling] = member
        written = parse.operands(child)
        member.init = expressions.read(reader, written[0]) if written else None
        enumeration.members.append(member)

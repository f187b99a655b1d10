"""What a call of the library tells the analysis of memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.passes.conventions import Argument, Use
from glutpace.port.passes.regions import Trait

if TYPE_CHECKING:
    from glutpace.port.passes.constraints import Constraints

_VERTICES = "the tessellator's vertices"  # the owner of their region
_CALL_BACK_WITH_NOTHING = "glutDisplayFunc", "glutIdleFunc", "glutCloseFunc", "atexit"


def constrain(c: Constraints, call: t.Call) -> None:
    assert call.function
    arguments = conventions.arguments(call)
    for argument in arguments:
        _argument(c, call, argument)
    containers = [each for each in call.arguments if each.type.kind in ("vector", "map", "array")]
    if containers and not conventions.is_gl(call.function):
        _share_elements(c, call, containers[0])
    if call.type.kind == "pointer":
        _result(c, call, arguments)
    elif call.type.kind == "vector" and any(each.type.kind == "map" for each in containers):
        c.memory.place(call).mark(Trait.OPAQUE)


def _share_elements(c: Constraints, call: t.Call, container: t.Expr) -> None:
    """Any other argument, or the result, may be one of its elements or point to them."""
    elements, item = c.memory.place(container), container.type.item
    for each in [*call.arguments, call]:
        if item in (each.type, each.type.decayed) and each is not container:
            c.flow(elements, item, each)
        elif each.type.target == item and (each is call or not item.is_byte):
            c.memory.pointee(each).join(elements)


def _result(c: Constraints, call: t.Call, arguments: list[Argument]) -> None:
    result = c.memory.pointee(call)
    result.mark(Trait.OPAQUE)
    if call.library_name in ("stbi_load", "strtok", "glMapBuffer"):
        result.mark(Trait.RAW)
    elif call.type.item.is_byte:
        result.mark(Trait.TEXTUAL)
    for argument in arguments:
        if argument.name in ("to", "within") or call.library_name == "@realloc":
            result.join(c.memory.pointee(argument.value))
            c.index(argument.value)
    if call.library_name in ("strtok", "strchr", "strrchr", "strstr", "erase"):
        result.mark(Trait.OFFSET)
    if call.library_name in ("@realloc", "erase"):
        c.memory.place(call).mark(Trait.INDEXED)


def _argument(c: Constraints, call: t.Call, argument: Argument) -> None:
    value, use = argument.value, argument.use
    if isinstance(name := build.uncast(value), t.FunctionName) and not name.function.is_library:
        c.handled.add(name)
        _callback(c, call, name.function)
    elif use is Use.TARGET:
        _target(c, call, argument)
    elif use is Use.TEXT and value.type.is_address:
        c.memory.pointee(value).mark(Trait.TEXTUAL)
    elif use in (Use.BYTES, Use.ELEMENTS) and value.type.is_address and not build.is_null(value):
        _array(c, call, argument)
    elif argument.name == "user_data" and call.library_name == "gluTessVertex":
        c.memory.pointee(value).join(c.memory.region(_VERTICES))
    elif argument.name == "texts":
        c.memory.pointee(value).target.mark(Trait.TEXTUAL)
    elif argument.is_written and value.type.kind in ("vector", "map"):
        c.memory.place(value).mark(Trait.OPAQUE)
    elif argument.is_written and value.type.is_address:
        for member in build.nested_fields(value.type.item):
            c.memory.region(member).mark(Trait.OPAQUE)


def _callback(c: Constraints, call: t.Call, function: t.Function) -> None:
    gets_arguments = call.library_name not in _CALL_BACK_WITH_NOTHING
    c.memory.callbacks[function] = c.memory.callbacks.get(function) or gets_arguments
    c.from_outside(function)
    if call.library_name == "gluTessCallback" and len(function.parameters) >= 4:  # it combines
        c.memory.region(function.parameters[1]).target.target.join(c.memory.region(_VERTICES))
    if call.library_name == "qsort":
        for parameter in function.parameters:
            c.memory.region(parameter).target.join(c.memory.pointee(call.arguments[0]))


def _target(c: Constraints, call: t.Call, argument: Argument) -> None:
    c.handled.add(argument.value)
    if isinstance(argument.value, t.Slice):
        c.index(argument.value.base)
        if not argument.value.base.type.is_linked:
            c.memory.place(argument.value).mark(Trait.REORDERED)
            c.kept += c.locals
    target = conventions.target_of(argument)
    if conventions.is_string_target(argument):
        c.handled.discard(argument.value)
        how = Trait.REBOUND if target.type.kind == "array" else Trait.RAW
        c.memory.pointee(target).mark(Trait.TEXTUAL | Trait.OPAQUE | how)
        return
    c.memory.place(target).mark(Trait.OPAQUE)
    c.poke(target)
    if call.library_name == "swap":
        c.memory.place(target).join(c.memory.place(call.arguments[0]))


def _array(c: Constraints, call: t.Call, argument: Argument) -> None:
    value, region = argument.value, c.memory.pointee(argument.value)
    leaf, wanted = value.type.item.leaf, argument.wanted.item
    region.mark(Trait.OPAQUE | Trait.POKED if argument.is_written else Trait.NONE)
    is_other_type = (leaf.kind, leaf.size) != (wanted.kind, wanted.size) and leaf.kind != "void"
    needs_bytes = argument.use is Use.BYTES or is_other_type
    if conventions.borrowed(call, argument):
        c.handled.add(value)
        if leaf.record:
            c.memory.raw_records.add(leaf.record)
    elif isinstance(value, t.Literal) or getattr(value, "library_name", "") in ("c_str", "data"):
        return
    elif needs_bytes:
        if leaf.kind != "void" or region.root.shapes or argument.is_written:
            region.mark(Trait.RAW)
        if leaf.record:
            c.memory.raw_records.add(leaf.record)
    elif build.addressed_element(value):
        c.handled.add(value)  # it becomes a slice
    elif call.function and (conventions.values_read(call.function) or 0) > 1:
        region.mark(Trait.STRIDED)  # from a field, GL goes on to the next ones
    if leaf.is_byte and not needs_bytes and wanted != t.CHAR:
        region.mark(Trait.POKED)

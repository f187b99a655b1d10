"""What the library does with each argument of a call. The analyses and the writer share this."""

import math
import re
from enum import Enum, auto
from typing import NamedTuple

from glutpace.port import build
from glutpace.port import tree as t

MOST_PARAMETER_VALUES = 16  # GL reads no more for a light, a material or a matrix
_RELINKING = (
    "insert",
    "erase",
    "remove",
    "remove_if",
    "unique",
    "sort",
    "reverse",
    "__splice",
    "__move",
)


class Use(Enum):
    VALUE = auto()
    TEXT = auto()  # reads a string
    TARGET = auto()  # assigns to the argument or, if that is an address, to what is there
    ELEMENTS = auto()  # reads or writes an array of the parameter's type
    BYTES = auto()  # reads or writes memory, whatever its type


class Argument(NamedTuple):
    value: t.Expr
    use: Use
    is_written: bool = False
    name: str = ""
    wanted: t.Type = t.VOID


def is_gl(function: t.Function) -> bool:
    return function.is_library and function.name.startswith("gl")


def keeps_pointer(function: t.Function) -> bool:
    names = r"gl\w*Pointer|glInterleaved|gl(Select|Feedback)Buffer|gluTessVertex"
    return function.is_library and bool(re.match(names, function.name))


def values_read(function: t.Function) -> int | None:
    """How many values GL reads from an array, at most, if that is a small number."""
    if re.match(r"gl(Uniform|Map|PixelMap|Get|Delete|Gen)", function.name):
        return None
    if found := re.search(r"(\d)N?u?[bsifd]v$", function.name):
        return int(found[1])
    if function.name == "gluTessVertex":
        return 3
    if re.search(r"Matrix[fd]$", function.name):
        return MOST_PARAMETER_VALUES
    return 4 if re.search(r"[ifd]v$|ClipPlane", function.name) else None


def shifted(call: t.Call) -> list[t.Expr]:
    """The containers in which the call moves elements that, in C++, stay where they are."""
    if re.search(r"\.(insert\(0,|pop\(0\))", call.template):
        return call.arguments[:1]
    lists = [each for each in call.arguments if each.type.is_linked]
    return lists if call.library_name in _RELINKING else []


def assigned_positions(template: str) -> list[int]:
    targets = re.match(r"((?:\{\d\}(?:, )?)+) \+?= ", template)
    return [int(digit) for digit in re.findall(r"\d", targets[1])] if targets else []


def arguments(call: t.Call) -> list[Argument]:
    function = call.function
    assert function and function.template is not None
    template, found = function.template, []
    assigned = assigned_positions(template)
    for position, value in enumerate(call.arguments):
        declared = function.parameters[position : position + 1]
        name, kind = (declared[0].name, declared[0].type) if declared else ("", value.type)
        is_scanned = (template == "@scan" and not declared) or (template == "@extract" and position)
        is_size = template == "@image" and 1 <= position <= 3
        is_optional_target = name == "also" and not build.is_null(value)
        if position in assigned or is_scanned or is_size or is_optional_target:
            found.append(Argument(value, Use.TARGET, True, name, kind))
            continue
        if template == "@insert" and kind.kind == "pointer" and not kind.is_reference:
            found.append(Argument(value, Use.TEXT if kind.item.is_byte else Use.VALUE))
            continue
        is_changed = not function.is_const and (kind.is_address or kind.is_object)
        is_changed &= not (kind.item if kind.is_address else kind).is_const and name != "item"
        use = _use(function, name, kind, bool(declared))
        found.append(Argument(value, use, is_changed, name, kind))
    return found


def _use(function: t.Function, name: str, kind: t.Type, is_declared: bool) -> Use:
    if not kind.is_address or kind.is_reference or name in ("font", "user_data", "item", "null"):
        return Use.VALUE
    item = kind.item
    is_title = item == t.CHAR and item.is_const and "glut" in function.name
    takes_text = name == "text" or is_title or "Location" in function.name or not is_gl(function)
    if item.is_byte and takes_text:
        return Use.TEXT if item.is_const or not is_declared else Use.BYTES
    if not is_declared or not (item.is_number or item.kind == "void") or function.name == "free":
        return Use.VALUE
    is_kept = re.match(r"gl(Select|Feedback)Buffer", function.name)
    is_untyped = item.kind == "void" or (item == t.CHAR and not item.is_const)
    return Use.BYTES if is_untyped or is_kept else Use.ELEMENTS


def target_of(argument: Argument) -> t.Expr:
    """The place that a TARGET assigns to. For a string, that is the array or the pointer."""
    value = argument.value
    if argument.wanted.is_reference or not value.type.is_address or isinstance(value, t.Slice):
        return value
    if isinstance(value, t.Address) and value.operand.type.kind == "array":
        return value.operand
    return value if is_string_target(argument) else build.dereference(value)


def is_string_target(argument: Argument) -> bool:
    value = argument.value
    if argument.wanted.is_reference or isinstance(value, t.Slice) or not value.type.is_address:
        return False
    if isinstance(value, t.Address) and argument.name != "to":
        return value.operand.type.kind == "array" and value.operand.type.item.is_byte
    return value.type.item.is_byte


def borrowed(call: t.Call, argument: Argument) -> t.Expr | None:
    """The scalar or the vector whose values may be lent to the library, in place of its address."""
    value, function = argument.value, call.function
    if isinstance(value, t.Slice) and value.base.type.kind == "vector":
        return value
    if not isinstance(value, t.Address) or not function:
        return None
    place = value.operand
    if isinstance(place, t.Index) and place.index and place.base.type.kind == "vector":
        start = build.position(place)
        count = values_read(function) if build.is_pure(start) else None
        stop = build.add(start, build.integer(count)) if count else None
        return t.Slice(t.array_of(place.type), place.base, start, stop)
    is_scalar = place.type.is_number and not isinstance(place, t.Index)
    if not is_scalar or keeps_pointer(function):
        return None
    if isinstance(place, t.Member) and argument.use is Use.BYTES:
        sizes = [build.constant(each) for each in call.arguments if each.type.is_integer]
        return place if all(sizes) and math.prod(filter(None, sizes)) <= place.type.size else None
    return place

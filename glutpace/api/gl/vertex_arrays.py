"""Keeps a draw call from reading past the end of a vertex array.

Each pointer call notes how many vertices its array holds, so most draw calls need one comparison.
The notes can be out of date: an array may be switched off, or replaced unseen. So when one looks
too short, GL is asked. If it is, a copy that is followed by zeros stands in for that draw call.
"""

import math
import re
import struct
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_float, c_void_p
from functools import cache, lru_cache, partial
from itertools import accumulate
from typing import Any

from glutpace.api.gl import lengths, table
from glutpace.api.gl.base import (
    GL,
    ORIGINALS,
    c_function,
    contextdata,
    current_context,
    declaration,
)
from glutpace.api.gl.pointers import PLAIN, measured, memory_of
from glutpace.errors import caller, warn_once
from glutpace.system.libraries import gl
from glutpace.system.native import ffi

Function = Callable[..., Any]
Slot = str | int  # A pointer call's name, or the index of a generic attribute.
Shortages = dict[Slot, tuple[memoryview, int]]  # What an array has, and the count that is needed.

FEW_INDICES = 256  # So few indices are read once, and then known by their bytes.
# Programs often leave a small array switched on that their next mesh has no use for, so the zeros
# may be many. A count or an index that needs more is garbage.
_MOST_ZEROS = 64 * 2**20
# A type that is not here packs all four numbers into four bytes.
_NUMBER_BYTES = {gl_type: lengths.size_of(gl_type) for gl_type in range(GL.GL_BYTE, GL.GL_FIXED)}
_INDEX_CODES = {GL.GL_UNSIGNED_BYTE: "B", GL.GL_UNSIGNED_SHORT: "H", GL.GL_UNSIGNED_INT: "I"}
_ATTRIBUTE_CALL = "glVertexAttribPointer"
_POINTER_CALLS = {name[2]: name for name in table.VERTEX_ARRAYS}  # By initial.
_KEPT_AS: dict[Slot, int] = {name: pointer for name, (_, pointer) in table.VERTEX_ARRAYS.items()}

counts: dict[Slot, int] = {}  # Of vertices.
# The array, the bytes of a vertex, the stride, and the pointer call's arguments before the array.
_arrays: dict[Slot, tuple[Any, int, int, tuple[int, ...]]] = {}


def note(
    slot: Slot,
    array: Any,
    size: int,
    gl_type: int,
    stride: int,
    arguments: tuple[int, ...],
    offset: int = 0,
) -> Any:
    """After a pointer call. GL reads the array when it draws, so this keeps it alive."""
    if array is not None and slot in _KEPT_AS:  # PyOpenGL keeps a generic attribute's.
        contextdata.setValue(_KEPT_AS[slot], array, current_context())
    if array is None or (memory := array if hasattr(array, "nbytes") else memory_of(array)) is None:
        counts.pop(slot, None)
        return array
    vertex_bytes = _NUMBER_BYTES.get(gl_type, 1) * (size if 0 < size < 4 else 4)  # Or GL_BGRA.
    stride = stride or vertex_bytes
    _arrays[slot] = array, vertex_bytes, stride, arguments
    counts[slot] = (memory.nbytes - offset - vertex_bytes) // stride + 1
    return array


def _highest(indices: Any, code: str, count: int, skipped: int | None = None) -> int:
    import numpy  # Not sooner: it takes long to import.

    values = numpy.frombuffer(indices, code, count)
    values = values if skipped is None else values[values != skipped]
    return int(values[values.argmax()]) if values.size else -1


@lru_cache(maxsize=1024)
def _highest_of_few(indices: bytes, code: str, count: int) -> int:
    return int(max(struct.unpack_from(f"{count}{code}", indices)))


def vertices_indexed(indices: Any, gl_type: int, count: int) -> int:
    """How far into the arrays the indices reach. Those in a buffer object cannot be seen."""
    if count <= 0 or (code := _INDEX_CODES.get(gl_type)) is None:
        return 0
    if type(indices) is bytes and len(indices) <= 4 * FEW_INDICES:
        return _highest_of_few(indices, code, count) + 1
    return 0 if memory_of(indices) is None else _highest(indices, code, count) + 1


def _version() -> bytes:
    return ffi.string(gl.glGetString(GL.GL_VERSION))  # type: ignore[no-any-return]


def _restart_index(gl_type: int) -> int | None:
    if _version() >= b"4.3" and gl.glIsEnabled(GL.GL_PRIMITIVE_RESTART_FIXED_INDEX):
        return int(256 ** lengths.size_of(gl_type) - 1)
    if _version() >= b"3.1" and gl.glIsEnabled(GL.GL_PRIMITIVE_RESTART):
        return lengths.as_enum(gl.integer(GL.GL_PRIMITIVE_RESTART_INDEX))
    return None


def _address(slot: Slot) -> int | None:
    """Where GL will read an array, or None if it will not. No query here may cause an error."""
    address = ffi.new("uintptr_t *")
    if not isinstance(slot, str):
        gl.glGetVertexAttribiv(slot, GL.GL_VERTEX_ATTRIB_ARRAY_ENABLED, is_on := ffi.new("int *"))
        gl.glGetVertexAttribPointerv(slot, GL.GL_VERTEX_ATTRIB_ARRAY_POINTER, address)
        return int(address[0]) if is_on[0] else None
    profile = gl.integer(GL.GL_CONTEXT_PROFILE_MASK) if _version() >= b"3.2" else 0
    switch, pointer = table.VERTEX_ARRAYS[slot]
    if profile & GL.GL_CONTEXT_CORE_PROFILE_BIT or not gl.glIsEnabled(switch):
        return None
    gl.glGetPointerv(pointer, address)
    return int(address[0])


def _memory_from(address: int, array: Any) -> Any:
    """Up to the end of what `array` is part of: as in C, `rows[0]` can stand for all the rows."""
    while (whole := getattr(array, "base", getattr(array, "_b_base_", None))) is not None:
        array = whole
    with suppress(TypeError, ValueError, BufferError):
        memory = ffi.from_buffer(array)
        if 0 <= (offset := address - int(ffi.cast("uintptr_t", memory))) <= len(memory):
            return memoryview(ffi.buffer(memory))[offset:]
    return None


def _divisor(slot: Slot) -> int:
    """For how many instances an element serves. With 0, each vertex has its own."""
    divisor = ffi.new("int *")
    if not isinstance(slot, str) and _version() >= b"3.3":
        gl.glGetVertexAttribiv(slot, GL.GL_VERTEX_ATTRIB_ARRAY_DIVISOR, divisor)
    return int(divisor[0])


def too_short(vertices: int, instances: int = 1, first_instance: int = 0) -> Shortages:
    """The arrays that GL would read past, to draw that much."""
    found, most = {}, max(vertices, first_instance + instances)
    for slot in [slot for slot, count in counts.items() if count < most]:
        if (address := _address(slot)) is not None:
            array, vertex_bytes, stride, _ = _arrays[slot]
            if (memory := _memory_from(address, array)) is None:
                del counts[slot]
                continue
            counts[slot] = max((len(memory) - vertex_bytes) // stride + 1, 0)
            divisor = _divisor(slot)
            needed = first_instance + math.ceil(instances / divisor) if divisor else vertices
            if counts[slot] < needed:
                found[slot] = memory, needed
    return found


def _draw_from_copies(call: str, shortages: Shortages, draw: Callable[[], Any]) -> Any:
    pointer_calls = []
    for slot, (memory, needed) in shortages.items():
        name = slot if isinstance(slot, str) else _ATTRIBUTE_CALL
        _, vertex_bytes, stride, arguments = _arrays[slot]
        shortage = f"{call} reads {needed} vertices here, but {name}'s array has {counts[slot]}"
        zeros = (needed - counts[slot]) * stride + vertex_bytes
        if zeros > _MOST_ZEROS:
            raise ValueError(shortage)
        warn_once(("short", slot, caller()), f"{shortage}, so zeros follow it")
        point = c_function(declaration(ORIGINALS[name]))
        pointer_calls.append(partial(point, *arguments, bytes(memory) + bytes(zeros)))
    gl.glPushClientAttrib(GL.GL_CLIENT_VERTEX_ARRAY_BIT)
    try:
        if _version() >= b"1.5":
            gl.glBindBuffer(GL.GL_ARRAY_BUFFER, 0)
        for pointer_call in pointer_calls:
            pointer_call()
        return draw()
    finally:
        gl.glPopClientAttrib()


def _vertices_in_runs(firsts: Any, sizes: Any, runs: int) -> int:
    """For glMultiDrawArrays. Arrays behind a ctypes pointer cannot be seen."""
    import numpy

    first, size = (numpy.frombuffer(memory_of(each) or b"", "i", runs) for each in (firsts, sizes))
    return int(numpy.add(first, size, dtype="q").max(initial=0, where=size > 0))


def _vertices_drawn(given: dict[str, Any]) -> int:
    if "drawcount" in given:
        return _vertices_in_runs(given["first"], given["count"], given["drawcount"])
    if (count := int(given["count"])) <= 0:
        return 0
    if "first" in given:
        return int(given["first"]) + count
    if (memory := memory_of(given["indices"])) is None:
        return 0
    indices, gl_type, base = memory.tobytes(), given["type"], int(given.get("basevertex", 0))
    reach = vertices_indexed(indices, gl_type, count)
    if reach + base > min(counts.values()) and (restart := _restart_index(gl_type)) == reach - 1:
        reach = _highest(indices, _INDEX_CODES[gl_type], count, restart) + 1
    return reach and reach + base


def _shortages(given: dict[str, Any]) -> Shortages:
    """`given` has a draw call's arguments by name."""
    with suppress(TypeError, ValueError, KeyError):  # PyOpenGL will say what is wrong.
        vertices, instances = _vertices_drawn(given), int(given.get("instancecount", 1))
        if vertices > 0 and instances > 0:
            return too_short(vertices, instances, int(given.get("baseinstance", 0)))
    return {}


@cache
def _fields(layout: int) -> list[tuple[str, int, int]]:
    """The pointer call, size and type of each part of a vertex, as in the name GL_C4UB_V3F."""
    name = {ORIGINALS[f"GL_{name}"]: name for name in table.LAYOUTS.split()}.get(layout, "")
    return [
        (_POINTER_CALLS[letter], int(size), GL.GL_FLOAT if kind == "F" else GL.GL_UNSIGNED_BYTE)
        for letter, size, kind in re.findall(r"(\w)(\d)(F|UB)", name)
    ]


def _interleave(original: Function, layout: int, stride: int, array: Any) -> Any:
    """glInterleavedArrays, which stands for up to four pointer calls."""
    fields = _fields(layout)
    if type(array) in PLAIN and all(gl_type == GL.GL_FLOAT for *_, gl_type in fields):
        array = measured(array, c_float)[0]
    result = original(layout, stride, array)
    widths = [size * _NUMBER_BYTES[gl_type] for _, size, gl_type in fields]
    stride = stride or sum(widths)
    for (slot, size, gl_type), offset in zip(fields, accumulate([0, *widths]), strict=False):
        arguments = (gl_type, stride) if slot == "glNormalPointer" else (size, gl_type, stride)
        note(slot, array, size, gl_type, stride, arguments, offset)
    return result


def watching(original: Function, declared: Any) -> Function:
    """One of PyOpenGL's functions, with its part in the checks if it has one."""
    name = original.__name__

    def point(*args: Any, **named: Any) -> Any:
        kept = original(*args, **named)
        if named:
            return kept
        if args[-1] is None or type(args[-1]) is c_void_p:  # An offset into a buffer.
            counts.pop(args[0] if name == _ATTRIBUTE_CALL else name, None)
        else:
            given = dict(zip(declared.argNames, args, strict=False))
            layout = given.get("size", 3), given["type"], given["stride"], args[:-1]
            note(given.get("index", name), args[-1] if kept is None else kept, *layout)
        return kept

    def draw(*args: Any, **named: Any) -> Any:
        if counts and (shortages := _shortages(dict(zip(declared.argNames, args, strict=False)))):
            return _draw_from_copies(name, shortages, partial(original, *args, **named))
        return original(*args, **named)

    if name == "glInterleavedArrays":
        return partial(_interleave, original)
    if name in table.VERTEX_ARRAYS or name == _ATTRIBUTE_CALL:
        return point
    return draw if name in table.ARRAY_DRAWING else original

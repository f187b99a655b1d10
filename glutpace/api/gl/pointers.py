"""Turns a program's arrays into C's pointers, so that GL never goes past the end of one."""

import array
import ctypes
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, islice
from typing import Any

from glutpace.api.c_values import whole
from glutpace.api.gl import lengths
from glutpace.api.gl.base import GL, flags
from glutpace.errors import caller, warn_once
from glutpace.system.libraries import gl

Filler = Callable[[], Any]  # It copies what GL wrote to the program's array, and returns a result.

PLAIN = frozenset({tuple, list})
_NUMBERS = frozenset({int, float})
# A query with no stated length gives fewer values than this, and so fits in the scratch array.
_SCRATCH_LENGTH = 4096
_UNWRITTEN = b"\xa5"  # The scratch array is filled with it, to show how much GL wrote.
_MATRIX_BYTES = 128
_LARGEST_INT = 2**31 - 1  # A colour's 1.0, as an int.
_PAGE_BYTES = 4096
_LOWEST_ADDRESS = 0x10000  # No system maps memory below this, so a smaller number is an offset.
_BINDINGS = (
    *(GL.GL_ARRAY_BUFFER_BINDING, GL.GL_ELEMENT_ARRAY_BUFFER_BINDING),
    *(GL.GL_PIXEL_PACK_BUFFER_BINDING, GL.GL_PIXEL_UNPACK_BUFFER_BINDING),
)
_ADDRESSES = ctypes._Pointer, ctypes.c_void_p, ctypes.c_char_p
_C_TYPES: dict[str, Any] = {
    "b": ctypes.c_byte, "h": ctypes.c_short, "i": ctypes.c_int, "l": ctypes.c_long,
    "B": ctypes.c_ubyte, "H": ctypes.c_ushort, "I": ctypes.c_uint, "L": ctypes.c_ulong,
    "q": ctypes.c_longlong, "Q": ctypes.c_ulonglong, "f": ctypes.c_float, "d": ctypes.c_double,
}  # fmt: skip
_BYREF: Any = type(ctypes.byref(ctypes.c_int()))


def _is_ndarray(kind: type) -> bool:
    """Importing NumPy is slow, and a program that has an array has imported it already."""
    return issubclass(kind, getattr(sys.modules.get("numpy"), "ndarray", ()))


is_ndarray: Callable[[type], bool] = cache(_is_ndarray)


@cache
def dtype(element: Any) -> Any:
    """NumPy takes microseconds to work this out from a ctypes type."""
    return sys.modules["numpy"].dtype(element)


class _Dtypes(dict[int, Any]):
    def __missing__(self, gl_type: int) -> Any:
        return self.setdefault(gl_type, dtype(lengths.element_type(gl_type)))


GL_DTYPES = _Dtypes()


def _is_sequence(value: Any) -> bool:
    if (kind := type(value)) in PLAIN:
        return True
    has_items = hasattr(kind, "__len__") and hasattr(kind, "__getitem__")
    return has_items and not issubclass(kind, (str, dict)) and getattr(value, "ndim", 1) > 0


def numbers_in(values: Any) -> list[Any]:
    """Flattens nested sequences."""
    if is_ndarray(type(values)):
        return list(values.flat)
    items = (
        list(values)
        if isinstance(values, list | tuple)
        else [*map(values.__getitem__, range(len(values)))]
    )
    if not items or type(items[0]) in _NUMBERS or not _is_sequence(items[0]):
        return items
    if PLAIN.issuperset(map(type, items)):
        return numbers_in(list(chain.from_iterable(items)))
    return [number for row in items for number in numbers_in(row)]


_may_have_memory: Callable[[type], bool] = cache(
    lambda kind: not issubclass(kind, (list, tuple, type(None), *_ADDRESSES))
)


def memory_of(value: Any) -> memoryview | None:
    """None for what is not an array in memory, or is only the address of one."""
    try:
        return memoryview(value) if _may_have_memory(type(value)) else None
    except (TypeError, ValueError):
        return None


def _holds(memory: memoryview, element: Any) -> bool:
    """Whether GL can take the memory as it is for an array of `element`."""
    code = memory.format.lstrip("<=@")
    if not is_ndarray(type(memory.obj)) and (memory.itemsize == 1 or code.startswith("T")):
        return True  # These are plain bytes or C structures, laid out by the program.
    # C has no type for GL_HALF_FLOAT, so NumPy's "e" counts as a short.
    is_alike = len(code) == 1 and (code in "fd") == (element._type_ in "fd")
    return is_alike and memory.itemsize == ctypes.sizeof(element)


def c_array(numbers: Sequence[Any], element: Any) -> Any:
    made = (element * len(numbers))()
    try:
        made[:] = numbers
    except TypeError:
        numbers = [getattr(number, "value", number) for number in numbers]
        made[:] = numbers if element._type_ in "fd" else [whole(number) for number in numbers]
    return made


def shared(value: Any) -> Any:
    """PyOpenGL takes no `array.array`, so one becomes a ctypes array in the same memory."""
    if not isinstance(value, array.array):
        return value
    return (_C_TYPES[value.typecode] * len(value)).from_buffer(value)


def too_short(name: str, verb: str, needed: int, given: int, unit: str = "values") -> ValueError:
    return ValueError(f"{name} {verb} {needed} {unit} here, but the array has {given}")


def measured(value: Any, element: Any) -> tuple[Any, int | None]:
    """The array in a form that PyOpenGL passes on rightly, and its length if that can be known."""
    if is_ndarray(type(value)):
        # PyOpenGL 4 would take 64-bit ints for 32-bit ones.
        needs_copy = value.dtype != dtype(element) and not flags.ERROR_ON_COPY
        return value.astype(dtype(element), order="C") if needs_copy else value, value.size
    if type(value) not in PLAIN:
        value = shared(value)
        if isinstance(value, int | float) or getattr(value, "ndim", None) == 0:
            value = [value]
        elif (memory := memory_of(value)) is not None:
            if _holds(memory, element) or not _is_sequence(value):
                return value, memory.nbytes // ctypes.sizeof(element)
        elif not _is_sequence(value):
            return value, 0 if value is None else None
    numbers = numbers_in(value)
    if not flags.ERROR_ON_COPY:
        with suppress(TypeError):  # PyOpenGL will say what is wrong with the array.
            value = c_array(numbers, element)
    return value, len(numbers)


def completed(name: str, value: Any, element: Any, pname: int) -> Any:
    """For a parameter of a light, a material or the like. `value` is from `measured`."""
    if (memory := memory_of(value)) is not None:
        value = array.array(element._type_, bytes(memory))
    needed, given = lengths.parameter(pname), len(numbers := numbers_in(value))
    numbers += [0] * (needed - given)
    if is_colour := pname in lengths.COLOUR_PARAMETERS:
        numbers[3] = 1 if element._type_ in "fd" else _LARGEST_INT
    if given == 3 and pname == GL.GL_POSITION:
        advice = "give a fourth: 1 for a lamp at that point, or 0 for a direction, as here"
        warn_once(("w", caller()), f"a light's position has three numbers; {advice}")
    elif not (given == 3 and is_colour):
        shortage = too_short(name, "reads", needed, given)
        warn_once(("short", caller()), f"{shortage}, so it was given {numbers}")
    return c_array(numbers, element)


def as_offset(name: str, value: Any) -> Any:
    """PyOpenGL 3 would make an array of a whole number, and so lose an offset into a buffer."""
    if not hasattr(value, "__index__") or getattr(value, "ndim", 0) > 0:
        return value
    offset = value.__index__()
    may_be_pointer = offset == 0 or offset >= _LOWEST_ADDRESS or "Indirect" in name
    if offset < 0 or not (may_be_pointer or any(map(gl.integer, _BINDINGS))):
        raise ValueError(f"{name} takes an array, or an offset into a bound buffer, not {offset}")
    return ctypes.c_void_p(offset)


def readable_bytes(name: str, value: Any, element: Any, needed: int) -> Any:
    """For an image, indices or a buffer's data. `element` is None if the call does not name one."""
    if isinstance(value, str):
        value = value.encode("latin-1" if name == "glCallLists" else "utf-8")
    if (memory := memory_of(value)) is None and not (element and _is_sequence(value)):
        return value
    if element and (memory is None or not _holds(memory, element)):
        # As on PyOpenGL, numbers of another type are converted. Where there are too few for
        # that, they are packed ones, such as an int for four bytes of a pixel.
        converted, count = measured(value, element)
        if memory is None or (count or 0) * ctypes.sizeof(element) >= needed:
            if (memory := memory_of(value := converted)) is None:
                return value
        else:
            value = memory.tobytes()
    assert memory is not None
    if memory.nbytes >= needed:
        return value
    # Real programs are often short, and PyOpenGL lets GL read whatever lies beyond. One that has
    # taken bytes for floats is short fourfold; one that is far shorter would have crashed.
    shortage = too_short(name, "reads", needed, memory.nbytes, "bytes")
    if needed > 4 * memory.nbytes + _PAGE_BYTES and not name.endswith("BufferData"):
        raise shortage
    advice = "; for rows with no padding, call glPixelStorei(GL_UNPACK_ALIGNMENT, 1)"
    is_image = "Image" in name or "Mipmap" in name or name in ("glDrawPixels", "glBitmap")
    warn_once(("short", caller()), f"{shortage}, so zeros follow it{advice * is_image}")
    return memory.tobytes().ljust(needed, b"\0")


def _slots(target: Any) -> Iterator[tuple[Any, int]]:
    """Each place for a number in nested sequences, as a row and an index into it."""
    for index in range(len(target)):
        if _is_sequence(target[index]):
            yield from _slots(target[index])
        else:
            yield target, index


def store(name: str, written: Any, count: int, target: Any) -> None:
    """Copies the first values of a ctypes array into a program's array of any kind."""
    element, memory = written._type_, memory_of(target)
    if memory is not None and memory.c_contiguous and _holds(memory, element):
        size = count * ctypes.sizeof(element)
        if (room := memory.nbytes // ctypes.sizeof(element)) >= count > 0:
            (ctypes.c_char * size).from_buffer(target).raw = ctypes.string_at(written, size)
    elif is_ndarray(type(target)):
        if (room := target.size) >= count:
            target.flat[:count] = sys.modules["numpy"].frombuffer(written, dtype(element), count)
    elif isinstance(target, ctypes._SimpleCData):
        if (room := 1) == count:
            target.value = written[0]
    elif type(target) is list and len(target) >= count and {*map(type, target)} <= _NUMBERS:
        room, target[:count] = count, written[:count]
    elif (room := len(slots := list(islice(_slots(target), count)))) == count:
        for (row, index), value in zip(slots, written[:count], strict=True):
            row[index] = value
    if room < count:
        raise too_short(name, "writes", count, room)


def can_store(target: Any) -> bool:
    if (memory := memory_of(target)) is not None:
        return not memory.readonly
    return _is_sequence(target) and hasattr(target, "__setitem__")


def _referent(value: Any) -> Any:
    """The x of `ctypes.byref(x)`. One into an array may have an offset, which cannot be read."""
    is_scalar = type(value) is _BYREF and isinstance(value._obj, ctypes._SimpleCData)
    return value._obj if is_scalar else value


def _fill(name: str, scratch: Any, target: Any) -> Any:
    size, written = ctypes.sizeof(scratch._type_), bytes(scratch)
    # Stripping goes a byte at a time, so the part that few queries reach is taken off at once.
    unreached = _UNWRITTEN * (len(written) - _MATRIX_BYTES)
    count = -(-len(written.removesuffix(unreached).rstrip(_UNWRITTEN)) // size)
    if can_store(target):
        store(name, scratch, count, target)
    elif count != 1:
        return scratch[:count]
    return scratch[0] if count == 1 else target


def writable_values(name: str, value: Any, element: Any, most: int) -> tuple[Any, Filler | None]:
    """GL writes to a scratch array, so one that is too short is found out before it is harmed."""
    target = _referent(value)
    if not (can_store(target) or target is None or isinstance(target, int | float | tuple)):
        return value, lambda: value  # A pointer has no length to check.
    kind = element * (most or _SCRATCH_LENGTH)
    scratch = kind.from_buffer_copy(_UNWRITTEN * ctypes.sizeof(kind))
    return scratch, partial(_fill, name, scratch, target)


def writable_bytes(name: str, value: Any, element: Any, needed: int) -> tuple[Any, Filler | None]:
    """For an image or a buffer's data. With no filler, PyOpenGL may be given the value as it is."""
    target = _referent(value)
    if (memory := memory_of(target)) is not None and memory.c_contiguous:
        if memory.nbytes < needed:
            raise too_short(name, "writes", needed, memory.nbytes, "bytes")
        view = target if memory.readonly else (ctypes.c_char * needed).from_buffer(target)
        return view, lambda: value
    if not can_store(target):
        return value, (lambda: value) if isinstance(value, (*_ADDRESSES, _BYREF)) else None
    count = -(-needed // ctypes.sizeof(element))
    if (given := len(numbers_in(target))) < count:
        raise too_short(name, "writes", count, given)
    scratch = (element * count)()

    def fill() -> Any:
        store(name, scratch, count, target)
        return value

    return scratch, fill

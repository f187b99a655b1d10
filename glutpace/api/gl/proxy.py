"""The functions outside the fast table: PyOpenGL's own, behind the checks of careful.py.

Most are called a few times, at the start. One that is called often becomes a fast function, which
passes arguments that need no converting straight to PyOpenGL.
"""

import ctypes
from collections.abc import Callable
from functools import cached_property, partial
from operator import attrgetter
from typing import Any

from glutpace.api.gl import pointers
from glutpace.api.gl.base import flags
from glutpace.api.gl.careful import Careful
from glutpace.api.gl.pointers import PLAIN
from glutpace.api.gl.signatures import Pointer
from glutpace.api.gl.template import Builder, Source
from glutpace.api.methods import StandIn

CALLS_BEFORE_BUILDING = 100  # Building takes about as long as that many calls lose.

Test = Callable[[Any, int, Any], object]  # Of an array, the length needed, and any GL type.


class _Tests(dict[type, Test]):
    """By an argument's type: whether PyOpenGL can be given it as it is, for one pointer."""

    def __init__(self, pointer: Pointer) -> None:
        self._kind, self._element = pointer.kind, pointer.element

    def __missing__(self, kind: Any) -> Test:
        is_untyped = self._kind in ("read", "keep")
        return self.setdefault(kind, self._of_bytes(kind) if is_untyped else self._of_values(kind))

    def _of_bytes(self, kind: Any) -> Test:
        if pointers.is_ndarray(kind):
            return lambda array, needed, gl_type: (
                array.nbytes >= needed
                and array.ndim
                and (gl_type is None or array.dtype is pointers.GL_DTYPES[gl_type])
            )
        if kind is bytes:
            return lambda array, needed, _: len(array) >= needed
        is_address = kind in (type(None), ctypes.c_void_p)
        return lambda array, needed, _: is_address

    def _of_values(self, kind: Any) -> Test:
        """PyOpenGL may refuse an array that is longer than needed."""
        is_read = self._kind in ("in", "pad")
        if pointers.is_ndarray(kind):
            if is_read and self._element._type_ in "fd":  # It converts any numbers to these.
                return lambda array, needed, _: array.size == needed
            dtype = pointers.dtype(self._element)
            return lambda array, needed, _: (
                array.size == needed > 0 and array.dtype is dtype and array.flags.carray
            )
        if issubclass(kind, ctypes.Array) and kind._type_ is self._element:
            return lambda array, needed, _: len(array) == needed > 0
        is_address = is_read and issubclass(kind, ctypes._Pointer)
        return lambda array, needed, _: is_address


def through_pyopengl(careful: Careful, namespace: dict[str, Any], count: int) -> Source | None:
    """PyOpenGL refuses most arguments that need converting, so only the others are tested for."""
    signature = careful.signature
    if signature is None or count > signature.count or flags.ERROR_LOGGING:  # It logs refusals.
        return None
    names = [f"a{at}" for at in range(count)]
    arguments = ", ".join(names)
    tests = [f"isinstance(a{at}, int)" for at in signature.rounded if at < count]
    conversions = []
    if count == signature.count:
        if signature.is_reshaped or any(pointer.kind == "write" for pointer in signature.pointers):
            return None
        for pointer in signature.pointers:
            at, gl_type = pointer.position, pointer.type_position
            namespace.update({f"tests{at}": _Tests(pointer), f"length{at}": pointer.length})
            if pointer.kind in ("in", "pad") and not flags.ERROR_ON_COPY:
                namespace[f"convert{at}"] = partial(pointers.c_array, element=pointer.element)
                conversions.append(f"if type(a{at}) in PLAIN: a{at} = convert{at}(a{at})")
            needs = f"length{at}({arguments}), {None if gl_type is None else names[gl_type]}"
            tests.append(f"tests{at}[type(a{at})](a{at}, {needs})")
    namespace.update(call=signature.original, failed=signature.result_of_failure, PLAIN=PLAIN)
    call = f"if {' and '.join(tests) or True}: return call({arguments})"
    return Source(names, "\n".join([*conversions, call]), has_other_forms=True)


class Proxy(StandIn):
    _calls = 0
    __doc__ = vars(StandIn)["__doc__"]  # Every class has one of its own, which would hide that.

    @cached_property
    def _careful(self) -> Careful:
        return Careful(self.__wrapped__)

    def _function(self, *args: Any, **named: Any) -> Any:
        vars(self)["_calls"] = self._calls + 1
        if self._calls == CALLS_BEFORE_BUILDING:
            builder = Builder(self._name, partial(through_pyopengl, self._careful), self._careful)
            builder.public, vars(self)["_function"] = self, builder.function
        return self._careful(*args, **named)

    __call__: Any = property(attrgetter("_function"))


def proxies(namespace: dict[str, Any], module: str) -> dict[str, Any]:
    """One for each of PyOpenGL's functions in a module's namespace."""
    return {
        name: Proxy(name, value, module)
        for name, value in namespace.items()
        if name[:2] == "gl" and type(value) is not Proxy and callable(value)
    }

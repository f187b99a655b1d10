"""Every change that glutpace makes to PyOpenGL."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from glutpace.api.c_values import whole
from glutpace.api.gl.base import GL, ORIGINALS, PLATFORM, baseplatform, wrapper


def _forgiving(base: Any) -> type:
    """A ctypes integer type that takes any number."""
    strict = base.from_param
    is_c_int = ctypes.sizeof(base) == ctypes.sizeof(ctypes.c_int)

    def from_param(value: Any) -> Any:
        if not isinstance(value, int):
            if not hasattr(value, "__int__"):
                return strict(value)
            value = int(value)
        return value if is_c_int else strict(value)  # ctypes is quickest with a plain int.

    return type(base.__name__, (base,), {"from_param": staticmethod(from_param)})


_INTEGERS = [vars(ctypes)[f"c_{u}int{bits}"] for u in ("", "u") for bits in (8, 16, 32, 64)]
_FORGIVING = {base: _forgiving(base) for base in _INTEGERS}


def _retype(function: Any) -> None:
    if types := getattr(function, "argtypes", None):
        function.argtypes = [_FORGIVING.get(kind, kind) for kind in types]


@cache
def accept_floats_for_ints() -> None:
    """Swaps the integer types in the signatures still to be built, and in those already built.

    PyOpenGL builds each function on its first call. Changing how it does so costs nothing at
    import, reaches the extensions too, and leaves every function the object that it was.
    """
    final_type, finalise = PLATFORM.finalArgType, wrapper.Wrapper.finalise
    PLATFORM.finalArgType = lambda kind: _FORGIVING.get(kind) or final_type(kind)
    for lazy in baseplatform._NullFunctionPointer.__subclasses__():
        if "__call__" in vars(lazy):
            _retype(getattr(lazy.__call__, "__self__", None))
    for name, function in getattr(sys.modules.get("OpenGL.raw.GLU"), "__dict__", {}).items():
        if name.startswith("glu"):
            _retype(function)

    def finalise_with_whole_sizes(self: Any) -> Any:
        """PyOpenGL reads some integers itself: an image's size, and the count that glGen takes."""
        names = getattr(self, "pyConverterNames", ())
        converters = zip(names, getattr(self, "pyConverters", ()), strict=False)
        rounded = [name for name, converter in converters if converter is GL.images.asIntConverter]
        counts = [key.partition("_FROM_")[2] for key in vars(self) if "_FROM_" in key]
        for name in rounded + counts:
            self.setPyConverter(name, whole)
        _retype(self.wrappedOperation)  # A few, such as glShaderSource, are built at import.
        return finalise(self)

    wrapper.Wrapper.finalise, GL.images.asInt = finalise_with_whole_sizes, whole


def before_debug_callback(listener: Callable[[], None]) -> None:
    """Calls `listener` when the program is about to set its first debug message callback."""
    construct = PLATFORM.constructFunction

    def construct_and_tell(name: str, *args: Any, **named: Any) -> Any:
        if name.startswith("glDebugMessageCallback"):
            listener()
        return construct(name, *args, **named)

    PLATFORM.constructFunction = construct_and_tell


def report_blocks(listener: Callable[[bool], None]) -> None:
    """With error checking off, has PyOpenGL's glBegin and glEnd say whether a block is open."""
    ORIGINALS["glBegin"].load().errcheck = lambda *_: listener(True)
    ORIGINALS["glEnd"].load().errcheck = lambda *_: listener(False)


def _are_alike(one: object, other: object) -> bool:
    """PyOpenGL 4 declares a function afresh in each module, with a class named after it."""
    return one is other or type(one).__name__ == type(other).__name__ == getattr(one, "__name__", 0)


def replace_names(api: str, ours: dict[str, Any]) -> None:
    """Puts glutpace's objects into OpenGL.GL, GLU or GLUT, and into the modules under it."""
    top = import_module(f"OpenGL.{api}")
    theirs = dict(vars(top))
    changed = {name: value for name, value in ours.items() if theirs.get(name) is not value}
    prefixes = f"OpenGL.{api}.", f"OpenGL.raw.{api}."
    for module_name, module in list(sys.modules.items()):
        if module is not top and f"{module_name}.".startswith(prefixes):
            names = vars(module)
            for name in changed.keys() & names.keys():
                # A raw GL function with a signature of its own stays as it is.
                if api == "GLUT" or _are_alike(names[name], theirs.get(name)):
                    names[name] = changed[name]
    vars(top).update(changed)
    if hasattr(top, "__all__"):
        vars(top)["__all__"] = list({*top.__all__, *changed})

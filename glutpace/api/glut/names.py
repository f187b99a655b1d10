"""Every function and constant of GLUT and freeglut, by name."""

import ctypes
import re
import traceback
from functools import wraps
from types import FunctionType
from typing import Any

from glutpace.api.glut import callbacks, forwarders, menus, shapes, text, windows
from glutpace.api.glut.constants import CONSTANTS
from glutpace.api.methods import StandIn
from glutpace.system import glut_api
from glutpace.system.libraries import glut_library
from glutpace.system.native import read_prototypes

_CO_VARARGS = 4  # As in `inspect`, which takes long to import.


class _Missing(StandIn):
    """A function that this system's GLUT lacks. As in PyOpenGL, it is false."""

    def __bool__(self) -> bool:
        return False


def _ignoring_spare_arguments(function: Any) -> Any:
    """ctypes lets them through, so programs that ran on PyOpenGL have them."""
    code = getattr(function, "__code__", None)
    if code is None or code.co_flags & _CO_VARARGS:
        return function

    def trimming(*args: Any, **named: Any) -> Any:
        return function(*args[: code.co_argcount], **named)

    trimming.__code__ = trimming.__code__.replace(co_name=code.co_name)  # The loop looks for it.
    return wraps(function)(trimming)


def _glut_names() -> dict[str, Any]:
    functions: dict[str, Any] = {
        name: _ignoring_spare_arguments(f) for name, f in callbacks.registrars().items()
    }
    builders = forwarders.BUILDERS | {glut_api.SHAPES: shapes.shape}
    builders[glut_api.TEXT + glut_api.FONT_METRICS] = text.text_function
    for prototypes, build in builders.items():
        for name, (result, parameters) in read_prototypes(prototypes).items():
            function = functions[name] = build(name, parameters)
            function.__name__ = function.__qualname__ = name
            function.__doc__ = f"{result} {name}({parameters})"
    functions["glutCheckLoop"] = _ignoring_spare_arguments(windows.glutMainLoopEvent)  # Apple's
    library = glut_library()
    for name in functions.keys() - {"glutCloseFunc"}:  # glutWMCloseFunc does its work
        if not hasattr(library, name):
            functions[name] = _Missing(name, functions[name], "glutpace.GLUT")
    for module in (callbacks, menus, windows):
        names = [name for name in vars(module) if name[:4] == "glut" != name]
        functions |= {name: _ignoring_spare_arguments(getattr(module, name)) for name in names}
    for name, function in list(functions.items()):
        if name.endswith(("Func", "CreateMenu")) and name not in _WITHOUT_USER_DATA:
            functions[f"{name}Ucall"] = callbacks.with_user_data(name, function)
    for name, function in functions.items():
        if type(function) is FunctionType and not _QUICKEST.fullmatch(name):
            functions[name] = StandIn(name, function, "glutpace.GLUT")
    return CONSTANTS | functions | {"fgDeinitialize": lambda *_: windows.glutExit()}


# These may be called thousands of times a frame, and need no stand-in: see methods.py.
_QUICKEST = re.compile(r"glut(Get|PostRedisplay|Bitmap\w+|Stroke\w+)")
_WITHOUT_USER_DATA = "glutForceJoystickFunc", "glutMenuStateFunc"
# PyOpenGL's `import *` brings these, and programs have come to rely on it.
_STRAYS = {n: getattr(ctypes, n) for n in ("c_char_p", "c_int", "c_ubyte", "c_void_p", "sizeof")}
GLUT_NAMES = _glut_names() | _STRAYS | {"traceback": traceback}

"""PyOpenGL, and its functions as they were before glutpace replaced any."""

import re
from importlib import import_module
from types import ModuleType
from typing import Any

from glutpace.system.native import pyopengl_platform

PLATFORM = pyopengl_platform()

from OpenGL import GL, arrays, contextdata, error, images  # noqa: E402
from OpenGL import _configflags as flags  # noqa: E402
from OpenGL.raw.GL._errors import _error_checker as error_checker  # noqa: E402

__all__ = ["GL", "arrays", "contextdata", "error", "error_checker", "flags", "images"]

ORIGINALS: dict[str, Any] = dict(vars(GL))  # `glutpace run` goes on to overwrite the module's.

# These declare the functions that PyOpenGL has rewritten in Python, such as glReadPixels.
_RAW_MODULES = "GL.VERSION.GL_1_1", "GL.VERSION.GL_1_3", "GL.VERSION.GL_2_0"


def current_context() -> Any:
    """On Linux PyOpenGL 4 asks EGL first, which takes four times as long as asking GLX."""
    was_glx = getattr(PLATFORM, "_active_api", None) == "glx"
    return (was_glx and PLATFORM._glXGetCurrentContext()) or PLATFORM.GetCurrentContext()


def public_names(namespace: dict[str, Any]) -> dict[str, Any]:
    """The API in one of PyOpenGL's modules, without the helpers that it leaks."""
    names = {
        name: value
        for name, value in namespace.items()
        if name[:2] in {"gl", "GL"} and type(value) is not ModuleType
    }
    return names | {name: namespace[name] for name in error.__all__}


def declaration(function: Any) -> Any:
    """The object with the C signature behind one of PyOpenGL's functions, or else None."""
    while hasattr(function, "wrappedOperation"):
        function = function.wrappedOperation
    if hasattr(function, "argNames"):
        return function
    name = function.__name__
    for path in ["GLU"] if name.startswith("glu") else _RAW_MODULES:
        module = import_module(f"OpenGL.raw.{path}")
        for candidate in name, re.sub("u?[bsifd]$", "", name):  # The second is for glReadPixelsub.
            if hasattr(module, candidate):
                return declaration(getattr(module, candidate))
    return None


def c_function(declared: Any) -> Any:
    """A function with C's parameters and result. PyOpenGL checks its errors and nothing else."""
    return PLATFORM.nullFunction(
        declared.__name__,
        declared.DLL,
        declared.restype,
        declared.argtypes,
        argNames=declared.argNames,
        extension=declared.extension,
        error_checker=None if declared.__name__.startswith("glu") else error_checker,
    )

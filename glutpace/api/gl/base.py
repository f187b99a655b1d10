"""PyOpenGL, loaded for the right platform, and its functions as they were before any swap."""

from types import ModuleType
from typing import Any

from glutpace.system.native import pyopengl_platform

PLATFORM = pyopengl_platform()

from OpenGL import GL, error, wrapper  # noqa: E402
from OpenGL import _configflags as flags  # noqa: E402
from OpenGL.platform import baseplatform  # noqa: E402
from OpenGL.raw.GL._errors import _error_checker as error_checker  # noqa: E402

__all__ = ["GL", "baseplatform", "error_checker", "flags", "wrapper"]

ORIGINALS: dict[str, Any] = dict(vars(GL))  # `glutpace run` goes on to overwrite the module's


def public_names(namespace: dict[str, Any]) -> dict[str, Any]:
    """The API in one of PyOpenGL's modules, without the helpers that it leaks."""
    names = {
        name: value
        for name, value in namespace.items()
        if name[:2] in {"gl", "GL"} and type(value) is not ModuleType
    }
    return names | {name: namespace[name] for name in error.__all__}

"""Takes on a program that was written for PyOpenGL."""

import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import glutpace

_PUBLIC_MODULES = "GL", "GLU", "GLUT", "libc"


def _program_globals() -> Iterator[dict[str, Any]]:
    """A module of another type may be a lazy one, which a look inside would load."""
    for name, module in list(sys.modules.items()):
        if type(module) is ModuleType and name.partition(".")[0] not in ("glutpace", "OpenGL"):
            yield vars(module)


def imports_glutpace() -> bool:
    """The launcher has imported the package already, so this looks for what an import leaves."""
    has_fetched = not vars(glutpace).keys().isdisjoint([*glutpace.__all__, *_PUBLIC_MODULES])
    return has_fetched or any(names.get("glutpace") is glutpace for names in _program_globals())

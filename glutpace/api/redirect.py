"""Makes every spelling of a PyOpenGL import give glutpace's objects.

PyOpenGL's modules are changed in place, and only once the program imports them, so that it can
first set flags such as `OpenGL.ERROR_CHECKING`. A module is changed before its import ends, so
another thread that imports it meanwhile waits for glutpace's names.
"""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from types import ModuleType

from glutpace.imports import no_garbage_collection, wrap_imports

# Where glutpace keeps each API's names.
_APIS = {
    "GL": "glutpace.api.gl.names",
    "GLU": "glutpace.api.gl.glu",
    "GLUT": "glutpace.api.glut.names",
}


class _Imports(threading.local):
    """Those under way in this thread."""

    def __init__(self) -> None:
        self.depth = 0
        self.own_depth = 0  # Of glutpace's modules. An API cannot be replaced from half of one.
        self.waiting: list[str] = []


_imports = _Imports()
_replaced: set[str] = set()


def _replace_waiting() -> None:
    while _imports.waiting:  # Replacing one may import another.
        if (api := _imports.waiting.pop(0)) not in _replaced:
            # Every thread takes the import locks in one order: GLUT or GLU, GL, and then ours.
            import_module(f"OpenGL.{api}")
            import_module("OpenGL.GL")
            ours = getattr(import_module(_APIS[api]), f"{api}_NAMES")
            if api not in _replaced:
                _replaced.add(api)
                import_module("glutpace.api.gl.patches").replace_names(api, ours)


def _prepare_pyopengl(needs_gl: bool) -> None:
    """Keeps two threads from setting PyOpenGL 4 up at once, which can deadlock.

    Its finder imports modules while it holds Python's lock on all imports. Here no such lock is
    held, so a second thread can safely wait for the first.
    """
    with suppress(ImportError, AttributeError):
        import_module("OpenGL._declarations").data_declarations().module_names()
    if needs_gl:
        import_module("OpenGL.GL")


def _load(run: Callable[[ModuleType], None], module: ModuleType) -> None:
    package, api, *rest = f"{module.__name__}.".replace(".raw.", ".", 1).split(".")
    is_ours, is_top = package == "glutpace", module.__name__ == f"OpenGL.{api}" and api in _APIS
    if is_top:
        _replaced.discard(api)  # A reload brings back some of PyOpenGL's own names.
    _imports.depth += 1
    _imports.own_depth += is_ours
    with no_garbage_collection():
        try:
            if not is_ours and _imports.depth == 1:
                _prepare_pyopengl(is_top)
            run(module)
        finally:
            _imports.depth -= 1
            _imports.own_depth -= is_ours
        # A raw module stands for its API too, if the program itself imports it.
        if not is_ours and api in _APIS and (is_top or (rest and not _imports.depth)):
            _imports.waiting.append(api)
        if not _imports.own_depth and (is_top or not _imports.depth):
            _replace_waiting()


@cache
def redirect_pyopengl() -> None:
    """Names that the program has already taken from PyOpenGL stay as they are."""
    wrap_imports(lambda name: name.startswith(("OpenGL.", "glutpace.")), _load)
    _imports.waiting += [api for api in _APIS if f"OpenGL.{api}" in sys.modules]
    _replace_waiting()

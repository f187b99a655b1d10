"""Makes every spelling of a PyOpenGL import give glutpace's objects.

PyOpenGL's modules are changed in place, and only once the program imports them, so that it can
first set flags such as `OpenGL.ERROR_CHECKING`.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from glutpace.cli.startup import no_garbage_collection
from glutpace.system.native import choose_pyopengl_platform

APIS = "GL", "GLU", "GLUT"


def _api(module_name: str) -> str | None:
    """Gives GL for OpenGL.GL, OpenGL.GL.VERSION.GL_1_0, OpenGL.raw.GL and the like."""
    package, _, rest = module_name.replace(".raw.", ".", 1).partition(".")
    api = rest.partition(".")[0]
    return api if package == "OpenGL" and api in APIS else None


def _redirect(api: str) -> None:
    ours = vars(import_module("glutpace.api.glut.names" if api == "GLUT" else f"glutpace.{api}"))
    names = ours.get("GLUT_NAMES") or {name: ours[name] for name in ours["__all__"]}
    import_module("glutpace.api.gl.patches").replace_names(api, names)


class _Finder:
    """Leaves the finding and loading to Python, and acts when the outermost import is done."""

    def __init__(self) -> None:
        self._finding = False
        self._depth = 0
        self._done: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_ours = name.startswith("glutpace.")
        is_wanted = is_ours or name.startswith("OpenGL.")
        if self._finding or self._depth or not is_wanted:
            return None
        self._finding = True
        try:
            spec = find_spec(name)
        finally:
            self._finding = False
        if spec and spec.loader:
            spec.loader = _Loader(spec.loader, self)  # type: ignore[assignment]
        return spec

    def _next_api(self, module: ModuleType) -> str | None:
        loaded = (a for a in APIS if f"OpenGL.{a}" in sys.modules or _api(module.__name__) == a)
        return next((api for api in loaded if api not in self._done), None)

    def load(self, loader: Any, module: ModuleType) -> None:
        self._depth += 1
        try:
            with no_garbage_collection():
                loader.exec_module(module)
                while api := self._next_api(module):  # Replacing one may import another.
                    self._done.add(api)
                    _redirect(api)
        finally:
            self._depth -= 1


class _Loader:
    def __init__(self, loader: object, finder: _Finder) -> None:
        self._loader, self._finder = loader, finder

    def exec_module(self, module: ModuleType) -> None:
        self._finder.load(self._loader, module)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)


def redirect_pyopengl() -> None:
    choose_pyopengl_platform()
    sys.meta_path.insert(0, _Finder())

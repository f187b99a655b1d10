"""Lets a program have modules of its own with standard names, such as numbers.py or platform.py.

The program gets its own, as under plain Python, while libraries' imports get the standard ones.
Where no name clashes, nothing is changed. This imports only what Python loads before any script.
"""

import builtins
import os
import sys
from importlib.machinery import BuiltinImporter, FrozenImporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STANDARD_FOLDER = os.path.dirname(os.__file__)
_clashing: set[str] = set()
_hidden: dict[str, "Any"] = {}  # Those of the two sets of modules that are not in `sys.modules`.


def _clashes_in(folder: str) -> set[str]:
    try:
        entries = os.listdir(folder or ".")
    except OSError:
        return set()
    names = {
        name
        for name, extension in map(os.path.splitext, entries)
        if name in sys.stdlib_module_names
        and (extension == ".py" or os.path.isfile(os.path.join(folder, name, "__init__.py")))
        and not (BuiltinImporter.find_spec(name) or FrozenImporter.find_spec(name))
    }
    loaded = list(sys.modules)  # Python has these, up to `site`, before it looks in the folder.
    names -= set(loaded[: loaded.index("site") if "site" in loaded else 0])
    return set() if os.path.abspath(folder) == _STANDARD_FOLDER else names


def _swap() -> None:
    shown = [name for name in list(sys.modules) if name.partition(".")[0] in _clashing]
    modules = {name: sys.modules.pop(name) for name in shown}
    sys.modules.update(_hidden)
    _hidden.clear()
    _hidden.update(modules)


def package_of(namespace: dict[str, "Any"]) -> str:
    return str(namespace.get("__name__")).partition(".")[0]


def is_library(namespace: dict[str, "Any"]) -> bool:
    """Whether a module is glutpace's, Python's or an installed package's, not the program's."""
    path, package = str(namespace.get("__file__")), package_of(namespace)
    return path.startswith(_STANDARD_FOLDER) or "-packages" in path or package == "glutpace"


class _Import:
    """Stands for `__import__`."""

    def __init__(self) -> None:
        self._original, self._is_swapped = builtins.__import__, False

    def __call__(
        self,
        name: str,
        globals: "Any" = None,
        locals: "Any" = None,
        fromlist: "Any" = (),
        level: int = 0,
    ) -> "Any":
        module = None if level or name.partition(".")[0] in _clashing else sys.modules.get(name)
        is_loaded = module and all(hasattr(module, part) for part in fromlist or ())
        if is_loaded or self._is_swapped or not is_library(globals or {}):
            return self._original(name, globals, locals, fromlist, level)
        # Whatever this import goes on to import needs the standard modules too.
        folders = [p for p in sys.path if p == _STANDARD_FOLDER or p.endswith(("dynload", "DLLs"))]
        self._is_swapped, sys.path[:0] = True, folders
        _swap()
        try:
            return self._original(name, globals, locals, fromlist, level)
        finally:
            _swap()
            self._is_swapped = False
            for folder in folders:
                sys.path.remove(folder)


def allow_own_modules(folder: str, is_new_program: bool = False) -> None:
    """`folder` is first on `sys.path`. A new program is one that has imported nothing yet."""
    if is_new_program:
        _swap()
        _hidden.clear()
    _clashing.clear()
    _clashing.update(_clashes_in(folder))
    if is_new_program:
        _swap()
    if _clashing and not isinstance(builtins.__import__, _Import):
        builtins.__import__ = _Import()

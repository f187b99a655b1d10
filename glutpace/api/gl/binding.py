"""Lets a program call a compiled entry point with no Python function in between.

That function is half the cost of a call such as glVertex3f, and is there only to forgive a spare
argument or a ctypes scalar. So where the program's source shows that no call needs forgiving, its
global names are bound to the entry point itself. Modules can take names from each other, so one
doubtful use anywhere in the program leaves that name as it is everywhere.
"""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NamedTuple

from glutpace.api.gl.call_sites import ANY_NAME, argument_counts
from glutpace.own_modules import is_library

Namespace = dict[str, Any]


class _Binding(NamedTuple):
    function: object
    entry_point: object
    others: set[int]  # The ids of the namespaces that had the entry point from PyOpenGL itself.


_bindings: dict[str, _Binding] = {}
# These only grow, since a module's old functions may outlive its reload.
_counts: defaultdict[str, set[int | None]] = defaultdict(set)
_files_read: set[tuple[str, int]] = set()


def _namespaces() -> Iterator[Namespace]:
    for name, module in list(sys.modules.items()):
        # A module of another type may be a lazy one, which a look inside would load.
        if type(module) is ModuleType and not name.startswith(("OpenGL.", "glutpace.")):
            yield vars(module)


def _read(path: str) -> bool:
    """Adds a file's calls to `_counts`, or says that it cannot."""
    try:
        if (version := (path, os.stat(path).st_mtime_ns)) not in _files_read:
            with open(path, encoding="utf-8", errors="replace") as file:
                for name, counts in argument_counts(file.read()).items():
                    _counts[name] |= counts
            _files_read.add(version)
    except OSError:
        return False
    return True


def _is_accounted_for(names: Namespace, has_name: bool) -> bool:
    """Reads the source of a module that might make the call. A notebook's cannot be read."""
    path = names.get("__file__")
    if not (isinstance(path, str) and path.endswith(".py")):
        return not (has_name or names.get("__name__") == "__main__")
    return (is_library(names) and not has_name) or _read(path)


def bind(name: str, function: object, entry_points: dict[int, Any]) -> None:
    """Replaces `function`, if it can, by the entry point for the program's number of arguments."""
    namespaces = list(_namespaces())
    holders = [names for names in namespaces if names.get(name) is function]
    if not holders or not all(_is_accounted_for(names, name in names) for names in namespaces):
        return
    count, *other_counts = _counts[name] | _counts[ANY_NAME] or {None}
    if count is not None and count in entry_points and not other_counts:
        entry_point = entry_points[count]
        others = {id(names) for names in namespaces if names.get(name) is entry_point}
        _bindings[name] = _Binding(function, entry_point, others)
        for names in holders:
            names[name] = entry_point


def unbind(name: str) -> None:
    """Puts the function back, also in modules that have taken the name from a bound one."""
    if binding := _bindings.pop(name, None):
        for names in _namespaces():
            if names.get(name) is binding.entry_point and id(names) not in binding.others:
                names[name] = binding.function

"""Binds a program's global names to the quickest function that will do for its calls.

A fast function forgives a spare argument or a ctypes scalar, and for a call such as glVertex3f that
is half of its cost. The program's source can show that no call needs forgiving. Modules can take
names from each other, so one doubtful use anywhere leaves that name as it is everywhere.
"""

import atexit
import os
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from types import ModuleType

from glutpace.api.gl.call_sites import ANY_NAME, SCALARS, argument_counts
from glutpace.api.namespaces import Namespace, loaded_modules
from glutpace.own_modules import is_library

# These only grow, since a module's old functions may outlive its reload.
_counts: defaultdict[str, set[int | None]] = defaultdict(set)
_files_read: set[tuple[str, int]] = set()


@lru_cache(maxsize=1)
def _namespaces_of(*modules: ModuleType) -> tuple[list[Namespace], list[Namespace]]:
    """Those in which names may be bound, and those of them that are the program's own code."""
    every = [
        names
        for names in map(vars, modules)
        if not str(names.get("__name__")).startswith(("OpenGL.", "glutpace."))
    ]
    return every, [names for names in every if _is_own_code(names)]


# Python clears the globals of a module that is still held, and its destructors then fail.
atexit.register(_namespaces_of.cache_clear)


def _is_own_code(names: Namespace) -> bool:
    if str(names.get("__file__")).endswith(".py"):
        return not is_library(names)
    return names.get("__name__") == "__main__"


def _read(names: Namespace) -> bool:
    """Adds a module's calls to `_counts`, or says that it cannot, as for a notebook."""
    if not (path := str(names.get("__file__"))).endswith(".py"):
        return False
    try:
        if (version := (path, os.stat(path).st_mtime_ns)) not in _files_read:
            with open(path, encoding="utf-8", errors="replace") as file:
                for name, counts in argument_counts(file.read()).items():
                    _counts[name] |= counts
            _files_read.add(version)
    except OSError:
        return False
    return True


def bind(name: str, function: object, exact: Callable[[int, bool], object]) -> Callable[[], None]:
    """Replaces `function` by `exact(count, may_have_scalars)`, if that is known. Gives the undo."""
    every, own = _namespaces_of(*loaded_modules())
    users = [names for names in every if name in names]
    holders = [names for names in users if names[name] is function]
    if not (holders and all(map(_read, own + users))):
        return lambda: None
    count, *other_counts = _counts[name] | _counts[ANY_NAME] or {None}
    if count is None or other_counts or (bound := exact(count, SCALARS in _counts)) is None:
        return lambda: None
    # These took an entry point from PyOpenGL itself, and are to keep it.
    others = {id(names) for names in users if names[name] is bound}
    for names in holders:
        names[name] = bound

    def unbind() -> None:
        for names in _namespaces_of(*loaded_modules())[0]:  # More may have taken the name since.
            if names.get(name) is bound and id(names) not in others:
                names[name] = function

    return unbind

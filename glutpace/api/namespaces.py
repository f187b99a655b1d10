"""The globals of the program and its libraries, into which they have copied PyOpenGL's names."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from glutpace.own_modules import package_of

Namespace = dict[str, Any]

_OURS = "glutpace", "OpenGL", "OpenGL_accelerate"


def loaded_modules() -> list[ModuleType]:
    """A module of another type may be a lazy one, which a look inside would load."""
    return [module for module in list(sys.modules.values()) if type(module) is ModuleType]


def program_globals() -> list[Namespace]:
    """An editor may run the program in a namespace that is no module's, so callers count too."""
    callers = [frame.f_globals for frame, _ in traceback.walk_stack(sys._getframe())]
    every = *map(vars, loaded_modules()), *callers
    return [names for names in every if package_of(names) not in _OURS]


@contextmanager
def copies_following() -> Iterator[None]:
    """A function that is replaced in PyOpenGL meanwhile is replaced wherever it was imported."""
    namespaces = map(vars, loaded_modules())
    before = [(names, dict(names)) for names in namespaces if package_of(names) == "OpenGL"]
    yield
    ours = {
        id(old): names[name]
        for names, old_names in before
        for name, old in old_names.items()
        if callable(old) and names.get(name, old) is not old
    }
    for names in program_globals() if ours else ():
        names.update({name: ours[id(old)] for name, old in list(names.items()) if id(old) in ours})

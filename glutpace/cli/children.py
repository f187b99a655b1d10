"""Carries a run into the processes that `multiprocessing` starts, however it starts them."""

import os
import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

import glutpace
from glutpace.api.adoption import adopt, is_legacy
from glutpace.cli.supervisor import Inheritance, Supervisor
from glutpace.imports import wrap_imports

_SPAWN = "multiprocessing.spawn"
# The child has yet to be given its parent's sys.path, which may be where glutpace is.
_CHILDS_FIRST_LINES = """
import pickle, sys
sys.path.append(folder)
from glutpace.cli.children import resume
resume(*pickle.loads(arguments))
"""


@cache
def the_supervisor() -> Supervisor:
    """This process's. From the first call on, each child process gets its settings."""
    supervisor = Supervisor()

    def note_fork() -> None:
        supervisor.has_children |= "multiprocessing" in sys.modules

    if sys.platform != "win32":
        os.register_at_fork(
            after_in_parent=note_fork,
            after_in_child=lambda: supervisor.inherit(supervisor.inheritance()),
        )
    if spawn := sys.modules.get(_SPAWN):
        _add_to_preparation(spawn)
    else:
        wrap_imports(lambda name: name == _SPAWN, _load_spawn)
    return supervisor


def _load_spawn(run: Callable[[ModuleType], None], spawn: ModuleType) -> None:
    run(spawn)
    _add_to_preparation(spawn)


def _add_to_preparation(spawn: Any) -> None:
    """A new Python unpickles this data before it imports the program, and ignores unknown keys."""
    original = spawn.get_preparation_data
    spawn.get_preparation_data = lambda name: original(name) | {"glutpace": _Resumption()}


class _Resumption:
    def __reduce__(self) -> tuple[Any, ...]:
        import pickle

        supervisor = the_supervisor()
        supervisor.has_children = True
        arguments = pickle.dumps((supervisor.inheritance(), is_legacy()))
        folder = os.path.dirname(os.path.dirname(glutpace.__file__))
        return exec, (_CHILDS_FIRST_LINES, {"folder": folder, "arguments": arguments})


def resume(parent: Inheritance, was_legacy: bool) -> None:
    adopt(as_legacy=was_legacy)
    parent.settings.apply()
    the_supervisor().inherit(parent)


def is_importing_main() -> bool:
    """Whether `multiprocessing` is importing the program again, only for what it defines."""
    process = sys.modules.get("multiprocessing.process")
    return bool(process and getattr(process.current_process(), "_inheriting", False))

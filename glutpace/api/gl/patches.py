"""Every change that glutpace makes to PyOpenGL."""

import re
import sys
from collections.abc import Callable
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

from glutpace.api.gl.base import GL, ORIGINALS, error, error_checker, flags
from glutpace.system.imports import wrap_imports

_EXTENSION = re.compile(r"OpenGL\.GL\.(?!VERSION)\w+\.\w+")


def poll_for_errors() -> None:
    """Keeps PyOpenGL 4 asking glGetError after each call, as PyOpenGL 3 does.

    It would otherwise wait for a debug callback, which it installs in one context. In a program's
    other windows, an error would then be raised up to 64 calls late, by a call that was right.
    """
    flags.ERROR_DEBUG_OUTPUT = False


def follow_compiled_blocks(in_block: Callable[[], bool]) -> None:
    """PyOpenGL 4 records an open glBegin block twice. This leaves only its compiled record."""
    error.inside_begin_block = in_block
    if error_checker is not None:
        get_error = error_checker._baseGetErrors
        error_checker.setErrorReader(lambda: 0 if in_block() else get_error())
        error_checker.onEnd()
        GL.exceptional._block_checking = lambda event: None


def report_blocks(listener: Callable[[bool], None]) -> None:
    """With error checking off, has PyOpenGL's glBegin and glEnd say whether a block is open."""
    for name in "glBegin", "glEnd":
        function = ORIGINALS[name].load() if hasattr(ORIGINALS[name], "load") else ORIGINALS[name]
        function.errcheck = lambda *_, is_open=name == "glBegin": listener(is_open)


def replace_in_extensions(replacements: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
    """Changes modules such as OpenGL.GL.ARB.multitexture, whenever they are imported."""

    def load(run: Callable[[ModuleType], None], module: ModuleType) -> None:
        run(module)
        vars(module).update(replacements(vars(module)))

    wrap_imports(_EXTENSION.fullmatch, load)
    for name in filter(_EXTENSION.fullmatch, list(sys.modules)):
        load(lambda module: None, sys.modules[name])


def _stands_for(ours: object, theirs: object, original: object) -> bool:
    """Whether `ours`, which replaces `original`, may replace `theirs` of the same name too.

    PyOpenGL may declare a function afresh in each module, with a class named after it.
    """
    names = {type(theirs).__name__, type(original).__name__, getattr(theirs, "__name__", None)}
    return theirs is original or (isinstance(ours, FunctionType) and len(names) == 1)


def replace_names(api: str, ours: dict[str, Any]) -> None:
    """Puts glutpace's objects into OpenGL.GL, GLU or GLUT, and into the modules under it."""
    top = import_module(f"OpenGL.{api}")
    theirs = dict(vars(top))
    changed = {name: value for name, value in ours.items() if theirs.get(name) is not value}
    prefixes = f"OpenGL.{api}.", f"OpenGL.raw.{api}."
    for module_name, module in list(sys.modules.items()):
        if module is not top and f"{module_name}.".startswith(prefixes):
            names = vars(module)
            for name in changed.keys() & names.keys():
                # A raw GL function with a signature of its own stays as it is.
                if api == "GLUT" or _stands_for(changed[name], names[name], theirs.get(name)):
                    names[name] = changed[name]
    vars(top).update(changed)
    if hasattr(top, "__all__"):
        vars(top)["__all__"] = list({*top.__all__, *changed})

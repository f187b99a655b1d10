"""The changes that glutpace makes to PyOpenGL. Importing this makes those that all need."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

from glutpace.api.gl.base import GL, ORIGINALS, PLATFORM, arrays, error, error_checker, flags
from glutpace.api.methods import StandIn
from glutpace.imports import wrap_imports
from glutpace.system.native import ffi

_EXTENSION = re.compile(r"OpenGL\.GL\.(?!VERSION)\w+\.\w+")


def _find_glx_contexts() -> None:
    """On a Wayland desktop PyOpenGL 3 looks only to EGL, but freeglut makes GLX contexts."""
    if sys.platform == "linux" and type(PLATFORM).__name__ == "EGLPlatform":
        from glutpace.system.linux import glx

        in_egl, module = PLATFORM.GetCurrentContext, import_module("OpenGL.platform")

        def current_context(*args: Any, **named: Any) -> Any:
            if context := in_egl(*args, **named):
                return context
            with suppress(OSError):  # A server may have EGL alone.
                return int(ffi.cast("uintptr_t", glx.glXGetCurrentContext()))

        for owner in PLATFORM, module:
            vars(owner).update(
                GetCurrentContext=current_context, CurrentContextIsValid=current_context
            )


def _accept_newer_accelerator() -> None:
    """A copy of PyOpenGL 3.1 beside a script finds the accelerator that was installed for 4.

    It can use all but the accelerator's registry of array types. Its own registry then calls a
    method on the accelerator's NumPy handler without an instance, so that no array can be made.
    """
    registry = getattr(arrays.ArrayDatatype, "handler", None)
    if type(registry).__module__ == "OpenGL.arrays.arraydatatype":
        find: Any = registry.handler_by_plugin_name  # type: ignore[union-attr]

        def find_instance(name: str) -> Any:
            return found() if isinstance(found := find(name), type) else found

        vars(registry).update(handler_by_plugin_name=find_instance, output_handler=None)


def _poll_for_errors() -> None:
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


_error_readers: list[Any] = []  # The checker's own, while it is set aside.


def overlook_errors(layer: Any, overlooks: bool) -> None:
    """Stops or restarts PyOpenGL's own error checks. `layer` is its compiled one, or None."""
    if error_checker is None or overlooks == bool(_error_readers):
        return
    reader = "_getErrors" if hasattr(error_checker, "doChecks") else "_registeredChecker"
    if overlooks:
        _error_readers.append(getattr(error_checker, reader))
    setattr(error_checker, reader, (lambda: 0) if overlooks else _error_readers.pop())
    error_checker.onEnd()  # The pure Python checker takes up its reader here.
    if layer:
        layer.set_error_checking(not overlooks, None)


def meet_context(layer: Any) -> None:
    """The compiled layer keeps settings for each context, but may not notice one until later."""
    PLATFORM.GetCurrentContext()  # It learns from this whether to ask GLX or EGL.
    layer.sync_context()


def stop_checking(layer: Any, entry_point: Any) -> None:
    """In each context that the compiled layer has met."""
    meet_context(layer)
    layer.set_error_checking(False, entry_point)
    # That has also switched off every check in the contexts to come. This undoes it.
    layer.set_error_checking(True, layer.entry_points["GL", "glEnable"])


def report_blocks(listener: Callable[[bool], None]) -> None:
    """With error checking off, has PyOpenGL's glBegin and glEnd say whether a block is open."""
    for name in "glBegin", "glEnd":
        function = ORIGINALS[name].load() if hasattr(ORIGINALS[name], "load") else ORIGINALS[name]
        function.errcheck = lambda *_, is_open=name == "glBegin": listener(is_open)


def replace_in_extensions(replacements: Callable[[dict[str, Any], str], dict[str, Any]]) -> None:
    """Changes modules such as OpenGL.GL.ARB.multitexture, whenever they are imported."""

    def load(run: Callable[[ModuleType], None], module: ModuleType) -> None:
        run(module)
        vars(module).update(replacements(vars(module), module.__name__))

    wrap_imports(_EXTENSION.fullmatch, load)
    for name in filter(_EXTENSION.fullmatch, list(sys.modules)):
        load(lambda module: None, sys.modules[name])


def _is_same_function(theirs: Any, original: Any) -> bool:
    """Without its compiled layer, PyOpenGL may declare a function afresh in each module."""
    return hasattr(theirs, "load") and theirs.__name__ == getattr(original, "__name__", None)


def replace_names(api: str, ours: dict[str, Any]) -> None:
    """Puts glutpace's objects into OpenGL.GL, GLU or GLUT, and into the modules under it."""
    top = import_module(f"OpenGL.{api}")
    originals = vars(top)
    changed = {name: value for name, value in ours.items() if originals.get(name) is not value}
    replaced = changed.keys() & originals.keys() if api != "GLUT" else changed.keys()
    prefixes = f"OpenGL.{api}.", f"OpenGL.raw.{api}."
    for module_name, module in list(sys.modules.items()):
        if module is not top and f"{module_name}.".startswith(prefixes):
            names = vars(module)
            for name in names.keys() & replaced:
                theirs, original, mine = names[name], originals.get(name), changed[name]
                # A raw GL function with a signature of its own stays as it is.
                is_like_c = type(mine) in (FunctionType, StandIn)
                if (
                    api == "GLUT"
                    or theirs is original
                    or (is_like_c and _is_same_function(theirs, original))
                ):
                    names[name] = mine
    vars(top).update(changed)
    if hasattr(top, "__all__"):
        vars(top)["__all__"] = list({*top.__all__, *changed})


_find_glx_contexts()
_accept_newer_accelerator()
_poll_for_errors()

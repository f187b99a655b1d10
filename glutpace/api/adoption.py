"""Takes on a program that was written for PyOpenGL, also once it has imported PyOpenGL."""

import functools
import sys
from collections.abc import Callable
from typing import Any

import glutpace
from glutpace.api.namespaces import copies_following, program_globals
from glutpace.api.redirect import redirect_pyopengl
from glutpace.api.state import loop
from glutpace.errors import warn_once
from glutpace.loop.ending import treat_as_legacy

_PUBLIC_MODULES = "GL", "GLU", "GLUT", "libc"

_is_known_legacy = False  # although it imports glutpace


def _imports_glutpace() -> bool:
    """The launcher has imported the package already, so this looks for what an import leaves."""
    has_fetched = not vars(glutpace).keys().isdisjoint([*glutpace.__all__, *_PUBLIC_MODULES])
    return has_fetched or any(names.get("glutpace") is glutpace for names in program_globals())


def is_legacy() -> bool:
    """Whether a program that a command has started was written for PyOpenGL."""
    return _is_known_legacy or not _imports_glutpace()


def _is_adopted() -> bool:
    return redirect_pyopengl.cache_info().currsize > 0


def has_started_plain_glut() -> bool:
    return getattr(sys.modules.get("OpenGL.GLUT.special"), "INITIALIZED", False)


def _redirect_names_taken() -> None:
    """Redirects PyOpenGL, and the functions that `from OpenGL.GL import *` has already copied."""
    with copies_following():
        redirect_pyopengl()


def adopt(as_legacy: bool) -> None:
    global _is_known_legacy
    _is_known_legacy |= as_legacy
    if not _is_adopted():  # by a command, or by an earlier call
        _redirect_names_taken()
        treat_as_legacy(loop, is_legacy)


def _treat_as_legacy_if_it_is() -> None:
    if _is_known_legacy or "glutpace.GLUT" not in sys.modules:
        treat_as_legacy(loop, lambda: True)


def adopting(setter: Callable[..., Any]) -> Callable[..., Any]:
    """A setting would mean nothing to plain PyOpenGL, so making one switches glutpace on."""

    @functools.wraps(setter)
    def adopt_and_set(*arguments: Any, **named: Any) -> Any:
        if not (_is_adopted() or "glutpace.GLUT" in sys.modules):
            if has_started_plain_glut():
                problem = f"{setter.__name__} cannot act on PyOpenGL's own GLUT"
                warn_once("plain GLUT", f"{problem}: call glutpace.install() before glutInit")
            else:
                _redirect_names_taken()
                # The program may yet import glutpace.GLUT, so this waits until it is running.
                loop.call_between_steps(_treat_as_legacy_if_it_is)
        return setter(*arguments, **named)

    return adopt_and_set

"""PyOpenGL 4's compiled entry points, which the fast path uses if they behave as it expects."""

import sys
from contextlib import suppress
from ctypes import ArgumentError
from typing import Any

from glutpace.api.gl.base import GL, ORIGINALS, error, error_checker, flags


def _refuses(refusal: type[Exception], *args: object) -> bool:
    try:
        ORIGINALS["glColor3f"](*args)
    except refusal:
        return True
    return False


def _behaves_as_expected(layer: Any) -> bool:
    """Nothing here reaches GL, so it needs no context."""
    with suppress(AttributeError, LookupError, TypeError):
        was_suspended, readings = layer.error_checking_suspended(), []
        for suspended in (True, False, was_suspended):
            layer.suspend_error_checking(suspended)
            readings.append(layer.error_checking_suspended())
        return (
            readings[:2] == [True, False]
            and hasattr(flags, "ERROR_DEBUG_OUTPUT")
            and callable(layer.sync_context)
            and callable(error.inside_begin_block)
            and (error_checker is None or callable(GL.exceptional._block_checking))
            and (error_checker is None or callable(error_checker.setErrorReader))
            and ORIGINALS["glColor3f"] is layer.entry_points["GL", "glColor3f"]
            and _refuses(TypeError, 0, 0)
            and _refuses(ArgumentError, 0, 0, "0")
        )
    return False


IS_ACTIVE: bool = getattr(sys.modules.get("OpenGL._dispatch"), "ACTIVE", False)
_layer = sys.modules.get("OpenGL_accelerate.dispatch")
LAYER: Any = _layer if IS_ACTIVE and _behaves_as_expected(_layer) else None


def entry_point(name: str) -> Any:
    """It converts scalars and checks errors in C, but refuses whatever is not exactly right."""
    return LAYER.entry_points["GL", name]

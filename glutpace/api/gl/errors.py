"""PyOpenGL's error checker, shared with the fast path so that calls through either can be mixed.

glGetError is illegal inside a glBegin block, so whoever opens or closes one tells the checker.
"""

import ctypes
from types import SimpleNamespace
from typing import Any

from glutpace.api.gl import patches
from glutpace.api.gl.bare import bare
from glutpace.api.gl.base import error_checker

_block = SimpleNamespace(is_open=False)  # Set by the fast glBegin, and quicker than the checker.
_is_accelerated = hasattr(error_checker, "doChecks")
NAMES: dict[str, Any] = {"block": _block, "checker": error_checker}  # for `check_after`'s source

if error_checker is None:  # `OpenGL.ERROR_CHECKING` is off, so PyOpenGL keeps no track of blocks
    patches.report_blocks(lambda is_open: setattr(_block, "is_open", is_open))
elif _is_accelerated:
    NAMES["get_error"] = bare("glGetError", ctypes.c_int)


def inside_begin() -> bool:
    """Whether a glBegin block is open, whoever opened it."""
    if error_checker is None:
        return bool(_block.is_open)
    if _is_accelerated:
        return not error_checker.doChecks
    return bool(error_checker._currentChecker == error_checker.nullGetError)


def check_after(name: str, is_per_vertex: bool, fail: str) -> list[str]:
    """The statements that follow a direct call. `fail` is one that raises the error `code`."""
    statements = []
    if name in ("glBegin", "glEnd"):
        statements.append(f"block.is_open = {name == 'glBegin'}")
    if error_checker is None:
        return statements
    # The pure Python checker swaps its reader, which in PyOpenGL 4 may be a debug callback's flag.
    found = "(code := get_error())" if _is_accelerated else "(code := checker._currentChecker())"
    if name == "glBegin":
        return [*statements, "checker.onBegin()"]
    if name == "glEnd":
        return [*statements, "checker.onEnd()", f"if {found}: {fail}"]
    # If PyOpenGL closed our block, `is_open` is stale. No matter: these work where glBegin does.
    conditions = ["not block.is_open"] * is_per_vertex + ["checker.doChecks"] * _is_accelerated
    return [f"if {' and '.join([*conditions, found])}: {fail}"]

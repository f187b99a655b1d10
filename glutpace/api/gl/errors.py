"""PyOpenGL's error checker, shared with the fast path so that calls through either can be mixed.

glGetError is illegal inside a glBegin block, so whoever opens or closes one tells the checker.
"""

import ctypes
from typing import Any

from glutpace.api.gl.bare import bare
from glutpace.api.gl.base import ORIGINALS, error_checker


class _Block:
    """Whether the fast glBegin has a block open, which is quicker to read than the checker."""

    __slots__ = ("is_open",)

    def __init__(self) -> None:
        self.is_open = False


_block = _Block()
_is_accelerated = hasattr(error_checker, "doChecks")
NAMES: dict[str, Any] = {"block": _block, "checker": error_checker}  # for `check_after`'s source

if error_checker is None:  # `OpenGL.ERROR_CHECKING` is off, so PyOpenGL keeps no track of blocks
    ORIGINALS["glBegin"].load().errcheck = lambda *_: setattr(_block, "is_open", True)
    ORIGINALS["glEnd"].load().errcheck = lambda *_: setattr(_block, "is_open", False)
elif _is_accelerated:
    NAMES["get_error"] = bare("glGetError", ctypes.c_int)


def inside_begin() -> bool:
    """Whether a glBegin block is open, whoever opened it."""
    if error_checker is None:
        return _block.is_open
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

"""GL's errors. The fast path shares PyOpenGL's checker, so calls through either can be mixed.

glGetError is illegal inside a glBegin block, so whoever opens or closes one tells the checker.
"""

import ctypes
from functools import partial
from typing import Any

from glutpace.api.gl import patches, table
from glutpace.api.gl.bare import bare
from glutpace.api.gl.base import GL, error, error_checker
from glutpace.api.gl.compiled import LAYER, entry_point
from glutpace.api.gl.error_policy import policy
from glutpace.errors import caller, warn_once
from glutpace.system import spare_context

_ERRORS = (
    *(GL.GL_INVALID_ENUM, GL.GL_INVALID_VALUE, GL.GL_INVALID_OPERATION, GL.GL_OUT_OF_MEMORY),
    *(GL.GL_STACK_OVERFLOW, GL.GL_STACK_UNDERFLOW, GL.GL_INVALID_FRAMEBUFFER_OPERATION),
)
_ERROR_NAMES = {code: code.name for code in _ERRORS}


class _Block:
    """Whether the fast glBegin has a block open, which is quicker to read than the checker."""

    __slots__ = ("is_open",)

    def __init__(self) -> None:
        self.is_open = False


_block = _Block()
_is_accelerated = hasattr(error_checker, "doChecks")
NAMES: dict[str, Any] = {"block": _block, "checker": error_checker}  # For `with_checks`' source.

if LAYER:
    NAMES.update(suspend=LAYER.suspend_error_checking, in_block=LAYER.error_checking_suspended)
    NAMES.update(get_error=entry_point("glGetError"))
    patches.follow_compiled_blocks(LAYER.error_checking_suspended)
    spare_context.listeners.append(lambda _: patches.meet_context(LAYER))
elif error_checker is None:  # `OpenGL.ERROR_CHECKING` is off, so PyOpenGL keeps no track of blocks.
    patches.report_blocks(lambda is_open: setattr(_block, "is_open", is_open))
elif _is_accelerated:
    NAMES.update(get_error=bare("glGetError", ctypes.c_int))

# Clean-up code may call PyOpenGL directly, or an entry point that was bound.
spare_context.listeners.append(partial(patches.overlook_errors, LAYER))


def inside_begin() -> bool:
    """Whether a glBegin block is open, whoever opened it."""
    if LAYER:
        return bool(LAYER.error_checking_suspended())
    if error_checker is None:
        return _block.is_open
    if _is_accelerated:
        return not error_checker.doChecks
    return bool(error_checker._currentChecker == error_checker.nullGetError)


def raise_error(declared: Any, code: int, *args: Any) -> None:
    raise GL.GLError(code, cArguments=args, baseOperation=declared, pyArgs=args)


def carries_on(failure: Any, name: str) -> bool:
    """Whether the program goes on after a GLError in the function `name`. If so, it is warned."""
    if spare_context.is_current():
        return True  # The window has gone, and with it the objects that clean-up code names.
    # On Windows, looking up a function inside a block is an error that the program did not make.
    if name == "glEnd" and getattr(error, "take_lookup_inside_block", bool)():
        return True
    if policy.warns:
        place = "at or before glEnd" if name == "glEnd" else f"in {name}"
        message = f"{_ERROR_NAMES.get(failure.err, 'a GL error')} {place}: GL ignored the call"
        warn_once(("GL error", caller()), message)
    return policy.warns


def suits_policy(name: str, entry: Any) -> bool:
    """Whether a program may call the entry point itself, which would raise any error that it saw.

    While errors only warn, a call that cannot fail by itself is made to suit, by not checking it.
    """
    if not policy.warns or error_checker is None or spare_context.is_in_use:
        return True
    if name in table.PER_VERTEX:
        patches.stop_checking(LAYER, entry)
    return name in table.PER_VERTEX


def _check_every_call() -> None:
    if LAYER and error_checker is not None and not spare_context.is_in_use:
        LAYER.set_error_checking(True, None)


policy.listeners.append(_check_every_call)


def with_checks(name: str, call: str, checks_itself: bool, parameters: str) -> list[str]:
    """A direct call, as statements that look for its error. They raise that with `fail`."""
    fail = f"fail(code, {parameters})"
    if LAYER and name in ("glBegin", "glEnd"):
        return [f"suspend({name == 'glBegin'})", call]
    statements = [call]
    if name in ("glBegin", "glEnd"):
        statements.append(f"block.is_open = {name == 'glBegin'}")
    if error_checker is None or checks_itself:
        return statements
    if LAYER:
        return [call, f"if not in_block() and (code := get_error()): {fail}"]
    # The pure Python checker swaps its reader for one that gives 0 inside a block.
    found = "(code := get_error())" if _is_accelerated else "(code := checker._currentChecker())"
    if name == "glBegin":
        return [*statements, "checker.onBegin()"]
    if name == "glEnd":
        return [*statements, "checker.onEnd()", f"if {found}: {fail}"]
    # `is_open` is stale if PyOpenGL closed our block, but these calls work wherever glBegin does.
    conditions = ["not block.is_open"] * (name in table.PER_VERTEX)
    conditions += ["checker.doChecks"] * _is_accelerated
    return [call, f"if {' and '.join([*conditions, found])}: {fail}"]

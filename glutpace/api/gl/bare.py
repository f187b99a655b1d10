"""GL and GLUT functions through ctypes with no argument types: for ints, bytes and pointers."""

import ctypes
from functools import cache
from typing import Any

from glutpace.api.gl.base import PLATFORM

# These can wait for the driver or draw for long, and other threads should run meanwhile.
WAITING = {"glClear", "glFlush", "glFinish"}
_SLOW = WAITING | {"glCallList", "glDrawArrays", "glDrawElements"}

_Releasing: Any = PLATFORM.GL._FuncPtr
# Giving up the GIL and taking it back would be a third of a call.
_Holding: Any = type(_Releasing)(
    "_Holding",
    (_Releasing,),
    {"_flags_": _Releasing._flags_ | ctypes._FUNCFLAG_PYTHONAPI},  # type: ignore[attr-defined]
)
_made: list[Any] = []
_kind = _Holding


@cache
def bare(name: str, result: type | None = None) -> Any:
    library = PLATFORM.GLUT if name.startswith("glut") else PLATFORM.GL
    call = (_Releasing if name in _SLOW else _kind)((name, library))
    call.restype = result
    _made.append(call)
    return call


def release_the_gil() -> None:
    """A driver's own thread may need the GIL to run a debug callback while we wait for it."""
    global _kind
    _kind = _Releasing
    for call in _made:
        call.__class__ = _Releasing

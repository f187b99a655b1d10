"""What a GL error does. Importing this loads no OpenGL, so PyOpenGL's flags can still be set."""

from collections.abc import Callable
from typing import Literal

Policy = Literal["raise", "warn"]


class ErrorPolicy:
    def __init__(self) -> None:
        self.warns = False
        self.listeners: list[Callable[[], None]] = []  # Each is called after a change.


policy = ErrorPolicy()


def set_gl_errors(action: Policy) -> None:
    """Has a GL error "raise" GLError, or "warn" once for each line and carry on, as C does."""
    if action not in ("raise", "warn"):
        raise ValueError(f'set_gl_errors takes "raise" or "warn", not {action!r}')
    policy.warns = action == "warn"
    for listener in policy.listeners:
        listener()

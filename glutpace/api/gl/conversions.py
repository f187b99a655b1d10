"""Lets a float stand for an int in any PyOpenGL function, and 0 for NULL, as C does."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from glutpace.api.c_values import whole
from glutpace.api.gl import patches
from glutpace.api.gl.base import ORIGINALS


def _with_whole_size(original: Callable[..., Any]) -> Callable[..., Any]:
    return wraps(original)(lambda size, *args, **named: original(whole(size), *args, **named))


def _with_null(original: Callable[..., Any], position: int) -> Callable[..., Any]:
    """PyOpenGL would make an array of the 0, and so silently lose an offset into a buffer."""

    @wraps(original, updated=())
    def function(*args: Any, **named: Any) -> Any:
        if len(args) > position and type(args[position]) is int and not args[position]:
            args = *args[:position], None, *args[position + 1 :]
        return original(*args, **named)

    return function


# Where C programs pass NULL, or the start of a buffer object.
_POINTER_POSITIONS = {
    **dict.fromkeys(["glNormalPointer", "glBufferData"], 2),
    **dict.fromkeys(["glVertexPointer", "glColorPointer", "glTexCoordPointer"], 3),
    **dict.fromkeys(["glDrawElements", "glDrawElementsInstanced"], 3),
    "glVertexAttribIPointer": 4,
    **dict.fromkeys(["glVertexAttribPointer", "glDrawRangeElements"], 5),
    **{f"glTexImage{dimensions}D": 6 + dimensions for dimensions in (1, 2, 3)},
}

patches.accept_floats_for_ints()
# Plain Python functions that allocate by their first argument.
FUNCTIONS = {
    name: _with_whole_size(ORIGINALS[name]) for name in ("glSelectBuffer", "glFeedbackBuffer")
} | {name: _with_null(ORIGINALS[name], at) for name, at in _POINTER_POSITIONS.items()}

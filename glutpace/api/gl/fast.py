"""The GL calls that legacy programs make every frame, without PyOpenGL's layers."""

import sys
from functools import partial
from typing import Any

from glutpace.api.gl import compiled, errors, table
from glutpace.api.gl.base import ORIGINALS, PLATFORM, declaration, flags
from glutpace.api.gl.calls import direct_call
from glutpace.api.gl.careful import Careful
from glutpace.api.gl.errors import inside_begin
from glutpace.api.gl.proxy import through_pyopengl
from glutpace.api.gl.template import (
    Function,
    Source,
    call_between_primitives,
    divert,
    fast_function,
)

__all__ = ["FUNCTIONS", "call_between_primitives", "divert", "inside_begin"]

# These flags ask PyOpenGL to watch every call.
_IS_WATCHED = flags.FULL_LOGGING or flags.ERROR_LOGGING or flags.CONTEXT_CHECKING
# A compiled layer that is not understood has error state that only PyOpenGL's own calls can keep.
_PYOPENGL_MUST_CALL = _IS_WATCHED or (compiled.IS_ACTIVE and not compiled.LAYER)
_ATTRIBUTES = "argNames", "argtypes", "extension"  # An entry point has no `__dict__`.


def _write(
    name: str, declared: Any, careful: Careful, namespace: dict[str, Any], count: int
) -> Source | None:
    call = None if _PYOPENGL_MUST_CALL else direct_call(name, declared, namespace)
    if call is None:
        return through_pyopengl(careful, namespace, count)
    namespace.update(errors.NAMES, fail=partial(errors.raise_error, declared))
    parameters = ", ".join([*call.parameters, "*args"])
    lines = errors.with_checks(name, call.statements, call.checks_itself, parameters)
    return Source(call.parameters, "\n".join([*lines, f"return {call.result}"]), call.entry_points)


def _function(name: str, declared: Any) -> Function:
    original = ORIGINALS[name]
    careful = Careful(ORIGINALS["glMaterialfv"] if name == "glMaterial" else original)
    write = partial(_write, name, declared, careful)
    function = fast_function(name, write, careful, name in table.DRAWING)
    function.__name__, function.__doc__ = original.__name__, original.__doc__
    vars(function).update(getattr(declared, "__dict__", {}), wrappedOperation=declared)
    vars(function).update({name: getattr(declared, name) for name in _ATTRIBUTES}, restype=None)
    return function


def _declarations() -> dict[str, Any]:
    names = table.FAST | table.DRAWING
    return {name: declaration(ORIGINALS[table.UNTYPED.get(name, name)]) for name in names}


# A function that the library lacks is left out, so that it can test false. Linux's has them all.
FUNCTIONS = {
    name: _function(name, declared)
    for name, declared in _declarations().items()
    if sys.platform == "linux" or hasattr(PLATFORM.GL, declared.__name__)
}

"""GLUT's shapes. They are drawn many times a frame, so they are fast functions."""

from math import isqrt
from typing import Any

from glutpace.api.c_values import c_int
from glutpace.api.gl.base import PLATFORM
from glutpace.api.gl.template import Function, Source, fast_function, stand_in
from glutpace.api.glut.forwarders import forwarder, subdivisions
from glutpace.api.state import glut, loop, needed_window
from glutpace.system import spare_context
from glutpace.system.enums import GLUT
from glutpace.system.libraries import glut_library

MAX_FACETS = 4_000_000  # freeglut ends the process when a shape does not fit in memory.
MAX_SPONGE_LEVELS = 9
_VERSIONS_THAT_NEED_A_WINDOW = range(3_00_00, 3_02_02)  # These crash if they have none.


def _is_in_foreign_context() -> bool:
    """Whether GLUT can draw in the current context, although it belongs to another toolkit."""
    if not (loop.is_open and PLATFORM.GetCurrentContext()) or spare_context.is_current():
        return False
    is_freeglut = hasattr(glut_library(), "glutMainLoopEvent")
    return not is_freeglut or glut.glutGet(GLUT.VERSION) not in _VERSIONS_THAT_NEED_A_WINDOW


def _need_context(name: str) -> None:
    if not _is_in_foreign_context():
        needed_window(name)


def shape(name: str, parameters: str) -> Function:
    convert_and_draw = forwarder(name, parameters, _need_context)
    names = [] if parameters == "void" else [each.split()[1] for each in parameters.split(",")]
    count, has_facets = len(names), ", int" in parameters

    def careful(*arguments: Any) -> None:
        if has_facets and len(arguments) >= count:
            across, along = map(subdivisions, arguments[count - 2 : count])
            if max(across, along, across * along) > MAX_FACETS:
                raise ValueError(f"{name} would have too many facets: keep below {MAX_FACETS:,}")
        if "levels" in names and arguments and c_int(arguments[0]) > MAX_SPONGE_LEVELS:
            raise ValueError(f"that sponge has too many levels: give {MAX_SPONGE_LEVELS} or less")
        convert_and_draw(*arguments)

    def write(namespace: dict[str, Any], _: int) -> Source | None:
        namespace.update(call=getattr(glut, name), live=loop.windows.live, glut=glut)
        namespace.update(is_in_foreign_context=_is_in_foreign_context)
        conditions = ["(live and glut.glutGetWindow() or is_in_foreign_context())"]
        conditions += [f"0 <= {name} <= {isqrt(MAX_FACETS)}" for name in names[-2:] if has_facets]
        statements = f"if {' and '.join(conditions)}: return call({', '.join(names)})"
        return None if "levels" in names else Source(names, statements)

    fast_function(name, write, careful, draws=True)
    return stand_in(name)

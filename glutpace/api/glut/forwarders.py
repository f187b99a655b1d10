"""The GLUT functions that only convert their arguments, derived from the C prototypes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from glutpace.api import c_values
from glutpace.api.gl.template import Function
from glutpace.api.glut.windows import glutDeviceGet
from glutpace.api.state import glut, loop, needed_window
from glutpace.system import glut_api
from glutpace.system.enums import GLUT
from glutpace.system.native import ffi

Converter = Callable[[Any], object]  # It returns None to have the call skipped.

JOYSTICKS, JOYSTICK_AXES = 2, 16


def _point(offset: Any) -> list[float]:
    x, y, z = map(c_values.c_float, offset)
    return [x, y, z]


def subdivisions(count: Any) -> int:
    if (parts := c_values.c_int(count)) < 0:
        raise ValueError(f"a shape cannot be cut into {parts} parts: give a positive number")
    return parts


def _index(value: Any, count: int) -> int:
    if not 0 <= (index := c_values.c_int(value)) < count:
        raise ValueError(f"GLUT takes 0 to {count - 1} here, not {value!r}")
    return index


def _axes(array: Any) -> Any:
    if memoryview(array).nbytes < JOYSTICK_AXES * ffi.sizeof("float"):
        raise ValueError(f"give room for every axis: (GLfloat * {JOYSTICK_AXES})()")
    return ffi.from_buffer("float[]", array, require_writable=True)


def _converters(function: str, parameters: str) -> list[Converter]:
    by_name: dict[str, Converter] = {
        "font": partial(c_values.c_font, names=c_values.fonts_for(function)),
        "character": c_values.c_character,
        "*text": c_values.latin1,
        "*offset": _point,
        "joystick": partial(_index, count=JOYSTICKS),
        "axis": partial(_index, count=JOYSTICK_AXES),
        "*axes": _axes,
        **dict.fromkeys(("slices", "stacks", "sides", "rings"), subdivisions),
    }
    by_type: dict[str, Converter] = {
        "int": c_values.c_int,
        "unsigned": c_values.c_unsigned,
        "float": c_values.c_float,
        "double": c_values.c_float,
        "char": c_values.c_string,
    }
    declarations = [] if parameters == "void" else map(str.split, parameters.split(","))
    return [by_name.get(name) or by_type[kind] for kind, name in declarations]


def forwarder(name: str, parameters: str, prepare: Callable[[str], object]) -> Function:
    converters = _converters(name, parameters)

    def function(*arguments: object) -> Any:
        if len(arguments) < len(converters):  # As in PyOpenGL, spare ones are ignored.
            raise TypeError(f"{name} takes ({parameters}), not {len(arguments)} arguments")
        values = [convert(value) for convert, value in zip(converters, arguments, strict=False)]
        prepare(name)
        return 0 if None in values else loop.dispatcher.run(getattr(glut, name), *values)

    return function


def _needs_window(name: str) -> None:
    window = needed_window(name)
    if "FullScreen" in name:
        loop.windows.tidy_in_next_pass(window.number)
    loop.expect_work()


BUILDERS: dict[str, Callable[[str, str], Function]] = {
    glut_api.NEEDS_NOTHING: partial(forwarder, prepare=lambda name: None),
    glut_api.NEEDS_INIT: partial(forwarder, prepare=lambda name: loop.open()),
    glut_api.JOYSTICKS: partial(forwarder, prepare=lambda name: glutDeviceGet(GLUT.HAS_JOYSTICK)),
    glut_api.NEEDS_WINDOW: partial(forwarder, prepare=_needs_window),
}

"""The GLUT functions that only convert their arguments, derived from the C prototypes."""

from collections.abc import Callable
from ctypes import c_void_p
from functools import partial
from typing import Any

from glutpace.api import c_values
from glutpace.api.gl.bare import bare
from glutpace.api.glut.windows import HAS_JOYSTICK, glutDeviceGet
from glutpace.api.state import loop, needed_window
from glutpace.system import glut_api
from glutpace.system.libraries import glut
from glutpace.system.native import ffi, read_prototypes

Function = Callable[..., Any]
Converter = Callable[[Any], object]

MAX_FACETS = 4_000_000  # freeglut ends the process when a shape does not fit in memory
MAX_SPONGE_LEVELS = 9
JOYSTICKS, JOYSTICK_AXES = 2, 16


def _point(offset: Any) -> list[float]:
    x, y, z = map(c_values.c_float, offset)
    return [x, y, z]


def _levels(levels: Any) -> int:
    if (count := c_values.c_int(levels)) > MAX_SPONGE_LEVELS:
        raise ValueError(f"a sponge of {count} levels is too big: give {MAX_SPONGE_LEVELS} or less")
    return count


def _facets(count: Any) -> int:
    if (facets := c_values.c_int(count)) < 0:
        raise ValueError(f"a shape cannot be cut into {facets} parts: give a positive number")
    return facets


def _index(value: Any, count: int) -> int:
    if not 0 <= (index := c_values.c_int(value)) < count:
        raise ValueError(f"GLUT takes 0 to {count - 1} here, not {value!r}")
    return index


def _axes(array: Any) -> Any:
    if memoryview(array).nbytes < JOYSTICK_AXES * ffi.sizeof("float"):
        raise ValueError(f"give room for every axis: (GLfloat * {JOYSTICK_AXES})()")
    return ffi.from_buffer("float[]", array, require_writable=True)


def _fonts_for(function: str) -> tuple[str, ...]:
    return c_values.STROKE_FONTS if "Stroke" in function else c_values.BITMAP_FONTS


def _converters(function: str, parameters: str) -> list[Converter]:
    by_name: dict[str, Converter] = {
        "font": partial(c_values.c_font, names=_fonts_for(function)),
        "character": c_values.c_character,
        "*text": c_values.latin1,
        "*offset": _point,
        "levels": _levels,
        "joystick": partial(_index, count=JOYSTICKS),
        "axis": partial(_index, count=JOYSTICK_AXES),
        "*axes": _axes,
        **dict.fromkeys(("slices", "stacks", "sides", "rings"), _facets),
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


def _forwarder(name: str, parameters: str, prepare: Callable[[str], object]) -> Function:
    converters = _converters(name, parameters)

    def function(*arguments: object) -> Any:
        if len(arguments) < len(converters):  # as in PyOpenGL, any more are ignored
            raise TypeError(f"{name} takes ({parameters}), not {len(arguments)} arguments")
        values = [convert(value) for convert, value in zip(converters, arguments, strict=False)]
        prepare(name)
        return loop.session.run(getattr(glut, name), *values)

    return function


def _shape(name: str, parameters: str) -> Function:
    """Shapes are drawn many times a frame, so arguments that are right skip the conversions."""
    careful, has_facets = _forwarder(name, parameters, needed_window), ", int" in parameters
    if "levels" in parameters:
        return careful
    count, live, call = parameters.count(",") + 1, loop.windows.live, None

    def function(*arguments: Any) -> None:
        nonlocal call
        if call and live and glut.glutGetWindow():
            try:
                if not has_facets or (0 <= arguments[-1] < 999 and 0 <= arguments[-2] < 999):
                    return call(*arguments)
            except (TypeError, ValueError, OverflowError, IndexError):
                pass
        if has_facets and len(arguments) >= count:
            across, along = map(_facets, arguments[count - 2 : count])
            if max(across, along, across * along) > MAX_FACETS:
                raise ValueError(f"{name} would have too many facets: keep below {MAX_FACETS:,}")
        careful(*arguments)
        call = getattr(glut, name)
        return None

    return function


def _text(name: str, parameters: str) -> Function:
    """Text is drawn a character at a time, so what is right skips the conversions too."""
    careful, session = _forwarder(name, parameters, _needs_init), loop.session
    if "," not in parameters:
        return careful
    is_string = "*text" in parameters
    checked_font, call = None, careful
    address: Any = 0

    def function(font: Any, text: Any, /) -> Any:
        nonlocal checked_font, address, call
        if font is checked_font and session.is_open:
            if type(text) is str and text.isascii():
                text = ord(text) if len(text) == 1 and not is_string else text.encode()
            if type(text) is bytes if is_string else type(text) is int and 0 <= text < 256:
                return call(address, text)
        result = careful(font, text)
        checked_font, address = font, c_values.c_font(font, _fonts_for(name))
        call = getattr(glut, name)
        if name.endswith("Character"):  # the one that a page of text calls a thousand times
            address, call = c_void_p(address), bare(name)
        return result

    return function


def _needs_init(_: str) -> None:
    loop.open()


def _needs_window(name: str) -> None:
    window = needed_window(name)
    if "FullScreen" in name:
        loop.windows.aim_at(window.number)
    loop.expect_work()


_BUILDERS: dict[str, Callable[[str, str], Function]] = {
    glut_api.NEEDS_NOTHING: partial(_forwarder, prepare=lambda name: None),
    glut_api.NEEDS_INIT: partial(_forwarder, prepare=_needs_init),
    glut_api.JOYSTICKS: partial(_forwarder, prepare=lambda name: glutDeviceGet(HAS_JOYSTICK)),
    glut_api.NEEDS_WINDOW: partial(_forwarder, prepare=_needs_window),
    glut_api.SHAPES: _shape,
    glut_api.TEXT + glut_api.FONT_METRICS: _text,
}


def forwarders() -> dict[str, Function]:
    functions = {}
    for prototypes, build in _BUILDERS.items():
        for name, (result, parameters) in read_prototypes(prototypes).items():
            function = functions[name] = build(name, parameters)
            function.__name__ = function.__qualname__ = name
            function.__doc__ = f"{result} {name}({parameters})"
    return functions

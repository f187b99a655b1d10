"""Python's values as C would have them."""

import ctypes
from importlib import import_module
from typing import Any, SupportsInt

from glutpace.errors import warn_once

Int = SupportsInt | None
Text = str | bytes | bytearray | None
Font = ctypes.c_void_p | int

MAX_WINDOW_SIDE = 16_384

STROKE_FONTS = "GLUT_STROKE_ROMAN", "GLUT_STROKE_MONO_ROMAN"
BITMAP_FONTS = (
    *("GLUT_BITMAP_8_BY_13", "GLUT_BITMAP_9_BY_15"),
    *("GLUT_BITMAP_TIMES_ROMAN_10", "GLUT_BITMAP_TIMES_ROMAN_24"),
    *("GLUT_BITMAP_HELVETICA_10", "GLUT_BITMAP_HELVETICA_12", "GLUT_BITMAP_HELVETICA_18"),
)


def unboxed(value: Any) -> Any:
    return value.value if isinstance(value, ctypes._SimpleCData) else value


def _number(value: Any) -> Any:
    number = unboxed(value)
    if number is None:
        return 0
    if not hasattr(number, "__float__"):
        raise TypeError(f"GLUT takes a number here, not {value!r}")
    return number


def whole(value: Any, *_: object) -> Any:
    """A number without its fraction, and anything else as it is."""
    return value if isinstance(value, int) or not hasattr(value, "__int__") else int(value)


def c_int(value: Any) -> int:
    """A float loses its fraction, and what does not fit wraps around."""
    if type(value) is int and -0x8000_0000 <= value <= 0x7FFF_FFFF:
        return value
    return (int(_number(value)) + 0x8000_0000) % 0x1_0000_0000 - 0x8000_0000


def c_unsigned(value: Any) -> int:
    return c_int(value) & 0xFFFF_FFFF


def c_float(value: Any) -> float:
    return float(_number(value))


def c_string(text: Any, encoding: str = "utf-8") -> bytes:
    if isinstance(text, str):
        return text.encode(encoding, "replace")
    if text is None or (isinstance(text, int) and text == 0):
        return b""
    if isinstance(text, ctypes.c_char_p | ctypes._Pointer):
        return ctypes.string_at(text) if text else b""
    try:
        return memoryview(text).tobytes()
    except TypeError:
        raise TypeError(f"GLUT takes str or bytes here, not {text!r}") from None


def latin1(text: Any) -> bytes:
    """For GLUT's own fonts."""
    if isinstance(text, str) and not text.isascii() and max(text) > "\xff":
        warn_once(
            "latin-1",
            f"GLUT's fonts and menus have only Latin-1, so {max(text)!r} shows as '?':"
            " glutpace.draw_text draws any text",
        )
    return c_string(text, "latin-1")


def c_character(character: Any) -> int:
    """A code, or a str or bytes of one character."""
    if not isinstance(character := unboxed(character), str | bytes):
        code = c_int(character)
        if not 0xFF < code <= 0x10FFFF:
            return code
        character = chr(code)
    if len(character) != 1:
        raise TypeError(f"GLUT takes one character here, not {character!r}: draw it as a string")
    return latin1(character)[0]


def fonts_for(function: str) -> tuple[str, ...]:
    return STROKE_FONTS if "Stroke" in function else BITMAP_FONTS


def fonts(names: tuple[str, ...]) -> list[ctypes.c_void_p]:
    return [getattr(import_module("OpenGL.GLUT.fonts"), name) for name in names]


def c_font(font: Any, names: tuple[str, ...]) -> int | None:
    """None for what is no such font. freeglut then draws nothing, and Apple's GLUT crashes."""
    address = unboxed(font) or 0
    if isinstance(address, int) and address in [known.value or 0 for known in fonts(names)]:
        return address
    warn_once("font", f"that is not a font for this call: give one of {', '.join(names)}")
    return None


def window_size(width: Any, height: Any) -> tuple[int, int]:
    size = c_int(width), c_int(height)
    if min(size) < 1 or max(size) > MAX_WINDOW_SIDE:
        raise ValueError(f"a window cannot be {size}: give sides from 1 to {MAX_WINDOW_SIDE:,}")
    return size

"""GLUT's fonts. Text is drawn a character at a time, so these are fast functions."""

from ctypes import c_void_p
from typing import Any

from glutpace.api.c_values import fonts, fonts_for
from glutpace.api.gl.bare import bare
from glutpace.api.gl.template import Function, Source, fast_function
from glutpace.api.glut.forwarders import forwarder
from glutpace.api.state import glut, loop

_LATIN1_CODES = {key: code for code in range(256) for key in (code, chr(code))}
_STRING = "text if type(text) is bytes else str.encode(text, 'latin-1')"
_STATEMENTS = """
global last_font, handle
if font is not last_font: last_font, handle = fonts[id(font)]
if loop.is_open: return call(handle, {text})
"""


def text_function(name: str, parameters: str) -> Function:
    draws, is_bare = name.endswith(("Character", "String")), name.endswith("Character")

    def write(namespace: dict[str, Any], count: int) -> Source | None:
        loop.open()  # Apple's GLUT gets its stand-ins for the missing string functions here.
        convert = c_void_p.from_param if is_bare else int
        known = {id(font): (font, convert(font.value or 0)) for font in fonts(fonts_for(name))}
        call = bare(name) if is_bare else getattr(glut, name)
        namespace.update(call=call, fonts=known, codes=_LATIN1_CODES, loop=loop)
        namespace["last_font"], namespace["handle"] = next(iter(known.values()))
        statements = _STATEMENTS.format(text=_STRING if "*text" in parameters else "codes[text]")
        return Source(["font", "text"], statements) if "," in parameters else None

    return fast_function(name, write, forwarder(name, parameters, lambda _: loop.open()), draws)

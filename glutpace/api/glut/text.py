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


def text_function(name: str, parameters: str) -> Function:
    draws, is_bare = name.endswith(("Character", "String")), name.endswith("Character")

    def write(namespace: dict[str, Any]) -> Source | None:
        loop.open()  # Apple's GLUT gets its stand-ins for the missing string functions here.
        convert = c_void_p.from_param if is_bare else int
        known = {id(font): convert(font.value or 0) for font in fonts(fonts_for(name))}
        call = bare(name) if is_bare else getattr(glut, name)
        namespace.update(call=call, fonts=known, codes=_LATIN1_CODES, loop=loop)
        text = _STRING if "*text" in parameters else "codes[text]"
        statement = f"{'' if draws else 'return '}call(fonts[id(font)], {text})"
        statements = f"if not loop.is_open: raise ValueError\n{statement}"
        return Source("font, text, *surplus", statements) if "," in parameters else None

    return fast_function(name, write, forwarder(name, parameters, lambda _: loop.open()), draws)

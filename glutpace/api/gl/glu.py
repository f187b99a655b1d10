"""Every function and constant of GLU, by name."""

from functools import partial
from importlib import import_module
from typing import Any

from glutpace.api.gl import c_forms, table
from glutpace.api.gl.base import public_names
from glutpace.api.gl.careful import Careful
from glutpace.api.gl.proxy import proxies, through_pyopengl
from glutpace.api.gl.template import Function, fast_function


def _drawing(name: str) -> Function:
    careful = Careful(_core[name])
    return fast_function(name, partial(through_pyopengl, careful), careful, draws=True)


_core = public_names(vars(import_module("OpenGL.GLU")))
GLU_NAMES: dict[str, Any] = _core | proxies(_core | c_forms.glu_functions(_core), "OpenGL.GLU")
GLU_NAMES |= {name: _drawing(name) for name in table.GLU_DRAWING if _core[name]}

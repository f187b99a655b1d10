"""Every function and constant of GLU, by name."""

from importlib import import_module
from typing import Any

from glutpace.api.gl import c_forms, table
from glutpace.api.gl.base import public_names
from glutpace.api.gl.careful import careful_functions
from glutpace.api.gl.template import fast_function

_core = public_names(vars(import_module("OpenGL.GLU")))
GLU_NAMES: dict[str, Any] = _core | careful_functions(_core) | c_forms.glu_functions(_core)
GLU_NAMES |= {
    name: fast_function(name, lambda namespace: None, GLU_NAMES[name], draws=True)
    for name in table.GLU_DRAWING
    if GLU_NAMES[name]
}

"""The OpenGL Utility Library, as `OpenGL.GLU` has it, with C's conversions."""

from importlib import import_module as _import_module

from glutpace.api.gl import base as _base
from glutpace.api.gl import patches as _patches

_patches.accept_floats_for_ints()
_names = _base.public_names(vars(_import_module("OpenGL.GLU")))
globals().update(_names)
__all__ = list(_names)

"""The OpenGL Utility Library, as `OpenGL.GLU` has it, with C's own arguments."""

from glutpace.api.gl.takeover import GLU_NAMES as _names

globals().update(_names)
__all__ = list(_names)

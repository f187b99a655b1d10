"""OpenGL, as `OpenGL.GL` has it, with a fast path and C's own arguments."""

from glutpace.api.gl.takeover import GL_NAMES as _names

globals().update(_names)
__all__ = list(_names)

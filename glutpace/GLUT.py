"""GLUT with a governor. Like <GL/glut.h>, `from glutpace.GLUT import *` brings GL and GLU too."""

# PyOpenGL's `import *` brings these, and programs have come to rely on it.
import ctypes
import os
import sys

from glutpace import GL as _GL
from glutpace import GLU as _GLU
from glutpace.api.gl.patches import replace_names
from glutpace.api.glut.names import GLUT_NAMES

_gl, _glu = ({name: getattr(module, name) for name in module.__all__} for module in (_GL, _GLU))
# A `from OpenGL.GL import *` below this import would otherwise take glutpace's functions away.
replace_names("GL", _gl)
replace_names("GLU", _glu)

_names = _gl | _glu | GLUT_NAMES | {"ctypes": ctypes, "os": os, "sys": sys}
globals().update(_names)
__all__ = list(_names)

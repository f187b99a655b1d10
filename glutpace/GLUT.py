"""GLUT with a governor. Like <GL/glut.h>, `from glutpace.GLUT import *` brings GL and GLU too."""

# PyOpenGL's `import *` brings these, and programs have come to rely on it.
import ctypes
import os
import sys

from glutpace.api.gl.takeover import GL_NAMES, GLU_NAMES
from glutpace.api.glut.names import GLUT_NAMES

_names = GL_NAMES | GLU_NAMES | GLUT_NAMES | {"ctypes": ctypes, "os": os, "sys": sys}
globals().update(_names)
__all__ = list(_names)

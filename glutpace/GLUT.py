"""GLUT with a governor. Like <GL/glut.h>, `from glutpace.GLUT import *` brings GL and GLU too."""

# PyOpenGL's `import *` brings these, and programs have come to rely on it.
import ctypes
import os
import sys

from glutpace import GL as _GL
from glutpace import GLU as _GLU
from glutpace.api.glut.names import GLUT_NAMES

_names = {name: getattr(module, name) for module in (_GL, _GLU) for name in module.__all__}
_names |= GLUT_NAMES | {"ctypes": ctypes, "os": os, "sys": sys}
globals().update(_names)
__all__ = list(_names)

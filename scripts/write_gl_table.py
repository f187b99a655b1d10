"""Writes glutpace/port/include/gl.txt: the constants and prototypes of GL, GLU and GLUT.

The translator makes its GL header from that file, so that it needs no OpenGL itself.
Run it with PyOpenGL 3.1, whose declarations are plain Python files.
"""

import contextlib
import ctypes
import pkgutil
import re
import textwrap
from importlib import import_module
from pathlib import Path

from OpenGL.raw import GL as RAW_GL

from glutpace.api.glut.constants import CONSTANTS

TABLE = Path(__file__).parents[1] / "glutpace/port/include/gl.txt"
VENDORS = "ARB", "EXT", "SGI", "SGIS", "SGIX"
# The functions that write through their pointers; in the second group, only through the last few.
WRITERS = r"glu?Get(?!\w+Location|UniformBlockIndex)|glGen|glCreate"
WRITERS += r"|glRead\w*Pixels"
LAST_WRITTEN = {"gluProject": 3, "gluUnProject": 3, "gluUnProject4": 4, "gluScaleImage": 1}
LAST_WRITTEN |= {"glSelectBuffer": 1, "glFeedbackBuffer": 1, "glAreTexturesResident": 1}
SCALARS = {
    "c_byte": "GLbyte", "c_ubyte": "GLubyte", "c_short": "GLshort", "c_ushort": "GLushort",
    "c_int": "GLint", "c_uint": "GLuint", "c_long": "GLint64", "c_ulong": "GLuint64",
    "c_float": "GLfloat", "c_double": "GLdouble", "c_bool": "GLboolean", "c_char": "char",
}  # fmt: skip


def c_type(kind, const):
    name = getattr(kind, "__name__", "void")
    if kind is None or name in SCALARS:
        return SCALARS.get(name, "void") + " "
    if found := re.fullmatch(r"LP_(GLU\w+)", name):
        return f"{found[1]} *"
    item = ctypes.c_char if kind is ctypes.c_char_p else getattr(kind, "baseType", None)
    return f"{const}{SCALARS.get(getattr(item, '__name__', ''), 'void')} *"


def prototype(name, function):
    count = len(function.argtypes)
    written = LAST_WRITTEN.get(name, count if re.match(WRITERS, name) else 0)
    kinds = [
        c_type(kind, "const " * (i < count - written)) for i, kind in enumerate(function.argtypes)
    ]
    parameters = ", ".join(kind.strip() for kind in kinds) or "void"
    return f"{c_type(function.restype, '')}{name}({parameters})"


def modules(package):
    folder = Path(RAW_GL.__file__).parent / package
    names = sorted(each.name for each in pkgutil.iter_modules([str(folder)]))
    for name in names:
        with contextlib.suppress(AttributeError):  # a few of them cannot be imported
            yield import_module(f"OpenGL.raw.GL.{package}.{name}")


core = [*modules("VERSION"), import_module("OpenGL.raw.GLU")]
extensions = [module for vendor in VENDORS for module in modules(vendor)]
constants, prototypes = {}, {}
for module in [*extensions, *core]:
    if hasattr(module, "_EXTENSION_NAME"):
        constants[module._EXTENSION_NAME.replace("VERSION_GL", "VERSION")] = None
    for name, value in vars(module).items():
        if re.match(r"GLU?_", name) and isinstance(value, int) and 0 <= value < 2**32:
            constants[name] = int(value)
        elif re.match(r"glu?[A-Z]", name) and module in core and hasattr(value, "argtypes"):
            prototypes[name] = prototype(name, value)
constants |= {name: int(value) for name, value in CONSTANTS.items() if isinstance(value, int)}
words = [
    name if value is None else f"{name}={value}"
    for name, value in sorted(constants.items())
    if not re.match(r"GLU_VERSION_|GLUT_(API_VERSION|XLIB)|\w*FREEGLUT", name)
]
heading = "Written by scripts/write_gl_table.py.\n"
functions = "".join(f"{line}\n" for _, line in sorted(prototypes.items()))
TABLE.write_text(heading + textwrap.fill(" ".join(words), 200) + "\n\n" + functions)

"""Writes glext.txt: the constants of <GL/glext.h> that `OpenGL.GL` lacks, from PyOpenGL's modules.

Importing those 600 modules would take longer than all the rest of a program's launch.
"""

import pkgutil
import textwrap
from importlib import import_module
from pathlib import Path

import OpenGL.GL

HEADER = "# Written by scripts/write_extension_constants.py. Values are in hex."
constants = {}
for module in pkgutil.walk_packages(OpenGL.GL.__path__, "OpenGL.GL."):
    if module.name.count(".") == 3:
        for name, value in vars(import_module(module.name)).items():
            if name.startswith("GL_") and isinstance(value, int) and not hasattr(OpenGL.GL, name):
                constants[name] = value
pairs = " ".join(f"{name}\0{value:X}" for name, value in sorted(constants.items()))
lines = [HEADER, *textwrap.wrap(pairs, 200, break_long_words=False, break_on_hyphens=False), ""]
path = Path(__file__).parents[1] / "glutpace" / "api" / "gl" / "glext.txt"
path.write_text("\n".join(lines).replace("\0", " "))

"""Writes GL.pyi, GLU.pyi and GLUT.pyi, which show editors and type checkers the names.

Run it after changing a name or a signature in those modules. --check only names stale stubs.
"""

import inspect
import subprocess
import sys
import textwrap
from pathlib import Path

import glutpace
from glutpace import GL, GLU
from glutpace.api.gl import table as fast_table
from glutpace.api.gl.base import error
from glutpace.api.gl.signatures import is_pointer
from glutpace.api.glut.names import GLUT_NAMES
from glutpace.system import glut_api
from glutpace.system.native import read_prototypes

HEADER = "# Written by scripts/write_stubs.py.\n"
SHARED = """
from collections.abc import Callable
from typing import Any

_constant: int
_function: Callable[..., Any]
_other: Any
"""
GL_HEAD = f"""
from ctypes import ArgumentError as ArgumentError
from ctypes import _SimpleCData
from typing import SupportsFloat, TypeAlias
{SHARED}
_Number: TypeAlias = SupportsFloat | _SimpleCData[Any]

class Error(Exception): ...
class GLUError(Error): ...
class GLUTError(Error): ...

class GLError(Error):
    err: int
    description: bytes | None
    baseOperation: Any

GLerror = GLError
GLUerror = GLUError
GLUTerror = GLUTError
"""
GLUT_HEAD = f"""
import ctypes as ctypes
import os as os
import sys as sys

from glutpace.api.c_values import Font, Int, Text
from glutpace.api.glut.callbacks import Null
from glutpace.api.glut.keys import Key
from glutpace.GL import *  # noqa: F403
from glutpace.GLU import *  # noqa: F403
{SHARED}
"""
# A GLUT parameter's annotation, by its C name or else its C type.
PARAMETERS = {
    "font": "Font",
    "character": "Int | str | bytes",
    "*offset": "Any",
    "*axes": "Any",
    "int": "Int",
    "unsigned": "Int",
    "float": "float",
    "double": "float",
    "char": "Text",
}
RESULTS = {"void": "None", "float": "float"}


def chains(values):
    """Names that have no signature of their own, many to a line."""
    kinds = {"_constant": [], "_function": [], "_other": []}
    for name, value in sorted(values.items()):
        kind = "_constant" if isinstance(value, int) else "_other"
        kinds["_function" if name.startswith("gl") else kind].append(f"{name}\0=")
    return [
        f"{line} {kind}".replace("\0", " ")
        for kind, names in kinds.items()
        for line in textwrap.wrap(" ".join(names), 99 - len(kind), break_long_words=False)
    ]


def reexports(module, names):
    return [f"from {module} import {name} as {name}" for name in names]


def gl_stub():
    values = {name: getattr(GL, name) for name in GL.__all__ if name not in error.__all__}
    signatures = []
    for name in sorted(fast_table.FAST.keys() - fast_table.UNTYPED.keys()):
        declared = getattr(values[name], "wrappedOperation", None)
        if hasattr(declared, "argNames"):
            parameters = [
                f"{parameter}: {'Any' if is_pointer(kind) else '_Number'}"
                for parameter, kind in zip(declared.argNames, declared.argtypes, strict=True)
            ]
            signatures.append(definition(name, parameters, "None"))
            del values[name]
    return [GL_HEAD, *chains(values), *signatures]


def glu_stub():
    own = {name: getattr(GLU, name) for name in GLU.__all__ if name not in GL.__all__}
    return [*reexports("glutpace.GL", GLU.__all__ - own.keys()), SHARED, *chains(own)]


def definition(name, parameters, result):
    return f"def {name}({', '.join([*parameters, '/'] if parameters else [])}) -> {result}: ..."


def forwarder(name, result, parameters):
    pairs = [] if parameters == "void" else map(str.split, parameters.split(","))
    annotated = [f"{n.strip('*')}: {PARAMETERS.get(n) or PARAMETERS[kind]}" for kind, n in pairs]
    return definition(name, annotated, RESULTS.get(result, "int"))


def registrar(name, parameters):
    kinds = ["Key" if "char" in words else "int" for words in parameters.split(",") if words]
    return definition(name, [f"callback: Callable[[{', '.join(kinds)}], object] | Null"], "None")


def glut_stub():
    texts = (text for name, text in vars(glut_api).items() if name.isupper())
    prototypes = {}
    for text in texts:
        prototypes |= read_prototypes(text) if isinstance(text, str) else {}
    imports, signatures, rest = [], [], {}
    for name, value in sorted(GLUT_NAMES.items()):
        function = inspect.unwrap(value)
        module = sys.modules.get(getattr(function, "__module__", None))
        if getattr(module, name, None) is function and name.startswith("glut"):  # written by hand
            imports += reexports(module.__name__, [name])
        elif name[4:].removesuffix("Func") in glut_api.WINDOW_CALLBACKS:
            signatures.append(registrar(name, glut_api.WINDOW_CALLBACKS[name[4:-4]]))
        elif name in prototypes:
            signatures.append(forwarder(name, *prototypes[name]))
        else:
            rest[name] = value
    return [*imports, GLUT_HEAD, *chains(rest), *signatures]


def tidy(path, source):
    for command in (["check", "--fix-only", "--select=I,F401"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--quiet", "--stdin-filename", path, "-"]
        source = subprocess.check_output(ruff, input=source, text=True)
    return source


def main():
    stale = []
    for module, stub in {"GL": gl_stub, "GLU": glu_stub, "GLUT": glut_stub}.items():
        path = Path(glutpace.__file__).with_name(f"{module}.pyi")
        source = tidy(path, HEADER + "\n".join(stub()) + "\n")
        if "--check" not in sys.argv:
            path.write_text(source)
        elif path.read_text() != source:
            stale.append(path.name)
    if stale:
        sys.exit(f"{', '.join(stale)} out of date: run scripts/write_stubs.py")


if __name__ == "__main__":
    main()

"""The headers that stand in for the system's. They also say how Python spells each function.

After a declaration, `//= TEMPLATE` gives the Python for a call, with `{0}` for the first argument
(the object, in a method). `//= @name` hands the call to the code of that name. `PURE` marks a
function that changes nothing, and the type `__natural` a result that is never negative.
`@inline` puts the one statement of the function's body in place of the call.

Some names of parameters say how Python gets the argument:

    character   a str of one character           format     an f-string of it and all that follow
    item        an element for the container     to         the string or memory that is written
    position    an index, from an iterator       within     what the result points into
    null        only NULL is translated          also       gets the result too, unless NULL
"""

import re
from functools import cache
from pathlib import Path

from glutpace.system import glut_api

FOLDER = Path(__file__).resolve().parents[1] / "include"
PRELUDE = (FOLDER / "prelude.h").as_posix()

_GRAPHICS = "gl.h glu.h glut.h freeglut.h freeglut_std.h freeglut_ext.h glext.h opengl.h glew.h"
_IMAGES = "stb_image.h soil.h soil2.h"
_PRECOMPILED = "stdafx.h pch.h targetver.h"  # Visual Studio's, which are often left out
_OTHER_NAMES = {
    "glut.h": _GRAPHICS,
    "images.h": _IMAGES,
    "prelude.h": _PRECOMPILED,
    "utility": "iterator",
    "chrono": "thread",
    "stdexcept": "exception",
    "set": "unordered_set",
    "stdlib.h": "malloc.h process.h alloca.h",
    "string.h": "strings.h memory.h",
    "stdint.h": "inttypes.h",
    "limits.h": "float.h cfloat limits values.h",
    "math.h": "tgmath.h corecrt_math.h corecrt_math_defines.h",
    "time.h": "timeb.h",
    "unistd.h": "io.h fcntl.h",
    "windows.h": "mmsystem.h winuser.h dos.h",
    "iostream": "iostream.h istream ostream ios",
    "algorithm": "numeric",
    "map": "unordered_map",
    "queue": "stack",
}
_ALIASES = {alias: name for name, aliases in _OTHER_NAMES.items() for alias in aliases.split()}
_LIBRARYS_WORDS = re.compile(rb'APIENTRY|GLAPI|extern "C"|freeglut_std|STBI|SOIL_')
_OPENING_BYTES = 100_000
_FUNCTION = r"^(?!typedef|template|#|//| )[\w *]+?[ *](\w+)\(.*\);"


@cache
def _files() -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in sorted(FOLDER.iterdir())}


def path_for(included: str) -> str | None:
    name = _ALIASES.get(included.lower(), included.lower())
    if name not in _files() and name.startswith("c"):
        name = f"{name[1:]}.h"
    return (FOLDER / name).as_posix() if name in _files() else None


def is_librarys_copy(header: Path) -> bool:
    """Programs often carry these libraries' headers with them, or have their own of such a name."""
    if header.name.lower() not in f"{_GRAPHICS} {_IMAGES}".split():
        return False
    with header.open("rb") as file:
        return bool(_LIBRARYS_WORDS.search(file.read(_OPENING_BYTES)))


def is_vendored(source: Path) -> bool:
    """Whether it is a part of a library that a port does without, as `*.cpp` may name."""
    names = r"\b(soil2?|stb_image\w*|image_dxt|image_helper|glew)$"
    return bool(re.search(names, source.stem.lower()))


@cache
def declaring(name: str) -> str | None:
    """The header for a name that a program uses without including it."""
    if re.match(r"gl(ut?)?[A-Z]|GL", name):
        return path_for("glut.h")
    if name in ("min", "max"):
        return path_for("minmax.h")
    word = re.escape(name)
    declaration = rf"^(#define {word}\b|\w[^(/\n]*[ *&]{word}( ?[(;{{=]| :))"
    found = (file for file, text in _files().items() if re.search(declaration, text, re.MULTILINE))
    return next(map(path_for, found), None)


def texts(code: str) -> dict[str, str]:
    """Each header by its path, for a program with this code."""
    found = {}
    for name, text in _files().items():
        if name == "glut.h":
            text = text.replace("// GENERATED\n", _gl_declarations(code))
        elif name.endswith(".h"):
            functions = dict.fromkeys(re.findall(_FUNCTION, text, re.MULTILINE))
            usings = "".join(f"using ::{function}; " for function in functions)
            text += f"#ifdef __cplusplus\nnamespace std {{ {usings}}}\n#endif\n"
        found[(FOLDER / name).as_posix()] = f"#pragma once\n{text}"
    return found


def _gl_declarations(code: str) -> str:
    words = set(re.findall(r"\w+", code))
    pasted = tuple(re.findall(r"\b((?:gl|GL)\w*)\s*##", code))

    def is_used(name: str) -> bool:
        return name in words or name.startswith(pasted)

    versions = [f"#define {word} 1" for word in sorted(words) if word.startswith("GLEW_VERSION_")]
    constants, _, functions = _files()["gl.txt"].partition("\n\n")
    lines = versions + [
        f"#define {name} {value or 1}"
        for name, value in re.findall(r"\b(GL\w+)(?:=(\S+))?", constants)
        if is_used(name)
    ]
    prototypes = {name: line for line, name in re.findall(r"(.*?(\w+)\(.*)", functions)}
    glut = glut_api.ALL.replace("uintptr_t ", "void *").replace("char *", "const char *")
    prototypes |= {name: line for line, name in re.findall(r"(.*?(\w+)\(.*)", glut)}
    by_hand = re.findall(_FUNCTION, _files()["glut.h"], re.MULTILINE)
    for word in sorted(words):
        # An extension's function became part of GL under the same name, without the suffix.
        core = re.sub(r"(ARB|EXT)$", "", word)
        if core != word and core in prototypes and word not in prototypes:
            lines.append(f"#define {word} {core}")
            pasted += (core,)
    lines += [
        f"{line};" for name, line in prototypes.items() if is_used(name) and name not in by_hand
    ]
    return "\n".join(lines) + "\n"

"""The imports that a port needs, from the names that it uses."""

from glutpace import libc

_MATH = (
    "acos", "asin", "atan", "atan2", "ceil", "copysign", "cos", "cosh", "exp", "floor", "fmod",
    "hypot", "inf", "isfinite", "isinf", "isnan", "ldexp", "log", "log10", "log2", "nan", "pi",
    "pow", "sin", "sinh", "sqrt", "tan", "tanh", "trunc",
)  # fmt: skip
_MODULES = "atexit", "random", "time"
_SOURCES = {
    "defaultdict": "collections",
    "dataclass": "dataclasses",
    "field": "dataclasses",
    "cmp_to_key": "functools",
    "groupby": "itertools",
    **dict.fromkeys(("bisect_left", "bisect_right", "insort"), "bisect"),
    **dict.fromkeys(libc.__all__, "glutpace.libc"),
    **dict.fromkeys(_MATH, "math"),
}
IMPORTED = {*_MODULES, *_SOURCES}


def header(used: set[str], partial: set[str]) -> list[str]:
    """`partial` are the functions of math that may get an argument for which Python's raise."""
    sources: dict[str, list[str]] = {}
    for name in sorted(used & _SOURCES.keys()):
        sources.setdefault("glutpace.libc" if name in partial else _SOURCES[name], []).append(name)
    froms = {
        source: f"from {source} import {', '.join(names)}"
        for source, names in sorted(sources.items())
    }
    ours = ["import glutpace", "from glutpace.GLUT import *"]
    if "glutpace.libc" in froms:
        line = froms.pop("glutpace.libc")
        ours.append(line if len(line) <= 100 else line.replace("import ", "import (") + ")")
    standard = [*(f"import {name}" for name in _MODULES if name in used), *froms.values()]
    return [*standard, *[""] * bool(standard), *ours, "", 'glutpace.set_gl_errors("warn")']

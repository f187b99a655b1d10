"""Lets a program's module call a compiled entry point with no Python function in between.

That function is a third of the cost of a call such as glVertex3f, and is there only to forgive a
spare argument or a ctypes scalar. So where a module's source shows that no call needs forgiving,
its global name is bound to the entry point itself. Should that reading ever be wrong, the call
fails just as it does on plain PyOpenGL 4.
"""

import re
import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

Binding = tuple[dict[str, Any], Callable[..., Any]]  # A module's globals, and what was put there.

_NOT_CODE = (
    r"#.*|'''[\s\S]*?'''|" + r'"""[\s\S]*?"""|' + r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|"""
    r"\bimport\b *(?:\([^)]*\)|[\w ,]*)"
)
_CTYPES_SCALAR = r"\b(c_(float|double|u?int)|GL(float|double|clampf|u?int))\s*\("
_PUNCTUATION = r"([(\[{,])([\s\\]*(?:\*|\w+\s*=|\)))?|[)\]}]"


def _count_arguments(code: str, start: int) -> int | None:
    """In the brackets that open at `start`. None for `*point`, a keyword or a last comma."""
    if code.startswith("()", start):
        return 0
    depth = count = 0
    for match in re.compile(_PUNCTUATION).finditer(code, start):
        mark, oddity = match.groups()
        depth += {None: -1, ",": 0}.get(mark, 1)
        if depth == 0:
            return count
        if depth == 1 and mark:
            if oddity:
                return None
            count += 1
        elif oddity and oddity.endswith(")"):
            depth -= 1
    return None


def argument_counts(source: str) -> dict[str, set[int | None]]:
    """How many arguments each GL name is called with. None stands for any other use of it."""
    code = re.sub(_NOT_CODE, lambda match: "" if match[0][0] == "#" else "_", source)
    counts: dict[str, set[int | None]] = {}
    if not re.search(_CTYPES_SCALAR, code):
        for match in re.finditer(r"\bgl[A-Z]\w*", code):
            is_call = code.startswith("(", match.end())
            count = _count_arguments(code, match.end()) if is_call else None
            counts.setdefault(match[0], set()).add(count)
    return counts


@cache
def _argument_counts_in(path: str) -> dict[str, set[int | None]]:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return argument_counts(file.read())
    except OSError:
        return {}


def bind(name: str, function: object, entry_points: dict[int, Any]) -> list[Binding]:
    """Replaces `function` where it can, by the entry point for that number of arguments."""
    bindings = []
    for module_name, module in list(sys.modules.items()):
        names = vars(module) if type(module) is ModuleType else {}  # A lazy module would load.
        if names.get(name) is function and not module_name.startswith(("OpenGL.", "glutpace.")):
            path = str(names.get("__file__"))
            counts = _argument_counts_in(path).get(name) if path.endswith(".py") else None
            count, *others = counts or {None}
            is_importing = getattr(names.get("__spec__"), "_initializing", False)
            if count is not None and count in entry_points and not (others or is_importing):
                names[name] = entry_points[count]
                bindings.append((names, entry_points[count]))
    return bindings

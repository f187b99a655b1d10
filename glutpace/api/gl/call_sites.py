"""Reads how a module's source calls GL. `ast` would do it too, but adds a tenth to the launch."""

import re

ANY_NAME = "*"
SCALARS = "scalars"

_NAME = r"gl(?:ut?)?[A-Z]\w*"
_QUOTES = "'''", '"""', "'", '"'
_STRINGS = (rf"{quote}(?:\\[\s\S]|[^\\])*?{quote}" for quote in _QUOTES)
_NOT_CODE = "|".join(["#.*", *_STRINGS])
_IMPORT = r"\bimport\b *(?:\([^)]*\)|[\w ,]*)"
_UNREAD_CODE = r"\b(?:exec|exec_module|eval|run_path|run_module)\b"
# `GLfloat * 4` and `sizeof(GLfloat)` make none.
_SCALAR = r"\b(?:c_|GL)(?:float|double|clamp[fd]|u?(?:byte|short|int|long)\w*)\b(?! *[*)])"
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


def _as_code(match: re.Match[str]) -> str:
    """Nothing for a comment. For a string, a value that uses the names that an f-string might."""
    if (text := match[0])[0] == "#":
        return ""
    return "+".join(["_", *re.findall(_NAME, text.partition("{")[2])])


def argument_counts(source: str) -> dict[str, set[int | None]]:
    """How many arguments each GL name is called with. None stands for any other use of it.

    `ANY_NAME` is among the names if some code cannot be read, and `SCALARS` if ctypes' are made.
    """
    code = re.sub(_NOT_CODE, _as_code, source)
    code = re.sub(_IMPORT, lambda match: match[0] if " as " in match[0] else "", code)
    if re.search(_UNREAD_CODE, code):
        return {ANY_NAME: {None}}
    counts: dict[str, set[int | None]] = {SCALARS: set()} if re.search(_SCALAR, code) else {}
    for match in re.finditer(rf"({_NAME}) *", code):
        is_call = code.startswith("(", match.end())
        count = _count_arguments(code, match.end()) if is_call else None
        counts.setdefault(match[1], set()).add(count)
    return counts

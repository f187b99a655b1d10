"""The files that a program would open, as far as its source shows before it runs."""

import ast
import os
import warnings
import zipimport
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, product
from pathlib import Path

FOLDER_DEPTH = 2  # as in os.path.join("assets", "walls", "brick.png")


def named_files(path: str, source: bytes | None) -> list[str]:
    """Those in the strings of a script, or of its own modules. Give `source` if it is at hand."""
    with suppress(ImportError):
        return [zipimport.zipimporter(os.path.dirname(path)).archive]
    folders = {os.curdir, os.path.dirname(path)}
    strings = set(_strings(path, source, folders, seen={path}))
    for _ in range(FOLDER_DEPTH):
        folders |= set(filter(os.path.isdir, _joined(folders, strings)))
    return list(filter(os.path.isfile, _joined(folders, strings)))


def _joined(folders: set[str], names: set[str]) -> set[str]:
    """A name that starts with a slash may be a whole path, or be added to a folder's."""
    names = names | {name.lstrip("/\\") for name in names if name.strip("/\\")}
    return {os.path.normpath(os.path.join(*pair)) for pair in product(folders, names)}


def _strings(path: str, source: bytes | None, roots: set[str], seen: set[str]) -> Iterator[str]:
    try:
        with warnings.catch_warnings():  # The run will report what is wrong with it.
            warnings.simplefilter("ignore")
            tree = ast.parse(source or Path(path).read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for module in _imported(node, path, roots) - seen:
                seen.add(module)
                yield from _strings(module, None, roots, seen)


def _imported(node: ast.Import | ast.ImportFrom, importer: str, roots: set[str]) -> set[str]:
    """The files of the modules, and of the packages on the way to them."""
    package = getattr(node, "module", None) or ""
    if level := getattr(node, "level", 0):
        roots = {os.path.join(importer, *[os.pardir] * level)}
    dotted = (f"{package}.{alias.name}".strip(".").split(".") for alias in node.names)
    names = {name for parts in dotted for name in accumulate(parts, os.path.join)}
    files = {name + end for name in names for end in (".py", f"{os.sep}__init__.py")}
    return set(filter(os.path.isfile, _joined(roots, files)))

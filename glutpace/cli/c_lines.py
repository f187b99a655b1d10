"""Compiles a port so that tracebacks, warnings and debuggers name the C file and line."""

import __future__

import ast
from collections.abc import Sequence
from types import CodeType

from glutpace.errors import Site

_SCOPES = ast.FunctionDef, ast.ClassDef
_NO_COLUMN = -1  # Python's columns would underline the wrong part of a C line.

_Files = dict[tuple[str, int], str]  # of each function and class, by its name and first line


def compile_as_c(text: str, origins: Sequence[Site | None], main_file: str) -> list[CodeType]:
    """Each top-level statement by itself, since a code object can name only one file."""
    codes, flags, site = [], 0, (main_file, 1)
    for statement in ast.parse(text).body:
        site = origins[statement.lineno - 1] or site
        files: _Files = {}
        _relocate(statement, origins, site, files)
        code = compile(ast.Module([statement], []), site[0], "exec", flags, dont_inherit=True)
        flags = code.co_flags & __future__.annotations.compiler_flag
        codes.append(_with_files(code, site[0], files))
    return codes


def _relocate(top: ast.AST, origins: Sequence[Site | None], site: Site, files: _Files) -> None:
    """A node that has no origin, or one in another file, takes the line of the node around it."""
    waiting = [(top, site)]
    while waiting:
        node, site = waiting.pop()
        if hasattr(node, "lineno"):
            origin = origins[(line := node.lineno) - 1]
            if origin and (origin[0] == site[0] or isinstance(node, _SCOPES)):
                site = origin
            vars(node).update(lineno=site[1], end_lineno=site[1])
            vars(node).update(col_offset=_NO_COLUMN, end_col_offset=_NO_COLUMN)
        if isinstance(node, _SCOPES):
            files[node.name, site[1]] = site[0]
            for decorator in node.decorator_list:  # where the code is said to start
                decorator.lineno = line
        waiting += [(child, site) for child in ast.iter_child_nodes(node)]


def _with_files(code: CodeType, outer_file: str, files: _Files) -> CodeType:
    file = files.get((code.co_name, code.co_firstlineno), outer_file)
    constants = (_with_files(c, file, files) if type(c) is CodeType else c for c in code.co_consts)
    return code.replace(co_filename=file, co_consts=tuple(constants))

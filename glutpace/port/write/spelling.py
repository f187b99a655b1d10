"""The last changes to names, which wait until all of the port's code is known."""

import ast
import re
from collections.abc import Iterator

from glutpace.port.problems import SourceError
from glutpace.port.read.sources import Sources
from glutpace.port.write.code import MAY_CLASH
from glutpace.port.write.lines import INDENT, Line


def finish_names(body: list[Line], sources: Sources) -> set[str]:
    """Says which names the code uses."""
    rows = [(line, row) for line in body if line.code for row in line.code.split("\n")]
    text = "\n".join(INDENT * line.depth + row for line, row in rows)
    try:
        compile(text, "port", "exec", dont_inherit=True)
    except (SyntaxError, RecursionError, MemoryError) as error:  # Python's own limits of nesting
        at = rows[(getattr(error, "lineno", 0) or 1) - 1][0].at
        reason = getattr(error, "msg", "it nests too deeply")
        message = f"Python cannot take the port of this ({reason}): split it up"
        raise SourceError(f"{sources.where(at)}: {message}") from None
    module = ast.parse(text)
    for name in _never_read(module):  # the underscore tells linters that this is known
        line, _ = rows[name.lineno - 1]
        line.code = re.sub(
            rf"(?<![\w.\"]){name.id}(?= :?= )", "_" + name.id.rstrip("_"), line.code, count=1
        )
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}

    def settled(name: re.Match[str]) -> str:
        return name[1] + "_" * (name[1] in used)

    for line in body:
        if MAY_CLASH in line.code:
            line.code = re.sub(rf"(\w+){MAY_CLASH}", settled, line.code)
    return used


def _never_read(module: ast.Module) -> Iterator[ast.Name]:
    """Each assignment to a local that its function has no use for."""
    members = [part for each in module.body if isinstance(each, ast.ClassDef) for part in each.body]
    for function in module.body + members:
        if not isinstance(function, ast.FunctionDef):
            continue
        read, targets = {each.arg for each in function.args.args}, list[ast.expr]()
        for node in ast.walk(function):
            match node:
                case ast.Name(ctx=ast.Load(), id=name) | ast.AugAssign(target=ast.Name(id=name)):
                    read.add(name)
                case ast.Global(names=names) | ast.Nonlocal(names=names):
                    read.update(names)
                case ast.Assign():
                    targets += node.targets
                case ast.NamedExpr():
                    targets.append(node.target)
        for each in targets:
            if isinstance(each, ast.Name) and each.id not in read and each.id[0] != "_":
                yield each

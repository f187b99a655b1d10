"""Finds the functions that a program never runs, such as the unused half of a borrowed file."""

from glutpace.port import tree as t

_CALLED_BY_PYTHON = "operator=", "operator<", "operator()", "~"


def unreached(program: t.Program) -> set[t.Function]:
    functions = program.functions
    if not any(each.is_main for each in functions):
        return set()
    starts = [*(each.init for each in program.variables), *(r.default for r in program.records)]
    waiting = [each for each in functions if each.is_main or _runs_unnamed(each)]
    waiting += [node.function for node in t.walk(starts) if isinstance(node, t.FunctionName)]
    left = set(functions)
    while waiting:
        if (function := waiting.pop()) in left:
            left.remove(function)
            waiting += [n.function for n in t.walk(function.body) if isinstance(n, t.FunctionName)]
    return left


def _runs_unnamed(function: t.Function) -> bool:
    """Whether it may run where no call names it."""
    is_copier = function.record is not None and function is function.record.copier
    return function.is_virtual or is_copier or function.name.startswith(_CALLED_BY_PYTHON)

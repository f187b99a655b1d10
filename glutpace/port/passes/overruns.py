"""Lengthens an array that the program plainly indexes past its end, as C lets it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t

MOST_EXTRA = 1024  # more than this is no slip
_WHAT_CHANGES = "the port's array is longer, where C would use a neighbour's memory"


def lengthen_overrun_arrays(program: t.Program) -> Iterator[tuple[t.Place, str]]:
    """Says where, and what it did."""
    values = {node.variable: node.value for node in program.nodes() if isinstance(node, t.Declare)}
    values |= {each: each.init for each in program.variables if each.init}
    for function in program.functions:
        for at, array, last in _last_indexes(function.body or [], {}):
            value = values.get(array)
            if not isinstance(value, t.Fresh | t.Aggregate) or not (length := value.type.length):
                continue
            if length <= last < length + MOST_EXTRA:
                value.type = replace(value.type, length=last + 1)
                if isinstance(value, t.Fresh):
                    value.lengths[:1] = [build.integer(last + 1)]
                yield at, f"{array.name}[{last}] is past the array's end: {_WHAT_CHANGES}"


def _last_indexes(
    block: list[t.Stmt], counters: dict[t.Variable, float]
) -> Iterator[tuple[t.Place, t.Variable, int]]:
    for statement in block:
        own = [part for part in t.children(statement) if isinstance(part, t.Expr)]
        addressed = {node.operand for node in t.walk(own) if isinstance(node, t.Address)}
        for node in _surely_run(own):
            match node:
                case t.Index(base=t.Name(variable=array), index=t.Expr() as index):
                    last = _greatest(index, counters)
                    if array.type.kind == "array" and last and node not in addressed:
                        yield statement.at, array, int(last)
                case t.Call(arguments=[size, t.Name(variable=array)]):
                    if re.match("glGen|glSelectBuffer", node.library_name):
                        yield statement.at, array, int(build.constant(size) or 0) - 1
        for inner in t.blocks(statement):
            yield from _last_indexes(inner, _counters_inside(statement, counters))


def _surely_run(nodes: Sequence[t.Node]) -> Iterator[t.Node]:
    for node in nodes:
        yield node
        has_branches = isinstance(node, t.Conditional) or getattr(node, "operator", "") in (
            "&&",
            "||",
        )
        yield from _surely_run(t.children(node)[: 1 if has_branches else None])


def _counters_inside(statement: t.Stmt, outer: dict[t.Variable, float]) -> dict[t.Variable, float]:
    """The greatest value that each counter is sure to reach there."""
    if not isinstance(statement, t.Range):
        return {}
    start, stop, step = map(build.constant, (statement.start, statement.stop, statement.step))
    may_stop = any(isinstance(node, t.Break | t.Continue | t.Return) for node in t.walk(statement))
    if start is None or stop is None or not step or may_stop:
        return outer
    values = range(int(start), int(stop), int(step))
    return outer | {statement.variable: max(values[0], values[-1])} if values else {}


def _greatest(index: t.Expr, counters: dict[t.Variable, float]) -> float | None:
    match build.uncast(index):
        case t.Name(variable=variable) if variable in counters:
            return counters[variable]
        case t.Binary(operator="+", left=left, right=right):
            one, other = _greatest(left, counters), _greatest(right, counters)
            return None if one is None or other is None else one + other
    return build.constant(index)

"""Finds the floats whose rounding decides something. A port keeps all others as doubles."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeGuard

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.facts import closure, is_stored
from glutpace.port.passes.floats import ANY, Constants, Values, is_exact
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.regions import Region

TIE_STEPS = 0.01  # nearer than this part of a step to a limit, rounding picks the side


def rounded_regions(program: t.Program, memory: Memory, constants: Constants) -> set[Region]:
    """The floats that step towards a limit, or a whole number, which they may meet exactly."""
    floats, nodes = _Floats(memory, constants), list(program.nodes())
    loops = [node for node in nodes if isinstance(node, t.While)]
    loop_tests = {loop.test for loop in loops}
    harmless = {node.test for node in nodes if _is_continuous(node)}
    found = set[Region]()
    for node in nodes:
        for place, limit in _comparisons(node) if node not in harmless else ():
            own = memory.place(place)
            for region in closure({own}, floats.originals):
                if floats.may_meet(region, limit, node in loop_tests):
                    found |= {region, own}
    truncated = {memory.place(term) for node in nodes for term in _terms(_truncated(node))}
    drifting = closure(truncated, floats.terms)
    for loop in loops:  # what steps beside a rounded counter must keep up with it
        if any(memory.place(place) in found for place, _ in _comparisons(loop.test)):
            changes = (node for node in t.walk(loop) if isinstance(node, t.Assign))
            drifting.update(memory.place(each.target) for each in changes)
    found |= {each for each in drifting if not all(map(is_exact, floats.steps[each]))}
    # A step is better rounded once, where it is set, than at each use.
    return found.union(*(floats.step_holders[each] for each in found))


class _Floats:
    """How each region of real numbers gets its values."""

    def __init__(self, memory: Memory, constants: Constants) -> None:
        self._constants = constants
        self.starts = defaultdict[Region, set[float]](set)
        self.steps = defaultdict[Region, set[float]](set)
        self.step_holders = defaultdict[Region, set[Region]](set)
        self.terms = defaultdict[Region, set[Region]](set)  # from which it is computed
        self.originals = defaultdict[Region, set[Region]](set)  # of which it is a plain copy
        for region, value in memory.flows:
            if isinstance(value, t.Expr) and value.type.kind == "float":
                self.terms[region.root].update(map(memory.place, _terms(value)))
                if value.type == t.FLOAT:
                    self._add(region.root, value, memory)

    def _add(self, region: Region, value: t.Expr, memory: Memory) -> None:
        step = _step(region, value, memory)
        (self.steps if step else self.starts)[region] |= self._constants.of(step or value)
        if is_stored(value):
            self.originals[region].add(memory.place(value))
        if isinstance(step, t.Name) and step.variable.role == "local" and step.type == t.FLOAT:
            self.step_holders[region].add(memory.place(step))

    def may_meet(self, region: Region, limit: t.Expr | None, is_loop_test: bool) -> bool:
        starts, steps = self.starts[region], self.steps[region]
        limits = self._constants.of(limit) if limit else ANY
        is_double = limit is not None and limit.type == t.DOUBLE
        return (
            (is_loop_test and math.inf in steps)
            or any(_may_tie(starts, step, limits) for step in steps - ANY)
            or (is_double and any(_is_near(a, b) for a in starts for b in limits))
        )


def _is_continuous(node: t.Node) -> TypeGuard[t.If | t.While]:
    """Whether it takes a full turn off an angle, or clamps: at the limit, either way is as good."""
    if not isinstance(node, t.If | t.While) or not isinstance(node.test, t.Binary):
        return False
    match t.blocks(node)[0]:
        case [t.Evaluate(value=t.Assign(target=target, value=value))]:
            total = value.operand if isinstance(value, t.Cast) else value
            turn = build.constant(total.right) if isinstance(total, t.Binary) else None
            is_turn = turn is not None and (turn == 360 or abs(turn - math.tau) < 0.01)
            is_clamp = build.same(build.unwiden(total), build.unwiden(node.test.right))
            return (is_turn or is_clamp) and build.same(target, build.unwiden(node.test.left))
    return False


def _is_near(one: float, other: float) -> bool:
    return one != other and math.isclose(one, other, rel_tol=1e-6)


def _truncated(node: t.Node) -> t.Expr | None:
    """The real number of which this node makes a whole one."""
    match node:
        case t.Cast(type=t.Type(kind="int")) if node.operand.type.kind == "float":
            return node.operand
        case t.Call(arguments=[number]) if re.match("floor|ceil|l?round|trunc", node.library_name):
            return number
    return None


def _step(region: Region, value: t.Expr, memory: Memory) -> t.Expr | None:
    total = value.operand if isinstance(value, t.Cast) else value
    if isinstance(total, t.Binary) and total.operator in ("+", "-"):
        for own, step in (total.left, total.right), (total.right, total.left):
            own = build.unwiden(own)
            if is_stored(own) and memory.place(own) is region:
                return step
    return None


def _comparisons(node: t.Node | None) -> Iterator[tuple[t.Expr, t.Expr | None]]:
    """The floats that this node compares, each with its limit if that is plain."""
    if isinstance(node, t.Binary) and node.operator in build.COMPARISONS:
        for side, limit in (node.left, node.right), (node.right, node.left):
            own = build.unwiden(side)
            yield from ((place, limit if place is own else None) for place in _terms(own))


def _terms(value: t.Expr | None) -> Iterator[t.Expr]:
    if value is None or value.type.kind != "float":
        return
    if is_stored(value):
        yield value
    elif isinstance(value, t.Cast | t.Unary):
        yield from _terms(value.operand)
    elif isinstance(value, t.Call) and value.template == "abs({0})":
        yield from _terms(value.arguments[0])
    elif isinstance(value, t.Binary) and value.operator in "+-*":
        yield from _terms(value.left)
        yield from _terms(value.right)


def _may_tie(starts: set[float], step: float, limits: Values) -> bool:
    if not step or (is_exact(step) and all(map(is_exact, starts - ANY))):
        return False
    if limits == ANY or math.inf in starts:
        return True
    counts = ((limit - start) / step for limit in limits for start in starts or {0})
    return any(
        abs(count - round(count)) < TIE_STEPS * max(1, abs(count) / 1000) for count in counts
    )

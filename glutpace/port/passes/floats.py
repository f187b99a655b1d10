"""Where a float's rounding decides something, and where a divisor may well be zero."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeGuard

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.facts import Facts, is_stored
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.regions import Region

Values = frozenset[float]

MOST_VALUES = 8
ANY: Values = frozenset([math.inf])
EXACT_STEPS_A_UNIT = 2**10  # sums of multiples of 1/1024 are exact in a float
TIE_STEPS = 0.01  # nearer than this part of a step to a limit, rounding picks the side


class Constants(Facts[Values]):
    """The few values that a number may have, or ANY."""

    def stored(self, region: Region, value: t.Expr | t.Range) -> Values:
        return ANY if isinstance(value, t.Range) else self.of(value)

    def join(self, old: Values, new: Values, changes: int) -> Values:
        return _limited(old | new)

    def of(self, value: t.Expr) -> Values:
        if isinstance(value, t.Literal | t.Name) and (number := build.constant(value)) is not None:
            return frozenset([number])
        if is_stored(value):
            return ANY if self.is_opaque(value) else self.held(value) or frozenset()
        match value:
            case t.Fresh():
                return frozenset([0])
            case t.Cast() if (
                value.operand.type.is_number and (inner := self.of(value.operand)) != ANY
            ):
                return frozenset(build.converted(number, value.type) for number in inner)
            case t.Unary(operator="-") if (inner := self.of(value.operand)) != ANY:
                return frozenset(-number for number in inner)
            case t.Conditional():
                return _limited(self.of(value.then) | self.of(value.otherwise))
            case t.Binary(operator="+" | "-" | "*" | "/") if value.left.type.is_number:
                if ANY not in (left := self.of(value.left), right := self.of(value.right)):
                    found = (
                        build.operate(value.operator, a, b, value.type) for a in left for b in right
                    )
                    return _limited(frozenset(math.inf if each is None else each for each in found))
        return ANY


def _limited(values: Values) -> Values:
    return ANY if len(values) > MOST_VALUES or not all(map(math.isfinite, values)) else values


class Zeros(Facts[bool]):
    """Whether a number is plainly able to be zero: it is set to 0, or is a difference."""

    def stored(self, region: Region, value: t.Expr | t.Range) -> bool:
        return self.of(value.start if isinstance(value, t.Range) else value)

    def join(self, old: bool, new: bool, changes: int) -> bool:
        return old or new

    def of(self, value: t.Expr) -> bool:
        if (number := build.constant(value)) is not None:
            return number == 0
        if is_stored(value):
            return bool(self.held(value)) or isinstance(value, t.Index)
        match value:
            case t.Cast() | t.Unary():
                return self.of(value.operand) or (
                    value.type.is_integer and value.operand.type.kind == "float"
                )
            case t.Binary(operator="+"):
                return self.of(value.left) and self.of(value.right)
            case t.Binary(operator="*"):
                return self.of(value.left) or self.of(value.right)
            case t.Binary(operator="/"):
                return self.of(value.left) or value.type.is_integer
            case t.Binary():
                return True
            case t.Conditional():
                return self.of(value.then) or self.of(value.otherwise)
            case t.Call():
                return any(each.type.is_number and self.of(each) for each in value.arguments[:2])
        return False


def is_exact(number: float) -> bool:
    return float(number * EXACT_STEPS_A_UNIT).is_integer()


def rounded_regions(program: t.Program, memory: Memory, constants: Constants) -> set[Region]:
    """The floats that step towards a limit, or a whole number, which they may meet exactly."""
    steps: defaultdict[Region, set[float]] = defaultdict(set)
    starts: defaultdict[Region, set[float]] = defaultdict(set)
    sources: defaultdict[Region, set[Region]] = defaultdict(set)
    originals: defaultdict[Region, set[Region]] = defaultdict(set)  # of which it is a plain copy
    for region, value in memory.flows:
        if isinstance(value, t.Expr) and value.type.kind == "float":
            sources[region.root].update(map(memory.place, _terms(value)))
            if value.type == t.FLOAT and is_stored(value):
                originals[region.root].add(memory.place(value))
            if value.type == t.FLOAT:
                step = _step(region.root, value, memory)
                (steps if step else starts)[region.root] |= constants.of(step or value)

    def decides(region: Region, limit: t.Expr | None, is_loop_test: bool) -> bool:
        limits = constants.of(limit) if limit else ANY
        is_double = limit is not None and limit.type == t.DOUBLE
        return (
            (is_loop_test and math.inf in steps[region])
            or any(_may_tie(starts[region], step, limits) for step in steps[region] - ANY)
            or (is_double and any(_is_near(a, b) for a in starts[region] for b in limits))
        )

    found, truncated = set[Region](), set[Region]()
    loops = [node for node in program.nodes() if isinstance(node, t.While)]
    tests = {loop.test for loop in loops}
    harmless = {node.test for node in program.nodes() if _is_continuous(node)}
    for node in program.nodes():
        for place, limit in _comparisons(node) if node not in harmless else ():
            own = memory.place(place)
            for region in _closure({own}, originals):
                if decides(region, limit, node in tests):
                    found |= {region, own}
        truncated.update(map(memory.place, _terms(truncation(node))))
    drifting = _closure(truncated, sources)
    for loop in loops:  # what steps beside a rounded counter must keep up with it
        if any(memory.place(place) in found for place, _ in _comparisons(loop.test)):
            changes = (node for node in t.walk(loop) if isinstance(node, t.Assign))
            drifting.update(memory.place(each.target) for each in changes)
    return found | {each for each in drifting if not all(map(is_exact, steps[each]))}


def _closure(regions: set[Region], sources: dict[Region, set[Region]]) -> set[Region]:
    waiting = regions
    while waiting := {source for each in waiting for source in sources.get(each, ())} - regions:
        regions = regions | waiting
    return regions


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


def truncation(node: t.Node) -> t.Expr | None:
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


def scales_inexactly(value: t.Expr, constants: Constants) -> bool:
    """As `100 * 0.29f` does, which is 29 where `100 * 0.29` is less."""
    value = build.unwiden(value)
    if not isinstance(value, t.Binary) or value.operator not in ("*", "/"):
        return False
    factors = [build.unwiden(each) for each in (value.left, value.right)]
    are_whole = [each.type.is_integer or build.constant(each) is not None for each in factors]
    return any(
        is_other_whole and each.type == t.FLOAT and not all(map(is_exact, constants.of(each) - ANY))
        for each, is_other_whole in zip(factors, reversed(are_whole), strict=True)
    )


def _may_tie(starts: set[float], step: float, limits: Values) -> bool:
    if not step or (is_exact(step) and all(map(is_exact, starts - ANY))):
        return False
    if limits == ANY or math.inf in starts:
        return True
    counts = ((limit - start) / step for limit in limits for start in starts or {0})
    return any(
        abs(count - round(count)) < TIE_STEPS * max(1, abs(count) / 1000) for count in counts
    )

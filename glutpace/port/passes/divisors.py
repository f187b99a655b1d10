"""Finds the real divisions that may be by zero, and the numbers that they make infinite."""

from collections.abc import Iterator

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.facts import Possibility, is_stored
from glutpace.port.passes.floats import ANY, Constants, Zeros
from glutpace.port.passes.integers import Integers
from glutpace.port.passes.memory import Memory


class Divisors:
    def __init__(self, program: t.Program, constants: Constants, integers: Integers) -> None:
        self._constants, self._integers, self._zeros = constants, integers, Zeros(constants.memory)
        self._tested = {
            each for function in program.functions for each in _in_block(function.body or [], [])
        }

    def may_be_zero(self, divisor: t.Expr) -> bool:
        values, bare = self._constants.of(divisor), build.unwiden(divisor)
        if values != ANY and 0 not in values:
            return False
        if bare.type.is_integer and self._integers.of(bare)[0] > 0:
            return False
        return (self._zeros.of(divisor) or values == {0}) and divisor not in self._tested


class Infinities(Possibility):
    """Whether a number is plainly able to be infinite, which Python's `sin` would refuse."""

    def __init__(self, memory: Memory, divisors: Divisors) -> None:
        self._divisors = divisors
        super().__init__(memory)

    def of(self, value: t.Expr) -> bool:
        match value:
            case t.Expr(type=t.Type(kind=kind)) if kind != "float":
                return False
            case t.Name(variable=t.Variable(name="inf", role="library")):
                return True
            case t.Binary(operator="/") if self._divisors.may_be_zero(value.right):
                return True
            case t.Call(library_name="sin" | "cos" | "atan" | "atan2" | "acos" | "asin"):
                return False
        return bool(self.held(value)) if is_stored(value) else any(map(self.of, t.operands(value)))


def _nonzero(test: t.Expr, outcome: bool) -> list[t.Expr]:
    """What cannot be zero, if the test comes out this way."""
    match test:
        case t.Cast(type=t.Type(kind="bool")):
            return _nonzero(test.operand, outcome)
        case t.Unary(operator="!"):
            return _nonzero(test.operand, not outcome)
        case t.Binary(operator="&&" | "||"):
            both = _nonzero(test.left, outcome) + _nonzero(test.right, outcome)
            return both if outcome == (test.operator == "&&") else []
        case t.Binary() if test.operator in build.COMPARISONS:
            limit = build.constant(test.right)
            is_ruled_out = (
                limit is not None and build.COMPARISONS[test.operator](0, limit) != outcome
            )
            return [build.unwiden(test.left)] if is_ruled_out else []
    return [build.unwiden(test)] if outcome else []


def _is_ruled_out(value: t.Expr, branch: list[t.Stmt]) -> bool:
    """As in `if (h == 0) h = 1;` and `if (n == 0) return;`."""
    match branch:
        case [t.Evaluate(value=t.Assign() as made)] if build.same(made.target, value):
            return bool(build.constant(made.value))
    return build.leaves(branch)


def _in_block(block: list[t.Stmt], known: list[t.Expr]) -> Iterator[t.Expr]:
    for statement in block:
        if not isinstance(statement, t.If):
            yield from _in_node(statement, known)
            continue
        if_true, if_false = _nonzero(statement.test, True), _nonzero(statement.test, False)
        yield from _in_node(statement.test, known)
        yield from _in_block(statement.then, known + if_true)
        yield from _in_block(statement.otherwise, known + if_false)
        known = known + [each for each in if_false if _is_ruled_out(each, statement.then)]


def _in_node(node: t.Node, known: list[t.Expr]) -> Iterator[t.Expr]:
    match node:
        case t.Conditional():
            yield from _in_node(node.then, known + _nonzero(node.test, True))
            yield from _in_node(node.otherwise, known + _nonzero(node.test, False))
            return
        case t.Binary(operator="/"):
            if any(build.same(build.unwiden(node.right), each) for each in known):
                yield node.right
        case t.Stmt() if inner := t.blocks(node):
            for block in inner:
                yield from _in_block(block, known)
            return
    for part in t.children(node):
        yield from _in_node(part, known)

"""The few values that a number may have, and whether zero is plainly one of them."""

import math

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.facts import Facts, Possibility, is_stored
from glutpace.port.passes.regions import Region

Values = frozenset[float]

MOST_VALUES = 8
ANY: Values = frozenset([math.inf])
EXACT_STEPS_A_UNIT = 2**10  # sums of multiples of 1/1024 are exact in a float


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


class Zeros(Possibility):
    """Whether a number is plainly able to be zero: it is set to 0, or is a difference."""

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

"""Finds the signed arithmetic that is meant to overflow, as in hashes and random generators.

C leaves that undefined, but every compiler wraps around. All other signed sums stay plain.
"""

from collections import defaultdict
from collections.abc import Iterator

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.facts import Possibility, closure, is_stored
from glutpace.port.passes.floats import ANY, Constants
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.regions import Region

LARGE_FACTORS = {4: 2**13, 8: 2**31}  # by the size of the type: a product with one is a hash
LARGE_TERM = 2**30
OPERATORS = "+", "-", "*", "<<", "~"  # those that can overflow
_KEEP_LOW_BITS = *OPERATORS, "^", "|", "&", "%"


class Overflows(Possibility):
    """Whether a number may have wrapped around, so that sums and products with it may too."""

    def __init__(self, program: t.Program, memory: Memory, constants: Constants) -> None:
        self._constants = constants
        self._growing = set(_Feedback(program, memory, constants).growing())
        super().__init__(memory)

    def of(self, value: t.Expr) -> bool:
        if value.type.kind != "int":
            return False
        match value:
            case t.Cast() | t.Unary(operator="-" | "~"):
                return self.of(value.operand)
            case t.Binary(operator="^" | "|"):
                return self.of(value.left) or self.of(value.right)
            case t.Binary() if value.operator in OPERATORS and value.type.is_signed:
                return self._starts(value) or self.of(value.left) or self.of(value.right)
        return is_stored(value) and bool(self.held(value))

    def _starts(self, node: t.Binary) -> bool:
        sides = node.left, node.right
        left, right = (max(map(abs, self._constants.of(each) - ANY), default=0) for each in sides)
        randoms = sum(getattr(each, "library_name", "") == "rand" for each in sides)
        large = LARGE_FACTORS[node.type.size]
        return node in self._growing or {
            "+": randoms == 2 or (node.type == t.INT and max(left, right) >= LARGE_TERM),
            "*": max(left, right) >= large or (randoms > 0 and 1 not in (left, right)),
            "<<": 2 ** min(right, build.MAX_SHIFT) >= large,
        }.get(node.operator, False)


class _Feedback:
    """A number that is multiplied and then stored where it came from grows without bound."""

    def __init__(self, program: t.Program, memory: Memory, constants: Constants) -> None:
        self._memory, self._constants = memory, constants
        self._stores = [
            (region.root, value)
            for region, value in memory.flows
            if isinstance(value, t.Expr) and value.type.kind == "int"
        ]
        self._readers = defaultdict[Region, set[Region]](set)
        for region, value in self._stores:
            for source in self._read_by(value):
                self._readers[source].add(region)
        self._limited = {
            memory.place(build.uncast(side))
            for node in program.nodes()
            if isinstance(node, t.Binary) and node.operator in ("<", "<=", ">", ">=")
            for side, limit in ((node.left, node.right), (node.right, node.left))
            if build.constant(limit) != 0
        }

    def growing(self) -> Iterator[t.Binary]:
        for region, value in self._stores:
            operations = (each for each in _parts(value) if isinstance(each, t.Binary))
            nodes = [each for each in operations if each.operator in ("*", "<<")]
            fed = closure({region}, self._readers) if nodes else set()
            for node in nodes:
                grown = self._multiplied(node, fed)
                if grown and not (node is build.uncast(value) and self._is_scaled(grown)):
                    yield node

    def _multiplied(self, node: t.Binary, fed: set[Region]) -> t.Expr | None:
        """The operand that comes from the node's own result, if the other makes it grow."""
        pairs = [(node.left, node.right), (node.right, node.left)]
        for grown, factor in pairs if node.operator == "*" else pairs[:1]:
            values = self._constants.of(factor)
            is_sign = node.operator == "*" and values <= {-1, 0, 1}
            is_coordinate = isinstance(grown, t.Member | t.Index) and (
                values == ANY or len(values) > 1
            )
            if not (is_sign or is_coordinate or fed.isdisjoint(self._read_by(grown))):
                return build.uncast(grown)
        return None

    def _is_scaled(self, grown: t.Expr) -> bool:
        """As `score *= 2` and `while (n < size) n *= 2` do, a bare product may only scale it."""
        if isinstance(grown, t.Name) and grown.variable.is_local:
            return self._memory.place(grown) in self._limited
        return isinstance(grown, t.Name | t.Member | t.Index)

    def _read_by(self, value: t.Expr) -> Iterator[Region]:
        return (self._memory.place(each) for each in _parts(value) if is_stored(each))


def _parts(value: t.Expr) -> Iterator[t.Expr]:
    """The value, and the integers from which it is made. A division scales them down again."""
    if value.type.kind == "int":
        yield value
        if isinstance(value, t.Cast | t.Conditional) or (
            isinstance(value, t.Unary | t.Binary) and value.operator in _KEEP_LOW_BITS
        ):
            for operand in t.operands(value):
                yield from _parts(operand)

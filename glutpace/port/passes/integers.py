"""The bounds of each integer, which say where Python's `//`, `%` and `+` mean what C's do."""

from collections.abc import Iterator

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.facts import Facts, is_stored
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.overflow import OPERATORS, Overflows
from glutpace.port.passes.regions import Region
from glutpace.port.passes.sizes import is_shortened_length, wrapping_lengths

Bounds = tuple[int, int]

NATURAL = 0, 2**31 - 1
SMALL_STEP = 1024  # by such steps, no counter gets past 2**31 in a program's life
_EXACT_CHANGES = 3
_WIDENINGS = 0, 2**31 - 1, 2**32 - 1, 2**64
_NATURAL_PARAMETERS = {"glutReshapeFunc": 2, "glutMouseFunc": 2, "glutSpecialFunc": 1}
_NATURAL_RESULTS = (
    "strlen", "size", "length", "count", "fread", "fwrite", "time", "clock", "ftell",
    "glGenLists",
)  # fmt: skip


class Integers(Facts[Bounds]):
    def __init__(self, program: t.Program, memory: Memory, overflows: Overflows) -> None:
        self._overflows = overflows
        self._naturals = set(_natural_parameters(program))
        self.tested_for_zero = {  # the sign of such a remainder is not seen
            part for node in program.nodes() for part in _tested_for_zero(node)
        }
        self._wrapping_lengths = {
            node for each in program.functions for node in wrapping_lengths(each.body or [])
        }
        self._cache: dict[t.Expr, Bounds] | None = None
        self._wrapping: dict[t.Expr, bool] = {}
        super().__init__(memory)
        self._cache = {}

    def stored(self, region: Region, value: t.Expr | t.Range) -> Bounds | None:
        if isinstance(value, t.Range):
            start, stop = self.of(value.start), self.of(value.stop)
            step = build.constant(value.step) or 0
            rises = step > 0 or self.of(value.step)[0] >= 0
            low = start[0] if rises else min(start[0], stop[0] + 1)
            return low, start[1] if step < 0 else max(start[1], stop[1] - 1)
        return self.of(value) if value.type.is_integer else None

    def join(self, old: Bounds, new: Bounds, changes: int) -> Bounds:
        low, high = min(old[0], new[0]), max(old[1], new[1])
        if changes > _EXACT_CHANGES:
            low = low if low == old[0] else 0 if low >= 0 else -(2**64)
            high = high if high == old[1] else next((n for n in _WIDENINGS if n >= high), high)
        return low, high

    def of(self, value: t.Expr) -> Bounds:
        """Of the value that C has."""
        low, high = bounds = self.unwrapped(value)
        least, most = value.type.limits
        if build.fits(bounds, value.type) or not self.wraps(value):
            return min(max(low, least), most), max(min(high, most), least)
        return least, most

    def wraps(self, value: t.Expr) -> bool:
        """Whether to follow C past the end of the type."""
        if value not in self._wrapping:
            self._wrapping[value] = self._wraps(value)
        return self._wrapping[value]

    def _wraps(self, value: t.Expr) -> bool:
        if isinstance(value, t.Cast):
            return value.operand.type.is_integer
        if not isinstance(value, t.Binary | t.Unary) or value.operator not in OPERATORS:
            return False
        if not value.type.is_signed:
            return value in self._wrapping_lengths or not is_shortened_length(value)
        return self._overflows.of(value)

    def unwrapped(self, value: t.Expr) -> Bounds:
        """Of the last operation's exact result."""
        if self._cache is None:
            return self._unwrapped(value)
        if value not in self._cache:
            self._cache[value] = self._unwrapped(value)
        return self._cache[value]

    def _unwrapped(self, value: t.Expr) -> Bounds:
        if isinstance(value, t.Literal | t.Name) and (number := build.constant(value)) is not None:
            is_systems = isinstance(value, t.Name) and value.variable.name == "RAND_MAX"
            return (2**15 - 1 if is_systems else int(number)), int(number)
        if isinstance(value, t.Name) and value.variable in self._naturals:
            return self.join(NATURAL, self.held(value) or NATURAL, 0)
        if is_stored(value):
            return self._of_place(value)
        match value:
            case t.Fresh():
                return 0, 0
            case t.Assign():
                return self.of(value.target)
            case t.Cast(type=t.Type(kind="int")) if value.operand in self._wrapping_lengths:
                return self.unwrapped(value.operand)
            case t.Cast(type=t.Type(kind="int")) if value.operand.type.is_integer:
                return self.of(value.operand)
            case t.Cast(type=t.Type(kind="int")) if (number := build.constant(value)) is not None:
                return int(number), int(number)
            case t.Cast(type=t.Type(kind="int")) if value.operand.type.is_address:  # as fonts are
                return t.INT.limits if value.type.is_signed else NATURAL
            case t.Conditional():
                return self.join(self.of(value.then), self.of(value.otherwise), 0)
            case t.Unary(operator="-" | "~"):
                low, high = self.of(value.operand)
                return -high - (value.operator == "~"), -low - (value.operator == "~")
            case t.Unary() | t.Binary(operator="<" | "<=" | ">" | ">=" | "==" | "!=" | "&&" | "||"):
                return 0, 1
            case t.Binary(operator=","):
                return self.of(value.right)
            case t.Binary() if value.left.type.is_integer:
                return operate(value, self.of(value.left), self.of(value.right))
            case t.Call(library_name="min" | "max" as name, arguments=[one, other]):
                lows, highs = zip(self.of(one), self.of(other), strict=True)
                return (min(lows), min(highs)) if name == "min" else (max(lows), max(highs))
            case t.Call() if _has_natural_result(value):
                return NATURAL
        return value.type.limits

    def _of_place(self, place: t.Expr) -> Bounds:
        if isinstance(place, t.Member) and (bits := place.field.bits):
            return -(2 ** (bits - 1)) * place.type.is_signed, 2**bits - 1
        if self.is_opaque(place):
            return place.type.limits
        return self.held(place) or (0, 0)


def _natural_parameters(program: t.Program) -> Iterator[t.Variable]:
    """GLUT never gives a callback a negative size, key or button."""
    calls = [
        node
        for node in program.nodes()
        if isinstance(node, t.Call) and node.library_name.startswith("glut")
    ]
    values = [call.arguments[-1] for call in calls if call.library_name.endswith("MenuEntry")]
    numbers = [build.constant(each) for each in values]
    has_natural_menus = all(each is not None and each >= 0 for each in numbers)
    counts = _NATURAL_PARAMETERS | {"glutCreateMenu": int(has_natural_menus)}
    for call in (each for each in calls if each.library_name in counts):
        if isinstance(callback := build.uncast(call.arguments[0]), t.FunctionName):
            yield from callback.function.parameters[: counts[call.library_name]]


def _tested_for_zero(node: t.Node) -> list[t.Expr]:
    match node:
        case t.Binary(operator="==" | "!=") if build.constant(node.right) == 0:
            return [node.left]
        case t.Unary(operator="!") | t.Cast(type=t.Type(kind="bool")):
            return [node.operand]
        case t.If() | t.Conditional():
            return [node.test]
    return []


def _has_natural_result(call: t.Call) -> bool:
    name = call.library_name
    if name == "glutGet":
        query = build.variable_of(build.uncast(call.arguments[0]))
        return query is not None and query.name.endswith(("WIDTH", "HEIGHT", "TIME"))
    is_named = name in _NATURAL_RESULTS or name.startswith(
        ("glutBitmap", "glutStroke", "glutCreate")
    )
    is_position = "find" in name  # npos is -1 in a port
    return is_named or is_position or (call.function is not None and call.function.is_natural)


def operate(node: t.Binary, left: Bounds, right: Bounds) -> Bounds:
    are_natural = left[0] >= 0 and right[0] >= 0
    match node.operator:
        case "+" if are_natural and right[1] <= SMALL_STEP and left[1] <= NATURAL[1]:
            return left[0] + right[0], min(left[1] + right[1], NATURAL[1])
        case "+":
            return left[0] + right[0], left[1] + right[1]
        case "-":
            return left[0] - right[1], left[1] - right[0]
        case "*" | "<<":
            if node.operator == "<<":
                right = 2 ** min(max(right[0], 0), 64), 2 ** min(max(right[1], 0), 64)
            corners = [a * b for a in left for b in right]
            return min(corners), max(corners)
        case "/" if are_natural:
            return left[0] // max(right[1], 1), left[1] // max(right[0], 1)
        case "/":
            return -max(map(abs, left)), max(map(abs, left))
        case "%":
            most = max(max(map(abs, right)) - 1, 0)
            return max(min(left[0], 0), -most), min(max(left[1], 0), most)
        case ">>":
            shift = min(max(right[0], 0), 64)
            return min(left[0] >> shift, 0), max(left[1] >> shift, 0)
        case "&" if left[0] >= 0 or right[0] >= 0:
            return 0, min(high for low, high in (left, right) if low >= 0)
        case "|" | "^" if are_natural:
            return 0, 2 ** max(left[1], right[1]).bit_length() - 1
    return node.type.limits

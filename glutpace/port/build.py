"""Making expressions in their simplest form, and asking simple things about them."""

import ctypes
import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any

from glutpace.port import tree as t

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
MAX_SHIFT = 64
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: a << b % MAX_SHIFT,
    ">>": lambda a, b: a >> b % MAX_SHIFT,
}


def integer(value: int) -> t.Literal:
    return t.Literal(t.INT, value)


def name(variable: t.Variable) -> t.Name:
    return t.Name(variable.type, variable)


def assign(target: t.Expr, value: t.Expr, at: t.Place) -> t.Evaluate:
    return t.Evaluate(t.Assign(target.type, target, value), at=at)


def call(function: t.Function, *arguments: t.Expr) -> t.Call:
    return t.Call(function.result, t.FunctionName(t.VOID, function), list(arguments))


def builtin(
    template: str, result: t.Type, *arguments: t.Expr, is_pure: bool = True, name: str = ""
) -> t.Call:
    """A call of the library that no header declares. It is named by its template, by default."""
    function = t.Function(name or template, result, template=template, is_const=is_pure)
    function.is_natural = template == "len({0})"
    return call(function, *arguments)


def temporary(word: str, kind: t.Type) -> t.Variable:
    """A local that the source does not have. It is renamed if the source uses the word."""
    return t.Variable(word, kind, "local", shadows=True)


def replacing(old: t.Loop, new: t.Loop) -> t.Loop:
    """The new loop, which now has the jumps of the old."""
    for jump in t.walk(new.body):
        if isinstance(jump, t.Break | t.Continue) and jump.target is old:
            jump.target = new
    return new


def length(container: t.Expr) -> t.Call:
    return builtin("len({0})", t.LONG, container)


def is_length(value: t.Expr) -> bool:
    value = uncast(value)
    return isinstance(value, t.Call) and value.template == "len({0})"


def membership(container: t.Expr, item: t.Expr, is_in: bool) -> t.Call:
    return builtin("{1} in {0}" if is_in else "{1} not in {0}", t.BOOL, container, item)


def copy_of(value: t.Expr) -> t.Expr:
    """For a copy that no variable is about to hold. The writer makes the others by itself."""
    is_shared = value.type.is_object and is_place(getattr(value, "operand", value))
    return builtin("@copy", value.type, value) if is_shared else value


def negation(test: t.Expr) -> t.Expr:
    return t.Unary(t.BOOL, "!", test)


def negative(value: t.Expr) -> t.Expr:
    if isinstance(value, t.Literal) and isinstance(value.value, int):
        return integer(-value.value)
    return t.Unary(t.LONG, "-", value)


def count_of(size: t.Expr, item: t.Type) -> t.Expr:
    """How many items there are in so many bytes."""
    if count := _without_factor(size, item.size):
        return count
    return (
        t.Binary(t.LONG, "/", uncast(size), integer(item.size)) if item.size > 1 else uncast(size)
    )


def _without_factor(product: t.Expr, factor: int) -> t.Expr | None:
    product = uncast(product)
    if isinstance(product, t.Literal) and isinstance(product.value, int):
        is_factor = product.value % factor == 0 and (factor > 1 or isinstance(product, t.Size))
        return integer(product.value // factor) if is_factor else None
    if isinstance(product, t.Binary) and product.operator == "*":
        for one, other in ((product.right, product.left), (product.left, product.right)):
            if rest := _without_factor(one, factor):
                other = uncast(other)
                return other if constant(rest) == 1 else t.Binary(t.LONG, "*", other, rest)
    return None


def dereference(pointer: t.Expr) -> t.Expr:
    if isinstance(pointer, t.Address) and pointer.operand.type == pointer.type.target:
        return pointer.operand
    return t.Index(pointer.type.item, pointer)


def address(place: t.Expr) -> t.Expr:
    if isinstance(place, t.Index) and place.index is None and place.base.type.kind == "pointer":
        return place.base
    if isinstance(place, t.Cast) and place.type.kind == "record":  # to a base class
        return address(place.operand)
    if isinstance(place, t.Conditional) and is_place(place.then) and is_place(place.otherwise):
        choices = address(place.then), address(place.otherwise)
        return t.Conditional(t.pointer_to(place.type), place.test, *choices)
    return t.Address(t.pointer_to(place.type), place)


def member(base: t.Expr, field: t.Variable) -> t.Member:
    """The field may be in a struct or a union that has no name."""
    for holder in base.type.record.all_fields if base.type.record else []:
        if holder.name == "unnamed" and field in nested_fields(holder.type):
            return member(t.Member(holder.type, base, holder), field)
    return t.Member(field.type, base, field)


def element(pointer: t.Expr, index: t.Expr) -> t.Index:
    if inner := addressed_element(pointer):
        is_row = isinstance(inner.base, t.Index) and inner.base.type.kind == "array"
        if not is_row:  # a pointer into a row may go on into the next rows
            return t.Index(inner.type, inner.base, add(inner.index or integer(0), index))
    return t.Index(pointer.type.item, pointer, index)


def moved(pointer: t.Expr, step: t.Expr) -> t.Address:
    """`pointer + step`."""
    return t.Address(pointer.type.decayed, element(pointer, step))


def add(left: t.Expr, right: t.Expr) -> t.Expr:
    if isinstance(left, t.Literal) and left.value == 0:
        return right
    if isinstance(right, t.Literal) and isinstance(step := right.value, int):
        if isinstance(left, t.Literal) and isinstance(left.value, int):
            return t.Literal(left.type, left.value + step)
        if isinstance(left, t.Binary) and left.operator in "+-":
            last = uncast(left.right)
            if isinstance(last, t.Literal) and isinstance(last.value, int):
                step += last.value if left.operator == "+" else -last.value
                return add(left.left, integer(step))
        if step <= 0:
            return t.Binary(t.LONG, "-", left, integer(-step)) if step else left
    if isinstance(right, t.Unary) and right.operator == "-":
        return t.Binary(t.LONG, "-", left, right.operand)
    return t.Binary(t.LONG, "+", left, right)


def cast(value: t.Expr, to: t.Type) -> t.Expr:
    source = value.type
    if source == to or to.kind in ("void", "function", "handle") or source.kind == "function":
        return value
    if to.kind == "pointer":
        if to.item.kind == "handle" and source.target and source.item.kind == "handle":
            return value
        if is_null(value) or constant(value) == 0:
            return t.Literal(to, None)
        if source.kind == "array" and (source.item == to.item or isinstance(value, t.Literal)):
            return value
    return t.Cast(to, value) if to.kind != "array" else value


def uncast(value: t.Expr) -> t.Expr:
    """Without the conversions between integers, or between pointers."""
    while isinstance(value, t.Cast) and (
        (value.type.kind == "int" and value.operand.type.is_integer)
        or (value.type.is_address and value.operand.type.is_address)
    ):
        value = value.operand
    return value


def is_upcast(value: t.Cast) -> bool:
    source, to = value.operand.type, value.type
    derived, base = (source.target or source).record, (to.target or to).record
    return derived is not None and base in derived.lineage


def nested_fields(kind: t.Type) -> list[t.Variable]:
    """The fields that lie inside a value of this type, however deep."""
    fields = kind.leaf.record.all_fields if kind.leaf.record else []
    return [each for member in fields for each in (member, *nested_fields(member.type))]


def unwiden(value: t.Expr) -> t.Expr:
    """Without the conversions that lose nothing."""
    while isinstance(value, t.Cast) and value.operand.type.is_number:
        source, to = value.operand.type, value.type
        if to.kind == "float":
            if source.kind == "float" and source.size > to.size:
                break
        elif to.kind != "int" or source.kind == "float" or not fits(source.limits, to):
            break
        value = value.operand
    return value


def is_narrowing(source: t.Type, to: t.Type) -> bool:
    """Whether converting such a number drops its fraction or its upper bytes."""
    is_wider = source.kind == "float" or (source.is_integer and source.size > to.size)
    return is_wider and to.is_integer


def fits(bounds: tuple[int, int], kind: t.Type) -> bool:
    low, high = kind.limits
    return low <= bounds[0] and bounds[1] <= high


def converted(number: float, to: t.Type) -> float:
    if to.kind == "float":
        return ctypes.c_float(number).value if to.size == 4 else float(number)
    if to.kind == "bool":
        return int(bool(number))
    low, high = to.limits
    return (int(number) - low) % (high - low + 1) + low


def operate(symbol: str, left: float, right: float, result: t.Type) -> float | None:
    try:
        if result.is_integer and symbol in "/%":
            quotient = abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)
            return quotient if symbol == "/" else left - quotient * right
        return converted(_OPERATIONS[symbol](left, right), result)
    except (KeyError, ArithmeticError, ValueError):
        return None


def constant(value: t.Expr | None) -> float | None:
    """The number that C would compute, if it is always the same."""
    if value is None or not value.type.is_number:
        return None
    match value:
        case t.Literal(value=int(number) | float(number)):
            return converted(number, value.type)
        case t.Name(variable=t.Variable(value=int(number) | float(number))):
            return number
        case t.Cast() if (inner := constant(value.operand)) is not None and math.isfinite(inner):
            return converted(inner, value.type)
        case t.Unary(operator="-" | "~") if (inner := constant(value.operand)) is not None:
            return converted(-inner - (value.operator == "~"), value.type)
        case t.Binary() if (right := constant(value.right)) is not None:
            left = constant(value.left)
            return None if left is None else operate(value.operator, left, right, value.type)
    return None


def is_null(value: t.Expr) -> bool:
    return isinstance(value, t.Literal) and value.value is None


def literal_text(value: t.Node | None) -> bytes | None:
    return value.value if isinstance(value, t.Literal) and isinstance(value.value, bytes) else None


def variable_of(value: t.Node | None) -> t.Variable | None:
    return value.variable if isinstance(value, t.Name) else None


def variable_or_field(value: t.Node) -> t.Variable | None:
    return value.field if isinstance(value, t.Member) else variable_of(value)


def addressed_element(value: t.Node | None) -> t.Index | None:
    """The `a[i]` of `&a[i]`, which is also how `a + i` is held."""
    place = value.operand if isinstance(value, t.Address) else None
    return place if isinstance(place, t.Index) else None


def position(place: t.Index) -> t.Expr:
    """The index, counted from the start. A vector's `back()` is held as element -1."""
    index = place.index or integer(0)
    is_last = place.base.type.kind == "vector" and constant(index) == -1
    return add(length(place.base), index) if is_last else index


def is_place(value: t.Expr) -> bool:
    """Whether it names something that is stored, and that others may see."""
    if isinstance(value, t.Member):
        return is_place(value.base)
    return isinstance(value, t.Name | t.Index | t.Slice)


def is_pure(value: t.Expr) -> bool:
    return not any(
        isinstance(node, t.Assign)
        or (isinstance(node, t.Call) and not is_pure_function(node.function))
        for node in t.walk(value)
    )


def is_pure_function(function: t.Function | None) -> bool:
    return function is not None and function.is_library and function.is_const


def root(place: t.Expr) -> t.Variable | None:
    """The variable of which the place is a part, unless a pointer leads there."""
    while isinstance(place, t.Member | t.Index | t.Slice) and place.base.type.kind != "pointer":
        place = place.base
    return place.variable if isinstance(place, t.Name) else None


def names(value: t.Node | None, variable: t.Variable) -> bool:
    return isinstance(value, t.Name) and value.variable is variable


def mentions(roots: t.Node | Iterable[t.Node | None] | None, variable: t.Variable) -> int:
    return sum(names(node, variable) for node in t.walk(roots))


def direct_calls(program: t.Program) -> dict[t.Function, list[t.Call]]:
    """The calls of each function whose address is never taken, so that it has no others."""
    calls, named = defaultdict[t.Function | None, list[t.Call]](list), Counter[t.Function]()
    for node in program.nodes():
        if isinstance(node, t.Call):
            calls[node.function].append(node)
        elif isinstance(node, t.FunctionName):
            named[node.function] += 1
    return {each: calls[each] for each in program.functions if named[each] == len(calls[each])}


def values_of(variable: t.Variable, roots: list[t.Stmt]) -> list[t.Expr]:
    """What it is declared with or assigned there. A pointer that is only declared has none."""
    values = []
    for node in t.walk(roots):
        match node:
            case t.Declare(value=t.Fresh(type=t.Type(kind="pointer"))):
                pass
            case t.Declare(variable=target) | t.Assign(target=t.Name(variable=target)):
                values += [node.value] if target is variable else []
    return values


def same(one: t.Node, other: t.Node) -> bool:
    """Whether two expressions are written alike."""

    pairs = zip_longest(_outlines(one), _outlines(other))
    return all(mine == theirs for mine, theirs in pairs)


def _outlines(root: t.Node) -> Iterator[object]:
    for node in t.walk(root):
        yield type(node), *(getattr(node, name, None) for name in ("variable", "field", "operator"))
        if isinstance(node, t.Literal):
            yield node.value
        elif isinstance(node, t.FunctionName):
            yield node.function.name if node.function.is_library else node.function


def leaves(block: list[t.Stmt]) -> bool:
    """Whether the end of the block is never reached."""
    match block[-1:]:
        case [t.Return() | t.Break() | t.Continue() | t.Goto()]:
            return True
        case [t.Evaluate(value=t.Call(library_name="exit" | "abort" | "raise {0}"))]:
            return True
        case [t.If() as last]:
            return leaves(last.then) and leaves(last.otherwise)
    return False


def is_shareable(member: t.Variable) -> bool:
    """Whether the field's first value can be an attribute of the class."""
    is_simple = isinstance(member.init, t.Fresh | t.Literal) or constant(member.init) is not None
    return is_simple and (member.type.is_number or member.type.kind in ("pointer", "string"))

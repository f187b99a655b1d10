"""Writes arithmetic in plain Python where that means the same, and with a helper where not."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import floats, integers
from glutpace.port.passes.facts import is_stored
from glutpace.port.passes.integers import Bounds
from glutpace.port.write import code, expressions, pointers
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer

EXACT_IN_A_DOUBLE = 2**53
_WHOLE_IN_PYTHON = "floor", "ceil", "round", "trunc", "floorf", "ceilf", "roundf"


def operation(w: Writer, node: t.Expr) -> Py:
    if node.type.is_integer:
        written, bounds = _congruent(w, node)
        return written if build.fits(bounds, node.type) else _wrapped(written, node.type)
    match node:
        case t.Cast():
            return expressions.value(w, node.operand)
        case t.Unary():
            return _signed(node.operator, expressions.value(w, node.operand))
    assert isinstance(node, t.Binary)
    left, right = expressions.value(w, node.left), expressions.value(w, node.right)
    if node.operator == "/" and w.divisors.may_be_zero(node.right):
        return code.call("fdiv", left, right)
    return code.binary(left, node.operator, right)


def _signed(operator: str, operand: Py) -> Py:
    return Py(operator + operand.within(code.POWER), code.SIGN)


def _wrapped(written: Py, kind: t.Type) -> Py:
    if kind.is_signed:
        return code.call("signed", written, 8 * kind.size)
    if kind.size == t.LONG.size:
        return code.binary(Py(written.atom), "%", Py("2**64", code.POWER))
    return code.binary(written, "&", Py("0x" + "FF" * kind.size))


def _congruent(w: Writer, node: t.Expr) -> tuple[Py, Bounds]:
    """Python whose value is C's, but for wrapping around; and its bounds."""
    own = w.integers.of(node)
    if node in w.known or w.letters.is_letter(node):
        return expressions.value(w, node), own
    match node:
        case t.Cast(type=t.Type(kind="int"), operand=operand) if operand.type.kind == "int":
            if node.type.size <= operand.type.size:
                return _congruent(w, operand)
            return expressions.value(w, operand), w.integers.of(operand)
        case t.Cast(type=t.Type(kind="int")):
            return _truncated(w, node.operand), own
        case t.Unary(operator="-" | "~"):
            written, (low, high) = _operand(w, node, node.operand)
            extra = node.operator == "~"
            bounds = (-high - extra, -low - extra) if w.integers.wraps(node) else own
            return _signed(node.operator, written), bounds
        case t.Binary() if node.left.type.is_address and node.operator == "-":
            return pointers.comparison(w, node), own
        case t.Binary(operator="+" | "-" | "*" | "<<"):
            left, one = _operand(w, node, node.left)
            right, other = _operand(w, None if node.operator == "<<" else node, node.right)
            bounds = integers.operate(node, one, other) if w.integers.wraps(node) else own
            return code.binary(left, node.operator, right), bounds
        case t.Binary(operator="&") if (build.constant(node.right) or -1) >= 0:
            masked, _ = _congruent(w, node.left)
            return code.binary(masked, "&", expressions.value(w, node.right)), own
        case t.Binary(operator="/" | "%"):
            return _division(w, node), own
        case t.Binary(operator="&" | "|" | "^" | ">>"):
            left, right = expressions.value(w, node.left), expressions.value(w, node.right)
            return code.binary(left, node.operator, right), own
    return expressions.value(w, node), own


def _operand(w: Writer, parent: t.Expr | None, node: t.Expr) -> tuple[Py, Bounds]:
    if parent and w.integers.wraps(parent) and node.type.size >= parent.type.size:
        return _congruent(w, node)
    return expressions.value(w, node), w.integers.of(node)


def unwrapped(w: Writer, node: t.Expr) -> Py:
    """For an index or a size, which may not wrap; or for GL, which wraps it itself."""

    def is_wide(value: t.Expr) -> bool:
        return value.type.kind == "int" and value.type.size >= t.INT.size

    if isinstance(node, t.Cast) and is_wide(node) and is_wide(node.operand):
        node = node.operand
    match node:
        case t.Binary(operator="+" | "-" | "*", type=t.Type(size=8)) if node.left.type.is_integer:
            return code.binary(unwrapped(w, node.left), node.operator, unwrapped(w, node.right))
    return expressions.value(w, node)


def _truncated(w: Writer, operand: t.Expr) -> Py:
    match operand:
        case t.Literal(value=float(number)) if abs(number) < EXACT_IN_A_DOUBLE:
            return code.number(int(number))
    with w.rounding(reads_rounded(w, operand) or floats.scales_inexactly(operand, w.constants)):
        written = expressions.value(w, operand)
    bare = build.unwiden(operand)
    is_whole = bare.type.kind != "float" or getattr(bare, "library_name", "") in _WHOLE_IN_PYTHON
    return written if is_whole else code.call("int", written)


def _division(w: Writer, node: t.Binary) -> Py:
    left, right = expressions.value(w, node.left), expressions.value(w, node.right)
    (low, high), (least_divisor, _) = w.integers.of(node.left), w.integers.of(node.right)
    if node.operator == "%":
        is_plain = (low >= 0 and least_divisor >= 0) or node in w.integers.tested_for_zero
        return code.binary(left, "%", right) if is_plain else code.call("rem", left, right)
    if low >= 0 and least_divisor >= 0:
        return code.binary(left, "//", right)
    if high <= 0 <= least_divisor and isinstance(node.left, t.Unary) and node.left.operator == "-":
        return _signed("-", code.binary(expressions.value(w, node.left.operand), "//", right))
    if max(-low, high) < EXACT_IN_A_DOUBLE:
        return code.call("int", code.binary(left, "/", right))
    return code.call("quotient", left, right)


def reads_rounded(w: Writer, node: t.Expr) -> bool:
    return bool(w.rounded) and any(
        isinstance(each, t.Expr)
        and each.type == t.FLOAT
        and is_stored(each)
        and w.memory.place(each) in w.rounded
        for each in t.walk(node)
    )


def compares_read_float(w: Writer, node: t.Binary) -> bool:
    """As a flood fill does, with a pixel that GL gives and a colour of its own."""
    return node.operator in ("==", "!=") and any(
        node.left.type == t.FLOAT
        and is_stored(one)
        and w.constants.of(one) == floats.ANY
        and "glReadPixels" in w.library_names
        and not all(map(floats.is_exact, w.constants.of(other)))
        for one, other in ((node.left, node.right), (node.right, node.left))
    )


def rounded(w: Writer, node: t.Expr) -> Py:
    """A float with exactly the value that it has in C."""
    written, values = expressions.natural(w, node), w.constants.of(node)
    region = w.memory.place(node)
    is_exact = (
        isinstance(node, t.Unary | t.Assign | t.Conditional)
        or build.unwiden(node).type.is_integer
        or (is_stored(node) and (region in w.rounded or region.is_raw))
        or (not isinstance(node, t.Binary) and all(map(_is_short, values)))
    )
    return written if is_exact else code.call("f32", written)


def _is_short(number: float) -> bool:
    """Whether a float holds it exactly."""
    return floats.is_exact(number) and abs(number) < 2**13


def is_natural(w: Writer, node: t.Expr) -> bool:
    """Whether a number is plainly never negative."""
    node = node.operand if isinstance(node, t.Cast) and node.type.kind == "float" else node
    if node.type.is_integer and w.integers.of(node)[0] >= 0:
        return True
    match node:
        case t.Binary(operator="*") if build.same(node.left, node.right):
            return True
        case t.Binary(operator="+" | "*" | "/", left=left, right=right):
            if is_natural(w, left) and is_natural(w, right):
                return True
        case t.Call(library_name="pow" | "powf", arguments=[_, power]):
            return (build.constant(power) or 1) % 2 == 0
        case t.Call(library_name="fabs" | "fabsf" | "abs" | "sqrt" | "sqrtf" | "exp"):
            return True
    values = w.constants.of(node)
    return values != floats.ANY and min(values, default=0) >= 0

"""Writes expressions: as a value, as a test, or as a character."""

from collections.abc import Callable

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable
from glutpace.port.write import arithmetic, assignments, calls, code, objects, pointers, streams
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer

_STRING_COMPARISONS = "strcmp", "strncmp", "strcasecmp", "compare"


def value(w: Writer, node: t.Expr) -> Py:
    """A number is a number here, even if its variable holds a str."""
    if w.letters.is_letter(node):
        number = build.constant(node)
        is_printable = number is None or 32 <= number < 127
        return code.call("ord", natural(w, node)) if is_printable else code.number(number or 0)
    if node.type.kind == "pointer":
        return pointers.pointer(w, node)
    if w.is_rounding and node.type == t.FLOAT:
        return arithmetic.rounded(w, node)
    return natural(w, node)


def letter(w: Writer, node: t.Expr) -> Py:
    """A character, as a str or as a key."""
    if w.letters.is_letter(node):
        return natural(w, node)
    if isinstance(build.uncast(node), t.Fresh | t.Literal):
        return code.quoted(chr(int(build.constant(node) or 0) & 0xFF))
    return code.call("chr", value(w, build.cast(build.uncast(node), t.BYTE)))


def string_letter(w: Writer, node: t.Expr) -> Py:
    written = letter(w, node)
    is_bytes = w.letters.may_be_key(node) and w.letters.is_letter(node)
    return Py(f"chr(ord({written}))") if is_bytes else written


def natural(w: Writer, node: t.Expr) -> Py:
    if node in w.known:
        return w.known[node]
    match node:
        case t.Literal():
            return _literal(node)
        case t.Name():
            return _name(w, node.variable)
        case t.Member():
            return Py(f"{natural(w, node.base).atom}.{w.names[node.field]}")
        case t.Index():
            return pointers.element(w, node)
        case t.Slice():
            return pointers.part(w, node)
        case t.Call():
            return calls.call(w, node) or Py("None")
        case t.Assign():
            return assignments.as_value(w, node)
        case t.Fresh() | t.Aggregate():
            return objects.new(w, node)
        case t.FunctionName():
            return calls.function_value(w, node)
        case t.Conditional():
            write = natural if w.letters.is_letter(node) else value
            return choice(w, node, lambda each: write(w, each))
        case t.Binary(operator=","):
            assignments.evaluate(w, node.left)
            return value(w, node.right)
        case t.Cast() if (
            node.type.is_object or node.type.kind == "string" or w.letters.is_letter(node)
        ):
            return natural(w, node.operand)
        case (
            t.Cast(type=t.Type(kind="bool"))
            | t.Unary(operator="!")
            | t.Binary(operator="&&" | "||")
        ):
            inner = node.operand if isinstance(node, t.Cast) else node
            if (number := build.constant(node)) is not None and isinstance(inner, t.Literal):
                return Py(str(bool(number)))
            return _as_bool(w, inner)
        case t.Binary() if node.operator in build.COMPARISONS:
            return _comparison(w, node)
        case t.Address() | t.Cast(type=t.Type(kind="pointer")):
            return pointers.pointer(w, node)
    return arithmetic.operation(w, node)


def _literal(node: t.Literal) -> Py:
    number, text = node.value, node.text
    if number is None:
        return Py("None")
    if isinstance(number, bytes):
        return code.quoted(code.decoded(number))
    if node.is_character:
        return code.quoted(chr(int(number)))
    if node.type == t.BOOL:
        return Py(str(bool(number)))
    if text[:2].lower() == "0x":
        return Py(text)
    if isinstance(number, float) and ("e" in text.lower() or number == float("inf")):
        return Py(text or "inf")
    return code.number(number)


def _name(w: Writer, variable: t.Variable) -> Py:
    if variable.role == "global" and variable.init is None:
        raise Untranslatable(f"no file defines {variable.name}", "name the file that does, too")
    if variable.role == "library":
        if variable.name == "sys.stdout" and variable.type.kind == "handle":
            return Py("cout" if streams.has_styles(w) else variable.name)
        return Py(variable.name, code.SIGN if variable.name[0] == "-" else code.ATOM)
    return Py(w.names[variable] + "[0]" * w.memory.is_boxed(variable))


def choice(w: Writer, node: t.Conditional, write: Callable[[t.Expr], Py]) -> Py:
    condition = test(w, node.test)
    with w.aside() as first:
        then = write(node.then)
    with w.aside() as second:
        otherwise = write(node.otherwise)
    if not first and not second:
        return code.ternary(condition, then, otherwise)
    name = w.names.temporary("value")
    for header, lines, result in (f"if {condition}:", first, then), ("else:", second, otherwise):
        with w.indented(header):
            w.replay(lines)
            w.emit(f"{name} = {result}")
    return Py(name)


def _as_bool(w: Writer, node: t.Expr) -> Py:
    return test(w, node) if _gives_bool(w, node) else code.call("bool", test(w, node))


def _gives_bool(w: Writer, node: t.Expr) -> bool:
    """Whether `test` writes it as something that is 0 or 1."""
    if isinstance(node, t.Cast) and node.type == t.BOOL:
        return _gives_bool(w, node.operand)
    if isinstance(node, t.Binary) and node.operator in ("&&", "||"):
        return _gives_bool(w, node.left) and _gives_bool(w, node.right)
    if isinstance(node, t.Unary) and getattr(node.operand, "template", "") == "not {0}":
        return False
    return node.type.is_integer and build.fits(w.integers.of(node), t.BOOL)


def test(w: Writer, node: t.Expr) -> Py:
    match node:
        case t.Cast(type=t.Type(kind="bool")):
            return test(w, node.operand)
        case t.Cast(type=t.Type(kind="int")) if build.unwiden(node) is not node:
            return test(w, node.operand)
        case t.Unary(operator="!", operand=t.Unary(operator="!", operand=inner)):
            return _as_bool(w, inner)
        case t.Unary(operator="!", operand=t.Call(template="not {0}", arguments=[container])):
            return natural(w, container)
        case t.Unary(operator="!"):
            return code.negated(test(w, node.operand))
        case t.Literal(value=bytes()):
            return Py("True")
        case t.Binary(operator="&&" | "||"):
            return _logical(w, node)
        case t.Call() if node.library_name in _STRING_COMPARISONS:
            return _string_comparison(w, node, "!=")
        case t.Index(base=base, index=index) if w.letters.is_letter(node) and node not in w.known:
            string = pointers.text(w, base)
            if index is None:
                return code.binary(string, "!=", Py('""'))
            return code.binary(pointers.index(w, index), "<", code.call("len", string))
    if w.letters.is_letter(node):
        return code.binary(natural(w, node), "!=", code.quoted("\0"))
    if node.type.is_address and pointers.may_be_empty(w, node):
        return code.binary(value(w, node), "is not", Py("None"))
    return value(w, node)


def _logical(w: Writer, node: t.Binary) -> Py:
    left, word = test(w, node.left), "and" if node.operator == "&&" else "or"
    with w.aside() as lines:
        right = test(w, node.right)
    if not lines:
        return _chained(left, word, right)
    result = w.temporary(left, "holds")
    with w.indented(f"if {result if word == 'and' else code.negated(result)}:"):
        w.replay(lines)
        w.emit(f"{result} = {right}")
    return result


def _chained(left: Py, word: str, right: Py) -> Py:
    """`x > a and x < b` is `a < x < b`."""
    if word == "and" and left.parts and right.parts and left.parts[0] == right.parts[0]:
        (middle, above, low), (_, below, high) = left.parts, right.parts
        is_plain = all(
            "(" not in each.text and each.precedence > code.COMPARISON for each in (low, middle)
        )
        if above in (">", ">=") and below in ("<", "<=") and is_plain:
            text = f"{low} {above.replace('>', '<')} {middle} {below} {high.within(code.BIT_OR)}"
            return Py(text, code.COMPARISON)
    return code.binary(left, word, right)


def comparable(w: Writer, subject: t.Expr, others: list[t.Expr]) -> tuple[Py, list[Py]]:
    """The subject and what it is compared with, in forms that Python compares rightly."""
    letters = w.letters

    def is_code(node: t.Expr) -> bool:
        return isinstance(build.uncast(node), t.Literal) and 0 <= (build.constant(node) or 0) < 128

    def is_named_or_written(node: t.Expr) -> bool:
        variable = build.variable_of(bare := build.uncast(node))
        return variable.role == "constant" if variable else isinstance(bare, t.Literal)

    numbers = [each for each in others if not letters.is_letter(each)]
    if letters.is_key(subject) and all(map(is_named_or_written, numbers)):
        return natural(w, subject), [natural(w, each) for each in others]
    if letters.is_letter(subject) and all(map(is_code, numbers)):
        return natural(w, subject), [letter(w, each) for each in others]
    return value(w, subject), [value(w, each) for each in others]


def _comparison(w: Writer, node: t.Binary) -> Py:
    left, operator, right = node.left, node.operator, node.right
    if left.type.is_address or right.type.is_address or left.type.kind == "function":
        return pointers.comparison(w, node)
    is_of_strings = isinstance(left, t.Call) and left.library_name in _STRING_COMPARISONS
    if isinstance(left, t.Call) and is_of_strings and build.constant(right) == 0:
        return _string_comparison(w, left, operator)
    if operator in ("==", "!="):
        left, right = _without_sign_change(w, left, right), _without_sign_change(w, right, left)
    with w.rounding(arithmetic.reads_rounded(w, node) or arithmetic.compares_read_float(w, node)):
        if w.letters.is_letter(right) and not w.letters.is_letter(left):
            other, (one,) = comparable(w, right, [left])
        else:
            one, (other,) = comparable(w, left, [right])
    return code.binary(one, operator, other)


def _string_comparison(w: Writer, call: t.Call, operator: str) -> Py:
    def side(string: t.Expr) -> Py:
        data = string.value if isinstance(string, t.Literal) else None
        written = pointers.text(w, string)
        if isinstance(data, bytes) and not data.isascii() and has_bytes:  # as `text` reads them
            written = Py(ascii(code.decoded(data)))
        if call.library_name == "strcasecmp":
            return Py(f"{written.atom}.lower()")
        for count in call.arguments[2:]:
            if not isinstance(data, bytes) or len(data) > (build.constant(count) or 0):
                return Py(f"{written.atom}[:{pointers.index(w, count)}]")
        return written

    has_bytes = any(w.memory.pointee(each).is_raw for each in call.arguments[:2])

    return code.binary(side(call.arguments[0]), operator, side(call.arguments[1]))


def _without_sign_change(w: Writer, node: t.Expr, other: t.Expr) -> t.Expr:
    """A negative number equals no small one, whether it is taken as unsigned or not."""
    if isinstance(node, t.Cast) and node.type.kind == "int" and node.operand.type.kind == "int":
        low, high = w.integers.of(other)
        if node.type.size >= node.operand.type.size >= 4 and low >= 0 and high < 2**31:
            return node.operand
    return node

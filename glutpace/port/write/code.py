"""Python expressions as text, with brackets only where they are needed."""

import ast
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

LAMBDA, TERNARY, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR, BIT_AND = range(9)
SHIFT, SUM, PRODUCT, SIGN, POWER, ATOM = range(9, 15)
PRECEDENCES = {
    "or": OR,
    "and": AND,
    "|": BIT_OR,
    "^": BIT_XOR,
    "&": BIT_AND,
    "<<": SHIFT,
    ">>": SHIFT,
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!=", "is", "is not", "in", "not in"), COMPARISON),
    **dict.fromkeys("+-", SUM),
    **dict.fromkeys(("*", "/", "//", "%"), PRODUCT),
    "**": POWER,
}
_OPPOSITES = {
    "==": "!=",
    "!=": "==",
    "is": "is not",
    "is not": "is",
    "in": "not in",
    "not in": "in",
}
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}
# Ends a name of the program's until it is known whether the port needs that name for itself.
MAY_CLASH = "\u2118"


class Py(NamedTuple):
    text: str
    precedence: int = ATOM
    parts: "tuple[Py, str, Py] | None" = None  # of a binary operation

    def __str__(self) -> str:
        return self.text

    def __format__(self, spec: str) -> str:
        return self.text

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"

    @property
    def atom(self) -> str:
        return self.within(ATOM)


def binary(left: Py, operator: str, right: Py) -> Py:
    own = PRECEDENCES[operator]
    is_logical = own <= AND
    tighter: tuple[int, ...] = own + (own in (COMPARISON, POWER)), own + (not is_logical)
    if own == OR or BIT_OR <= own <= SHIFT:  # mixed with others, these read better in brackets
        tighter = tuple(
            own if side.precedence == own == need else max(need, NOT if own == OR else SIGN)
            for side, need in zip((left, right), tighter, strict=True)
        )
    if own == COMPARISON:  # C's readers expect `a & b != 0` to be a slip
        tighter = SHIFT, SHIFT
    text = f"{left.within(tighter[0])} {operator} {right.within(tighter[1])}"
    return Py(text, own, (left, operator, right))


def negated(test: Py) -> Py:
    if test.parts and test.parts[1] in _OPPOSITES:
        return binary(test.parts[0], _OPPOSITES[test.parts[1]], test.parts[2])
    if test.parts and test.parts[1] in ("and", "or"):
        left, word, right = test.parts
        if all(each.parts and each.parts[1] in _OPPOSITES for each in (left, right)):
            return binary(negated(left), "or" if word == "and" else "and", negated(right))
    return Py(f"not {test.within(BIT_OR if test.precedence == COMPARISON else NOT)}", NOT)


def ternary(test: Py, then: Py, otherwise: Py) -> Py:
    return Py(f"{then.within(OR)} if {test.within(OR)} else {otherwise.within(TERNARY)}", TERNARY)


def call(function: str, *arguments: object) -> Py:
    return Py(f"{function}({listed(arguments)})")


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def number(value: float) -> Py:
    return Py(repr(value), SIGN if value < 0 else ATOM)


def escaped(text: str) -> str:
    zero = "\\x00" if re.search("\0[0-7]", text) else "\\0"
    return "".join(zero if each == "\0" else _escape(each) for each in text)


def _escape(character: str) -> str:
    if "\udc80" <= character <= "\udcff":  # a byte from `decoded`: GLUT's fonts take it as it is
        return f"\\x{ord(character) & 0xFF:x}"
    is_plain = character.isprintable() and character != MAY_CLASH
    return _ESCAPES.get(character) or (character if is_plain else ascii(character)[1:-1])


def quoted(text: str) -> Py:
    return Py(f'"{escaped(text)}"')


def decoded(data: bytes) -> str:
    """A C string as a str, for `escaped`."""
    return data.partition(b"\0")[0].decode(errors="surrogateescape")


@cache
def _precedence(template: str) -> int | None:
    try:
        node = ast.parse(re.sub(r"\{\d(\.\.\.)?\}", "_", template), mode="eval").body
    except SyntaxError:
        return None
    match node:
        case ast.BinOp():
            return PRECEDENCES[
                ast.unparse(ast.BinOp(ast.Name("a"), node.op, ast.Name("b"))).split()[1]
            ]
        case ast.UnaryOp():
            return NOT if isinstance(node.op, ast.Not) else SIGN
    return {ast.Compare: COMPARISON, ast.IfExp: TERNARY, ast.BoolOp: OR}.get(type(node), ATOM)


def is_expression(template: str) -> bool:
    return _precedence(template) is not None


def filled(template: str, argument: Callable[[int], Py], count: int) -> Py:
    """The template with its arguments. `{1...}` stands for the second and all after it."""
    if re.fullmatch(r"\{\d\}", template):
        return argument(int(template[1]))
    found = re.fullmatch(r"\{(\d)\} (\S+|not in) \{(\d)\}", template)
    if found and found[2] in PRECEDENCES:
        return binary(argument(int(found[1])), found[2], argument(int(found[3])))

    def substitute(place: re.Match[str]) -> str:
        if place[2]:
            return listed(map(argument, range(int(place[1]), count)))
        before, after = template[: place.start()], template[place.end() :]
        value = argument(int(place[1]))
        is_opened = re.search(r"(^|[(\[]|, |[ +]= |^assert )$", before)
        if is_opened and re.match(r"$|[),\]]", after):
            return value.text
        is_bound = before.endswith(":") or after.startswith(":") or re.match(" [-+] ", after)
        return value.within(
            SUM
            if is_bound and not re.match(r"[.\[(]", after) and not before.endswith(("- ", "* "))
            else ATOM
        )

    own = _precedence(template)
    return Py(re.sub(r"\{(\d)(\.\.\.)?\}", substitute, template), LAMBDA if own is None else own)

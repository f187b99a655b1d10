"""Finds where a size of -1 must be the greatest number, as it is in C++.

A string's `find` gives -1 in Python in place of `npos`, and so does `size() - 1` of nothing.
"""

from collections.abc import Iterator

from glutpace.port import build
from glutpace.port import tree as t


def is_shortened_length(node: t.Node) -> bool:
    return isinstance(node, t.Binary) and node.operator == "-" and build.is_length(node.left)


def wrapping_lengths(roots: list[t.Stmt], loop: t.Loop | None = None) -> Iterator[t.Node]:
    """Each `v.size() - n`, unless it is tested for equality or v is taken to have elements."""
    for statement in roots:
        nodes = list(t.walk(t.operands(statement)))
        tests = list(filter(_is_equality, nodes))
        for node in filter(is_shortened_length, nodes):
            is_tested = any(node in t.children(each) for each in tests)
            if not (is_tested or _has_elements(t.children(node)[0], loop or statement)):
                yield node
        outermost = loop or (statement if isinstance(statement, t.Loop) else None)
        for block in t.blocks(statement):
            yield from wrapping_lengths(block, outermost)


def _has_elements(length: t.Node, statement: t.Stmt) -> bool:
    """Whether the statement indexes what has this length, or goes through it."""
    container = t.children(length)[-1]
    for node in t.walk(statement):
        match node:
            case t.Index(base=used) | t.ForEach(source=used) if build.same(used, container):
                return True
            case t.Range(stop=stop) if build.same(stop, length):
                return True
    return False


def follow_npos(program: t.Program) -> None:
    """Turns -1 into npos where its size matters, unless the program has just tested for it."""
    found = set[t.Variable]()
    for node in program.nodes():
        match node:
            case t.Declare(variable=kept) | t.Assign(target=t.Name(variable=kept)):
                found.update([kept] if _is_search(build.uncast(node.value)) else [])
    bodies = [function.body or [] for function in program.functions if found]
    tested = {use for body in bodies for use in _tested_uses(body, found)}

    def may_be_npos(value: t.Expr) -> bool:
        if isinstance(value := build.uncast(value), t.Binary) and value.operator == "-":
            return may_be_npos(value.left)
        return _is_search(value) or (build.variable_of(value) in found and value not in tested)

    def as_size(value: t.Expr) -> t.Expr:
        return _wrapped(value) if not value.type.is_signed and may_be_npos(value) else value

    def as_count(count: t.Expr, string: t.Expr) -> t.Expr:
        match build.uncast(count):
            case t.Name(variable=t.Variable(name="-1")) | t.Unary(operator="-"):  # npos itself
                return build.length(string)
            case t.Binary(right=cut) as bare if is_shortened_length(bare):
                return _wrapped(count) if (build.constant(cut) or 0) > 1 else count
        return as_size(count)

    for node in list(program.nodes()):
        match node:
            case t.Binary(operator="<" | "<=" | ">" | ">="):
                node.left, node.right = as_size(node.left), as_size(node.right)
            case t.Call(
                library_name="substr" | "erase" | "replace", arguments=[text, _, count, *_]
            ):
                if text.type.kind == "string":
                    node.arguments[2] = as_count(count, text)


def _wrapped(size: t.Expr) -> t.Expr:
    return build.builtin("{0} % 2**64", size.type, _as_signed(size))


def _as_signed(value: t.Expr) -> t.Expr:
    if isinstance(value := build.uncast(value), t.Binary) and value.operator == "-":
        return t.Binary(t.LONG, value.operator, _as_signed(value.left), _as_signed(value.right))
    return value


def _tested_uses(body: list[t.Stmt], variables: set[t.Variable]) -> Iterator[t.Node]:
    """Those under a test of the variable for equality, or after one that leaves the block."""
    for block in t.all_blocks(body):
        for position, statement in enumerate(block):
            if not isinstance(statement, t.If | t.While) or getattr(statement, "tests_last", False):
                continue
            tests = filter(_is_equality, t.walk(statement.test))
            named = variables.intersection(map(build.variable_of, t.walk(tests)))
            leaves = isinstance(statement, t.If) and build.leaves(statement.then)
            scope = t.walk(block[position:] if leaves else statement) if named else ()
            yield from (node for node in scope if build.variable_of(node) in named)


def _is_equality(node: t.Node) -> bool:
    return isinstance(node, t.Binary) and node.operator in ("==", "!=")


def _is_search(node: t.Node) -> bool:
    return (
        isinstance(node, t.Call)
        and node.library_name.startswith(("find", "rfind"))
        and node.arguments[0].type.kind == "string"
    )

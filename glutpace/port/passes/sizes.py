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
        tests = [each for each in nodes if getattr(each, "operator", "") in ("==", "!=")]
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
    """Turns -1 into npos where its size matters, unless the program tests for it."""
    unchecked, checked = set[t.Variable](), set[t.Variable]()
    for node in program.nodes():
        match node:
            case t.Declare(variable=kept) | t.Assign(target=t.Name(variable=kept)):
                if _is_search(build.uncast(node.value)):
                    unchecked.add(kept)
            case t.Binary(operator="==" | "!="):
                sides = map(build.uncast, (node.left, node.right))
                checked |= {side.variable for side in sides if isinstance(side, t.Name)}
    unchecked -= checked

    def as_size(value: t.Expr) -> t.Expr:
        bare = build.uncast(value)
        is_position = _is_search(bare) or (isinstance(bare, t.Name) and bare.variable in unchecked)
        if not is_position or value.type.is_signed:
            return value
        return build.builtin("{0} % 2**64", value.type, bare)

    for node in list(program.nodes()):
        match node:
            case t.Binary(operator="<" | "<=" | ">" | ">="):
                node.left, node.right = as_size(node.left), as_size(node.right)
            case t.Call(library_name="substr", arguments=[_, _, count]):
                node.arguments[2] = as_size(count)


def _is_search(node: t.Node) -> bool:
    return (
        isinstance(node, t.Call)
        and node.library_name.startswith(("find", "rfind"))
        and node.arguments[0].type.kind == "string"
    )

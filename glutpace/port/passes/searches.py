"""A string's `find` gives -1 in Python where C++ gives the greatest number, `npos`."""

from glutpace.port import build
from glutpace.port import tree as t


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

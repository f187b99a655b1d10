"""A const reference to a number or a string is a copy in a port, which sees no later change."""

from glutpace.port import build
from glutpace.port import tree as t

_REFUSAL = "{} is a const reference to what changes here: make it a plain value or a pointer"


def refuse_stale_references(program: t.Program) -> None:
    for function in program.functions:
        for block in t.all_blocks(function.body or []):
            for position, statement in enumerate(block):
                if isinstance(statement, t.Declare) and statement.variable.is_const_reference:
                    _check(statement.variable, statement.value, block[position + 1 :], block)
    for call in [node for node in program.nodes() if isinstance(node, t.Call)]:
        if call.function and (body := call.function.body):
            for parameter, argument in zip(call.function.parameters, call.arguments, strict=False):
                if parameter.is_const_reference:
                    _check(parameter, argument, body, body)


def _check(reference: t.Variable, place: t.Expr, scope: list[t.Stmt], block: list[t.Stmt]) -> None:
    """Puts a refusal in the block if the scope changes the place and then reads the reference."""
    if not build.is_place(place) or (reference.role == "parameter" and _is_local(place)):
        return
    for position, statement in enumerate(scope):
        changes = (node for node in t.walk(statement) if isinstance(node, t.Assign))
        if any(
            build.same(each.target, place) and not build.names(each.value, reference)
            for each in changes
        ):
            if build.mentions(scope[position + 1 :], reference):
                refusal = t.Refused(_REFUSAL.format(reference.name), at=statement.at)
                block.insert(block.index(statement), refusal)
            return


def _is_local(place: t.Expr) -> bool:
    """A function that calls itself has other locals each time."""
    return any(isinstance(node, t.Name) and node.variable.is_local for node in t.walk(place))

"""Turns `void f(int *x)` into a function that returns x, where nobody can tell the difference."""

from collections import Counter

from glutpace.port import build
from glutpace.port import tree as t

_RETURNABLE = "int", "bool", "float", "pointer", "string"
Candidates = dict[t.Variable, tuple[t.Function, int]]  # each with its position


def return_outputs(program: t.Program) -> None:
    calls, escapes = build.direct_calls(program), Counter[t.Variable | None]()
    for node in program.nodes():
        match node:
            case t.Call(template="@scan", arguments=[_, *scanned]):
                escapes.subtract(
                    build.variable_of(each) for each in scanned if _is_scalar(each.type)
                )
            case t.Name():
                escapes[node.variable] += 1
            case t.Index(base=t.Name(variable=variable), index=None):
                escapes[variable] -= 1
    candidates = {
        parameter: (function, position)
        for function in calls
        if calls[function] and _may_return_more(function)
        for position, parameter in enumerate(function.parameters)
        if parameter.type.kind == "pointer" and parameter.type.item.kind in _RETURNABLE
    }
    _convert(program, _safe(candidates, calls, escapes), calls)


def _is_scalar(address: t.Type) -> bool:
    return address.is_address and not address.item.is_byte


def _may_return_more(function: t.Function) -> bool:
    return not (function.is_virtual or function.is_constructor or "operator" in function.name)


def _safe(
    candidates: Candidates,
    calls: dict[t.Function, list[t.Call]],
    escapes: Counter[t.Variable | None],
) -> Candidates:
    """`escapes` counts the uses of each pointer other than `*p`. Only passing it on is allowed."""
    mentioned = _Mentions()
    while True:
        passed = Counter(
            build.variable_of(_argument(call, position))
            for function, position in candidates.values()
            for call in calls[function]
        )
        kept = {
            parameter: (function, position)
            for parameter, (function, position) in candidates.items()
            if escapes[parameter] == passed[parameter]
            and all(_is_unshared(call, position, candidates, mentioned) for call in calls[function])
        }
        if len(kept) == len(candidates):
            return kept
        candidates = kept


def _argument(call: t.Call, position: int) -> t.Expr | None:
    return call.arguments[position] if position < len(call.arguments) else None


class _Mentions:
    """The variables that a function, or any that it may call, names."""

    def __init__(self) -> None:
        self._found: dict[t.Function, set[t.Variable] | None] = {}

    def may_use(self, function: t.Function, variable: t.Variable) -> bool:
        if function not in self._found:
            self._found[function] = self._search(function)
        found = self._found[function]
        return found is None or variable in found

    def _search(self, start: t.Function) -> set[t.Variable] | None:
        found, seen, waiting = set(), {start}, [start]
        while waiting:
            for node in t.walk(waiting.pop().body):
                if isinstance(node, t.Name | t.Member):
                    found.add(node.variable if isinstance(node, t.Name) else node.field)
                elif isinstance(node, t.Call) and node.function not in seen:
                    if not node.function or node.function.is_virtual:
                        return None
                    seen.add(node.function)
                    waiting.append(node.function)
        return found


def _is_unshared(call: t.Call, position: int, candidates: Candidates, mentioned: _Mentions) -> bool:
    """Whether the argument is the address of something that the callee sees in no other way."""
    argument = _argument(call, position)
    if not isinstance(argument, t.Address):
        variable = build.variable_of(argument)
        return (
            variable in candidates and variable is not None and build.mentions(call, variable) == 1
        )
    place = argument.operand
    if not build.is_place(place) or not build.is_pure(place):
        return False
    holder = place.field if isinstance(place, t.Member) else build.root(place)
    assert call.function
    if holder is None or (not holder.is_local and mentioned.may_use(call.function, holder)):
        return False
    others = [
        each.operand if isinstance(each, t.Address) else each
        for each in call.arguments
        if each is not argument and each.type.is_address
    ]
    indexed_by = {node.variable for node in t.walk(t.children(place)) if isinstance(node, t.Name)}
    return not any(
        _may_overlap(place, other) or (other.type.is_number and build.root(other) in indexed_by)
        for other in others
    )


def _may_overlap(one: t.Expr, other: t.Expr) -> bool:
    if isinstance(one, t.Member):
        return (
            isinstance(other, t.Member)
            and one.field is other.field
            and build.root(one) in (None, build.root(other))
        )
    if isinstance(one, t.Index) and isinstance(other, t.Index):
        indexes = build.constant(one.index), build.constant(other.index)
        if None not in indexes and indexes[0] != indexes[1]:
            return False
    return build.root(one) is build.root(other)


def _convert(program: t.Program, chosen: Candidates, calls: dict[t.Function, list[t.Call]]) -> None:
    for parameter, (function, _) in chosen.items():
        parameter.type = parameter.type.item
        function.outputs.append(parameter)

    def by_value(value: t.Expr) -> t.Expr:
        if isinstance(value, t.Name) and value.variable in chosen:
            return t.Address(value.type, build.name(value.variable))
        if isinstance(value, t.Index) and value.index is None and isinstance(value.base, t.Address):
            return build.dereference(value.base)
        return value

    if chosen:
        program.rewrite(by_value)
    for function, position in chosen.values():
        for call in calls[function]:
            call.arguments[position] = build.dereference(call.arguments[position])

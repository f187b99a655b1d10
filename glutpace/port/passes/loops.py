"""Makes `for i in range(...)` of counting loops, and drops needless declarations."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.effects import Effects
from glutpace.port.passes.liveness import Liveness
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.walks import first_value, stepping

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "!="}


def simplify_loops(program: t.Program, memory: Memory, effects: Effects) -> None:
    lives = {function: Liveness(function, memory, effects) for function in program.functions}
    lasting = {each for live in lives.values() for each in live.on_entry | live.across_calls}
    lasting |= {
        node.variable
        for node in t.walk(each.init for each in program.variables)
        if isinstance(node, t.Name)
    }
    for function, live in lives.items():
        for block in t.all_blocks(function.body or []):
            done: list[t.Stmt] = []
            for statement in block:
                if isinstance(statement, t.While):
                    statement = _counted(statement, done, live, effects, lasting) or statement
                done.append(statement)
            block[:] = [each for each in done if not _is_needless(each, live)]


def _is_needless(statement: t.Stmt, live: Liveness) -> bool:
    match statement:
        case t.Declare(variable=variable, value=t.Fresh(lengths=[])):
            is_scalar = variable.type.is_number or variable.type.kind == "pointer"
            return is_scalar and not live.is_live_after(statement, variable)
        case t.Range(body=[]) | t.ForEach(body=[]):  # it only deleted, or passed the time
            return all(map(build.is_pure, t.operands(statement)))
        case t.If(then=[], otherwise=[], test=test):  # all that is left of `if (p) free(p);`
            parts = test, *t.operands(test)
            return build.is_pure(test) and any(each.type.kind == "pointer" for each in parts)
    return False


def _counted(
    loop: t.While, before: list[t.Stmt], live: Liveness, effects: Effects, lasting: set[t.Variable]
) -> t.Loop | None:
    """The loop as a Range, having taken its first value out of what comes `before`."""
    steps = [each.value for each in loop.step if isinstance(each, t.Evaluate)]
    moved = stepping(steps[0]) if len(steps) == len(loop.step) == 1 else None
    if not moved or not loop.test:
        return None
    counter, step = moved
    if not counter.type.is_number or live.is_live_after(loop, counter):
        return None
    if not counter.is_local and counter in lasting:
        return None
    found = _start(before, counter)
    limit = _limit(loop.test, counter)
    if not found or not limit:
        return None
    (position, start), (relation, bound) = found, limit
    stride = build.constant(step)
    if counter.type.kind == "float":
        if not (whole_start := _whole(start)) or not (whole_step := _whole(step)) or not stride:
            return None
        start, step = whole_start, whole_step
    elif step.type.kind != "int":
        return None
    goes_away = stride is not None and (stride == 0 or (stride > 0) != (relation[0] == "<"))
    if goes_away or relation == "!=" or build.mentions([step, bound], counter):
        return None
    if not _is_steady([build.name(counter), step, bound], loop.body, effects):
        return None
    if _wraps(counter, start, relation, bound):
        return None
    del before[position]
    counter.is_scratch = not counter.is_local
    counted = t.Range(loop.body, counter, start, _stop(relation, bound), step, at=loop.at)
    return build.replacing(loop, counted)


def _whole(number: t.Expr) -> t.Expr | None:
    """The integer that a real number plainly is."""
    if (bare := build.unwiden(number)).type.kind == "int":
        return bare
    known = build.constant(number)
    is_written = not any(isinstance(node, t.Name) for node in t.walk(number))
    return (
        build.integer(int(known)) if known is not None and known % 1 == 0 and is_written else None
    )


def _start(before: list[t.Stmt], counter: t.Variable) -> tuple[int, t.Expr] | None:
    for position in reversed(range(max(len(before) - 4, 0), len(before))):
        statement = before[position]
        if start := first_value(statement, counter):
            is_movable = position == len(before) - 1 or build.constant(start) is not None
            return (position, start) if is_movable and not isinstance(start, t.Fresh) else None
        if not isinstance(statement, t.Declare) or build.mentions(statement, counter):
            return None
    return None


def _limit(test: t.Expr, counter: t.Variable) -> tuple[str, t.Expr] | None:
    if isinstance(test, t.Binary) and test.operator in _MIRRORED:
        if build.names(build.unwiden(build.uncast(test.left)), counter):
            return test.operator, test.right
        if build.names(build.unwiden(build.uncast(test.right)), counter):
            return _MIRRORED[test.operator], test.left
    return None


def _wraps(counter: t.Variable, start: t.Expr, relation: str, bound: t.Expr) -> bool:
    """Whether the counter may meet the end of its type, or be negative and taken as unsigned."""
    if counter.type.is_integer and counter.type.size < t.INT.size:
        limit = build.constant(bound)
        return limit is None or not build.fits((int(limit) - 1, int(limit) + 1), counter.type)
    is_unsigned = bound.type.kind == "int" and not bound.type.is_signed
    return is_unsigned and (relation[0] == ">" or (build.constant(start) or 0) < 0)


def _is_steady(values: list[t.Expr], body: list[t.Stmt], effects: Effects) -> bool:
    written = effects.writes(body)

    def is_steady(value: t.Node) -> bool:
        match value:
            case t.Call(template="len({0})", arguments=[vector]) if vector.type.kind == "vector":
                return not effects.resizes(body, vector) and all(map(is_steady, t.children(vector)))
            case t.Call() if not build.is_pure_function(value.function):
                got = _gotten(value.function)
                return got is not None and all(map(is_steady, [*t.children(value), got]))
            case t.Assign():
                return False
            case t.Name() | t.Member() | t.Index() if not value.type.is_object:
                if effects.of_place(value) & written:
                    return False
        return all(map(is_steady, t.children(value)))

    return all(map(is_steady, values))


def _gotten(function: t.Function | None) -> t.Expr | None:
    """What the function returns, if it does nothing else."""
    match function:
        case t.Function(body=[t.Return(value=t.Expr() as value)], is_virtual=False):
            return value if build.is_pure(value) else None
    return None


def _stop(relation: str, bound: t.Expr) -> t.Expr:
    if bound.type.kind == "float":
        rounding = "ceil({0})" if relation in ("<", ">=") else "floor({0})"
        bound = _whole(bound) or build.builtin(rounding, t.LONG, bound)
    bound = build.unwiden(bound)
    source = bound.operand if isinstance(bound, t.Cast) else bound
    if source.type.is_signed and bound.type.size >= source.type.size:
        bound = source
    beyond = {"<=": 1, ">=": -1}.get(relation)
    return build.add(bound, build.integer(beyond)) if beyond else bound

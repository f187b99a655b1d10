"""Writes functions, methods and lambdas."""

import textwrap

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.write import assignments, code, expressions, objects, statements
from glutpace.port.write.code import Py
from glutpace.port.write.lines import INDENT, WIDTH, Line
from glutpace.port.write.writer import Writer


def defaults(function: t.Function) -> list[t.Expr]:
    """The default arguments that go into the `def`. Callers write out the others."""
    is_one_of_many = (
        function.is_constructor and function.record and function.record.constructors[1:]
    )
    found, position = list[t.Expr](), len(function.parameters) - 1
    while position in function.defaults and not (function.is_virtual or is_one_of_many):
        found.insert(0, function.defaults[position])
        position -= 1
    return found


def constructor_tag(constructor: t.Function) -> Py | None:
    """A first argument that tells a constructor from an earlier one with as many parameters."""
    assert constructor.record
    count = len(constructor.parameters)
    rivals = [
        each
        for each in constructor.record.constructors
        if len(each.parameters) == count and each.body is not None
    ]
    if not rivals or rivals[0] is constructor:
        return None
    names = ", ".join(each.name for each in constructor.parameters)
    return code.quoted(f"from {names} ({rivals.index(constructor) + 1})")


def _parameters(w: Writer, function: t.Function) -> list[str]:
    names = [w.names[each] for each in function.parameters]
    given = defaults(function)
    for position, value in enumerate(given, len(names) - len(given)):
        names[position] += (
            f"={assignments.stored_in(w, build.name(function.parameters[position]), value)}"
        )
    return ["self"] * bool(function.this) + names + ["*arguments"] * function.is_variadic


def write(w: Writer, function: t.Function) -> None:
    w.names.enter([function])
    w.at = function.at
    if function.record and not function.this:
        w.emit("@staticmethod")
    name = "__init__" if function.is_constructor else w.names[function]
    parameters = [] if is_main(function) else _parameters(w, function)
    if function in w.memory.callbacks and not parameters and w.memory.callbacks[function]:
        parameters = ["*_"]  # C lets a callback leave out its parameters
    with w.indented(f"def {name}({code.listed(parameters)}):"):
        first = len(w.lines)
        _declare_scopes(w, first, function, _body(w, function))


def is_main(function: t.Function) -> bool:
    return function.name == "main" and not function.record


def write_constructors(
    w: Writer, constructors: list[t.Function], bodies: dict[t.Function, list[Line]]
) -> None:
    """Python has one __init__, so it picks a body by its arguments."""
    with w.indented("def __init__(self, *arguments):"):
        scopes = {
            line.code: line
            for each in constructors
            for line in bodies[each]
            if line.code.startswith("global ")
        }
        if names := dict.fromkeys(
            name for text in scopes for name in text.removeprefix("global ").split(", ")
        ):
            w.emit(f"global {code.listed(names)}")
        with w.indented("match arguments:"):
            for each in sorted(constructors, key=lambda each: not constructor_tag(each)):
                w.replay([line for line in bodies[each] if not line.code.startswith("global ")])


def write_case(w: Writer, constructor: t.Function) -> None:
    assert constructor.record
    w.names.enter(constructor.record.constructors)
    w.at = constructor.at
    pattern = [
        *filter(None, [constructor_tag(constructor)]),
        *(w.names[each] for each in constructor.parameters),
    ]
    with w.indented(f"case [{code.listed(pattern)}]:"):
        first = len(w.lines)
        _declare_scopes(w, first, constructor, _body(w, constructor))


def _body(w: Writer, function: t.Function) -> list[t.Variable]:
    """Says which variables it assigns to."""
    assert function.body is not None
    outer = w.function, w.assigned, w.loops
    w.function, w.assigned, w.loops = function, {}, []
    _prologue(w, function)
    body = function.body
    match body[-1:]:
        case [t.Return(value=value)] if value is None or (
            is_main(function) and build.constant(value) == 0
        ):
            body = body[:-1]
    statements.block(w, body)
    w.lines += w.comments.before(
        function.at._replace(start=function.at.end), w.depth, since=function.at.start
    )
    if not build.leaves(body) and (function.outputs or _is_in_place(w, function)):
        write_return(w, None)
    assigned = list(w.assigned)
    w.function, w.assigned, w.loops = outer
    if not function.is_lambda:
        w.known.clear()
    return assigned


def _declare_scopes(
    w: Writer, first: int, function: t.Function, assigned: list[t.Variable]
) -> None:
    shared = [each for each in assigned if each.role == "global" and not each.is_scratch]
    captured = [
        each
        for each in assigned
        if each.is_local
        and function.is_lambda
        and each.at.start < function.at.start
        and each.at != t.NOWHERE
    ]
    for word, variables in ("nonlocal", captured), ("global", shared):
        names = code.listed(w.names[each] for each in variables)
        for row in reversed(textwrap.wrap(names, WIDTH - len(word) - len(INDENT) * (w.depth + 1))):
            w.lines.insert(first, Line(w.depth, f"{word} {row.rstrip(',')}", function.at))


def _prologue(w: Writer, function: t.Function) -> None:
    body = function.body or []
    for position, parameter in enumerate(function.parameters):
        name, kind = Py(w.names[parameter]), parameter.type
        value = name
        if is_main(function):
            if not build.mentions(body, parameter):
                continue
            value = Py(("len(sys.argv)", "[*sys.argv, None]", "[None]")[position])
            if position == 1 and _uses_only_first(parameter, body):
                value = Py("sys.argv")
            if position and w.memory.region(parameter).target.target.is_raw:
                value = Py("[*map(chars, sys.argv), None]")
        if kind.is_object and (
            w.effects.may_change(body, parameter) or (kind.record and kind.record.copier)
        ):
            value = objects.copied(w, value, kind, w.memory.region(parameter))
        elif parameter in w.memory.moving and not w.memory.region(parameter).target.is_text:
            value = code.call("pointer", value)
        value = assignments.boxed(w, parameter, value)
        if value != name:
            w.emit(f"{name} = {value}")


def _uses_only_first(argv: t.Variable, body: list[t.Stmt]) -> bool:
    """Otherwise the code may look for the null pointer after the last argument."""
    firsts = [node for node in t.walk(body) if isinstance(node, t.Index)]
    count = sum(build.names(each.base, argv) and build.constant(each.index) == 0 for each in firsts)
    return count == build.mentions(body, argv)


def _is_in_place(w: Writer, function: t.Function) -> bool:
    return w.names[function] in ("__iadd__", "__isub__", "__imul__", "__itruediv__")


def write_return(w: Writer, value: t.Expr | None) -> None:
    function = w.function
    results = [expressions.natural(w, build.name(each)) for each in function.outputs]
    if _is_in_place(w, function):
        results = [Py("self")]
    elif (
        isinstance(value, t.Name)
        and value.type.is_object
        and value.variable.role == "local"
        and not function.is_lambda
    ):
        results.insert(0, expressions.natural(w, value))
    elif value:
        results.insert(
            0, assignments.stored(w, value, function.result, w.memory.region(function.root))
        )
    elif results and function.result.kind != "void":
        results.insert(0, Py("0"))
    w.emit(f"return {code.listed(results)}".rstrip())


def _captured_copy(w: Writer, variable: t.Variable) -> Py:
    name = Py(w.names[variable])
    if w.memory.is_boxed(variable):
        return Py(f"{name}[:]")
    return objects.copied(w, name, variable.type, w.memory.region(variable))


def nested(w: Writer, node: t.Lambda, name: str | None = None) -> Py:
    function = node.function
    copies = [f"{w.names[each]}={_captured_copy(w, each)}" for each in node.copied]
    parameters, at = code.listed(_parameters(w, function) + copies), w.at
    with w.aside() as lines:
        assigned = _body(w, function)
        _declare_scopes(w, 0, function, [each for each in assigned if each not in node.copied])
    w.at = at
    if (
        not name
        and len(lines) == 1
        and lines[0].code.startswith("return ")
        and not lines[0].comment
        and ":=" not in lines[0].code
    ):
        return Py(
            f"lambda {parameters}".rstrip() + f": {lines[0].code.removeprefix('return ')}",
            code.LAMBDA,
        )
    name = name or w.names.temporary("action")
    with w.indented(f"def {name}({parameters}):"):
        w.replay(lines)
    return Py(name)

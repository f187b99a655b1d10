"""Writes functions, methods and lambdas."""

import textwrap
from collections.abc import Container

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.write import assignments, code, expressions, objects, statements
from glutpace.port.write.code import Py
from glutpace.port.write.lines import INDENT, WIDTH, Line
from glutpace.port.write.writer import Writer


def is_case(function: t.Function) -> bool:
    """Whether it is one of several constructors, which share an `__init__`."""
    return bool(function.is_constructor and function.record and function.record.constructors[1:])


def defaults(function: t.Function) -> list[t.Expr]:
    """The default arguments that go into the `def`. Callers write out the others."""
    found, position = list[t.Expr](), len(function.parameters) - 1
    while position in function.defaults and not (function.is_virtual or is_case(function)):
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
        parameter = build.name(function.parameters[position])
        names[position] += f"={assignments.stored_in(w, parameter, value)}"
    return ["self"] * bool(function.this) + names + ["*arguments"] * function.is_variadic


def write(w: Writer, function: t.Function) -> None:
    w.names.enter([function])
    w.at = function.at
    if function.record and not function.this:
        w.emit("@staticmethod")
    name = "__init__" if function.is_constructor else w.names[function]
    parameters = [] if function.is_main else _parameters(w, function)
    if function in w.memory.callbacks and not parameters and w.memory.callbacks[function]:
        parameters = ["*_"]  # C lets a callback leave out its parameters
    with w.indented(f"def {name}({code.listed(parameters)}):"):
        _body(w, function)


def write_constructors(w: Writer, cases: dict[t.Function, list[Line]]) -> None:
    """Python has one __init__, so it picks a body by its arguments."""
    shared = [line for case in cases.values() for line in case if line.code.startswith("global ")]
    names = [name for line in shared for name in line.code.removeprefix("global ").split(", ")]
    with w.indented("def __init__(self, *arguments):"):
        if names:
            w.emit(f"global {code.listed(dict.fromkeys(names))}")
        with w.indented("match arguments:"):
            for constructor in sorted(cases, key=lambda each: not constructor_tag(each)):
                w.replay([line for line in cases[constructor] if line not in shared])


def write_case(w: Writer, constructor: t.Function) -> None:
    assert constructor.record
    w.names.enter(constructor.record.constructors)
    w.at = constructor.at
    pattern = [
        *filter(None, [constructor_tag(constructor)]),
        *(w.names[each] for each in constructor.parameters),
    ]
    with w.indented(f"case [{code.listed(pattern)}]:"):
        _body(w, constructor)


def _body(w: Writer, function: t.Function, copied: Container[t.Variable] = ()) -> None:
    assert function.body is not None
    first, outer = len(w.lines), (w.function, w.assigned, w.loops)
    w.function, w.assigned, w.loops = function, {}, []
    _prologue(w, function)
    body = function.body
    match body[-1:]:
        case [t.Return(value=None)]:
            body = body[:-1]
        case [t.Return(value=status)] if function.is_main and build.constant(status) == 0:
            body = body[:-1]
    statements.block(w, body)
    end = function.at._replace(start=function.at.end)
    w.lines += w.comments.before(end, w.depth, since=function.at.start)
    if not build.leaves(body) and (function.outputs or _is_in_place(w, function)):
        write_return(w, None)
    _declare_scopes(w, first, function, [each for each in w.assigned if each not in copied])
    w.function, w.assigned, w.loops = outer
    if not function.is_lambda:
        w.known.clear()


def _declare_scopes(
    w: Writer, first: int, function: t.Function, assigned: list[t.Variable]
) -> None:
    shared = [each for each in assigned if each.role == "global" and not each.is_scratch]
    outside = [each for each in assigned if t.NOWHERE != each.at < function.at]
    captured = [each for each in outside if each.is_local and function.is_lambda]
    for word, variables in ("nonlocal", captured), ("global", shared):
        names = code.listed(w.names[each] for each in variables)
        for row in reversed(textwrap.wrap(names, WIDTH - len(word) - len(INDENT) * (w.depth + 1))):
            w.lines.insert(first, Line(w.depth, f"{word} {row.rstrip(',')}", function.at))


def _prologue(w: Writer, function: t.Function) -> None:
    body = function.body or []
    is_called_directly = function not in w.memory.indirect and function not in w.memory.callbacks
    for position, parameter in enumerate(function.parameters):
        name, kind = Py(w.names[parameter]), parameter.type
        value = name
        if function.is_main and not build.mentions(body, parameter):
            continue
        if function.is_main:
            value = Py(_command_line(w, position, parameter))
        # A copy constructor is run by the caller, which knows whether its argument is a temporary.
        is_copied = kind.record and kind.record.copier and is_called_directly
        if kind.is_object and not is_copied and w.effects.may_change(body, parameter):
            value = objects.copied(w, value, kind, w.memory.region(parameter))
        elif parameter in w.memory.moving and not w.memory.region(parameter).target.is_text:
            value = code.call("pointer", value)
        value = assignments.boxed(w, parameter, value)
        if value != name:
            w.emit(f"{name} = {value}")


def _command_line(w: Writer, position: int, parameter: t.Variable) -> str:
    if position != 1:
        return "[None]" if position else "len(sys.argv)"
    if w.memory.region(parameter).target.target.is_raw:
        return "[*map(chars, sys.argv), None]"
    body = w.function.body
    bases = [
        n.base for n in t.walk(body) if isinstance(n, t.Index) and build.constant(n.index) == 0
    ]
    uses_only_name = build.mentions(bases, parameter) == build.mentions(body, parameter)
    return "sys.argv" if uses_only_name else "[*sys.argv, None]"


def _is_in_place(w: Writer, function: t.Function) -> bool:
    return w.names[function] in ("__iadd__", "__isub__", "__imul__", "__itruediv__")


def write_return(w: Writer, value: t.Expr | None) -> None:
    function = w.function
    results = [expressions.natural(w, build.name(each)) for each in function.outputs]
    dying = build.variable_of(value) if not function.is_lambda else None
    if _is_in_place(w, function):
        results = [Py("self")]
    elif value and dying and dying.type.is_object and dying.role == "local":  # needs no copy
        results.insert(0, expressions.natural(w, value))
    elif value:
        region = w.memory.region(function.root)
        results.insert(0, assignments.stored(w, value, function.result, region))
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
        _body(w, function, node.copied)
    w.at = at
    match lines:
        case [Line(code=text, comment="")] if not name and text.startswith("return "):
            header = f"lambda {parameters}".rstrip()
            if ":=" not in text:
                return Py(f"{header}: {text.removeprefix('return ')}", code.LAMBDA)
    name = name or w.names.temporary("action")
    with w.indented(f"def {name}({parameters}):"):
        w.replay(lines)
    return Py(name)

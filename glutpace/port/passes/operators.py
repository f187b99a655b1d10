"""Makes methods of the operators that stand outside their classes, as Python needs them to be."""

import re

from glutpace.port import build
from glutpace.port import tree as t


def adopt_operators(program: t.Program) -> None:
    for function, calls in build.direct_calls(program).items():
        if re.match(r"operator\W", function.name) and not function.record:
            kind = function.parameters[0].type
            record = (kind.target or kind).record
            if record and not record.is_library:
                _adopt(function, record, calls)


def _adopt(operator: t.Function, record: t.Record, calls: list[t.Call]) -> None:
    assert operator.body is not None
    first = operator.parameters.pop(0)
    record.attach(operator)
    assert operator.this
    this = build.name(operator.this)
    value = this if first.type.is_reference else build.dereference(this)
    if not first.type.is_reference and _may_change(first, operator.body):
        operator.body.insert(0, t.Declare(first, value))
    else:
        t.rewrite(operator.body, lambda node: value if build.names(node, first) else node)
    for call in calls:
        argument = call.arguments.pop(0)
        call.this = argument if first.type.is_reference else build.address(argument)


def _may_change(variable: t.Variable, body: list[t.Stmt]) -> bool:
    nodes = (node for node in t.walk(body) if isinstance(node, t.Assign | t.Address))
    places = (node.target if isinstance(node, t.Assign) else node.operand for node in nodes)
    return variable in map(build.root, places)

"""Writes statements."""

import contextlib
import re
from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable, refusing_surprises
from glutpace.port.write import arithmetic, assignments, code, expressions, functions, objects
from glutpace.port.write.code import Py
from glutpace.port.write.lines import Line, follows_blank_line
from glutpace.port.write.writer import Writer


def block(w: Writer, statements: list[t.Stmt]) -> None:
    for each in statements:
        statement(w, each, is_last=each is statements[-1])


def _arrive(w: Writer, at: t.Place) -> int:
    """Writes the comments that come before, and says where the lines for this place start."""
    if at != t.NOWHERE:
        w.at = at
        since = w.function.at.start if at.file == w.function.at.file else at.start
        w.lines += w.comments.before(at, w.depth, since)
    return len(w.lines)


def space_as_in_source(w: Writer, at: t.Place, first: int) -> None:
    if w.lines[first:] and at.file and follows_blank_line(w.sources[at.file], at.start):
        w.lines[first].gap = max(w.lines[first].gap, 1)


def add_comments_after(w: Writer, at: t.Place, first: int, is_last: bool = False) -> None:
    beside, below = w.comments.after(at, w.depth, is_last)
    if beside and w.lines[first:] and not w.lines[-1].comment and w.lines[-1].depth == w.depth:
        w.lines[-1].comment = beside
    elif beside:
        w.lines.append(Line(w.depth, "", at, beside))
    w.lines += below


def statement(w: Writer, node: t.Stmt, is_last: bool = False) -> None:
    first = _arrive(w, node.at)
    at, w.statement = w.at, node if isinstance(node, t.Evaluate | t.Declare) else None
    try:
        _write(w, node)
        w.statement = None
        while w.postponed:
            assignments.assign(w, w.postponed.pop(0))
    except Untranslatable as refusal:
        del w.lines[first:], w.postponed[:]
        w.at = at
        w.refuse(str(refusal))
    if node.at.start != node.at.end:  # a constructor's initialisers have only its start
        space_as_in_source(w, node.at, first)
    add_comments_after(w, node.at, first, is_last)


@refusing_surprises()
def _write(w: Writer, node: t.Stmt) -> None:
    match node:
        case t.Evaluate():
            assignments.evaluate(w, node.value)
        case t.Declare():
            declare(w, node.variable, node.value)
        case t.Return():
            functions.write_return(w, node.value)
        case t.If():
            _if(w, node)
        case t.Switch():
            _switch(w, node)
        case t.Loop():
            w.loops.append(node)
            try:
                _loop(w, node)
            finally:
                w.loops.pop()
        case t.Break():
            w.emit("break")
        case t.Continue():
            _continue(w, node.target)
        case t.Try():
            _try(w, node)
        case t.Refused():
            w.refuse(node.message)


def declare(w: Writer, variable: t.Variable, value: t.Expr) -> None:
    if isinstance(value, t.Lambda) and not w.memory.is_boxed(variable):
        functions.nested(w, value, w.names[variable])
    else:
        written = assignments.stored_in(w, build.name(variable), value)
        w.assign(w.names[variable], assignments.boxed(w, variable, written))


def _open(w: Writer, body: list[t.Stmt]) -> None:
    """Puts a comment that stands on the source's line of a header beside the header."""
    header, start = w.lines[-1], next((each.at for each in body if each.at.file == w.at.file), None)
    if start and start.line > w.at.line and w.at.file in w.sources.own:
        source = w.sources[w.at.file]
        end = source.data.find(b"\n", w.at.start)
        found = w.comments.before(w.at._replace(start=end), w.depth, since=w.at.start)
        if found:
            header.comment = found[0].comment
            w.lines += found[1:]


def _suite(w: Writer, header: str, body: list[t.Stmt]) -> None:
    with w.indented(header):
        _open(w, body)
        block(w, body)


def _inline_test(w: Writer, test: t.Expr) -> Py | None:
    """None if it needs statements before it, or is refused."""
    known = dict(w.known)
    with w.aside() as lines, contextlib.suppress(Untranslatable):
        written = expressions.test(w, test)
        if not lines:
            return written
    w.known = known
    return None


def _if(w: Writer, node: t.If) -> None:
    _suite(w, f"if {expressions.test(w, node.test)}:", node.then)
    while len(node.otherwise) == 1 and isinstance(following := node.otherwise[0], t.If):
        if not (test := _inline_test(w, following.test)):
            break
        _arrive(w, following.at)
        _suite(w, f"elif {test}:", following.then)
        node = following
    if node.otherwise:
        _suite(w, "else:", node.otherwise)


def _switch(w: Writer, node: t.Switch) -> None:
    labels = [build.uncast(value) for case in node.cases for value in case.values]
    subject, written = expressions.comparable(w, node.subject, labels)
    if not labels:
        assignments.evaluate(w, node.subject)
        block(w, [each for case in node.cases for each in case.body])
        return
    values = iter(written)
    has_several = sum(bool(case.values) for case in node.cases) > 1
    if has_several and all(re.fullmatch(r'-?\d\w*|".*"', each.text) for each in written):
        with w.indented(f"match {subject}:"):
            for case in node.cases:
                _arrive(w, case.at)
                pattern = " | ".join(next(values).text for _ in case.values) or "_"
                _suite(w, f"case {pattern}:", case.body)
        return
    if not build.is_pure(node.subject):
        subject = w.temporary(subject, "choice")
    for position, case in enumerate(node.cases):
        own = [next(values) for _ in case.values]
        _arrive(w, case.at)
        test = code.binary(subject, "in", Py(f"({code.listed(own)})"))
        test = code.binary(subject, "==", own[0]) if len(own) == 1 else test
        _suite(w, f"{'elif' if position else 'if'} {test}:" if own else "else:", case.body)


def _try(w: Writer, node: t.Try) -> None:
    _suite(w, "try:", node.body)
    for handler in node.handlers:
        _arrive(w, handler.at)
        caught = handler.variable
        name = f" as {w.names[caught]}" if caught and build.mentions(handler, caught) else ""
        kind = w.names[each] if isinstance(each := handler.exception, t.Record) else each
        _suite(w, f"except {kind}{name}:", handler.body)
    if node.cleanup:
        _suite(w, "finally:", node.cleanup)


def _loop(w: Writer, node: t.Loop) -> None:
    if isinstance(node, t.While):
        _while(w, node)
    elif isinstance(node, t.ForEach):
        _for_each(w, node)
    elif isinstance(node, t.Range):
        start, step = (arithmetic.unwrapped(w, each) for each in (node.start, node.step))
        limits = [start, _stop(w, node), step]
        if limits[2].text == "1":
            limits = limits[limits[0].text == "0" : 2]
        name = assignments.target(w, build.name(node.variable))
        _suite(w, f"for {name} in {code.call('range', *limits)}:", node.body)


def _stop(w: Writer, loop: t.Range) -> Py:
    """A limit that wraps around to a huge one matters only if the loop can still end well."""
    stop, nodes = loop.stop, list(t.walk(loop.body))
    indexes = [node.index for node in nodes if isinstance(node, t.Index)]
    jumps = any(isinstance(node, t.Break | t.Return) for node in nodes)
    if jumps and not build.mentions(indexes, loop.variable):
        return expressions.value(w, stop)
    is_difference = isinstance(stop, t.Binary) and stop.operator == "-"
    return arithmetic.unwrapped(w, replace(stop, type=t.LONG) if is_difference else stop)


def _while(w: Writer, node: t.While) -> None:
    is_endless = not node.test or bool(build.constant(node.test))
    test = _inline_test(w, node.test) if node.test and not (is_endless or node.tests_last) else None
    with w.indented(f"while {test or True}:"):
        _open(w, node.body)
        if not test and not node.tests_last:
            _leave_unless(w, node.test)
        block(w, node.body)
        if not build.leaves(node.body):
            _next_pass(w, node)


def _leave_unless(w: Writer, test: t.Expr | None) -> None:
    if test and build.constant(test) == 0:
        w.emit("break")
    elif test and build.constant(test) is None:
        with w.indented(f"if {code.negated(expressions.test(w, test))}:"):
            w.emit("break")


def _next_pass(w: Writer, loop: t.While) -> None:
    known = dict(w.known)  # these are written again before each `continue`
    for each in loop.step:
        statement(w, each)
    if loop.tests_last:
        _leave_unless(w, loop.test)
    w.known = known


def _continue(w: Writer, loop: t.Stmt) -> None:
    if isinstance(loop, t.While):
        _next_pass(w, loop)
    w.emit("continue")


def _needs_address(w: Writer, loop: t.ForEach) -> bool:
    """Whether the body does more than read the number to which the loop's variable refers."""
    element = t.Index(loop.source.type.item, loop.source)
    passed = [
        each for call in t.walk(loop.body) if isinstance(call, t.Call) for each in call.arguments
    ]
    return (
        bool(w.effects.writes(loop.body) & w.effects.of_place(element))
        or loop.variable in w.memory.moving
        or loop.variable in map(build.variable_of, passed)
    )


def _for_each(w: Writer, node: t.ForEach) -> None:
    variable, item = node.variable, node.source.type.item
    name, source = w.names[variable], expressions.natural(w, node.source)
    is_reference = variable.type.kind == "pointer" and variable.type.item == item
    first, kind = None, node.source.type
    is_vector = kind.kind == "vector" and not kind.is_linked and build.is_place(node.source)
    if is_vector and w.effects.appends(node.body, node.source):
        source = Py(f"{source.atom}[:]")  # C++ stops where the end was
    if kind.kind == "map":
        pair = (variable.type.target or variable.type).record
        assert pair
        w.templates.add("@map_begin")
        source = Py(f"({w.names[pair]}(*each) for each in sorted({source.atom}.items()))")
        if variable.type.record and item.is_object:
            first = f"{name} = {objects.copied(w, Py(name), pair.type, w.memory.region(variable))}"
    elif is_reference and not item.is_object:
        if _needs_address(w, node):
            position, order = w.names.temporary("index"), "{}"
            if isinstance(node.source, t.Call) and node.source.template == "@reversed":
                source, order = expressions.natural(w, node.source.arguments[0]), "reversed({})"
            first = f"{name} = pointer({source}, {position})"
            name, source = position, Py(order.format(f"range(len({source}))"))
        else:
            w.known[variable] = Py(f"ord({name})" if node.source.type.kind == "string" else name)
    elif (
        item.is_object
        and not is_reference
        and w.effects.may_change(node.body, variable, build.root(node.source))
    ):
        first = f"{name} = {objects.copied(w, Py(name), item, w.memory.region(variable))}"
    elif w.letters.is_letter(t.Index(item, node.source)) and not w.letters.holds_letter(variable):
        source = code.call("map", "ord", source)
    elif w.memory.is_boxed(variable):
        first = f"{name} = {assignments.boxed(w, variable, Py(name))}"
    with w.indented(f"for {name} in {source}:"):
        _open(w, node.body)
        if first:
            w.emit(first)
        block(w, node.body)

"""The values that each index plainly takes: counters of loops, which no test has narrowed."""

import re
from collections import Counter

from glutpace.port import build
from glutpace.port import tree as t

MOST_VISITS = 8  # to one function, with different arguments

Span = tuple[int, int]  # the least value and the greatest
Spans = dict[t.Variable, Span]


def index_spans(program: t.Program) -> dict[t.Index, tuple[t.Place, Span]]:
    search = _Search(program)
    for function in program.functions:
        search.block(function.body or [], {})
    return search.found


def union(one: Span, other: Span) -> Span:
    return min(one[0], other[0]), max(one[1], other[1])


class _Search:
    def __init__(self, program: t.Program) -> None:
        self.found: dict[t.Index, tuple[t.Place, Span]] = {}
        self._visits = Counter[t.Function]()
        self._up_to_counts = {
            node.variable
            for node in program.nodes()
            if isinstance(node, t.Range) and isinstance(node.stop, t.Name | t.Member)
            if build.constant(node.stop) is None
        }
        self._changed = {
            build.variable_of(node.target if isinstance(node, t.Assign) else node.operand)
            for node in program.nodes()
            if isinstance(node, t.Assign | t.Address)
        }

    def block(self, block: list[t.Stmt], spans: Spans) -> None:
        for statement in block:
            own = t.operands(statement)
            for part in own:
                self._expression(part, spans, statement.at)
            inner = spans
            if isinstance(statement, t.Declare):
                spans = spans | self._bound([statement.variable], [statement.value], spans)
            elif isinstance(statement, t.Range):
                inner = spans | _counter(statement, spans)
            elif isinstance(statement, t.While) or any(_narrows(each, spans) for each in own):
                inner = {}
                spans = {} if _has(statement, t.Break, t.Continue, t.Return) else spans
            for nested in t.blocks(statement):
                self.block(nested, inner)

    def _expression(self, node: t.Expr, spans: Spans, at: t.Place) -> None:
        parts = t.operands(node)
        match node:
            case t.Address(operand=place):
                parts = t.operands(place)
            case t.Index(index=t.Expr() as index) if _is_counted(node):
                self._add(node, at, _span(index, spans))
            case t.Assign(target=t.Index() as target, value=t.Index() as source):
                if self._closes_gap(target, source) and (length := source.base.type.length):
                    self._add(source, at, (length, length))
            case t.Call(arguments=[count, array]) if re.match("glGen|glSelect", node.library_name):
                last = _span(build.add(count, build.integer(-1)), spans)
                if array.type.kind == "array":
                    self._add(t.Index(array.type.item, array), at, last)
            case t.Call(function=t.Function(body=list(body)) as function):
                given = self._bound(function.parameters, node.arguments, spans)
                if given and spans and self._visits[function] < MOST_VISITS:
                    self._visits[function] += 1
                    self.block(body, given)
        for part in parts:
            self._expression(part, spans, at)
            is_test = isinstance(node, t.Conditional) or getattr(node, "operator", "") in (
                "&&",
                "||",
            )
            if is_test and (not spans or _narrows(part, spans)):
                return

    def _closes_gap(self, target: t.Index, source: t.Index) -> bool:
        """`for (...; i < count; i++) a[i] = a[i + 1]` reads past a full array."""
        if not target.index or build.variable_of(target.index) not in self._up_to_counts:
            return False
        return build.same(
            source, t.Index(source.type, target.base, build.add(target.index, build.integer(1)))
        )

    def _add(self, node: t.Index, at: t.Place, span: Span | None) -> None:
        if span:
            self.found[node] = at, union(span, self.found.get(node, (at, span))[1])

    def _bound(self, variables: list[t.Variable], values: list[t.Expr], spans: Spans) -> Spans:
        pairs = zip(variables, values, strict=False)
        found = ((each, _span(value, spans)) for each, value in pairs if each not in self._changed)
        return {each: span for each, span in found if span and each.type.kind == "int"}


def _is_counted(node: t.Index) -> bool:
    """A vector's `back()` is held as element -1, and a map has keys."""
    kind = node.base.type
    return kind.is_address or (kind.kind == "vector" and build.constant(node.index) is None)


def _has(statement: t.Stmt, *kinds: type[t.Stmt]) -> bool:
    return any(isinstance(node, kinds) for node in t.walk(statement))


def _counter(loop: t.Range, spans: Spans) -> Spans:
    start, stop = _span(loop.start, spans), _span(loop.stop, spans)
    step = int(build.constant(loop.step) or 0)
    if not start or not step:
        return {}
    if not stop or _has(loop, t.Break, t.Return):
        return {loop.variable: (start[step < 0],) * 2}
    values = range(start[step < 0], stop[step > 0], step)
    return {loop.variable: union((values[0],) * 2, (values[-1],) * 2)} if values else {}


def _span(value: t.Expr, spans: Spans) -> Span | None:
    match build.uncast(value):
        case bare if bare.type.is_integer and (number := build.constant(bare)) is not None:
            return int(number), int(number)
        case t.Name(variable=variable):
            return spans.get(variable)
        case t.Binary(operator="+" | "-" as sign, left=left, right=right):
            one, other = _span(left, spans), _span(right, spans)
            if one and other and sign == "+":
                return one[0] + other[0], one[1] + other[1]
            if one and other and other[0] == other[1]:  # two that vary may vary together
                return one[0] - other[0], one[1] - other[0]
    return None


def _narrows(test: t.Expr, spans: Spans) -> bool:
    """Whether the test may keep a counter from the end of its span, as `dx == 0` does not."""
    match test:
        case t.Name():
            return test.variable in spans
        case t.Index():
            return False
        case t.Binary(operator="==" | "!="):
            one, other = _span(test.left, spans), _span(test.right, spans)
            if one and other and one[0] < other[0] and other[1] < one[1]:
                return False
    return any(_narrows(part, spans) for part in t.operands(test))

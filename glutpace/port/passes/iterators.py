"""Keeps an iterator with its element when a list shifts. In a port it is only an index."""

from collections.abc import Iterator

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.passes.constraints import analyse
from glutpace.port.passes.effects import Effects
from glutpace.port.passes.liveness import Liveness
from glutpace.port.passes.memory import Memory

_STEPS = {"push_front": 1, "insert": 1, "pop_front": -1, "pop": -1, "erase": -1}
_REFUSAL = "this moves the elements of a list while {} refers to one: {}"


def follow_shifts(program: t.Program) -> None:
    if not any(isinstance(node, t.Call) and conventions.shifted(node) for node in program.nodes()):
        return
    memory = analyse(program)
    effects = Effects(program, memory)
    lasting = {each for function in program.functions for each in _read_first(function)}
    for function in (each for each in program.functions if effects.shifts(each.body or [])):
        shifts = _Shifts(function, memory, effects, lasting)
        shifts.follow(function.body or [], [])


def _holder(node: t.Node) -> t.Variable | None:
    variable = build.variable_or_field(node)
    return variable if variable and variable.type.kind == "pointer" else None


def _read_first(function: t.Function) -> Iterator[t.Variable]:
    """The global pointers, and those in fields, whose values come from outside the function."""
    assigned = set[t.Variable | None]()
    for node in t.walk(function.body):
        if isinstance(node, t.Assign) and not node.is_compound:
            assigned.add(_holder(node.target))
        elif (variable := _holder(node)) and not variable.is_local and variable not in assigned:
            yield variable


class _Shifts:
    def __init__(
        self, function: t.Function, memory: Memory, effects: Effects, lasting: set[t.Variable]
    ) -> None:
        self._memory, self._effects, self._lasting = memory, effects, lasting
        self._live = Liveness(function, memory, effects)
        self._body = function.body or []
        pointers = {*filter(None, map(_holder, t.walk(self._body))), *lasting}
        self._indexes = [
            each
            for each in sorted(pointers, key=lambda each: (each.at, each.name))
            if not each.type.item.is_object or memory.is_indexed(build.name(each))
        ]

    def follow(self, block: list[t.Stmt], loops: list[t.ForEach]) -> None:
        """`loops` are those that the block is inside."""
        match block[-1:]:
            case [t.Return()]:
                loops = []
            case [t.Break(target=left)]:
                loops = [each for each in loops if each is not left]
        for statement in block:
            for inner in t.blocks(statement):
                self.follow(
                    inner, [*loops, statement] if isinstance(statement, t.ForEach) else loops
                )
        block[:] = [each for statement in block for each in self._followed(statement, loops)]

    def _followed(self, statement: t.Stmt, loops: list[t.ForEach]) -> list[t.Stmt]:
        if not (shifted := self._effects.shifts(t.operands(statement))):
            return [statement]
        if any(self._effects.of_shift(each.source) & shifted for each in loops):
            return [t.Refused(_REFUSAL.format("a loop", "use an iterator"), at=statement.at)]
        stale = [
            each
            for each in self._indexes
            if self._effects.of_shift(build.name(each)) & shifted
            and self._is_needed(each, statement)
        ]
        if not stale:
            return [statement]
        refusal = t.Refused(_REFUSAL.format(f"`{stale[0].name}`", "find it again"), at=statement.at)
        return self._adjusted(statement, stale) or [refusal]

    def _is_needed(self, variable: t.Variable, statement: t.Stmt) -> bool:
        match statement:
            case t.Evaluate(value=t.Assign(target=target)) if _holder(target) is variable:
                return False
            case t.Declare() if statement.variable is variable:
                return False
        inside = (each for block in t.blocks(statement) for each in block)
        return (
            variable in self._lasting
            or variable.role == "field"
            or self._live.is_live_after(statement, variable)
            or build.mentions(inside, variable) > 0
        )

    def _adjusted(self, statement: t.Stmt, stale: list[t.Variable]) -> list[t.Stmt]:
        """The statement, then a step for each iterator; nothing if that might be wrong."""
        calls = [node for node in t.walk(statement) if isinstance(node, t.Call)]
        shifts = [each for each in calls if self._effects.shifts([each])]
        if len(shifts) != 1 or not isinstance(statement, t.Evaluate | t.Declare):
            return []
        (call,) = shifts
        is_single = "{1}:" not in call.template and call.library_name in (*_STEPS, "remove")
        if not (is_single and conventions.shifted(call) and build.is_pure(call.arguments[0])):
            return []
        if not all(self._is_in(call.arguments[0], each, set()) for each in stale):
            return []
        pointers = list(map(build.name, stale))
        if call.library_name == "remove":
            return _before_removal(statement, call, pointers)
        step = build.integer(_STEPS[call.library_name])
        if call.library_name not in ("insert", "erase"):
            return [statement, *(_stepped(each, step) for each in pointers)]
        return _from_position(statement, call, pointers, step)

    def _is_in(self, items: t.Expr, iterator: t.Variable, seen: set[t.Variable]) -> bool:
        """Whether every value that it gets is plainly a position in this very list."""
        if iterator in self._lasting or iterator.role in ("field", "parameter"):
            return False
        seen.add(iterator)
        for node in t.walk(build.values_of(iterator, self._body)):
            if isinstance(node, t.Call) and not node.library_name:
                return False
            if getattr(node, "type", None) == items.type and not build.same(node, items):
                return False
            other = _holder(node)
            is_new = other and other.type == iterator.type and other not in seen
            if other and is_new and not self._is_in(items, other, seen):
                return False
        return True


def _stepped(pointer: t.Name, step: t.Expr) -> t.Stmt:
    moved = build.moved(pointer, step)
    return t.Evaluate(t.Assign(pointer.type, pointer, moved, is_compound=True))


def _before_removal(statement: t.Stmt, call: t.Call, pointers: list[t.Name]) -> list[t.Stmt]:
    """Each iterator moves back over the unwanted elements that come before it."""
    items, unwanted = call.arguments
    kept = build.temporary("unwanted", unwanted.type)
    steps: list[t.Stmt] = [t.Declare(kept, unwanted, at=statement.at)]
    call.arguments[1] = build.name(kept)
    for each in pointers:
        index = t.Binary(t.LONG, "-", each, build.address(build.element(items, build.integer(0))))
        earlier = t.Slice(t.array_of(items.type.item), items, None, index)
        count = build.builtin("{0}.count({1})", t.LONG, earlier, build.name(kept), name="count")
        steps.append(_stepped(build.name(each.variable), build.negative(count)))
    return [*steps, statement]


def _from_position(
    statement: t.Stmt, call: t.Call, pointers: list[t.Name], step: t.Expr
) -> list[t.Stmt]:
    """Only the iterators from the call's position onwards move."""
    items, index = call.arguments[:2]
    before: list[t.Stmt] = []
    position = getattr(index, "left", index)  # the reader wrote `position - begin`
    is_assigned = any(isinstance(node, t.Assign) for node in t.walk(statement))
    if is_assigned or not (isinstance(position, t.Name) and position.type.is_address):
        kept = build.temporary("index", t.LONG)
        before, call.arguments[1] = [t.Declare(kept, index, at=statement.at)], build.name(kept)
        position = build.address(build.element(items, build.name(kept)))
    own = [_stepped(each, step) for each in pointers if build.same(each, position)]
    others = [
        t.If(t.Binary(t.BOOL, ">=", each, position), [_stepped(build.name(each.variable), step)])
        for each in pointers
        if not build.same(each, position)
    ]
    return [*before, statement, *others, *own]

"""Which variables hold a value that may yet be read."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.effects import Effects
from glutpace.port.passes.memory import Memory

Live = frozenset[t.Variable]
NOTHING: Live = frozenset()


class Liveness:
    """For one function. Only scalars are followed; all else is taken to be live."""

    def __init__(self, function: t.Function, memory: Memory, effects: Effects) -> None:
        self._memory, self._effects = memory, effects
        self._after: dict[t.Stmt, Live] = {}
        self._jumps: dict[tuple[type, t.Stmt], Live] = {}
        self._exposed: dict[t.Loop, Live] = {}
        lambdas = [node for node in t.walk(function.body) if isinstance(node, t.Lambda | t.Try)]
        self._always = self._uses(*lambdas) | frozenset(function.outputs)
        self.across_calls: set[t.Variable] = set()  # globals that are read after a callee sets them
        self.on_entry = self._block(function.body or [], NOTHING)

    def is_live_after(self, statement: t.Stmt, variable: t.Variable) -> bool:
        is_shared = variable in self._always or self._memory.is_boxed(variable)
        return is_shared or variable in self._after[statement]

    def _uses(self, *roots: t.Node | None) -> Live:
        nodes = list(t.walk(roots))
        stored = {
            node.target for node in nodes if isinstance(node, t.Assign) and not node.is_compound
        }
        return frozenset(
            node.variable
            for node in nodes
            if isinstance(node, t.Name) and node not in stored and not node.type.is_object
            if node.variable.role not in ("library", "constant")
        )

    def _block(self, block: list[t.Stmt], live: Live) -> Live:
        for statement in reversed(block):
            self._after[statement] = self._after.get(statement, NOTHING) | live
            before = self._statement(statement, live)
            if written := self._effects.of_calls(t.operands(statement)):
                self.across_calls |= {
                    each
                    for each in live | before
                    if not each.is_local and self._effects.of_place(build.name(each)) & written
                }
            live = before
        return live

    def _statement(self, statement: t.Stmt, live: Live) -> Live:
        match statement:
            case t.Declare():
                return live - {statement.variable} | self._uses(statement)
            case t.Evaluate():
                return live - _assigned(statement.value) | self._uses(statement)
            case t.Return():
                return self._uses(statement)
            case t.Break() | t.Continue():
                return self._jumps.get((type(statement), statement.target), NOTHING)
            case t.Loop():
                return self._loop(statement, live)
            case t.Try():
                return live.union(*(self._block(block, live) for block in t.blocks(statement)))
            case t.If() | t.Switch():
                cases = statement.cases if isinstance(statement, t.Switch) else None
                may_skip = cases is not None and all(case.values for case in cases)
                branches = [self._block(block, live) for block in t.blocks(statement)]
                return self._uses(*t.operands(statement)).union(*branches, live if may_skip else ())
        return live

    def _loop(self, loop: t.Loop, live: Live) -> Live:
        """What a pass through the loop reads first is found once, so that nesting stays cheap."""
        header = self._uses(*t.operands(loop))
        if loop not in self._exposed:
            self._exposed[loop] = self._pass(loop, header, NOTHING)
        top = live | header | self._exposed[loop]
        return top | self._pass(loop, top, live)

    def _pass(self, loop: t.Loop, top: Live, after: Live) -> Live:
        self._jumps[t.Break, loop] = after
        self._jumps[t.Continue, loop] = (
            self._block(loop.step, top) if isinstance(loop, t.While) else top
        )
        live = self._block(loop.body, self._jumps[t.Continue, loop])
        return live - {loop.variable} if isinstance(loop, t.Range | t.ForEach) else live


def _assigned(value: t.Expr) -> set[t.Variable]:
    if isinstance(value, t.Assign):
        own = {value.target.variable} if isinstance(value.target, t.Name) else set()
        return own | _assigned(build.uncast(value.value))
    return set()

"""Calls each destructor that does more than free memory, wherever an object plainly ends."""

from collections.abc import Iterator

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.endings import Endings

_UNKNOWN_END = (
    "a port cannot tell when the objects in {} end, and this destructor does more than free memory:"
    " use `new` and `delete`, or move its work to a method"
)


def call_destructors(program: t.Program) -> None:
    endings = Endings(program)
    for record in sorted(program.records, key=lambda each: len(each.lineage)):
        if record in endings.working and not record.destructor:
            _add_destructor(program, record)
    calls = _Calls(endings, any(isinstance(node, t.Handler) for node in program.nodes()))
    for function in program.functions:
        assert function.body is not None
        for block in t.all_blocks(function.body):
            block[:] = calls.in_block(block)
        function.body = calls.followed_by(function.body, list(calls.after(function)))
        if function.is_main:
            function.body[:0] = calls.at_exit(program, function)
    for record, holder in endings.unknown(program).items():
        if (destructor := _destructor(record)).body is not None:
            destructor.body.insert(0, t.Refused(_UNKNOWN_END.format(holder), at=destructor.at))


def _add_destructor(program: t.Program, record: t.Record) -> None:
    """For a class that only has bases or fields to end."""
    made = t.Function(f"~{record.name}", t.VOID, record.at._replace(start=record.at.end), body=[])
    inherited = (each.destructor for each in record.lineage if each.destructor)
    made.overrides = next((each for each in inherited if each.is_virtual), None)
    made.is_virtual, record.destructor = made.overrides is not None, made
    record.attach(made)
    program.items.append(made)


def _destructor(record: t.Record) -> t.Function:
    return next(each.destructor for each in reversed(record.lineage) if each.destructor)


def _ending(place: t.Expr, at: t.Place = t.NOWHERE) -> t.Stmt:
    """For an object or an array of them."""
    if record := place.type.record:
        callee = t.FunctionName(t.VOID, _destructor(record))
        return t.Evaluate(t.Call(t.VOID, callee, [], build.address(place)), at=at)
    each = build.temporary("item", t.pointer_to(place.type.item))
    items = t.array_of(place.type.item)
    source = build.builtin("@reversed", items, t.Slice(items, place))
    return t.ForEach([_ending(build.dereference(build.name(each)), at)], each, source, at=at)


class _Calls:
    def __init__(self, endings: Endings, catches: bool) -> None:
        self._endings, self._catches = endings, catches

    def _ended(self, variables: list[t.Variable]) -> list[t.Variable]:
        return [each for each in variables if each.type.leaf.record in self._endings.working]

    def after(self, function: t.Function) -> Iterator[t.Stmt]:
        """The ends of its parameters or, for a destructor, of its fields and bases."""
        yield from map(_ending, map(build.name, self._ended(function.parameters)))
        if (record := function.record) and function is record.destructor and function.this:
            for member in reversed(self._ended(record.fields)):
                yield _ending(build.member(build.dereference(build.name(function.this)), member))
            for base in filter(self._endings.working.__contains__, reversed(record.bases)):
                callee, this = t.FunctionName(t.VOID, _destructor(base)), build.name(function.this)
                yield t.Evaluate(t.Call(t.VOID, callee, [], this, is_qualified=True))

    def at_exit(self, program: t.Program, main: t.Function) -> Iterator[t.Stmt]:
        """Adds a function that ends the globals, and gives the statement that registers it."""
        steps: list[t.Stmt] = []
        for variable in self._ended([each for each in program.variables if each.role == "global"]):
            place = build.name(variable)
            is_made_later = variable.init and build.is_null(variable.init)  # a static local
            steps.insert(0, t.If(place, [_ending(place)]) if is_made_later else _ending(place))
        if steps:
            at = main.at._replace(start=main.at.end)
            program.items.append(function := t.Function("destroy_globals", t.VOID, at, body=steps))
            action = t.FunctionName(t.VOID, function)
            template = "atexit.register({0})"
            yield t.Evaluate(build.builtin(template, t.VOID, action, is_pure=False, name="atexit"))

    def followed_by(self, block: list[t.Stmt], endings: list[t.Stmt]) -> list[t.Stmt]:
        """A `finally` comes only where it must: C's `exit` ends no locals."""
        match block:
            case _ if not endings:
                return block
            case [*rest, t.Return(value=None | t.Literal()) as last]:
                return [*self.followed_by(rest, endings), last]
        inside = set(t.walk(block))
        leaves_early = self._catches or any(
            isinstance(node, t.Return | t.Goto)
            or (isinstance(node, t.Break | t.Continue) and node.target not in inside)
            for node in inside
        )
        if leaves_early:
            return [t.Try(block, cleanup=endings)]
        return block if build.leaves(block) else block + endings

    def in_block(self, block: list[t.Stmt]) -> list[t.Stmt]:
        done: list[t.Stmt] = []  # backwards
        for statement in reversed(block):
            if isinstance(statement, t.Declare) and self._ended([variable := statement.variable]):
                count = sum(each.at.start >= statement.scope_end > 0 for each in done)
                scope = done[count:][::-1]
                results = [node.value for node in t.walk(scope) if isinstance(node, t.Return)]
                if not (results and all(build.names(each, variable) for each in results)):
                    done[count:] = self.followed_by(scope, [_ending(build.name(variable))])[::-1]
            done += reversed(self._statement(statement))
        return done[::-1]

    def _statement(self, statement: t.Stmt) -> list[t.Stmt]:
        at = statement.at
        match statement:
            case t.Evaluate(value=t.Call(library_name="@delete" | "@delete all") as deletion):
                return self._deletion(deletion, at)
            case t.Evaluate(value=t.Assign(value=made, is_first=False) | made):
                if self._endings.is_new(made):
                    passing = build.name(build.temporary("passing", made.type))
                    t.rewrite([statement], lambda node: passing if node is made else node)
                    use = [] if statement.value is passing else [statement]
                    return [t.Declare(passing.variable, made, at=at), *use, _ending(passing, at)]
        return [statement]

    def _deletion(self, deletion: t.Call, at: t.Place) -> list[t.Stmt]:
        (address,), first = deletion.arguments, list[t.Stmt]()
        if not self._endings.may_work(address.type.item.record):
            return [] if build.is_pure(address) else [t.Evaluate(address, at=at)]
        if not (build.is_place(address) and build.is_pure(address)):
            doomed = build.temporary("doomed", address.type.decayed)
            first, address = [t.Declare(doomed, address, at=at)], build.name(doomed)
        place = build.dereference(address) if deletion.template == "@delete" else address
        return [*first, t.If(address, [_ending(place, at)], at=at)]

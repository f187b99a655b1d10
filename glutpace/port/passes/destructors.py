"""Runs the destructors that do more than free memory, which Python does by itself."""

from glutpace.port import build
from glutpace.port import tree as t

_RELEASES = "@delete", "free", "clear", "close", "fclose", "glDelete", "gluDelete"


def call_destructors(program: t.Program) -> None:
    needed = {record for record in program.records if any(map(_does_work, record.lineage))}
    for function in program.functions:
        for block in t.all_blocks(function.body or []):
            block[:] = _with_destructors(block, needed)
    held = {kind.record for each in program.variables for kind in _held(each)}
    for function in program.functions:
        declared = [node.variable for node in t.walk(function.body) if isinstance(node, t.Declare)]
        held |= {kind.record for each in declared + function.parameters for kind in _held(each)}
        held.add(function.result.record)
    for record in needed:
        destructor = record.destructor
        if destructor and destructor.body is not None and destructor.this:
            bases = [
                base.destructor
                for base in reversed(record.bases)
                if base in needed and base.destructor
            ]
            for base in bases:
                callee, this = t.FunctionName(t.VOID, base), build.name(destructor.this)
                call = t.Call(t.VOID, callee, [], this, is_qualified=True)
                destructor.body.append(t.Evaluate(call))
            if record in held:
                advice = "Python cannot tell when this class's objects end"
                destructor.body.insert(
                    0, t.Refused(f"{advice}: call the destructor by hand", at=destructor.at)
                )


def _held(variable: t.Variable) -> list[t.Type]:
    """The types inside the variable whose destructors a port would not call."""
    kind, found = variable.type, []
    if variable.role in ("field", "parameter"):
        found.append(kind)
    while variable.role != "global" and (
        kind.kind in ("array", "vector", "map") or kind.name == "owner"
    ):
        found.append(kind := kind.item)
    return found


def _does_work(record: t.Record) -> bool:
    for node in t.walk(record.destructor.body if record.destructor else None):
        match node:
            case t.Call() if not build.is_pure_function(node.function):
                if not node.library_name.startswith(_RELEASES):
                    return True
            case t.Assign(target=t.Name(variable=t.Variable(is_local=False))):
                return True
    return False


def _destruction(address: t.Expr, at: t.Place) -> t.Stmt:
    record = address.type.item.record
    assert record
    destructor = next(each.destructor for each in reversed(record.lineage) if each.destructor)
    return t.Evaluate(t.Call(t.VOID, t.FunctionName(t.VOID, destructor), [], address), at=at)


def _destructions(array: t.Expr, at: t.Place) -> t.Stmt:
    each, items = build.temporary("item", array.type), t.array_of(array.type.item)
    source = build.builtin("@reversed", items, t.Slice(items, array))
    return t.ForEach([_destruction(build.name(each), at)], each, source, at=at)


def _with_destructors(block: list[t.Stmt], needed: set[t.Record]) -> list[t.Stmt]:
    done: list[t.Stmt] = []  # backwards
    for statement in reversed(block):
        match statement:
            case t.Evaluate(value=t.Call(library_name="@delete" | "@delete all") as deletion):
                (address,) = deletion.arguments
                if address.type.item.record in needed:
                    destroy = _destruction if deletion.template == "@delete" else _destructions
                    doomed = build.temporary("doomed", address.type.decayed)
                    named = (
                        address
                        if build.is_place(address) and build.is_pure(address)
                        else build.name(doomed)
                    )
                    done.append(t.If(named, [destroy(named, statement.at)], at=statement.at))
                    done += (
                        [] if named is address else [t.Declare(doomed, address, at=statement.at)]
                    )
                elif not build.is_pure(address):
                    done.append(t.Evaluate(address, at=statement.at))
                continue
            case t.Declare(variable=variable) if variable.type.record in needed:
                ending = _destruction(build.address(build.name(variable)), t.NOWHERE)
                count = sum(each.at.start >= statement.scope_end > 0 for each in done)
                done[count:] = [t.Try(done[count:][::-1], cleanup=[ending])]
        done.append(statement)
    return done[::-1]

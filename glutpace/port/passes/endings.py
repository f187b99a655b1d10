"""Finds the classes whose objects do something when they end. Python frees memory by itself."""

from collections.abc import Iterator

from glutpace.port import build
from glutpace.port import tree as t

_UNSEEN = "free", "clear", "close", "fclose", "glDelete", "gluDelete", "__assert"


class Endings:
    def __init__(self, program: t.Program) -> None:
        self.working = set[t.Record]()
        while more := set(filter(self._works, set(program.records) - self.working)):
            self.working |= more

    def may_work(self, record: t.Record | None) -> bool:
        """Whether deleting through a pointer to it may do something."""
        lineage = record.lineage if record else []
        is_virtual = any(each.destructor and each.destructor.is_virtual for each in lineage)
        return record in self.working or (
            is_virtual and any(record in each.lineage for each in self.working)
        )

    def is_new(self, value: t.Node) -> bool:
        """Whether it makes such an object."""
        is_made = isinstance(value, t.Fresh | t.Aggregate | t.Call)
        return is_made and isinstance(value, t.Expr) and value.type.record in self.working

    def _works(self, record: t.Record) -> bool:
        parts = [*record.bases, *(each.type.leaf.record for each in record.fields)]
        return bool(self.working.intersection(parts)) or self._is_seen(record.destructor, set())

    def _is_seen(self, function: t.Function | None, visited: set[t.Function]) -> bool:
        """Whether it prints, draws, or changes anything but the object that is ending."""
        if not function or function in visited:
            return False
        visited.add(function)
        for node in t.walk(function.body):
            match node:
                case t.Assign(target=target, value=value):
                    is_unlinking = build.is_null(value) and not build.root(target)
                    is_seen = not (is_unlinking or _is_own(target, function))
                case t.Call(library_name="@delete" | "@delete all", arguments=[address]):
                    is_seen = self.may_work(address.type.item.record)
                case t.Call(function=t.Function(is_library=True)):
                    is_seen = not _is_unseen(node, function)
                case t.Call(function=callee):
                    is_seen = not callee or callee.is_virtual or self._is_seen(callee, visited)
                    if callee and node.this and not callee.is_const:
                        is_seen |= not _is_own(build.dereference(node.this), function)
                case _:
                    continue
            if is_seen:
                return True
        return False

    def unknown(self, program: t.Program) -> dict[t.Record, str]:
        """The classes that have objects with no plain end, each with what holds those."""
        found: dict[t.Record, str] = {}
        declared = (node.variable for node in program.nodes() if isinstance(node, t.Declare))
        for variable in *program.variables, *declared:
            holder = variable.type.leaf
            while holder.is_object and holder.target and not holder.item.leaf.record:
                holder = holder.item.leaf  # a container of containers or of smart pointers
            item = holder.item.leaf.record if holder.target else None
            is_owned = holder.name == "owner" and self.may_work(item)
            if item and (is_owned or (holder.is_object and item in self.working)):
                found[item] = f"`{variable.name}`"
        kept = {each.init for each in program.variables} | {r.default for r in program.records}
        passing = set[t.Node]()
        for node in program.nodes():
            kept.update(_kept_by(node))
            passing.update(_lent_by(node))
            if self.is_new(node) and (node not in kept or node in passing):
                assert isinstance(node, t.Expr) and node.type.record
                found[node.type.record] = "the middle of an expression"
        return found


def _is_own(place: t.Expr, function: t.Function) -> bool:
    """Whether it is a local, or a part of the function's object."""
    while isinstance(place, t.Member | t.Index) and place.base.type.kind != "pointer":
        place = place.base
    if isinstance(place, t.Index):
        return function.this is not None and build.names(place.base, function.this)
    return isinstance(place, t.Name) and place.variable.is_local


def _is_unseen(call: t.Call, function: t.Function) -> bool:
    if call.arguments and call.arguments[0].type.kind in ("vector", "map", "string"):
        return build.is_pure_function(call.function) or _is_own(call.arguments[0], function)
    return build.is_pure_function(call.function) or call.library_name.startswith(_UNSEEN)


def _kept_by(node: t.Node) -> list[t.Expr]:
    """The operands that, if they are new objects, last beyond the node."""
    match node:
        case t.Declare() | t.Return() | t.Aggregate() | t.Fresh() | t.Address():
            return t.operands(node)
        case t.Assign(is_first=True):
            return [node.value]
        case t.Call() if not node.library_name:
            return node.arguments
    return []


def _lent_by(node: t.Node) -> Iterator[t.Expr]:
    """What a call has by reference. In the tree, a temporary there looks as if `new` made it."""
    if isinstance(node, t.Call) and node.function and not node.library_name:
        pairs = zip(node.function.parameters, node.arguments, strict=False)
        references = [value for parameter, value in pairs if parameter.type.is_reference]
        yield from map(build.dereference, [*references, *filter(None, [node.this])])

"""Keeps the source's order, but puts each thing after all that Python needs to define it."""

from collections.abc import Iterable, Iterator

from glutpace.port import build
from glutpace.port import tree as t


class Order:
    def __init__(self, program: t.Program) -> None:
        self._placed: set[object] = set()
        self._followed: set[object] = set()
        enumerations = (item for item in program.items if isinstance(item, t.Enumeration))
        self._enumerations = {member: each for each in enumerations for member in each.members}

    def of(self, parts: Iterable[object]) -> Iterator[object]:
        for part in parts:
            if part not in self._placed:
                self._placed.add(part)
                yield from self.of(self._needs(part))
                yield part

    def _needs(self, part: object) -> Iterator[object]:
        match part:
            case t.Variable():
                yield from self._used_by([part.init])
            case t.Enumeration():
                yield from self._used_by(member.init for member in part.members)
            case t.Function():
                yield from self._used_by(part.defaults.values())
            case t.Record():
                yield from part.bases
                yield from filter(None, (member.type.leaf.record for member in part.fields))
                shared = [
                    each.init for each in part.fields if build.constant(each.init) is not None
                ]
                defaults = [value for each in part.methods for value in each.defaults.values()]
                yield from self._used_by(shared + defaults)

    def _used_by(self, roots: Iterable[t.Node | None]) -> Iterator[object]:
        for node in t.walk(roots):
            match node:
                case t.Name(variable=t.Variable(role="global" | "constant") as variable):
                    yield self._enumerations.get(variable, variable)
                case t.FunctionName(function=t.Function(is_library=False, is_lambda=False)):
                    yield node.function.record or node.function
                case t.Call(function=t.Function() as function) if function not in self._followed:
                    self._followed.add(function)
                    yield from self._used_by(function.body or [])
                case t.Fresh() | t.Aggregate() | t.Cast():
                    yield from self._made_by(node.type)

    def _made_by(self, kind: t.Type) -> Iterator[object]:
        while kind.target:
            kind = kind.item
        if (record := kind.record) and record not in self._followed:
            self._followed.add(record)
            yield record
            yield from self._used_by([record.default, *(each.init for each in record.all_fields)])

"""Writes the whole file: each thing in the source's order, but after all that it needs."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from graphlib import CycleError, TopologicalSorter

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable, refusing_surprises
from glutpace.port.write import classes, code, expressions, functions, imports, statements
from glutpace.port.write.lines import Line
from glutpace.port.write.spelling import finish_names
from glutpace.port.write.writer import Writer

C_STACK_CALLS = 200_000


class Module:
    def __init__(self, w: Writer, main_file: str) -> None:
        self._w, self._main_file = w, main_file
        self._parts: defaultdict[object, list[Line]] = defaultdict(list)
        self._order: list[object] = []
        self._placed: set[object] = set()
        self._followed: set[object] = set()
        self._enumerations = {
            member: item
            for item in w.program.items
            if isinstance(item, t.Enumeration)
            for member in item.members
        }

    def lines(self) -> list[Line]:
        w = self._w
        source = w.sources[self._main_file]
        opening = w.comments.before(
            t.Place(source.path, 0, len(source.code) - len(source.code.lstrip()), 0), 0
        )
        self._write_parts()
        unused = {each for each in w.program.records if each.is_tuple} - w.names.used
        self._placed |= unused
        for record in w.program.records:
            self._parts[record] = self._class(record)
        done: set[object] = set()
        while waiting := [each for each in w.wanted_methods if each not in done]:
            for record, name in waiting:
                done.add((record, name))
                self._add_method(record, name)
        body: list[Line] = []
        for part in list(self._order):
            self._place(part, body)
        body += self._entry()
        used = finish_names(body)
        header = [Line(0, text) for text in imports.header(used, w.partial_functions)]
        if any(re.search(r"coding[:=]", line.comment) for line in opening[:2]):
            opening[0].gap = 2  # or Python would take it for this file's encoding
        if _recurses(w.program):
            comment = "# C's stack has room for about this many calls"
            header.append(Line(0, f"sys.setrecursionlimit({C_STACK_CALLS:_})", comment=comment))
        header[0].gap = int(bool(opening))
        for line in body[:1]:
            line.gap = max(line.gap, 1)
        return opening + header + body

    # Each part by itself, in the source's order, which is how comments find their places

    def _write_parts(self) -> None:
        w = self._w
        jobs: list[tuple[t.Place, object, Callable[[], None]]] = []
        for item in w.program.items:
            if isinstance(item, t.Record):
                jobs.append((item.at._replace(end=item.at.start), item, lambda: None))
                jobs += [
                    (each.at, each, partial(classes.write_field, w, item, each))
                    for each in item.fields
                ]
            elif isinstance(item, t.Function) and not item.is_lambda:
                jobs += [
                    (at, (item, at), lambda: None)
                    for at in dict.fromkeys(item.prototypes)
                    if at != item.at
                ]
                jobs.append((item.at, item, partial(self._function, item)))
            elif isinstance(item, t.Variable):
                jobs.append((item.at, item, partial(self._variable, item)))
            elif isinstance(item, t.Enumeration):
                jobs.append((item.at, item, partial(self._enumeration, item)))
        included = [each for each in w.sources.own.values() if each.is_included]
        jobs += [
            (t.Place(each.path, 0, len(each.data), len(each.data)), each, lambda: None)
            for each in included
        ]
        ranks = {source.path: rank for rank, source in enumerate(w.sources)}
        for at, owner, write in sorted(
            jobs, key=lambda job: (ranks.get(job[0].file, -1), job[0].start)
        ):
            self._write_part(at, owner, write)

    def _write_part(self, at: t.Place, owner: object, write: Callable[[], None]) -> None:
        w = self._w
        is_static = isinstance(owner, t.Variable) and at.end == 0
        with w.aside() as lines:
            w.at = owner.prototype if isinstance(owner, t.Variable) and is_static else at
            lines += [] if is_static else w.comments.before(at, 0)
            first = len(lines)
            try:
                with refusing_surprises():
                    write()
            except Untranslatable as refusal:
                w.refuse(str(refusal))
            statements.space_as_in_source(w, at, first)
            if not isinstance(owner, t.Record):
                statements.add_comments_after(
                    w, owner.prototype if isinstance(owner, t.Variable) and is_static else at, first
                )
        if isinstance(owner, tuple) and owner[0].record:  # a method's declaration
            owner = owner[0]
        self._parts[owner] += lines
        if not getattr(owner, "record", None) and getattr(owner, "role", None) != "field":
            self._order.append(owner)

    def _function(self, function: t.Function) -> None:
        is_case = function.is_constructor and function.record and function.record.constructors[1:]
        (functions.write_case if is_case else functions.write)(self._w, function)

    def _variable(self, variable: t.Variable) -> None:
        assert variable.init
        if variable.role == "constant":
            self._w.emit(
                f"{self._w.names[variable]} = {expressions.natural(self._w, variable.init)}"
            )
        else:
            statements.declare(self._w, variable, variable.init)

    def _enumeration(self, item: t.Enumeration) -> None:
        w, members = self._w, item.members
        line = f"{code.listed(w.names[each] for each in members)} = range({len(members)})"
        if (
            members[1:]
            and not any(each.init for each in members)
            and len(line) <= 100
            and not w.comments.any_inside(item.at)
        ):
            w.emit(line)
            return
        for member in members:
            w.lines += w.comments.before(member.at, 0)
            first = len(w.lines)
            value = expressions.value(w, member.init) if member.init else repr(member.value)
            w.emit(f"{w.names[member]} = {value}")
            statements.add_comments_after(w, member.at, first)

    def _class(self, record: t.Record) -> list[Line]:
        w = self._w
        w.at = record.at
        with w.aside() as lines:
            w.replay(self._parts[record])
            *decorators, header = classes.header(w, record)
            for decorator in decorators:
                w.emit(decorator)
            with w.indented(header):
                fields = [line for member in record.fields for line in self._parts[member]]
                if record in w.memory.raw_records:
                    for attribute in classes.raw_attributes(w, record):
                        w.emit(attribute)
                    with w.indented("_fields_ = ["):
                        w.replay(fields)
                    w.emit("]")
                else:
                    w.replay(fields)
                constructors = [each for each in record.constructors if each.body is not None]
                is_overloaded = bool(record.constructors[1:])
                if is_overloaded and constructors:
                    first = len(w.lines)
                    functions.write_constructors(w, constructors, self._parts)  # type: ignore[arg-type]
                    w.lines[first].gap = 1
                for method in sorted(record.methods, key=lambda each: not each.is_constructor):
                    if not (method.is_constructor and is_overloaded):
                        w.replay(_spaced(self._parts[method], 1))
        return lines

    def _add_method(self, record: t.Record, name: str) -> None:
        w = self._w
        w.at = record.at
        with w.aside() as lines:
            w.depth = 1
            (classes.write_copy if name == "copy" else classes.write_assign)(w, record)
        self._parts[record] += _spaced(lines, 1)

    # The order

    def _place(self, part: object, body: list[Line]) -> None:
        if part in self._placed:
            return
        self._placed.add(part)
        for need in self._needs(part):
            self._place(need, body)
        lines = self._parts[part]
        if isinstance(part, t.Function | t.Record) or (body and body[-1].depth):
            _spaced(lines, 2)
        body += lines

    def _needs(self, part: object) -> Iterator[object]:
        """What must be there when Python runs the part's top level."""
        if isinstance(part, t.Variable):
            yield from self._used_by([part.init])
        elif isinstance(part, t.Enumeration):
            yield from self._used_by([member.init for member in part.members])
        elif isinstance(part, t.Function):
            yield from self._used_by(list(part.defaults.values()))
        elif isinstance(part, t.Record):
            yield from part.bases
            yield from filter(None, (member.type.leaf.record for member in part.fields))
            yield from self._used_by(
                [each.init for each in part.fields if build.constant(each.init) is not None]
            )
            yield from self._used_by(
                [value for each in part.methods for value in each.defaults.values()]
            )

    def _used_by(self, roots: Iterable[t.Node | None]) -> Iterator[object]:
        for node in t.walk(roots):
            if isinstance(node, t.Name) and node.variable.role in ("global", "constant"):
                yield self._enumerations.get(node.variable, node.variable)
            elif (
                isinstance(node, t.FunctionName)
                and not node.function.is_library
                and not node.function.is_lambda
            ):
                yield node.function.record or node.function
            if isinstance(node, t.Call) and node.function and node.function not in self._followed:
                self._followed.add(node.function)
                yield from self._used_by(node.function.body or [])
            kind = node.type if isinstance(node, t.Fresh | t.Aggregate | t.Cast) else t.VOID
            while kind.target:
                kind = kind.item
            if kind.record and kind.record not in self._followed:
                self._followed.add(kind.record)
                yield kind.record
                yield from self._used_by(
                    [kind.record.default, *(each.init for each in kind.record.all_fields)]
                )

    def _entry(self) -> list[Line]:
        w = self._w
        main = next(filter(functions.is_main, w.program.functions), None)
        if not main:
            return []
        returns = (node.value for node in t.walk(main.body) if isinstance(node, t.Return))
        has_status = any(value and build.constant(value) != 0 for value in returns)
        return [
            Line(0, 'if __name__ == "__main__":', gap=2),
            Line(1, "sys.exit(main())" if has_status else "main()"),
        ]


def _recurses(program: t.Program) -> bool:
    callees = {
        function: [node.function for node in t.walk(function.body) if isinstance(node, t.Call)]
        for function in program.functions
    }
    try:
        TopologicalSorter[object](callees).prepare()
    except CycleError:
        return True
    return False


def _spaced(lines: list[Line], gap: int) -> list[Line]:
    for line in lines[:1]:
        line.gap = gap
    return lines

"""Writes the whole file: each thing in the source's order, but after all that it needs."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable, refusing_surprises
from glutpace.port.write import classes, code, expressions, functions, imports, keys, statements
from glutpace.port.write.lines import WIDTH, Line
from glutpace.port.write.order import Order
from glutpace.port.write.spelling import finish_names
from glutpace.port.write.writer import Writer

_PRINT_BYTES = 'sys.stdout.reconfigure(encoding="latin-1", errors="replace")'
_DEEPEN = "sys.setrecursionlimit(200_000)"

_ADDED_METHODS = {
    "copy": classes.write_copy,
    "assign": classes.write_assign,
    "key": keys.write_by_value,
    "address": keys.write_by_address,
}


class _Job(NamedTuple):
    at: t.Place
    owner: object
    write: Callable[[], None] = lambda: None  # if it is there only to collect comments


class Module:
    def __init__(self, w: Writer, main_file: str) -> None:
        self._w, self._main_file = w, main_file
        self._parts: defaultdict[object, list[Line]] = defaultdict(list)
        self._order: list[object] = []

    def lines(self) -> list[Line]:
        w = self._w
        source = w.sources[self._main_file]
        first_code = len(source.code) - len(source.code.lstrip())
        opening = w.comments.before(t.Place(source.path, 0, first_code, 0), 0)
        # Each part is written by itself, in the source's order, which is how comments find places.
        for job in sorted(self._jobs(), key=lambda job: w.sources.order_of(job.at)):
            self._write_part(*job)
        unused = {each for each in w.program.records if each.is_tuple} - w.names.used
        for record in w.program.records:
            self._parts[record] = self._class(record)
        done: set[object] = set()
        while waiting := [each for each in w.wanted_methods if each not in done]:
            for record, name in waiting:
                done.add((record, name))
                self._add_method(record, name)
        body = self._joined(Order(w.program).of(each for each in self._order if each not in unused))
        body += self._entry()
        used = finish_names(body, w.sources)
        header = [Line(0, text) for text in imports.header(used, w.partial_functions)]
        if w.sources.has_byte_strings and used & {"print", "cout"}:
            header.append(Line(0, _PRINT_BYTES, comment="# prints the source's own bytes"))
        if _recurses(w.program):
            header.append(
                Line(0, _DEEPEN, comment="# C's stack has room for about this many calls")
            )
        if any(re.search(r"coding[:=]", line.comment) for line in opening[:2]):
            opening[0].gap = 2  # or Python would take it for this file's encoding
        header[0].gap = int(bool(opening))
        for line in body[:1]:
            line.gap = max(line.gap, 1)
        return opening + header + body

    def _joined(self, parts: Iterable[object]) -> list[Line]:
        """Where there are several files, a comment says where each begins."""
        files = {path for path, source in self._w.sources.own.items() if source.is_included}
        unnamed, body = files if len(files) > 1 else set(), list[Line]()
        for part in parts:
            lines = self._parts[part]
            is_apart = isinstance(part, t.Function | t.Record) or (body and body[-1].depth)
            if (file := next((line.at.file for line in lines if line.code), "")) in unnamed:
                unnamed.remove(file)
                body.append(
                    Line(0, "", comment=f"# ---- {code.escaped(Path(file).name)} ----", gap=2)
                )
                is_apart, lines[0].gap = False, 1
            body += _spaced(lines, 2) if is_apart else lines
        return body

    def _jobs(self) -> Iterator[_Job]:
        called = {node.function for node in self._w.program.nodes() if isinstance(node, t.Call)}
        for item in self._w.program.items:
            match item:
                case t.Record():
                    yield _Job(item.at._replace(end=item.at.start), item)
                    for each in item.fields:
                        yield _Job(each.at, each, partial(classes.write_field, self._w, item, each))
                case t.Function(is_lambda=False):
                    yield from (_Job(at, (item, at)) for at in set(item.prototypes) - {item.at})
                    if item.name.startswith("~") and not item.body and item not in called:
                        yield _Job(item.at._replace(start=item.at.end), item)
                        continue
                    write = functions.write_case if functions.is_case(item) else functions.write
                    yield _Job(item.at, item, partial(write, self._w, item))
                case t.Variable():
                    yield _Job(item.at, item, partial(self._variable, item))
                case t.Enumeration():
                    yield _Job(item.at, item, partial(self._enumeration, item))
        for source in self._w.sources.own.values():
            if source.is_included:
                yield _Job(t.Place(source.path, 0, len(source.data), len(source.data)), source)

    def _write_part(self, at: t.Place, owner: object, write: Callable[[], None]) -> None:
        w = self._w
        is_static = isinstance(owner, t.Variable) and at.end == 0
        declared_at = owner.prototype if isinstance(owner, t.Variable) and is_static else at
        with w.aside() as lines:
            w.at = declared_at
            lines += [] if is_static else w.comments.before(at, 0)
            first = len(lines)
            try:
                with refusing_surprises():
                    write()
            except Untranslatable as refusal:
                w.refuse(str(refusal))
            statements.space_as_in_source(w, at, first)
            if not isinstance(owner, t.Record):
                statements.add_comments_after(w, declared_at, first)
        if isinstance(owner, tuple) and owner[0].record:  # a method's declaration
            owner = owner[0]
        self._parts[owner] += lines
        if not getattr(owner, "record", None) and getattr(owner, "role", None) != "field":
            self._order.append(owner)

    def _variable(self, variable: t.Variable) -> None:
        assert variable.init
        w = self._w
        if variable.role == "constant":
            w.emit(f"{w.names[variable]} = {expressions.natural(w, variable.init)}")
        else:
            statements.declare(w, variable, variable.init)

    def _enumeration(self, item: t.Enumeration) -> None:
        w, members = self._w, item.members
        line = f"{code.listed(w.names[each] for each in members)} = range({len(members)})"
        is_counted = members[1:] and not any(each.init for each in members)
        if is_counted and len(line) <= WIDTH and not w.comments.any_inside(item.at):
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
                self._fields(record)
                self._methods(record)
        return lines

    def _fields(self, record: t.Record) -> None:
        w, fields = self._w, [line for member in record.fields for line in self._parts[member]]
        if record not in w.memory.raw_records:
            w.replay(fields)
            return
        for attribute in classes.raw_attributes(w, record):
            w.emit(attribute)
        refusals = [line for line in fields if line.code.startswith("raise ")]
        w.replay(refusals)
        with w.indented("_fields_ = ["):
            w.replay([line for line in fields if line not in refusals])
        w.emit("]")

    def _methods(self, record: t.Record) -> None:
        w, cases = self._w, list(filter(functions.is_case, record.methods))
        if defined := {each: self._parts[each] for each in cases if each.body is not None}:
            first = len(w.lines)
            functions.write_constructors(w, defined)
            w.lines[first].gap = 1
        for method in sorted(record.methods, key=lambda each: not each.is_constructor):
            if method not in cases:
                w.replay(_spaced(self._parts[method], 1))

    def _add_method(self, record: t.Record, name: str) -> None:
        w = self._w
        w.at = record.at
        with w.aside() as lines:
            w.depth = 1
            try:
                _ADDED_METHODS[name](w, record)
            except Untranslatable as refusal:
                w.refuse(str(refusal))
        self._parts[record] += _spaced(lines, 1)

    def _entry(self) -> list[Line]:
        w = self._w
        main = next((each for each in w.program.functions if each.is_main), None)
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

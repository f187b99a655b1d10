"""Writes calls of the library, from the templates in its headers."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.passes.conventions import Argument, Use
from glutpace.port.passes.regions import Trait
from glutpace.port.problems import Untranslatable
from glutpace.port.write import (
    arithmetic,
    assignments,
    code,
    expressions,
    formats,
    objects,
    pointers,
    specials,
)
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer

_PARTIAL = "sqrt", "log", "log10", "exp", "asin", "acos", "pow", "fmod"


def call(w: Writer, node: t.Call, is_used: bool) -> Py | None:
    function = node.function
    assert function and function.template is not None
    arguments, template = conventions.arguments(node), function.template
    if template.startswith("@"):
        return specials.call(w, node, is_used)
    if shorter := specials.shortcut(w, node, is_used):
        return shorter if shorter.text else None
    _note_domain(w, node)
    names = [each.name for each in arguments]
    if "format" in names:
        position = names.index("format")
        w.known[node.arguments[position]] = formats.formatted(w, node.arguments[position:])
        arguments = [*arguments[:position], Argument(node.arguments[position], Use.VALUE)]
    *steps, last = (template or f"{function.name}({{0...}})").split("; ")
    if not code.is_expression(last):
        steps, last = [*steps, last], "None"
    if not is_used and (steps or function.is_const):
        last = "None"
    return _Filling(w, node, arguments, "; ".join([*steps, last])).write(steps, last, is_used)


def _note_domain(w: Writer, node: t.Call) -> None:
    name = node.library_name.removesuffix("f")
    if name in _PARTIAL:
        first, last = node.arguments[0], build.constant(node.arguments[-1])
        is_safe = {
            "sqrt": arithmetic.is_natural(w, first),
            "pow": (
                last is not None
                and last >= 0
                and (last == int(last) or arithmetic.is_natural(w, first))
            )
            or (build.constant(first) or 0) > 0,
        }.get(name, bool(last))
        if not is_safe:
            w.partial_functions.add(name)


class _Filling:
    """One call's arguments, each evaluated once however often its template names it."""

    def __init__(self, w: Writer, node: t.Call, arguments: list[Argument], template: str) -> None:
        self.w, self.node, self.arguments = w, node, arguments
        self.afterwards: list[Callable[[], None]] = []
        self._written: dict[int, Py] = {}
        rest = re.search(r"\{(\d)\.\.\.", template)
        for position, argument in enumerate(arguments):
            count = template.count(f"{{{position}}}") + bool(rest and position >= int(rest[1]))
            if argument.use is Use.TARGET:
                assignments.settle(w, conventions.target_of(argument))
            elif count == 0:
                assignments.evaluate(w, argument.value)
            else:
                written = self._convert(argument)
                is_costly = (
                    count > 1
                    and not build.is_pure(argument.value)
                    and not written.text.isidentifier()
                )
                self._written[position] = w.temporary(written) if is_costly else written

    def _argument(self, position: int) -> Py:
        if position not in self._written:
            argument = self.arguments[position]
            place = conventions.target_of(argument)
            return (
                pointers.text(self.w, place)
                if conventions.is_string_target(argument)
                else expressions.natural(self.w, place)
            )
        return self._written[position]

    def write(self, steps: list[str], last: str, is_used: bool) -> Py | None:
        w, count = self.w, len(self.arguments)
        for step in steps:
            targets = [self.arguments[each] for each in conventions.assigned_positions(step)]
            if not targets:
                w.emit(code.filled(step, self._argument, count))
                continue
            left, operator, right = re.split(r" (\+?=) ", step, maxsplit=1)
            value = code.filled(right, self._argument, count)
            if targets[1:]:
                names = [assignments.target(w, conventions.target_of(each)) for each in targets]
                w.emit(f"{code.listed(names)} = {value}")
            else:
                put(
                    w,
                    targets[0],
                    code.binary(self._argument(int(left[1])), "+", value)
                    if operator == "+="
                    else value,
                )
        for position, argument in enumerate(self.arguments):  # the result may be the array itself
            if argument.use is Use.TARGET and self.node.type.is_address and is_used:
                self._written[position] = pointers.pointer(w, argument.value)
        result = code.filled(last, self._argument, count)
        if self.afterwards:
            result = w.temporary(result, "result") if is_used else (w.emit(result), Py("None"))[1]  # type: ignore[func-returns-value]
        for action in self.afterwards:
            action()
        return result if is_used or result.text != "None" else None

    def _convert(self, argument: Argument) -> Py:
        w, value, node = self.w, argument.value, self.node
        is_gl = node.library_name.startswith("gl")
        if value in w.known:
            return w.known[value]
        if argument.name == "character":
            return (
                expressions.natural(w, build.uncast(value))
                if is_gl
                else expressions.letter(w, value)
                if node.library_name.startswith(("is", "to"))
                else expressions.string_letter(w, value)
            )
        if argument.name == "null" and not build.is_null(value):
            raise Untranslatable(f"{node.library_name} is translated only with NULL there")
        if argument.name == "item" and node.arguments[0].type.kind in ("vector", "map"):
            return assignments.stored(
                w, value, node.arguments[0].type.item, w.memory.place(node.arguments[0])
            )
        if argument.name == "within" and node.library_name != "strrchr":
            return pointers.pointer(w, value)
        if argument.use is Use.TEXT:
            return pointers.text(w, value)
        if argument.use is not Use.VALUE and value.type.is_address and not build.is_null(value):
            return self._array(argument)
        if node.library_name.startswith("glutKeyboard") and not build.is_null(value):
            return self._keyboard_handler(value)
        if (
            argument.name == "texts"
            and isinstance(value, t.Address)
            and w.memory.pointee(value.operand).is_raw
        ):
            return Py(f"[{pointers.text(w, value.operand)}]")
        if value.type.kind == "int" and (
            is_gl or argument.wanted.size == 8 or node.library_name == "srand"
        ):
            return arithmetic.unwrapped(w, value)
        return expressions.value(w, value)

    def _keyboard_handler(self, value: t.Expr) -> Py:
        handler, written = build.uncast(value), expressions.value(self.w, value)
        if isinstance(handler, t.FunctionName) and any(
            map(self.w.letters.holds_letter, handler.function.parameters[:1])
        ):
            return written
        return Py(f"lambda code, *position: {written.atom}(ord(code), *position)", code.LAMBDA)

    def _array(self, argument: Argument) -> Py:
        w, value, function = self.w, argument.value, self.node.function
        assert function
        leaf, wanted, region = value.type.item.leaf, argument.wanted.item, w.memory.pointee(value)
        is_other_type = (leaf.kind, leaf.size) != (wanted.kind, wanted.size)
        if lent := conventions.borrowed(self.node, argument):
            return self._lend(lent, argument, needs_bytes=is_other_type)
        if pointers.gives_str(value) and leaf.is_byte and not region.is_raw:
            return Py(f"{expressions.natural(w, value).atom}.encode()")
        count = conventions.values_read(function)
        if (
            isinstance(value, t.Address)
            and isinstance(place := value.operand, t.Index)
            and not is_other_type
            and not argument.is_written
            and not region.is_raw
        ):
            assert place.index
            stop = (
                build.add(place.index, build.integer(count))
                if count and build.is_pure(place.index)
                else None
            )
            return pointers.part(w, t.Slice(t.VOID, place.base, place.index, stop))
        written = pointers.pointer(
            w, value, (isinstance(value, t.Address) and isinstance(value.operand, t.Index)) or None
        )
        is_inner = isinstance(value, t.Address) or (
            value.type.kind == "pointer" and (region.has(Trait.OFFSET) or value.type.item.is_object)
        )
        is_inner |= (
            argument.use is Use.BYTES
            and isinstance(value, t.Index | t.Member)
            and value.type.kind == "array"
        )
        if not conventions.is_gl(function) or isinstance(value, t.Cast):
            return written
        if region.is_raw and argument.use is Use.ELEMENTS and (is_other_type or is_inner):
            return code.call("view", written, objects.ctype(w, wanted))
        if region.is_raw and is_inner:
            return code.call("view", written)
        return (
            Py(f"{written.atom}[:{count or ''}]")
            if is_inner and not argument.is_written
            else written
        )

    def _lend(self, place: t.Expr, argument: Argument, needs_bytes: bool) -> Py:
        """A list or a ctypes array with the values, which go back if the library writes them."""
        w, kind = self.w, place.type
        assignments.settle(w, place)
        if isinstance(place, t.Slice):
            values = pointers.part(w, place)
            lent = (
                Py(f"({objects.ctype(w, kind.item)} * len({values}))(*{values})")
                if needs_bytes
                else values
            )
        else:
            places = [place] if argument.is_written else self._neighbours(place)
            listed = code.listed(expressions.value(w, each) for each in places)
            lent = Py(
                f"({objects.ctype(w, kind)} * {len(places)})({listed})"
                if needs_bytes
                else f"[{listed}]"
            )
        if not argument.is_written:
            return lent
        cell = w.temporary(lent, "out")
        self.afterwards.append(
            lambda: assignments.put(
                w, place, cell if isinstance(place, t.Slice) else Py(f"{cell}[0]")
            )
        )
        return cell

    def _neighbours(self, place: t.Expr) -> list[t.Expr]:
        """`glVertex3fv(&point.x)` reads the fields after x too."""
        assert self.node.function
        if not isinstance(place, t.Member) or not place.base.type.record:
            return [place]
        fields = place.base.type.record.all_fields
        following = fields[fields.index(place.field) :][
            : conventions.values_read(self.node.function)
        ]
        return [
            replace(place, field=each)
            for each in takewhile(lambda each: each.type == place.type, following)
        ]


def put(w: Writer, argument: Argument, value: Py) -> None:
    """Gives a value to an argument that the library assigns to."""
    place = conventions.target_of(argument)
    if conventions.is_string_target(argument) and w.memory.pointee(place).is_raw:
        w.emit(code.call("strcpy", pointers.pointer(w, place), value))
    elif place.type.kind == "vector":
        w.emit(f"{expressions.natural(w, place).atom}[:] = {value}")
    else:
        assignments.put(w, place, value)

"""Writes calls of the library, from the templates in its headers."""

import math
import re

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.passes.conventions import Argument, Use
from glutpace.port.problems import Untranslatable
from glutpace.port.write import (
    arithmetic,
    assignments,
    buffers,
    code,
    containers,
    expressions,
    formats,
    keys,
    objects,
    pointers,
    shortcuts,
    specials,
)
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer

_NEED_NO_MASK = "srand", "Sleep", "usleep"
_PARTIAL = "sqrt", "log", "log2", "log10", "sinh", "cosh", "exp", "asin", "acos", "pow", "fmod"
_SAFE_UP_TO = {"asin": 1, "acos": 1, "sinh": 700, "cosh": 700, "exp": 700}


def call(w: Writer, node: t.Call, is_used: bool) -> Py | None:
    function = node.function
    assert function and function.template is not None
    arguments, template = conventions.arguments(node), function.template
    keys.prepare(w, node.type)
    if re.search("sort|min|max", template) and "key=" not in template and node.arguments:
        keys.prepare_order(w, node.arguments[0].type.target or t.VOID)
    if template.startswith("@"):
        return specials.call(w, node, is_used)
    if shorter := shortcuts.shortcut(w, node, is_used):
        return shorter if shorter.text else None
    if any(each.name == "null" and not build.is_null(each.value) for each in arguments):
        raise Untranslatable(f"{node.library_name} is translated only with NULL there")
    template = containers.by_identity(w, node) or template
    _note_domain(w, node)
    names = [each.name for each in arguments]
    if "format" in names:
        position = names.index("format")
        w.known[node.arguments[position]] = formats.formatted(w, node.arguments[position:])
        arguments = [*arguments[:position], Argument(node.arguments[position], Use.VALUE)]
    *steps, last = (template or f"{function.name}({{0...}})").split("; ")
    if not code.is_expression(last) or (steps and node.type == t.VOID):
        steps, last = [*steps, last], "None"
    if not is_used and (steps or function.is_const):
        last = "None"
    return _Filling(w, node, arguments, "; ".join([*steps, last])).write(steps, last, is_used)


def _note_domain(w: Writer, node: t.Call) -> None:
    name = node.library_name.removesuffix("f")
    if name in ("sin", "cos", "tan") and w.infinities.of(node.arguments[0]):
        w.partial_functions.add(name)
    elif name in _PARTIAL:
        first, last = node.arguments[0], build.constant(node.arguments[-1])
        is_natural = arithmetic.is_natural(w, first)
        is_power_safe = last is not None and last >= 0 and (is_natural or last == int(last))
        is_power_safe |= (build.constant(first) or 0) > 0
        is_safe = last is not None and 0 < last <= _SAFE_UP_TO.get(name, math.inf)
        if not {"sqrt": is_natural, "pow": is_power_safe}.get(name, is_safe):
            w.partial_functions.add(name)


class _Filling:
    """One call's arguments, each evaluated once however often its template names it."""

    def __init__(self, w: Writer, node: t.Call, arguments: list[Argument], template: str) -> None:
        self.w, self.node, self.arguments = w, node, arguments
        self.afterwards: list[tuple[t.Expr, Py]] = []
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
                # An earlier step may change what a call gives, as `del` does to `len`.
                steps = sum(f"{{{position}}}" in step for step in template.split("; "))
                may_change = steps > 1 and position > 0 and "(" in written.text
                is_repeatable = build.is_pure(argument.value) and not may_change
                is_kept = count > 1 and not (is_repeatable or written.text.isidentifier())
                self._written[position] = w.temporary(written) if is_kept else written

    def _argument(self, position: int) -> Py:
        if position in self._written:
            return self._written[position]
        argument = self.arguments[position]
        write = pointers.text if conventions.is_string_target(argument) else expressions.natural
        return write(self.w, conventions.target_of(argument))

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
            elif operator == "+=":
                put(w, targets[0], code.binary(self._argument(int(left[1])), "+", value))
            else:
                put(w, targets[0], value)
        for position, argument in enumerate(self.arguments):  # the result may be the array itself
            if argument.use is Use.TARGET and self.node.type.is_address and is_used:
                self._written[position] = pointers.pointer(w, argument.value)
        result = code.filled(last, self._argument, count)
        if self.afterwards and is_used:
            result = w.temporary(result, "result")
        elif self.afterwards:
            w.emit(result)
            result = Py("None")
        for place, value in self.afterwards:
            assignments.put(w, place, value)
        return result if is_used or result.text != "None" else None

    def _convert(self, argument: Argument) -> Py:
        w, value, node = self.w, argument.value, self.node
        is_gl = node.library_name.startswith("gl")
        if value in w.known:
            return w.known[value]
        if argument.name == "character" and is_gl:
            return expressions.natural(w, build.uncast(value))
        if argument.name == "character":
            takes_a_key = node.library_name.startswith(("is", "to"))
            return (expressions.letter if takes_a_key else expressions.string_letter)(w, value)
        if node.library_name == "fwrite" and argument.name == "file":
            file = expressions.value(w, value)
            return Py("cout") if file.text == "sys.stdout" else file  # which takes bytes too
        if not is_gl and (written := containers.argument(w, node, argument)):
            return written
        if argument.name == "within":
            return pointers.pointer(w, value)
        if argument.use is Use.TEXT:
            return pointers.text(w, value)
        if argument.use is not Use.VALUE and value.type.is_address and not build.is_null(value):
            return buffers.argument(w, node, argument, self.afterwards)
        if node.library_name.startswith("glutKeyboard") and not build.is_null(value):
            return self._keyboard_handler(value)
        if argument.name == "texts" and isinstance(value, t.Address):
            return Py(f"[{pointers.text(w, value.operand)}]")
        wraps_itself = is_gl or argument.wanted.size == 8 or node.library_name in _NEED_NO_MASK
        if value.type.kind == "int" and wraps_itself:
            return arithmetic.unwrapped(w, value)
        return expressions.value(w, value)

    def _keyboard_handler(self, value: t.Expr) -> Py:
        handler, written = build.uncast(value), expressions.value(self.w, value)
        parameters = handler.function.parameters if isinstance(handler, t.FunctionName) else []
        if parameters and self.w.letters.holds_letter(parameters[0]):
            return written
        return Py(f"lambda code, *position: {written.atom}(ord(code), *position)", code.LAMBDA)


def put(w: Writer, argument: Argument, value: Py) -> None:
    """Gives a value to an argument that the library assigns to."""
    place = conventions.target_of(argument)
    if conventions.is_string_target(argument) and w.memory.pointee(place).is_raw:
        w.emit(code.call("strcpy", pointers.pointer(w, place), value))
    elif isinstance(place, t.Slice) and (region := w.memory.place(place)).is_raw:
        items = t.Type("vector", target=place.type.item)  # ctypes gives views of what is replaced
        is_view = objects.is_mutable(items.item, region)
        assignments.put(w, place, objects.copied(w, value, items, region) if is_view else value)
    elif place.type.kind == "vector":
        w.emit(f"{expressions.natural(w, place).atom}[:] = {value}")
    else:
        assignments.put(w, place, value)

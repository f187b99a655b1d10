"""Which regions a piece of code may change, counting all that it calls."""

import operator
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.regions import Region, Trait

Callers = dict[t.Function | None, set[t.Function | None]]

_OUTPUT = 1  # the bit for what is printed


class Effects:
    """A set of effects is an int.

    It has a bit for each region that changes, for each that shifts or is appended to, and for each
    of GL's functions that is given a pointer to keep.
    """

    def __init__(self, program: t.Program, memory: Memory) -> None:
        self._memory = memory
        self._bits: dict[Hashable, int] = {}
        self._outside: dict[t.Function | None, int] = {}  # None is a call through a pointer
        callers: Callers = {each: {None} for each in memory.indirect}
        for function in program.functions:
            callers.setdefault(function, set()).add(function.root)
            self._outside[function] = 0
            for node in t.walk(function.body):
                self._outside[function] |= self._seen_outside(node, function)
                if isinstance(node, t.Lambda) or (
                    isinstance(node, t.Call) and not node.library_name
                ):
                    callers.setdefault(node.function, set()).add(function)
        self._spread_to(callers)
        self._of_callbacks = _union(self._outside.get(each, 0) for each in memory.callbacks)
        shifts = [key for key in self._bits if isinstance(key, tuple) and key[0] == "shift"]
        self._all_shifts = _union(map(self._bit, shifts))
        self._under_pointers = 0  # what is changed while some parameter may point to it
        for function in program.functions:
            for parameter in (each for each in function.inputs if each.type.kind == "pointer"):
                pointed_to = self._bit(memory.region(parameter).target)
                self._under_pointers |= pointed_to & self._outside[function]

    def _seen_outside(self, node: t.Node, function: t.Function) -> int:
        bits = _OUTPUT if isinstance(node, t.Call) and _prints(node) else 0
        if isinstance(node, t.Call) and node.function and conventions.keeps_pointer(node.function):
            bits |= self._bit(node.library_name)
        for place in self._written(node):
            bits |= 0 if _is_private(place, function) else self._changed(place)
        return bits | self._own_shifts(node) | self._own_appends(node)

    def _own_appends(self, node: t.Node) -> int:
        if isinstance(node, t.Call) and node.library_name == "push_back":
            return self._bit(("append", self._memory.place(node.arguments[0])))
        return 0

    def appends(self, roots: list[t.Stmt], vector: t.Expr) -> bool:
        bits = self.of_calls(roots) | _union(map(self._own_appends, t.walk(roots)))
        return bool(bits & self._bit(("append", self._memory.place(vector))))

    def _own_shifts(self, node: t.Node) -> int:
        lists = conventions.shifted(node) if isinstance(node, t.Call) else []
        return _union(map(self.of_shift, lists))

    def of_shift(self, container: t.Expr) -> int:
        """The bit for moving its elements, or those to which a pointer points."""
        return self._bit(("shift", self._memory.pointee(container)))

    def shifts(self, roots: Sequence[t.Node]) -> int:
        return (
            _union(map(self._own_shifts, t.walk(roots))) | self.of_calls(roots) & self._all_shifts
        )

    def _spread_to(self, callers: Callers) -> None:
        waiting = list(self._outside)
        while waiting:
            callee = waiting.pop()
            for caller in callers.get(callee, ()):
                if self._outside[callee] & ~self._outside.setdefault(caller, 0):
                    self._outside[caller] |= self._outside[callee]
                    waiting.append(caller)

    def _bit(self, key: Hashable) -> int:
        return 1 << self._bits.setdefault(key, len(self._bits) + 1)

    def _with_fields(self, region: Region, kind: t.Type) -> int:
        while kind.kind in ("vector", "map", "array"):
            kind = kind.item
        return _union(
            map(self._bit, [region, *map(self._memory.region, build.nested_fields(kind))])
        )

    def _changed(self, place: t.Expr) -> int:
        return self._with_fields(self._memory.place(place), place.type)

    def _written(self, node: t.Node) -> Iterator[t.Expr]:
        if isinstance(node, t.Assign):
            yield node.target
        elif isinstance(node, t.Range):
            yield build.name(node.variable)
        elif isinstance(node, t.Call) and node.library_name:
            for argument in conventions.arguments(node):
                if argument.is_written:
                    value = argument.value
                    is_pointer = value.type.kind == "pointer" and not argument.wanted.is_reference
                    yield build.dereference(value) if is_pointer else value
        elif isinstance(node, t.Call) and (function := node.function):
            pairs = zip(function.parameters, node.arguments, strict=False)
            yield from (argument for parameter, argument in pairs if parameter in function.outputs)

    def of_calls(self, roots: Iterable[t.Node | None]) -> int:
        bits = 0
        for node in t.walk(roots):
            if isinstance(node, t.Call):
                bits |= self._outside.get(node.function, 0)
                if node.library_name.startswith("glutMainLoop"):
                    bits |= self._of_callbacks
        return bits

    def changes_after_setup(self, call: t.Call, place: t.Expr) -> bool:
        """Whether a callback changes the place, while none makes such a call again."""
        bits = self._of_callbacks
        return bool(bits & self._changed(place)) and not bits & self._bit(call.library_name)

    def may_print(self, value: t.Expr) -> bool:
        return bool(self.of_calls([value]) & _OUTPUT)

    def writes(self, roots: list[t.Node] | list[t.Stmt]) -> int:
        places = (place for node in t.walk(roots) for place in self._written(node))
        return self.of_calls(roots) | _union(map(self._changed, places))

    def of_place(self, place: t.Expr) -> int:
        return self._bit(self._memory.place(place))

    def resizes(self, roots: list[t.Stmt], vector: t.Expr) -> bool:
        """Whether the code may change the vector's length, rather than only its elements."""
        bit = self._bit(self._memory.place(vector))
        written = (place for node in t.walk(roots) for place in self._written(node))
        return bool(bit & self.of_calls(roots)) or any(
            place.type.kind not in ("int", "float", "bool", "pointer")
            and bit & self._changed(place)
            and place.type != vector.type.target
            for place in written
        )

    def may_change(
        self, roots: list[t.Stmt], variable: t.Variable, source: t.Variable | None = None
    ) -> bool:
        """Whether the code may change this object, or its original, which may be in `source`."""
        bits = self._with_fields(self._memory.region(variable), variable.type)
        if bits & self.of_calls(roots):
            return True
        changes = (node for node in t.walk(roots) if not getattr(node, "is_first", False))
        places = (place for node in changes for place in self._written(node))
        return any(
            bits & self._changed(place)
            and (root is None or root in (variable, source) or not root.is_local)
            for place in places
            for root in [build.root(place)]
        )

    def may_be_replaced(self, place: t.Expr) -> bool:
        """Whether assigning may put another object there: no pointer to the old one is in use."""
        is_pointed_to = isinstance(place, t.Index) and place.base.type.kind == "pointer"
        if is_pointed_to or isinstance(place, t.Cast):
            return False
        regions = [
            self._memory.place(place),
            *map(self._memory.region, build.nested_fields(place.type)),
        ]
        if any(region.has(Trait.HELD) for region in regions):
            return False
        root = build.root(place)
        is_local = root is not None and root.is_local
        return is_local or not self._changed(place) & self._under_pointers


def _union(sets: Iterable[int]) -> int:
    return reduce(operator.or_, sets, 0)


def _is_private(place: t.Expr, function: t.Function) -> bool:
    """Whether no caller can see the change."""
    if root := build.root(place):
        return root.is_local and not function.is_lambda
    return (
        function.is_constructor
        and function.this is not None
        and isinstance(place, t.Member)
        and build.same(place.base, build.dereference(build.name(function.this)))
    )


def _prints(call: t.Call) -> bool:
    return bool(re.match(r"v?f?printf|f?put|operator<<|write", call.library_name))

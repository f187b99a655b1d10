"""Decides how Python holds each array, string and pointer.

Whatever one pointer may point to is one region, as in Steensgaard's analysis. A region is a list,
a str if it is only ever handled as a whole string, or a ctypes array if its bytes matter.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Flag, auto

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.passes.conventions import Use


class Trait(Flag):
    NONE = 0
    RAW = auto()  # its bytes matter
    TEXTUAL = auto()  # it is used as a string
    POKED = auto()  # an element is assigned to
    REBOUND = auto()  # a whole string is written to it
    POINTED = auto()  # the address of a scalar in it is taken
    STRIDED = auto()  # a pointer to it is indexed
    OFFSET = auto()  # a pointer may point into its middle
    HELD = auto()  # a pointer other than a parameter points to it
    KEPT = auto()  # and that pointer outlasts a call
    OPAQUE = auto()  # it gets values that the analyses cannot see
    INDEXED = auto()  # the pointers that are stored here are indexed


class Region:
    def __init__(self) -> None:
        self._parent: Region | None = None
        self._target: Region | None = None
        self.traits = Trait.NONE
        self.shapes: set[t.Type] = set()  # the types that it is cast from and to

    @property
    def root(self) -> Region:
        region = self
        while region._parent:
            region._parent = region._parent._parent or region._parent
            region = region._parent
        return region

    @property
    def target(self) -> Region:
        """What the pointers that are stored here point to."""
        root = self.root
        root._target = root._target or Region()
        return root._target.root

    def has(self, traits: Trait) -> bool:
        return bool(self.root.traits & traits)

    def mark(self, traits: Trait) -> bool:
        """Says whether that was news."""
        root = self.root
        before, root.traits = root.traits, root.traits | traits
        return before != root.traits

    def join(self, other: Region) -> None:
        one, other = self.root, other.root
        if one is not other:
            other._parent = one
            one.traits |= other.traits
            one.shapes |= other.shapes
            if one._target and other._target:
                one._target.join(other._target)
            one._target = one._target or other._target

    @property
    def is_raw(self) -> bool:
        return self.has(Trait.RAW)

    @property
    def is_text(self) -> bool:
        return self.has(Trait.TEXTUAL) and not self.is_raw


class Memory:
    def __init__(self, program: t.Program) -> None:
        self.flows: list[
            tuple[Region, t.Expr | t.Range]
        ] = []  # each number that is stored, and where
        self.raw_records: set[t.Record] = {record for record in program.records if record.is_union}
        self.callbacks: dict[t.Function, bool] = {}  # and whether the library passes arguments
        self.indirect: set[t.Function] = set()  # those that are called through pointers
        self.moving: set[t.Variable] = set()  # pointers that are always a libc.pointer
        self._regions: dict[object, Region] = {}
        self._copies: list[tuple[Region, Region]] = []  # from where a pointer goes to where
        self._strings: list[tuple[Region, Region]] = []  # from an argument to its parameter
        self._addressed: set[t.Variable] = set()
        self._handled: set[t.Node] = set()
        self._function = t.Function("", t.VOID)
        for variable in program.variables:
            self._visit([t.Declare(variable, variable.init or t.Fresh(variable.type))])
        self._visit([t.Evaluate(record.default) for record in program.records if record.default])
        for function in program.functions:
            self._function = function
            if function.name == "main":
                self._from_outside(function)
            for mine, inherited in zip(_inputs(function), _inputs(function.root), strict=False):
                self.region(mine).join(self.region(inherited))
            self._visit(function.body or [])
        self._solve(program)

    # Questions

    def region(self, owner: object) -> Region:
        """Of a variable, of a field in every object, of a function's result or of a new value."""
        if owner not in self._regions:
            self._regions[owner] = Region()
        return self._regions[owner].root

    def place(self, value: t.Expr) -> Region:
        match value:
            case t.Name():
                return self.region(value.variable)
            case t.Member():
                return self.region(value.field)
            case t.Index() | t.Slice():
                return self.pointee(value.base)
            case t.Assign():
                return self.place(value.target)
            case t.Call(function=t.Function(is_library=False) as function):
                return self.region(function.root)
            case t.Call(function=None):
                return self.region(("result", len(value.arguments)))
            case t.Cast() if value.type.kind == value.operand.type.kind != "int":
                return self.place(value.operand)
        return self.region(value)

    def pointee(self, value: t.Expr) -> Region:
        """What a pointer points to, or the elements of an array or a container."""
        if isinstance(value, t.Address):
            return self.place(value.operand)
        if isinstance(value, t.Cast) and value.operand.type.is_address:
            return self.pointee(value.operand)
        place = self.place(value)
        return place.target if value.type.kind == "pointer" else place

    def is_boxed(self, variable: t.Variable) -> bool:
        """Whether a scalar lives in a list of one, so that it has an address."""
        is_scalar = not variable.type.is_object and variable.type.kind not in ("array", "handle")
        return (
            is_scalar and variable.role not in ("field", "library") and variable in self._addressed
        )

    def is_indexed(self, pointer: t.Expr) -> bool:
        """Whether Python has a sequence for this pointer to objects, rather than the object."""
        if pointer.type.kind == "array":
            return True
        return any(holder.has(Trait.INDEXED) for holder in self._holders(pointer))

    def is_ever_assigned(self, place: t.Expr) -> bool:
        """Other than by the library, or to zero where it is declared."""
        region = self.place(place)
        return not place.type.is_number or any(
            to.root is region and not isinstance(value, t.Fresh) for to, value in self.flows
        )

    def is_punned(self, region: Region) -> bool:
        shapes = region.root.shapes
        if all(shape.is_byte for shape in shapes) and not region.has(Trait.POKED | Trait.RAW):
            return False
        return len(shapes) > 1 and any(shape.kind != "record" for shape in shapes)

    # Constraints

    def _holders(self, pointer: t.Expr) -> Iterator[Region]:
        match pointer:
            case t.Cast():
                yield from self._holders(pointer.operand)
            case t.Conditional():
                yield from self._holders(pointer.then)
                yield from self._holders(pointer.otherwise)
            case t.Address() | t.Literal():
                pass
            case _ if pointer.type.kind == "pointer":
                yield self.place(pointer)

    def _index(self, pointer: t.Expr) -> None:
        for holder in self._holders(pointer):
            holder.mark(Trait.INDEXED)
        if pointer.type.kind == "pointer":
            self.pointee(pointer).mark(Trait.STRIDED)

    def _flow(
        self, to: Region, kind: t.Type, value: t.Expr, holds: Trait = Trait.HELD | Trait.KEPT
    ) -> None:
        if kind.is_number:
            self.flows.append((to, value))
        elif kind.kind == "pointer":
            if value.type.is_address and not build.is_null(value):
                to.target.join(self.pointee(value))
                to.target.mark(holds)
                self._copies += [(holder, to) for holder in self._holders(value)]
        elif kind.kind in ("array", "vector", "map"):
            to.join(self.place(value))

    def _visit(self, block: list[t.Stmt]) -> None:
        for node in t.walk(block):
            if node not in self._handled:
                self._constrain(node)

    def _constrain(self, node: t.Node) -> None:
        match node:
            case t.Name() | t.Member():
                pass
            case t.Literal(value=bytes()):
                self.region(node).mark(Trait.TEXTUAL)
            case t.Declare():
                self._store(build.name(node.variable), node.value)
            case t.Assign():
                self._store(node.target, node.value)
                self._poke(node.target)
            case t.Return(value=t.Expr() as value):
                self._flow(self.region(self._function.root), self._function.result, value)
            case t.Index(index=t.Expr()) | t.Slice():
                self._index(node.base)
            case t.Address():
                self._take_address(node.operand)
            case t.Cast(type=t.Type(kind="pointer")) if node.operand.type.is_address:
                self._cast(node)
            case t.Conditional() if not node.type.is_number:
                for choice in node.then, node.otherwise:
                    self._flow(self.region(node), node.type, choice, Trait.NONE)
            case t.Binary() if node.left.type.is_address and node.right.type.is_address:
                self._compare(node)
            case t.Fresh():
                self._fresh(node)
            case t.Aggregate():
                self._aggregate(node)
            case t.ForEach():
                self._each(node)
            case t.Range():
                self.flows.append((self.region(node.variable), node))
            case t.Call(function=t.Function(is_library=True)):
                self._library_call(node)
            case t.Call():
                self._call(node)
            case t.FunctionName(function=t.Function(is_library=False)):
                self._point_to(node.function)

    def _store(self, target: t.Expr, value: t.Expr) -> None:
        is_local = isinstance(target, t.Name) and target.variable.is_local
        self._flow(
            self.place(target),
            target.type,
            value,
            Trait.HELD if is_local else Trait.HELD | Trait.KEPT,
        )
        if (
            isinstance(target, t.Name)
            and isinstance(value, t.Address)
            and isinstance(value.operand, t.Index)
        ) and build.names(value.operand.base, target.variable):
            self.moving.add(target.variable)

    def _poke(self, target: t.Expr) -> None:
        if isinstance(target, t.Index | t.Slice) and target.type.kind != "array":
            self.place(target).mark(Trait.POKED)
        elif target.type.kind == "array":
            is_direct = build.root(target) is not None or isinstance(target, t.Member)
            self.place(target).mark(Trait.REBOUND if is_direct else Trait.POKED)

    def _take_address(self, place: t.Expr) -> None:
        region = self.place(place)
        if isinstance(place, t.Index):
            region.mark(Trait.TEXTUAL if place.base.type.kind == "string" else Trait.NONE)
            if (step := build.constant(place.index or build.integer(0))) != 0:
                region.mark(Trait.OFFSET)
            goes_back = isinstance(place.index, t.Unary) or (step or 0) < 0
            if goes_back and place.type.is_byte and place.base.type.kind == "pointer":
                region.mark(Trait.POKED)  # a str has lost what came before
        elif not place.type.is_object and place.type.kind != "array":
            region.mark(Trait.POINTED | (Trait.POKED if place.type.is_byte else Trait.NONE))
            if isinstance(place, t.Name | t.Member):
                self._addressed.add(place.variable if isinstance(place, t.Name) else place.field)
            else:
                self._flow(region, place.type, place)

    def _cast(self, cast: t.Cast) -> None:
        kinds = cast.type.item, cast.operand.type.item
        records = [kind.record for kind in kinds if kind.record]
        is_family = len(records) == 2 and bool({*records[0].lineage} & {*records[1].lineage})
        for kind in kinds:
            if kind.size and kind.kind != "pointer" and not is_family:
                self.pointee(cast).shapes.add(kind)
        if len(records) == 2 and not is_family:
            self.pointee(cast).mark(Trait.RAW)

    def _compare(self, node: t.Binary) -> None:
        if (
            build.is_null(node.left)
            or build.is_null(node.right)
            or node.operator in ("&&", "||", ",")
        ):
            return
        self.pointee(node.left).join(self.pointee(node.right))
        holders = [*self._holders(node.left), *self._holders(node.right)]
        is_end = any(
            isinstance(each, t.Address)
            and isinstance(each.operand, t.Index)
            and each.operand.base.type.kind == "vector"
            for each in (node.left, node.right)
        )
        if node.operator in ("==", "!=") and not is_end:
            self._copies += [(one, other) for one in holders for other in holders]
            return
        self._index(node.left)
        self._index(node.right)
        self.pointee(node.left).mark(Trait.POKED if node.left.type.item.is_byte else Trait.NONE)

    def _fresh(self, node: t.Fresh) -> None:
        item = node.type.leaf if node.type.kind == "array" else node.type.target
        if item and node.type.kind != "pointer":
            self._flow(self.region(node), item, node.fill or t.Fresh(item))

    def _aggregate(self, node: t.Aggregate) -> None:
        record = node.type.record
        for position, item in enumerate(node.items):
            if record:
                self._store(
                    t.Member(record.fields[position].type, node, record.fields[position]), item
                )
            else:
                self._flow(self.region(node), node.type.item, item)
        if not record:
            self.flows.append((self.region(node), t.Fresh(t.INT)))
            is_letters = node.type.item.is_byte or node.type.kind == "map"
            self.region(node).mark(Trait.POKED | Trait.OPAQUE if is_letters else Trait.NONE)

    def _each(self, loop: t.ForEach) -> None:
        kind, own = loop.variable.type, self.region(loop.variable)
        element = t.Index(loop.source.type.item, loop.source)
        if loop.source.type.kind == "map":
            pair = (kind.target or kind).record
            for member in pair.fields if pair else ():
                self.region(member).mark(Trait.OPAQUE)
            if pair:
                self._flow(self.region(pair.fields[1]), pair.fields[1].type, element)
        elif kind.kind == "pointer" and kind.item == element.type:
            own.target.join(self.place(element))
        else:
            self._flow(own, kind, element, Trait.HELD)

    def _call(self, call: t.Call) -> None:
        function, count = call.function, len(call.arguments)
        if not function:
            for position, argument in enumerate(call.arguments):
                self._flow(self.region((position, count)), argument.type, argument, Trait.NONE)
            return
        self._handled.add(call.callee)
        if function.this:
            this = call.this or t.Address(function.this.type, call)
            self.region(function.this).target.join(self.pointee(this))
        for parameter, argument in zip(function.parameters, call.arguments, strict=False):
            own = self.region(parameter)
            if (
                parameter.type.kind == "pointer"
                and parameter.type.item.is_byte
                and argument.type.is_address
            ):
                self._strings.append((self.pointee(argument), own.target))
            else:
                self._flow(own, parameter.type, argument, Trait.NONE)
            if parameter in function.outputs:
                self._store(argument, build.name(parameter))
                self._poke(argument)
        for argument in call.arguments[len(function.parameters) :]:
            if argument.type.is_address and argument.type.item.is_byte:
                self.pointee(argument).mark(Trait.TEXTUAL)

    def _point_to(self, function: t.Function) -> None:
        self.indirect.add(function)
        count = len(function.parameters)
        self.region(function).join(self.region(("result", count)))
        for position, parameter in enumerate(function.parameters):
            self.region(parameter).join(self.region((position, count)))
            self.region(parameter).mark(Trait.OPAQUE)

    def _from_outside(self, function: t.Function) -> None:
        for parameter in function.parameters:
            region, kind = self.region(parameter), parameter.type
            region.mark(Trait.OPAQUE)
            while kind.kind == "pointer":
                region, kind = region.target, kind.item
                region.mark(Trait.TEXTUAL if kind == t.CHAR else Trait.OPAQUE)

    def _library_call(self, call: t.Call) -> None:
        assert call.function
        arguments = conventions.arguments(call)
        for argument in arguments:
            self._library_argument(call, argument)
        containers = [
            each for each in call.arguments if each.type.kind in ("vector", "map", "array")
        ]
        if not conventions.is_gl(call.function):
            for each in [*call.arguments, call]:
                for container in containers[:1]:
                    if each.type == container.type.item:
                        self._flow(self.place(container), each.type, each)
                    elif each.type.target == container.type.item and (
                        each is call or not each.type.item.is_byte
                    ):
                        self.pointee(each).join(self.place(container))
        if call.type.kind == "pointer":
            self._library_result(call, arguments)
        elif call.type.kind == "vector" and any(each.type.kind == "map" for each in containers):
            self.place(call).mark(Trait.OPAQUE)

    def _library_result(self, call: t.Call, arguments: list[conventions.Argument]) -> None:
        result = self.pointee(call)
        result.mark(Trait.OPAQUE)
        if call.library_name in ("stbi_load", "strtok", "glMapBuffer"):
            result.mark(Trait.RAW)
        elif call.type.item.is_byte:
            result.mark(Trait.TEXTUAL)
        for argument in arguments:
            if argument.name in ("to", "within") or call.library_name == "@realloc":
                result.join(self.pointee(argument.value))
                self._index(argument.value)
        if call.library_name in ("strtok", "strchr", "strrchr", "strstr", "erase"):
            result.mark(Trait.OFFSET)
        if call.library_name in ("@realloc", "erase"):
            self.place(call).mark(Trait.INDEXED)

    def _library_argument(self, call: t.Call, argument: conventions.Argument) -> None:
        value, use = argument.value, argument.use
        if (
            isinstance(function := build.uncast(value), t.FunctionName)
            and not function.function.is_library
        ):
            self._handled.add(function)
            takes_none = call.library_name in (
                "glutDisplayFunc",
                "glutIdleFunc",
                "glutCloseFunc",
                "atexit",
            )
            self.callbacks[function.function] = (
                self.callbacks.get(function.function) or not takes_none
            )
            self._from_outside(function.function)
            for parameter in function.function.parameters if call.library_name == "qsort" else ():
                self.region(parameter).target.join(self.pointee(call.arguments[0]))
        elif use is Use.TARGET:
            self._library_target(call, argument)
        elif use is Use.TEXT and value.type.is_address:
            self.pointee(value).mark(Trait.TEXTUAL)
        elif (
            use in (Use.BYTES, Use.ELEMENTS) and value.type.is_address and not build.is_null(value)
        ):
            self._library_array(call, argument)
        elif argument.name == "texts":
            self.pointee(value).target.mark(Trait.TEXTUAL)
        elif argument.is_written and value.type.kind in ("vector", "map"):
            self.place(value).mark(Trait.OPAQUE)
        elif argument.is_written and value.type.is_address:
            for member in build.nested_fields(value.type.item):
                self.region(member).mark(Trait.OPAQUE)

    def _library_target(self, call: t.Call, argument: conventions.Argument) -> None:
        self._handled.add(argument.value)
        if isinstance(argument.value, t.Slice):
            self._index(argument.value.base)
        target = conventions.target_of(argument)
        if conventions.is_string_target(argument):
            self._handled.discard(argument.value)
            self.pointee(target).mark(
                Trait.TEXTUAL
                | Trait.OPAQUE
                | (Trait.REBOUND if target.type.kind == "array" else Trait.RAW)
            )
            return
        self.place(target).mark(Trait.OPAQUE)
        self._poke(target)
        if call.library_name == "swap":
            self.place(target).join(self.place(call.arguments[0]))

    def _library_array(self, call: t.Call, argument: conventions.Argument) -> None:
        value, region = argument.value, self.pointee(argument.value)
        leaf, wanted = value.type.item.leaf, argument.wanted.item
        region.mark(Trait.OPAQUE | Trait.POKED if argument.is_written else Trait.NONE)
        is_other_type = (leaf.kind, leaf.size) != (wanted.kind, wanted.size) and leaf.kind != "void"
        needs_bytes = argument.use is Use.BYTES or is_other_type
        if conventions.borrowed(call, argument):
            self._handled.add(value)
            if leaf.record:
                self.raw_records.add(leaf.record)
        elif isinstance(value, t.Literal) or (
            isinstance(value, t.Call) and value.library_name in ("c_str", "data")
        ):
            return
        elif needs_bytes:
            if leaf.kind != "void" or region.root.shapes or argument.is_written:
                region.mark(Trait.RAW)
            if leaf.record:
                self.raw_records.add(leaf.record)
        elif isinstance(value, t.Address) and isinstance(value.operand, t.Index):
            self._handled.add(value)  # it becomes a slice
        region.mark(
            Trait.POKED if leaf.is_byte and not needs_bytes and wanted != t.CHAR else Trait.NONE
        )

    # Solution

    def _solve(self, program: t.Program) -> None:
        _spread_back(Trait.INDEXED, self._copies)
        _spread_back(Trait.TEXTUAL, self._strings)
        while self._join_strings() | self._spread_rawness(program):
            pass
        self.moving -= self._addressed

    def _join_strings(self) -> bool:
        """A parameter that only reads a string gets a str, however the caller holds it."""
        changes = Trait.RAW | Trait.POKED | Trait.REBOUND | Trait.KEPT
        shared = [
            (source, to)
            for source, to in self._strings
            if to.has(changes) or not to.has(Trait.TEXTUAL)
        ]
        self._strings = list(set(self._strings) - set(shared))
        for source, to in shared:
            source.join(to)
        return bool(shared)

    def _spread_rawness(self, program: t.Program) -> bool:
        news, count = False, len(self.raw_records)
        regions = {region.root for region in self._regions.values()}
        while deeper := {r._target.root for r in regions if r._target} - regions:
            regions |= deeper
        for region in regions:
            is_changed = region.has(Trait.POKED) or (
                region.has(Trait.REBOUND) and region.has(Trait.HELD)
            )
            if self.is_punned(region) or (region.has(Trait.TEXTUAL) and is_changed):
                news |= region.mark(Trait.RAW)
            if region.is_raw:
                self.raw_records |= {
                    shape.leaf.record for shape in region.shapes if shape.leaf.record
                }
        for record in program.records:
            for member in record.fields:
                region = self.region(member)
                if member in self._addressed and region.has(Trait.RAW | Trait.STRIDED):
                    self.raw_records.add(record)
                if record in self.raw_records and member.type.kind != "pointer":
                    news |= region.mark(Trait.RAW)
                    self.raw_records |= {*record.bases, member.type.leaf.record or record}
        return news or len(self.raw_records) != count


def _inputs(function: t.Function) -> list[t.Variable]:
    return [function.this, *function.parameters] if function.this else function.parameters


def _spread_back(trait: Trait, edges: list[tuple[Region, Region]]) -> None:
    while sum(source.mark(trait) for source, to in edges if to.has(trait)):
        pass

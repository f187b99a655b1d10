"""Joins and marks the regions of memory, by what each part of the program does with them."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import library_calls, rawness
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.regions import Region, Trait


def analyse(program: t.Program) -> Memory:
    memory = Memory()
    constraints = Constraints(memory)
    constraints.visit(
        [t.Declare(each, each.init or t.Fresh(each.type)) for each in program.variables]
    )
    constraints.visit([t.Evaluate(each.default) for each in program.records if each.default])
    for function in program.functions:
        constraints.function, constraints.locals = function, []
        if function.is_main:
            constraints.from_outside(function)
        for own, inherited in zip(function.inputs, function.root.inputs, strict=False):
            memory.region(own).join(memory.region(inherited))
        constraints.visit(function.body or [])
    for holder in constraints.kept:
        holder.mark(Trait.INDEXED if holder.target.has(Trait.REORDERED) else Trait.NONE)
    _spread_back(Trait.INDEXED, constraints.copies)
    _spread_back(Trait.TEXTUAL, constraints.strings)
    rawness.settle(program, memory, constraints.strings)
    memory.moving -= memory.addressed
    return memory


def _spread_back(trait: Trait, edges: list[tuple[Region, Region]]) -> None:
    while sum(source.mark(trait) for source, to in edges if to.has(trait)):
        pass


class Constraints:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.copies: list[tuple[Region, Region]] = []  # from where a pointer goes to where
        self.strings: list[tuple[Region, Region]] = []  # from an argument to its parameter
        self.kept: list[Region] = []  # the pointers that may be in use while elements are sorted
        self.locals: list[Region] = []  # the function's pointers, so far
        self.handled: set[t.Node] = set()
        self.function = t.Function("", t.VOID)

    def index(self, pointer: t.Expr) -> None:
        for holder in self.memory.holders(pointer):
            holder.mark(Trait.INDEXED)
        if pointer.type.kind == "pointer":
            self.memory.pointee(pointer).mark(Trait.STRIDED)

    def flow(
        self, to: Region, kind: t.Type, value: t.Expr, holds: Trait = Trait.HELD | Trait.KEPT
    ) -> None:
        if kind.is_number:
            self.memory.flows.append((to, value))
        elif kind.kind == "pointer":
            if value.type.is_address and not build.is_null(value):
                to.target.join(self.memory.pointee(value))
                to.target.mark(holds)
                self.copies += [(holder, to) for holder in self.memory.holders(value)]
        elif kind.kind in ("array", "vector", "map"):
            to.join(self.memory.place(value))

    def visit(self, block: list[t.Stmt]) -> None:
        for node in t.walk(block):
            if node not in self.handled:
                self._constrain(node)

    def _constrain(self, node: t.Node) -> None:
        match node:
            case t.Name() | t.Member():
                pass
            case t.Literal(value=bytes(data)):
                self.memory.region(node).mark(Trait.TEXTUAL)
                if b"\0" in data.rstrip(b"\0"):
                    self.memory.region(node).mark(Trait.BINARY | Trait.RAW)
            case t.Declare():
                self._store(build.name(node.variable), node.value)
            case t.Assign():
                self._store(node.target, node.value)
                self.poke(node.target)
            case t.Return(value=t.Expr() as value):
                self.flow(self.memory.region(self.function.root), self.function.result, value)
            case t.Index(index=t.Expr() as index):
                self.index(node.base)
                goes_back = isinstance(index, t.Unary) or (build.constant(index) or 0) < 0
                if goes_back and node.type.is_byte and node.base.type.kind == "pointer":
                    self.memory.place(node).mark(Trait.POKED)  # a str has lost what came before
            case t.Slice():
                self.index(node.base)
            case t.Address():
                self._take_address(node.operand)
            case t.Cast(type=t.Type(kind="pointer")) if node.operand.type.is_address:
                self._cast(node)
            case t.Conditional() if not node.type.is_number:
                for choice in node.then, node.otherwise:
                    self.flow(self.memory.region(node), node.type, choice, Trait.NONE)
            case t.Binary() if node.left.type.is_address and node.right.type.is_address:
                self._compare(node)
            case t.Fresh():
                self._fresh(node)
            case t.Aggregate():
                self._aggregate(node)
            case t.ForEach():
                self._each(node)
            case t.Range():
                self.memory.flows.append((self.memory.region(node.variable), node))
            case t.Call(function=t.Function(is_library=True)):
                library_calls.constrain(self, node)
            case t.Call():
                self._call(node)
            case t.FunctionName(function=t.Function(is_library=False)):
                self._point_to(node.function)

    def _store(self, target: t.Expr, value: t.Expr) -> None:
        variable, element = build.variable_of(target), build.addressed_element(value)
        is_local, region = variable and variable.is_local, self.memory.place(target)
        self.flow(region, target.type, value, Trait.HELD if is_local else Trait.HELD | Trait.KEPT)
        if target.type.kind == "pointer":
            (self.locals if is_local else self.kept).append(region)
        if variable and element and build.names(element.base, variable):
            self.memory.moving.add(variable)

    def poke(self, target: t.Expr) -> None:
        if isinstance(target, t.Index | t.Slice) and target.type.kind != "array":
            self.memory.place(target).mark(Trait.POKED)
        elif target.type.kind == "array":
            is_direct = build.root(target) is not None or isinstance(target, t.Member)
            self.memory.place(target).mark(Trait.REBOUND if is_direct else Trait.POKED)

    def _take_address(self, place: t.Expr) -> None:
        region = self.memory.place(place)
        if isinstance(place, t.Index):
            region.mark(Trait.TEXTUAL if place.base.type.kind == "string" else Trait.NONE)
            if build.constant(place.index or build.integer(0)) != 0:
                region.mark(Trait.OFFSET)
        elif not place.type.is_object and place.type.kind != "array":
            region.mark(Trait.POINTED | (Trait.POKED if place.type.is_byte else Trait.NONE))
            if isinstance(place, t.Name | t.Member):
                self.memory.addressed.add(
                    place.variable if isinstance(place, t.Name) else place.field
                )
            else:
                self.flow(region, place.type, place)

    def _cast(self, cast: t.Cast) -> None:
        kinds = cast.type.item, cast.operand.type.item
        records = [kind.record for kind in kinds if kind.record]
        is_family = len(records) == 2 and bool({*records[0].lineage} & {*records[1].lineage})
        for kind in kinds:
            if kind.size and kind.kind != "pointer" and not is_family:
                self.memory.pointee(cast).shapes.add(kind)
        if len(records) == 2 and not is_family:
            self.memory.pointee(cast).mark(Trait.RAW)

    def _compare(self, node: t.Binary) -> None:
        sides = node.left, node.right
        if any(map(build.is_null, sides)) or node.operator in ("&&", "||", ","):
            return
        self.memory.pointee(node.left).join(self.memory.pointee(node.right))
        holders = [holder for side in sides for holder in self.memory.holders(side)]
        elements = filter(None, map(build.addressed_element, sides))
        is_end = any(each.base.type.kind != "array" for each in elements)
        if node.operator in ("==", "!=") and not is_end:
            self.copies += [(one, other) for one in holders for other in holders]
            return
        self.index(node.left)
        self.index(node.right)
        self.memory.pointee(node.left).mark(
            Trait.POKED if node.left.type.item.is_byte else Trait.NONE
        )

    def _fresh(self, node: t.Fresh) -> None:
        item = node.type.leaf if node.type.kind == "array" else node.type.target
        if item and node.type.kind != "pointer":
            self.flow(self.memory.region(node), item, node.fill or t.Fresh(item))

    def _aggregate(self, node: t.Aggregate) -> None:
        record = node.type.record
        for position, item in enumerate(node.items):
            if record:
                member = record.fields[position]
                self._store(t.Member(member.type, node, member), item)
            else:
                self.flow(self.memory.region(node), node.type.item, item)
        if not record:
            self.memory.flows.append((self.memory.region(node), t.Fresh(t.INT)))
            is_letters = node.type.item.is_byte or node.type.kind == "map"
            self.memory.region(node).mark(Trait.POKED | Trait.OPAQUE if is_letters else Trait.NONE)

    def _each(self, loop: t.ForEach) -> None:
        kind, own = loop.variable.type, self.memory.region(loop.variable)
        element = t.Index(loop.source.type.item, loop.source)
        if loop.source.type.kind == "map":
            pair = (kind.target or kind).record
            for member in pair.fields if pair else ():
                self.memory.region(member).mark(Trait.OPAQUE)
            if pair:
                self.flow(self.memory.region(pair.fields[1]), pair.fields[1].type, element)
        elif kind.kind == "pointer" and kind.item == element.type:
            own.target.join(self.memory.place(element))
        else:
            self.flow(own, kind, element, Trait.HELD)

    def _call(self, call: t.Call) -> None:
        function, count = call.function, len(call.arguments)
        if not function:
            for position, argument in enumerate(call.arguments):
                passed = self.memory.region((position, count))
                self.flow(passed, argument.type.decayed, argument, Trait.NONE)
            return
        self.handled.add(call.callee)
        if function.this:
            this = call.this or t.Address(function.this.type, call)
            self.memory.region(function.this).target.join(self.memory.pointee(this))
        for parameter, argument in zip(function.parameters, call.arguments, strict=False):
            own, kind = self.memory.region(parameter), parameter.type
            if kind.kind == "pointer" and kind.item.is_byte and argument.type.is_address:
                self.strings.append((self.memory.pointee(argument), own.target))
            else:
                self.flow(own, parameter.type, argument, Trait.NONE)
            if parameter in function.outputs:
                self._store(argument, build.name(parameter))
                self.poke(argument)
        for argument in call.arguments[len(function.parameters) :]:
            if argument.type.is_address and argument.type.item.is_byte:
                self.memory.pointee(argument).mark(Trait.TEXTUAL)

    def _point_to(self, function: t.Function) -> None:
        self.memory.indirect.add(function)
        count = len(function.parameters)
        self.memory.region(function).join(self.memory.region(("result", count)))
        for position, parameter in enumerate(function.parameters):
            self.memory.region(parameter).join(self.memory.region((position, count)))
            self.memory.region(parameter).mark(Trait.OPAQUE)

    def from_outside(self, function: t.Function) -> None:
        for parameter in function.parameters:
            region, kind = self.memory.region(parameter), parameter.type
            region.mark(Trait.OPAQUE)
            while kind.kind == "pointer":
                region, kind = region.target, kind.item
                region.mark(Trait.TEXTUAL if kind == t.CHAR else Trait.OPAQUE)

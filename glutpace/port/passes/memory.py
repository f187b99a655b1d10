"""How Python holds each array, string and pointer. `constraints.analyse` fills this in.

A region is a list, a str if it is only ever handled as a whole string, or a ctypes array if its
bytes matter.
"""

from collections.abc import Iterator

from glutpace.port import tree as t
from glutpace.port.passes.regions import Region, Trait


class Memory:
    def __init__(self) -> None:
        self.regions: dict[object, Region] = {}
        self.flows: list[tuple[Region, t.Expr | t.Range]] = []  # where each number is stored
        self.raw_records: set[t.Record] = set()
        self.callbacks: dict[t.Function, bool] = {}  # and whether the library passes arguments
        self.indirect: set[t.Function] = set()  # those that are called through pointers
        self.moving: set[t.Variable] = set()  # pointers that are always a libc.pointer
        self.addressed: set[t.Variable] = set()

    def region(self, owner: object) -> Region:
        """Of a variable, of a field in every object, of a function's result or of a new value."""
        if owner not in self.regions:
            self.regions[owner] = Region()
        return self.regions[owner].root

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
            is_scalar and variable.role not in ("field", "library") and variable in self.addressed
        )

    def is_indexed(self, pointer: t.Expr) -> bool:
        """Whether Python has a sequence for this pointer to objects, rather than the object."""
        if pointer.type.kind == "array":
            return True
        return any(holder.has(Trait.INDEXED) for holder in self.holders(pointer))

    def is_punned(self, region: Region) -> bool:
        shapes = region.root.shapes
        if all(shape.is_byte for shape in shapes) and not region.has(Trait.POKED | Trait.RAW):
            return False
        return len(shapes) > 1 and any(shape.kind != "record" for shape in shapes)

    def holders(self, pointer: t.Expr) -> Iterator[Region]:
        """Where this pointer may have been stored."""
        match pointer:
            case t.Cast():
                yield from self.holders(pointer.operand)
            case t.Conditional():
                yield from self.holders(pointer.then)
                yield from self.holders(pointer.otherwise)
            case t.Address() | t.Literal():
                pass
            case _ if pointer.type.kind == "pointer":
                yield self.place(pointer)

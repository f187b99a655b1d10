"""The typed tree: the little of C and C++ that is left once the reader has made things explicit.

Conversions are casts, references are pointers, `p + i` is `&p[i]`, and `a += b` is `a = a + b`.
An array stands for the pointer to its first element wherever a pointer is wanted.
"""

from __future__ import annotations

import typing
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, NamedTuple

Kind = typing.Literal[
    "void", "bool", "int", "float", "pointer", "array", "record", "function",
    "string", "vector", "map", "handle",  # a handle is the library's own, as a stream is
]  # fmt: skip


class Place(NamedTuple):
    file: str
    line: int
    start: int  # in bytes
    end: int


NOWHERE = Place("", 0, 0, 0)


class _Shared:
    """Copies of a part of the tree still refer to the same one of these."""

    def __deepcopy__(self, memo: object) -> _Shared:
        return self


@dataclass(frozen=True)
class Type(_Shared):
    kind: Kind
    own_size: int = 0
    is_signed: bool = False
    target: Type | None = None  # what is pointed to, held or returned
    length: int | None = None
    record: Record | None = None
    key: Type | None = None  # of a map; a set is a vector whose keys are its elements
    name: str = field(default="", compare=False)
    is_const: bool = field(default=False, compare=False)
    is_reference: bool = field(default=False, compare=False)

    @property
    def size(self) -> int:
        """In bytes. A struct may be named before it is defined, even in another file."""
        return self.record.size if self.record else self.own_size

    @property
    def item(self) -> Type:
        assert self.target
        return self.target

    @property
    def leaf(self) -> Type:
        """The element of an array of any shape."""
        return self.item.leaf if self.kind == "array" else self

    @property
    def decayed(self) -> Type:
        """As a parameter has it."""
        if self.kind == "function":
            return pointer_to(self)
        return pointer_to(self.item) if self.kind == "array" else self

    @property
    def is_integer(self) -> bool:
        return self.kind in ("int", "bool")

    @property
    def is_number(self) -> bool:
        return self.kind in ("int", "bool", "float")

    @property
    def is_byte(self) -> bool:
        return self.kind == "int" and self.size == 1

    @property
    def is_address(self) -> bool:
        return self.kind in ("pointer", "array")

    @property
    def is_linked(self) -> bool:
        """A std::list, whose iterators stay with their elements."""
        return self.kind == "vector" and self.name == "list"

    @property
    def is_object(self) -> bool:
        """Whether Python shares a value of this type where C copies it."""
        return self.kind in ("record", "vector", "map")

    @property
    def limits(self) -> tuple[int, int]:
        if self.kind == "bool":
            return 0, 1
        count = 1 << 8 * self.size
        return (-count // 2, count // 2 - 1) if self.is_signed else (0, count - 1)


VOID, BOOL = Type("void"), Type("bool", 1)
CHAR, BYTE = Type("int", 1, True), Type("int", 1)
INT, LONG = Type("int", 4, True), Type("int", 8, True)
FLOAT, DOUBLE = Type("float", 4), Type("float", 8)


def pointer_to(target: Type) -> Type:
    return Type("pointer", 8, target=target)


def array_of(item: Type, length: int | None = None) -> Type:
    return Type("array", item.size * (length or 0), target=item, length=length)


# Declarations


@dataclass(eq=False, repr=False)
class Variable(_Shared):
    name: str
    type: Type
    role: typing.Literal["local", "parameter", "global", "field", "constant", "library"]
    at: Place = NOWHERE
    init: Expr | None = None
    value: int | float | bytes | None = None  # if it is known and never changes
    owner: str = ""  # the function or class whose name may tell it from a namesake
    prototype: Place = NOWHERE  # where a static local was declared
    shadows: bool = False
    is_const_reference: bool = False  # to a number or a string, of which it has a copy
    is_scratch: bool = False  # a global whose value never outlasts the function that sets it
    offset: int = 0  # of a field, in bytes
    bits: int = 0  # of a bit field

    @property
    def is_local(self) -> bool:
        return self.role in ("local", "parameter")


@dataclass(eq=False, repr=False)
class Function(_Shared):
    name: str
    result: Type
    at: Place = NOWHERE
    parameters: list[Variable] = field(default_factory=list)
    body: list[Stmt] | None = None
    is_variadic: bool = False
    template: str | None = None  # how Python spells a call, for a function of the library
    is_natural: bool = False  # its result is never negative
    is_const: bool = False
    record: Record | None = None
    this: Variable | None = None
    is_constructor: bool = False
    is_virtual: bool = False
    is_lambda: bool = False
    overrides: Function | None = None
    defaults: dict[int, Expr] = field(default_factory=dict)
    outputs: list[Variable] = field(default_factory=list)  # parameters that it returns as well
    prototypes: list[Place] = field(default_factory=list)

    @property
    def is_library(self) -> bool:
        return self.template is not None

    @property
    def is_main(self) -> bool:
        return self.name == "main" and not self.record

    @property
    def inputs(self) -> list[Variable]:
        return [self.this, *self.parameters] if self.this else self.parameters

    @property
    def root(self) -> Function:
        return self.overrides.root if self.overrides else self


@dataclass(eq=False, repr=False)
class Record(_Shared):
    name: str
    at: Place = NOWHERE
    size: int = 0
    is_union: bool = False
    is_library: bool = False
    is_virtual_base: bool = False
    exception: str = ""  # the Python class from which it derives, if it is thrown
    bases: list[Record] = field(default_factory=list)
    fields: list[Variable] = field(default_factory=list)
    methods: list[Function] = field(default_factory=list)
    default: Expr | None = None  # a call of the constructor that needs no arguments
    copier: Function | None = None
    assigner: Function | None = None  # its own `=`
    destructor: Function | None = None

    @property
    def type(self) -> Type:
        return Type("record", record=self)

    @property
    def is_tuple(self) -> bool:
        return self.is_library and self.name in ("pair", "triple")

    @property
    def lineage(self) -> list[Record]:
        return [*(ancestor for base in self.bases for ancestor in base.lineage), self]

    @property
    def all_fields(self) -> list[Variable]:
        return [member for record in self.lineage for member in record.fields]

    def attach(self, method: Function, is_static: bool = False) -> None:
        method.record = self
        self.methods.append(method)
        if not is_static:
            method.this = Variable("self", pointer_to(self.type), "parameter")

    @property
    def constructors(self) -> list[Function]:
        return [method for method in self.methods if method.is_constructor]


@dataclass(eq=False, repr=False)
class Enumeration:
    at: Place
    members: list[Variable]


Item = Variable | Function | Record | Enumeration


@dataclass
class Program:
    items: list[Item] = field(default_factory=list)  # methods are listed too

    @property
    def functions(self) -> list[Function]:
        return [item for item in self.items if isinstance(item, Function) and item.body is not None]

    @property
    def records(self) -> list[Record]:
        return [item for item in self.items if isinstance(item, Record)]

    @property
    def variables(self) -> list[Variable]:
        """The globals and the fields."""
        fields = [member for record in self.records for member in record.fields]
        return [item for item in self.items if isinstance(item, Variable)] + fields

    def rewrite(self, change: Callable[[Expr], Expr]) -> None:
        inits = [Declare(variable, variable.init) for variable in self.variables if variable.init]
        statements = (each for function in self.functions for each in function.body or ())
        rewrite([*inits, *statements], change)
        for declaration in inits:
            declaration.variable.init = declaration.value

    def nodes(self) -> Iterator[Node]:
        yield from walk(variable.init for variable in self.variables)
        yield from walk(record.default for record in self.records)
        yield from walk(statement for each in self.functions for statement in each.body or ())


# Expressions and statements


class Node:
    parts: ClassVar[tuple[str, ...]] = ()  # the attributes that hold nodes, in running order


@dataclass(eq=False)
class Expr(Node):
    type: Type


@dataclass(eq=False)
class Literal(Expr):
    value: int | float | bytes | None
    text: str = ""  # as it was written
    is_character: bool = False


@dataclass(eq=False)
class Size(Literal):
    """The result of `sizeof`."""

    array: Expr | None = None


@dataclass(eq=False)
class Name(Expr):
    variable: Variable


@dataclass(eq=False)
class FunctionName(Expr):
    function: Function


@dataclass(eq=False)
class Lambda(FunctionName):
    captured: list[Expr]
    copied: list[Variable]  # those that are captured by value
    parts = ("captured",)


@dataclass(eq=False)
class Member(Expr):
    base: Expr
    field: Variable
    parts = ("base",)


@dataclass(eq=False)
class Index(Expr):
    base: Expr
    index: Expr | None = None  # None for *base
    is_checked: bool = False  # by `at`, which throws
    parts = "base", "index"


@dataclass(eq=False)
class Slice(Expr):
    """Elements of an array or a vector, for the library. It has the type of an array."""

    base: Expr
    start: Expr | None = None
    stop: Expr | None = None
    parts = "base", "start", "stop"


@dataclass(eq=False)
class Address(Expr):
    operand: Expr
    parts = ("operand",)


@dataclass(eq=False)
class Cast(Expr):
    operand: Expr
    parts = ("operand",)


@dataclass(eq=False)
class Unary(Expr):
    operator: str
    operand: Expr
    parts = ("operand",)


@dataclass(eq=False)
class Binary(Expr):
    operator: str
    left: Expr
    right: Expr
    parts = "left", "right"


@dataclass(eq=False)
class Conditional(Expr):
    test: Expr
    then: Expr
    otherwise: Expr
    parts = "test", "then", "otherwise"


@dataclass(eq=False)
class Assign(Expr):
    """In `a += b` and `a++`, the very node that is the target is found in the value too."""

    target: Expr
    value: Expr
    is_compound: bool = False
    is_postfix: bool = False
    is_first: bool = False  # it gives a field its first value
    parts = "value", "target"


@dataclass(eq=False)
class Call(Expr):
    callee: Expr
    arguments: list[Expr]
    this: Expr | None = None  # a pointer; the library's methods take the object as an argument
    is_qualified: bool = False  # Base::method()
    defaulted: int = 0  # how many of the arguments the source left out
    parts = "callee", "this", "arguments"

    @property
    def function(self) -> Function | None:
        return self.callee.function if type(self.callee) is FunctionName else None

    @property
    def template(self) -> str:
        return (self.function and self.function.template) or ""

    @property
    def library_name(self) -> str:
        function = self.function
        return function.name if function and function.is_library else ""


@dataclass(eq=False)
class Fresh(Expr):
    """A new value of the type, all zeros unless `fill` makes the elements."""

    lengths: list[Expr] = field(default_factory=list)
    fill: Expr | None = None
    parts = "lengths", "fill"


@dataclass(eq=False)
class Aggregate(Expr):
    """The first elements or fields of a new value."""

    items: list[Expr]
    places: list[Place] = field(default_factory=list)
    parts = ("items",)


@dataclass(eq=False)
class Stmt(Node):
    _: KW_ONLY
    at: Place = NOWHERE


@dataclass(eq=False)
class Evaluate(Stmt):
    value: Expr
    parts = ("value",)


@dataclass(eq=False)
class Declare(Stmt):
    variable: Variable
    value: Expr
    scope_end: int = 0  # where its braces close
    parts = ("value",)


@dataclass(eq=False)
class Return(Stmt):
    value: Expr | None = None
    parts = ("value",)


@dataclass(eq=False)
class If(Stmt):
    test: Expr
    then: list[Stmt]
    otherwise: list[Stmt] = field(default_factory=list)
    parts = "test", "then", "otherwise"


@dataclass(eq=False)
class Loop(Stmt):
    body: list[Stmt]


@dataclass(eq=False)
class While(Loop):
    test: Expr | None = None
    step: list[Stmt] = field(default_factory=list)
    tests_last: bool = False
    parts = "test", "body", "step"


@dataclass(eq=False)
class Range(Loop):
    variable: Variable
    start: Expr
    stop: Expr
    step: Expr
    parts = "start", "stop", "step", "body"


@dataclass(eq=False)
class ForEach(Loop):
    variable: Variable  # a pointer, if it refers to each element
    source: Expr
    parts = "source", "body"


@dataclass(eq=False)
class Case(Stmt):
    values: list[Expr]  # none for the default
    body: list[Stmt]
    parts = "values", "body"


@dataclass(eq=False)
class Switch(Stmt):
    subject: Expr
    cases: list[Case]
    parts = "subject", "cases"


@dataclass(eq=False)
class Break(Stmt):
    target: Stmt


@dataclass(eq=False)
class Continue(Stmt):
    target: Stmt


@dataclass(eq=False)
class Goto(Stmt):
    label: str


@dataclass(eq=False)
class Label(Stmt):
    label: str


@dataclass(eq=False)
class Handler(Stmt):
    exception: str | Record
    variable: Variable | None
    body: list[Stmt]
    parts = ("body",)


@dataclass(eq=False)
class Try(Stmt):
    body: list[Stmt]
    handlers: list[Handler] = field(default_factory=list)
    cleanup: list[Stmt] = field(default_factory=list)
    parts = "body", "handlers", "cleanup"


@dataclass(eq=False)
class Refused(Stmt):
    message: str


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for name in node.parts:
        part = getattr(node, name)
        if type(part) is list:
            found += part
        elif part is not None:
            found.append(part)
    return found


def operands(node: Node) -> list[Expr]:
    """The children that are expressions."""
    return [part for part in children(node) if isinstance(part, Expr)]


def walk(roots: Node | Iterable[Node | None] | None) -> Iterator[Node]:
    """Every node under the roots, parents first. A lambda's body is a function of its own."""
    stack = [roots] if isinstance(roots, Node) else [root for root in roots or () if root][::-1]
    while stack:
        node = stack.pop()
        yield node
        if node.parts:
            stack += reversed(children(node))


def blocks(statement: Stmt) -> list[list[Stmt]]:
    """The lists of statements that are directly inside this one."""
    match statement:
        case If():
            return [statement.then, statement.otherwise]
        case While():
            return [statement.body, statement.step]
        case Loop():
            return [statement.body]
        case Switch():
            return [case.body for case in statement.cases]
        case Try():
            return [statement.body, *(each.body for each in statement.handlers), statement.cleanup]
    return []


def all_blocks(block: list[Stmt]) -> Iterator[list[Stmt]]:
    """The block and all that are inside it, innermost first."""
    for statement in block:
        for inner in blocks(statement):
            yield from all_blocks(inner)
    yield block


def replace_statements(body: list[Stmt], change: Callable[[Stmt], list[Stmt]]) -> None:
    """Replaces each statement by those that `change` makes of it, innermost first."""
    for block in all_blocks(body):
        block[:] = [each for statement in block for each in change(statement)]


def rewrite(roots: Iterable[Node], change: Callable[[Expr], Expr]) -> None:
    """Replaces each expression under the roots by what `change` makes of it, children first."""
    done: dict[Node, Node] = {}  # a node that is in two places stays one node

    def visit(node: Any) -> Any:
        if type(node) is list:
            node[:] = map(visit, node)
            return node
        if node is not None and node not in done:
            for name in node.parts:
                setattr(node, name, visit(getattr(node, name)))
            done[node] = change(node) if isinstance(node, Expr) else node
        return done.get(node)

    for root in roots:
        visit(root)

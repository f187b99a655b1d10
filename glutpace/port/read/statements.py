"""Reads the statements of a function."""

from __future__ import annotations

import contextlib
import copy
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from clang.cindex import StorageClass

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import SourceError, Untranslatable, refusing_surprises
from glutpace.port.read import expressions, initializers, parse
from glutpace.port.read.parse import Cursor, K
from glutpace.port.read.repairs import TOKEN

if TYPE_CHECKING:
    from glutpace.port.read.declarations import Reader

MAX_DEPTH = 1000
MAX_CASE_RANGE = 256


@dataclass
class Scope:
    """Where the reader is in a function."""

    function: t.Function
    this: t.Expr | None = None  # the object
    visible: list[set[str]] = field(default_factory=lambda: [set()])
    breakable: list[t.Stmt] = field(default_factory=list)
    moved: list[t.Expr] = field(default_factory=list)  # from, in the statement that is being read

    def add(self, variable: t.Variable) -> None:
        variable.shadows = any(variable.name in names for names in self.visible)
        self.visible[-1].add(variable.name)

    @contextlib.contextmanager
    def inside(self, breakable: t.Stmt | None = None) -> Iterator[None]:
        outer = self.visible, self.breakable
        self.visible = [*self.visible, set()]
        self.breakable = self.breakable + ([breakable] if breakable else [])
        try:
            yield
        finally:
            self.visible, self.breakable = outer


def descend(reader: Reader, cursor: Cursor) -> None:
    reader.depth += 1
    if reader.depth > MAX_DEPTH:
        where = reader.unit.sources.where(reader.place(cursor))
        raise SourceError(f"{where}: this nests over {MAX_DEPTH} deep: split it up")


def read_body(
    reader: Reader, function: t.Function, cursor: Cursor, outer: Scope | None = None
) -> None:
    this = build.dereference(build.name(function.this)) if function.this else None
    reader.scope = Scope(function, outer.this, outer.visible) if outer else Scope(function, this)
    parts = list(cursor.get_children())
    declared = (
        [part for part in parts if part.kind == K.PARM_DECL] if outer else cursor.get_arguments()
    )
    with reader.scope.inside():
        function.parameters = [reader.local(each, "parameter") for each in declared]
        function.is_variadic = bool(re.search(r"\.\.\.\)$", cursor.type.spelling))
        function.body = []
        if function.is_constructor and parse.is_inherited(cursor):
            function.body += _inherited_construction(reader, function, cursor)
        elif function.is_constructor:
            function.body += _member_initializers(reader, function, parts)
        if parts and parts[-1].kind.is_statement():
            function.body += read(reader, parts[-1])


def is_const_reference(declaration: Cursor, kind: t.Type) -> bool:
    """Whether it refers to a number or a string, of which `kind` is a copy."""
    is_reference = declaration.type.get_canonical().kind.name == "LVALUEREFERENCE"
    return is_reference and (kind.is_number or kind.kind == "string")


def _member_initializers(
    reader: Reader, constructor: t.Function, parts: list[Cursor]
) -> list[t.Stmt]:
    given: dict[object, t.Expr] = {}
    try:
        for name, value in itertools.pairwise(parts):
            if name.kind == K.MEMBER_REF:
                member = reader.variable(name.referenced)
                if is_const_reference(name.referenced, member.type):
                    what = f"{member.name} is a const reference, which a port would copy"
                    raise Untranslatable(what, "make it a pointer or a plain value")
                first = initializers.bound(reader, value, member.type)
                if not build.same(first, build.member(expressions.object_of(reader, []), member)):
                    given[member] = (
                        first  # `n(n)`, with no such parameter, is a slip that does nothing
                    )
            elif name.kind.is_reference() and value.kind.is_expression():
                made = expressions.read(reader, value)
                given[made.type.record] = made
    except Untranslatable as refusal:
        return [t.Refused(str(refusal), at=constructor.at)]
    return construction(constructor, given)


def _inherited_construction(reader: Reader, own: t.Function, cursor: Cursor) -> list[t.Stmt]:
    """`using Base::Base`: the arguments go to the base's constructor that has their types."""
    assert own.record
    kinds = [each.type for each in own.parameters]
    for base in own.record.bases:
        for other in reader.constructors[base]:
            declared = list(other.get_arguments())
            if [reader.type(each.type).decayed for each in declared] == kinds:
                for parameter, original in zip(own.parameters, declared, strict=True):
                    parameter.name = original.spelling or parameter.name
                made = build.call(reader.function(other), *map(build.name, own.parameters))
                return construction(own, {base: made})
    return [t.Refused(f"{cursor.spelling}'s constructor is not found: write it out", at=own.at)]


def construction(constructor: t.Function, given: dict[object, t.Expr]) -> list[t.Stmt]:
    """What a constructor does before its body: the bases, then the fields in their order."""
    record, at = constructor.record, constructor.at._replace(end=constructor.at.start)
    assert record and constructor.this
    for base in record.lineage:
        # Python has one of each base, and would start it once for each heir.
        is_plain = not base.constructors and all(map(build.is_shareable, base.fields))
        if record.lineage.count(base) > 1 and not (
            is_plain and (base.is_virtual_base or not base.fields)
        ):
            what = f"{record.name} has {base.name} as a base twice: derive from it once"
            return [t.Refused(what, at=at)]
    this, steps = build.name(constructor.this), list[t.Expr]()
    if isinstance(error := given.get(None), t.Call) and record.exception:
        steps.append(
            build.builtin("super().__init__({0...})", t.VOID, *error.arguments, is_pure=False)
        )
    for base in [record] if record in given else record.bases:
        made = given.get(base, base.default)
        if isinstance(made, t.Call) and made.function and made.function.is_constructor:
            steps.append(
                t.Call(t.VOID, made.callee, made.arguments, this, defaulted=made.defaulted)
            )
            continue
        for member in base.all_fields:
            is_copied = made is not None and build.is_place(build.dereference(build.address(made)))
            value = t.Member(member.type, made, member) if made and is_copied else member.init
            steps += _first_value(this, member, value, is_given=is_copied)
    for member in [] if record in given else record.fields:
        steps += _first_value(this, member, given.get(member, member.init), member in given)
        for inner in build.nested_fields(member.type):  # of a union that has no name
            steps += _first_value(this, inner, given.get(inner), is_given=True)
    return [t.Evaluate(step, at=at) for step in steps]


def _first_value(
    this: t.Expr, member: t.Variable, value: t.Expr | None, is_given: bool
) -> list[t.Expr]:
    if value is None or (not is_given and build.is_shareable(member)):
        return []
    target = build.member(build.dereference(this), member)
    return [t.Assign(member.type, target, value, is_first=True)]


def read(reader: Reader, cursor: Cursor) -> list[t.Stmt]:
    depth, at = reader.depth, reader.place(cursor)
    descend(reader, cursor)
    try:
        reader.scope.moved.clear()
        block = _read(reader, cursor, at)
        return block if build.leaves(block) else block + _emptied(reader, at)
    except Untranslatable as refusal:
        return [t.Refused(str(refusal), at=at)]
    finally:
        reader.depth = depth


def _emptied(reader: Reader, at: t.Place) -> list[t.Stmt]:
    """`std::move` leaves a container empty and a smart pointer null, which later code may see."""
    scope, steps = reader.scope, list[t.Stmt]()
    while scope.moved:
        place = scope.moved.pop()
        rest = reader.unit.sources[at.file].code[at.end : scope.function.at.end].decode()
        variable = build.variable_of(place)
        if not (variable and variable.is_local) or re.search(rf"\b{variable.name}\b", rest):
            steps.append(build.assign(copy.deepcopy(place), t.Fresh(place.type), at))
    return steps


@refusing_surprises()
def _read(reader: Reader, cursor: Cursor, at: t.Place) -> list[t.Stmt]:
    kind, scope = cursor.kind, reader.scope
    if kind.is_expression():
        return _evaluate(expressions.read(reader, cursor), at)
    if kind.is_declaration():
        return _declare(reader, cursor)
    parts = list(cursor.get_children())
    match kind:
        case K.COMPOUND_STMT:
            with scope.inside():
                block = [each for part in parts for each in read(reader, part)]
            for declaration in (each for each in block if isinstance(each, t.Declare)):
                declaration.scope_end = declaration.scope_end or at.end
            return block
        case K.DECL_STMT | K.NULL_STMT | K.UNEXPOSED_STMT:
            return [each for part in parts for each in read(reader, part)]
        case K.RETURN_STMT:
            result = scope.function.result
            value = initializers.bound(reader, parts[0], result) if parts else None
            if value and result.kind == "void":
                return [*_evaluate(value, at), t.Return(at=at)]
            return [t.Return(value, at=at)]
        case K.IF_STMT:
            with scope.inside():
                first = _opening(reader, parts)
                branches = [read(reader, part) for part in parts[1:]]
                return [*first, t.If(expressions.read(reader, parts[0]), *branches, at=at)]
        case K.WHILE_STMT | K.DO_STMT if len(parts) == 2:
            test, body = reversed(parts) if kind == K.DO_STMT else parts
            loop = t.While([], expressions.read(reader, test), tests_last=kind == K.DO_STMT, at=at)
            return [_with_body(reader, loop, body)]
        case K.FOR_STMT:
            with scope.inside():
                return _for(reader, cursor, parts, at)
        case K.CXX_FOR_RANGE_STMT if len(parts) == 3:
            with scope.inside():
                return [_for_each(reader, parts, at)]
        case K.CXX_TRY_STMT:
            handlers = [_handler(reader, part) for part in parts[1:]]
            return [t.Try(read(reader, parts[0]), handlers, at=at)]
        case K.SWITCH_STMT:
            with scope.inside():
                return _opening(reader, parts) + _switch(reader, parts[-2], parts[-1], at)
        case K.CASE_STMT | K.DEFAULT_STMT:
            values = [expressions.read(reader, part) for part in parts[:-1]]
            values = _case_range(*values) if len(values) == 2 else values
            return [t.Case(values, [], at=at), *read(reader, parts[-1])]
        case K.BREAK_STMT:
            return [t.Break(scope.breakable[-1], at=at)]
        case K.CONTINUE_STMT:
            return [t.Continue([s for s in scope.breakable if isinstance(s, t.Loop)][-1], at=at)]
        case K.GOTO_STMT:
            return [t.Goto(parts[0].spelling, at=at)]
        case K.LABEL_STMT:
            return [t.Label(cursor.spelling, at=at), *read(reader, parts[0])]
    raise Untranslatable(f"{expressions.in_words(cursor)} has no translation")


def _opening(reader: Reader, parts: list[Cursor]) -> list[t.Stmt]:
    """Takes out the declaration in `if (int x = f())`."""
    return read(reader, parts.pop(0)) if parts[0].kind in (K.VAR_DECL, K.DECL_STMT) else []


def _evaluate(value: t.Expr, at: t.Place) -> list[t.Stmt]:
    match value:
        case t.Binary(operator=","):
            return _evaluate(value.left, at) + _evaluate(value.right, at)
        case t.Binary(operator="&&" | "||") if not build.is_pure(value.right):
            test = value.left if value.operator == "&&" else build.negation(value.left)
            return [t.If(test, _evaluate(value.right, at), at=at)]
        case t.Conditional():
            return [
                t.If(value.test, _evaluate(value.then, at), _evaluate(value.otherwise, at), at=at)
            ]
        case t.Cast() | t.Unary():
            return _evaluate(value.operand, at)
        case t.Index(index=None):
            return _evaluate(value.base, at)
        case t.Index() if value.is_checked or value.base.type.kind == "map":  # which gains the key
            return [t.Evaluate(value, at=at)]
        case t.Assign(target=t.Conditional() as choice):
            branches = [copy.deepcopy(value, {id(choice): each}) for each in t.operands(choice)[1:]]
            return [t.If(choice.test, *(_evaluate(each, at) for each in branches), at=at)]
        case t.Assign(target=t.Aggregate(items=places)):
            return _unpack(places, value.value, at)
    return [] if build.is_pure(value) else [t.Evaluate(value, at=at)]


def _unpack(places: list[t.Expr], value: t.Expr, at: t.Place) -> list[t.Stmt]:
    """`tie(a, b) = value`."""
    if isinstance(value, t.Call) and value.template == "@convert":
        (value,) = value.arguments
    assert value.type.record
    whole = build.temporary("values", value.type)
    steps = [
        build.assign(
            place, build.cast(t.Member(field.type, build.name(whole), field), place.type), at
        )
        for place, field in zip(places, value.type.record.fields, strict=True)
        if place.type.kind != "handle"  # `ignore`
    ]
    return [t.Declare(whole, value, at=at), *steps]


def _handler(reader: Reader, cursor: Cursor) -> t.Handler:
    *caught, body = cursor.get_children()
    with reader.scope.inside():
        variable = reader.local(caught[0]) if caught else None
        at = reader.place(cursor)
        if variable and (variable.type.target == t.CHAR or variable.type.is_number):
            name = "SystemError" if variable.type.is_number else "RuntimeError"  # which holds it
            error = build.temporary("error", t.Type("handle"))
            thrown = build.builtin("{0}.args[0]", variable.type, build.name(error))
            first = [t.Declare(variable, thrown)] * (variable.name != "_")
            return t.Handler(name, error, [*first, *read(reader, body)], at=at)
        if variable and (record := (variable.type.target or variable.type).record):
            record.exception = record.exception or "Exception"
            return t.Handler(record, variable, read(reader, body), at=at)
        if variable and variable.type.kind != "handle":
            raise Untranslatable("this catches a pointer or a container", "throw an object")
        name = variable.type.name if variable else "Exception"
        return t.Handler(name, variable, read(reader, body), at=at)


def _with_body(reader: Reader, loop: t.Loop, body: Cursor) -> t.Loop:
    with reader.scope.inside(loop):
        loop.body = read(reader, body)
    return loop


def _for(reader: Reader, cursor: Cursor, parts: list[Cursor], at: t.Place) -> list[t.Stmt]:
    *written, body = parts
    is_present = [True] * 3 if len(written) == 3 else _for_clauses(reader, cursor)
    if sum(is_present) != len(written):
        raise Untranslatable(
            "this `for` has clauses that cannot be told apart", "write it as a `while`"
        )
    init, test, step = (written.pop(0) if present else None for present in is_present)
    first = read(reader, init) if init else []
    loop = t.While(
        [], test and expressions.read(reader, test), read(reader, step) if step else [], at=at
    )
    return [*first, _with_body(reader, loop, body)]


def _for_each(reader: Reader, parts: list[Cursor], at: t.Place) -> t.Stmt:
    declaration, source, body = parts[0], expressions.read(reader, parts[1]), parts[2]
    if not source.type.target:
        raise Untranslatable("this walks through an object", "use `begin` and `end`")
    variable = reader.local(declaration)
    loop, first = t.ForEach([], variable, source, at=at), _bindings(reader, declaration, variable)
    if build.is_narrowing(source.type.item, variable.type):
        loop.variable = build.temporary("item", source.type.item)
        first = [t.Declare(variable, build.cast(build.name(loop.variable), variable.type))]
    _with_body(reader, loop, body).body[:0] = first
    return loop


def _for_clauses(reader: Reader, cursor: Cursor) -> list[bool]:
    """Clang leaves out the clauses that are empty, so only the text says which they are."""
    source, start = reader.unit.locate(cursor.location, as_spelled=True)
    is_present, depth = [False], 0
    for token in TOKEN.finditer(source.code if source else b"", start + len("for")):
        depth += (token[0] == b"(") - (token[0] == b")")
        if token[0] == b";":
            is_present.append(False)
        elif depth == 0:
            break
        elif depth > 1 or token[0] not in b"(\\":
            is_present[-1] = True
    return is_present


def _case_range(first: t.Expr, last: t.Expr) -> list[t.Expr]:
    """GNU C's `case 'a' ... 'z':`."""
    numbers = range(int(build.constant(first) or 0), int(build.constant(last) or 0) + 1)
    if not 0 < len(numbers) <= MAX_CASE_RANGE:
        raise Untranslatable("this range of cases is too long", "write it as an `if`")
    is_character = getattr(build.uncast(first), "is_character", False)
    return [t.Literal(first.type, each, is_character=is_character) for each in numbers]


def _switch(reader: Reader, subject: Cursor, body: Cursor, at: t.Place) -> list[t.Stmt]:
    switch, declarations = t.Switch(expressions.read(reader, subject), [], at=at), list[t.Stmt]()
    with reader.scope.inside(switch):
        for statement in read(reader, body):
            if isinstance(statement, t.Case):
                switch.cases.append(statement)
                continue
            match statement:  # a jump to a case may pass over these
                case t.Declare(value=t.Fresh(lengths=lengths)) if not (lengths and switch.cases):
                    declarations.append(t.Declare(statement.variable, statement.value, at=at))
                case t.Refused() if not switch.cases:
                    declarations.append(statement)
            if switch.cases:
                switch.cases[-1].body.append(statement)
    return [*declarations, switch]


def _declare(reader: Reader, cursor: Cursor) -> list[t.Stmt]:
    if cursor.spelling.startswith("["):
        whole = reader.local(cursor)
        value = initializers.bound(reader, parse.initializer(cursor), whole.type)
        return [t.Declare(whole, value, at=whole.at), *_bindings(reader, cursor, whole)]
    if cursor.kind != K.VAR_DECL or cursor.storage_class == StorageClass.EXTERN:
        reader.declare(cursor)
        return []
    if cursor.storage_class == StorageClass.STATIC:
        return _static(reader, reader.define_global(cursor))
    variable = reader.local(cursor)
    value = initializers.of_declaration(reader, cursor, variable.type)
    if variable.type.is_const:
        variable.value = build.constant(value)
    return [t.Declare(variable, value, at=variable.at)]


def _bindings(reader: Reader, cursor: Cursor, whole: t.Variable) -> list[t.Stmt]:
    """The names in `auto [x, y]`. Those of a reference stand for its fields."""
    names = [each for each in cursor.get_children() if each.kind == K.UNEXPOSED_DECL]
    source, declarations = expressions.followed(build.name(whole)), list[t.Stmt]()
    if names and not source.type.record:
        raise Untranslatable("this unpacks what is not a pair or a struct", "index it")
    fields = source.type.record.all_fields if source.type.record else []
    for name, member in zip(names, fields, strict=False):
        value = t.Member(member.type, copy.deepcopy(source), member)
        if whole.type.is_reference and (member.type.is_object or not source.type.is_const):
            reader.aliases[name] = value
        else:
            declarations.append(t.Declare(reader.local(name), value))
    return declarations


def _static(reader: Reader, variable: t.Variable) -> list[t.Stmt]:
    """A static local is a global. C++ gives it its first value when the function first runs."""
    at, value, function = variable.at, variable.init, reader.scope.function
    variable.at = function.at._replace(start=function.at.start - 1, end=0)
    assert value
    if build.is_pure(value) and not any(
        isinstance(node, t.Name) and node.variable.value is None and node.type.kind != "array"
        for node in t.walk(value if reader.unit.is_cpp else None)
    ):
        variable.prototype = at
        return []
    is_set = t.Variable(f"{variable.name}_is_set", t.BOOL, "global", variable.at, t.Fresh(t.BOOL))
    reader.program.items.append(is_set)
    variable.init = t.Literal(variable.type, None)
    first = t.Assign(variable.type, build.name(variable), value, is_first=True)
    steps = [build.assign(build.name(is_set), t.Literal(t.BOOL, 1), at), t.Evaluate(first, at=at)]
    return [t.If(build.negation(build.name(is_set)), list(steps), at=at)]

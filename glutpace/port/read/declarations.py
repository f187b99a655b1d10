"""Reads types, variables, functions and classes. A name is one object across all the files."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from clang.cindex import LinkageKind, StorageClass

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import SourceError, Untranslatable
from glutpace.port.read import expressions, initializers, limits, macros, parse, records, statements
from glutpace.port.read.parse import Cursor, K, Unit
from glutpace.port.read.sources import Sources

REPAIR_ROUNDS = 4
RECORDS = K.STRUCT_DECL, K.CLASS_DECL, K.UNION_DECL
FUNCTIONS = K.FUNCTION_DECL, K.CXX_METHOD, K.CONSTRUCTOR, K.DESTRUCTOR, K.CONVERSION_FUNCTION
_SIGNED = ["CHAR_S", "SCHAR", "SHORT", "INT", "LONG", "LONGLONG", "WCHAR"]
_UNSIGNED = (
    "CHAR_U", "UCHAR", "USHORT", "UINT", "ULONG", "ULONGLONG", "CHAR16", "CHAR32",
)  # fmt: skip


def read_program(paths: list[str], sources: Sources, flags: Sequence[str]) -> t.Program:
    units, defined = _parse(paths, sources, flags)
    program, known = t.Program(), dict[object, Any]()
    for unit in units:
        Reader(unit, program, known, defined).read()
    _drop_spare_copies(program)
    program.items.sort(key=lambda item: sources.order_of(item.at))
    return program


def _drop_spare_copies(program: t.Program) -> None:
    """Each file has its own copy of what is static in a header, and few of them use it."""
    used = {node.variable for node in program.nodes() if isinstance(node, t.Name)}
    places, spare = {(each.at, each.name) for each in used}, set[t.Item]()
    for each in program.variables:
        is_copy = (each.at, each.name) in places
        if is_copy and each not in used and each.init and build.is_pure(each.init):
            spare.add(each)
        places.add((each.at, each.name))
    program.items = [item for item in program.items if item not in spare]


def _parse(
    paths: list[str], sources: Sources, flags: Sequence[str]
) -> tuple[list[Unit], list[macros.Macro]]:
    for repairs_left in reversed(range(REPAIR_ROUNDS * len(paths))):
        defined = list(macros.definitions(sources.own.values()))
        limits.check(sources.own.values(), defined)
        units = []
        for path in paths:
            units.append(Unit(sources[path], sources, flags, macros.probes(defined)))
            if repairs_left and units[-1].mend():
                break
            units[-1].check()
        else:
            break
    return units, defined


class Reader:
    """Adds one parsed file to the program."""

    def __init__(
        self, unit: Unit, program: t.Program, known: dict[object, Any], defined: list[macros.Macro]
    ) -> None:
        self.unit, self.program, self.known = unit, program, known
        self.macros = {macro.name: macro for macro in defined if macro.parameters is None}
        self.macro_bodies = {(macro.at.file, macro.body_start): macro.name for macro in defined}
        self.probes: dict[str, Cursor] = {}
        self.macro_literals = 0  # how many literals have come out of macros
        self.depth = 0
        self.scope = statements.Scope(t.Function("", t.VOID))
        self._types: dict[int, t.Type] = {}
        self._declared: dict[Cursor, Any] = {}
        self.constructors: dict[t.Record, list[Cursor]] = {}
        self.aliases: dict[Cursor, t.Expr] = {}  # names that stand for expressions
        self._constants: dict[str, t.Variable | None] = {}
        self._unread: list[tuple[t.Function, Cursor]] = []

    def read(self) -> None:
        own = [cursor for cursor in self.unit.parsed.cursor.get_children() if self._is_own(cursor)]
        for cursor in own:
            if cursor.spelling.startswith(macros.PROBE):
                self.probes[cursor.spelling.removeprefix(macros.PROBE)] = cursor
        for name in self.probes:
            self.constant(name)
        for cursor in own:
            if not cursor.spelling.startswith(macros.PROBE):
                self.declare(cursor)
        while self._unread:
            statements.read_body(self, *self._unread.pop())

    def _is_own(self, cursor: Cursor) -> bool:
        source, _ = self.unit.locate(cursor.location)
        return source is not None and not source.is_library

    def place(self, cursor: Cursor) -> t.Place:
        extent = cursor.extent
        (source, start), (_, end) = self.unit.locate(extent.start), self.unit.locate(extent.end)
        return t.Place(source.path, source.line_number(start), start, end) if source else t.NOWHERE

    def template(self, cursor: Cursor) -> str | None:
        """What follows `//=` on the line of a library's declaration; None for the program's."""
        source, offset = self.unit.locate(cursor.canonical.location)
        if not source or not source.is_library:
            return None
        return source.line_at(offset).partition("//= ")[2]

    def declare(self, cursor: Cursor) -> None:
        kind = cursor.kind
        if kind in FUNCTIONS and not _is_in_template(cursor) and not cursor.is_default_method():
            function = self.function(cursor)
            if not cursor.is_definition():
                function.prototypes.append(self.place(cursor))
        elif kind == K.VAR_DECL and not _is_in_template(cursor):
            self.define_global(cursor)
        elif kind in (*RECORDS, K.ENUM_DECL) and cursor.is_definition():
            self.type(cursor.type)
        if kind in (*RECORDS, K.NAMESPACE, K.LINKAGE_SPEC, K.FRIEND_DECL):
            for child in cursor.get_children():
                self.declare(child)

    # Types

    def type(self, given: Any) -> t.Type:
        key = given.data[0]
        if key not in self._types:
            canonical = given.get_canonical()
            found = self._type(canonical)
            self._types[key] = replace(found, is_const=canonical.is_const_qualified())
        return self._types[key]

    def _type(self, given: Any) -> t.Type:
        kind = given.kind.name
        if kind in _SIGNED or kind in _UNSIGNED:
            return t.Type("int", given.get_size(), kind in _SIGNED)
        match kind:
            case "VOID" | "BOOL" | "FLOAT" | "DOUBLE" | "LONGDOUBLE":
                return {"VOID": t.VOID, "BOOL": t.BOOL, "FLOAT": t.FLOAT}.get(kind, t.DOUBLE)
            case "NULLPTR":
                return t.pointer_to(t.VOID)
            case "ENUM":
                records.read_enumeration(self, parse.definition(given))
                is_plain = given.get_size() == t.INT.size
                return t.INT if is_plain else self.type(given.get_declaration().enum_type)
            case "POINTER":
                return t.pointer_to(self.type(given.get_pointee()))
            case "LVALUEREFERENCE" | "RVALUEREFERENCE":
                target = self.type(given.get_pointee())
                is_read_only = target.is_const or kind == "RVALUEREFERENCE"
                if target.kind in ("handle", "array") or (is_read_only and not target.is_object):
                    return target.decayed
                return replace(t.pointer_to(target), is_reference=True)
            case "CONSTANTARRAY":
                return t.array_of(self.type(given.element_type), given.element_count)
            case "INCOMPLETEARRAY" | "VARIABLEARRAY":
                return t.array_of(self.type(given.element_type))
            case "FUNCTIONPROTO" | "FUNCTIONNOPROTO":
                return t.Type("function", target=self.type(given.get_result()))
            case "RECORD":
                return self._record_type(given)
        return t.Type("handle", name=given.spelling)

    def _record_type(self, given: Any) -> t.Type:
        cursor, size = given.get_declaration(), max(given.get_size(), 0)
        name = cursor.spelling
        role = self.template(cursor)
        is_container = role in ("list", "set", "dict", "owner")
        first = self.type(given.get_template_argument_type(0)) if is_container else t.VOID
        match role:
            case "string":
                return t.Type("string", size, target=t.CHAR)
            case "list":
                length = size // first.size if name == "array" else None
                return t.Type("vector", size, target=first, length=length, name=name)
            case "set":
                return t.Type("vector", size, target=first, key=first)
            case "dict":
                item = self.type(given.get_template_argument_type(1))
                return t.Type("map", size, target=item, key=first)
            case "owner":
                return replace(t.pointer_to(first), name="owner")
            case "callable":
                return t.pointer_to(t.Type("function", target=t.VOID))
            case str(maker) if maker:
                return t.Type("handle", size, name=maker)
        if name.startswith("(lambda"):
            return t.pointer_to(t.Type("function", target=t.VOID))
        return records.record(self, given).type

    # Variables

    def _key(self, cursor: Cursor) -> object:
        """Each file has its own copy of what is static, unless that is a header's constant."""
        is_private = (
            cursor.linkage == LinkageKind.INTERNAL and not self.type(cursor.type).leaf.is_const
        )
        return cursor.get_usr(), self.unit.source.path if is_private else None

    def variable(self, cursor: Cursor) -> t.Variable:
        if cursor not in self._declared:
            self._declared[cursor] = self._variable(cursor)
        found: t.Variable = self._declared[cursor]
        return found

    def _variable(self, cursor: Cursor) -> Any:
        if cursor.kind == K.ENUM_CONSTANT_DECL:
            records.read_enumeration(self, cursor.semantic_parent)
            return self.known[self.place(cursor.semantic_parent), cursor.spelling]
        if cursor.kind == K.FIELD_DECL:
            record = self.type(cursor.semantic_parent.type).record
            if not record:
                raise Untranslatable(f"the library's field {cursor.spelling} has no translation")
            return record.fields[list(cursor.semantic_parent.type.get_fields()).index(cursor)]
        kind = self.type(cursor.type)
        if spelled := self.template(cursor):
            return t.Variable(spelled, kind, "library")
        found = t.Variable(cursor.spelling, kind, "global", owner=cursor.semantic_parent.spelling)
        return self.known.setdefault(self._key(cursor), found)

    def local(self, cursor: Cursor, role: Any = "local") -> t.Variable:
        kind = self.type(cursor.type).decayed if role == "parameter" else self.type(cursor.type)
        name = "_".join(re.findall(r"\w+", cursor.spelling)) or "_"  # it may be `[x, y]`
        variable = t.Variable(name, kind, role, self.place(cursor))
        variable.is_const_reference = statements.is_const_reference(cursor, kind)
        self._declared[cursor] = variable
        self.scope.add(variable)
        return variable

    def define_global(self, cursor: Cursor) -> t.Variable:
        variable, has_value = self.variable(cursor), parse.initializer(cursor) is not None
        is_extern = cursor.storage_class == StorageClass.EXTERN
        lacks_length = variable.type.kind == "array" and variable.type.length is None
        if variable.init is None and (has_value or not is_extern):
            self.program.items.append(variable)
        elif not (has_value or (lacks_length and not is_extern)) or variable.at == self.place(
            cursor
        ):
            return variable
        variable.type, variable.at = self.type(cursor.type), self.place(cursor)
        variable.init = initializers.or_refusal(self, cursor, variable.type)
        if variable.type.is_const:
            variable.value = build.constant(variable.init)
        return variable

    def constant(self, name: str) -> t.Variable | None:
        """The variable for a macro of the program's that stands for a number or a string."""
        if name not in self._constants and name in self.probes:
            self._constants[name] = None  # while its own text is read
            self._constants[name] = self._constant(name)
        return self._constants.get(name)

    def _constant(self, name: str) -> t.Variable | None:
        *_, body = self.probes[name].get_children()
        try:
            (cursor,) = body.get_children()
            init = expressions.read(self, cursor)
        except (Untranslatable, ValueError):
            return None
        value = expressions.macro_value(init)
        is_librarys = isinstance(init, t.Name) and init.variable.name == name
        if value is None or is_librarys:
            return None
        variable = t.Variable(name, init.type, "constant", self.macros[name].at, init, value)
        if (name, value) not in self.known:
            self.known[name, value] = variable
            self.program.items.append(variable)
        found: t.Variable = self.known[name, value]
        return found

    # Functions

    def function(self, cursor: Cursor) -> t.Function:
        if cursor not in self._declared:
            self._function(cursor)
        found: t.Function = self._declared[cursor]
        return found

    def _function(self, cursor: Cursor) -> None:
        definition, result = cursor.get_definition(), self.type(cursor.result_type)
        function = t.Function(cursor.spelling, result, self.place(cursor))
        template = self.template(cursor)
        if template is not None and (not definition or (template and not self._is_own(definition))):
            self._declared[cursor] = self._library_function(function, cursor, template)
            return
        # C links by name alone, and may call a function that it has not seen declared.
        is_main = cursor.spelling == "main" and cursor.semantic_parent.kind == K.TRANSLATION_UNIT
        function.name += "_" * (function.name == "main" and not is_main)
        key = "main" if is_main else self._key(definition or cursor)
        is_new = key not in self.known
        function = self._declared[cursor] = self.known.setdefault(key, function)
        if is_new and cursor.kind != K.FUNCTION_DECL:
            function.is_constructor = cursor.kind == K.CONSTRUCTOR
            function.is_virtual, function.is_const = (
                cursor.is_virtual_method(),
                cursor.is_const_method(),
            )
            if (base := parse.overridden(cursor)) and self._is_own(base):
                function.overrides = self.function(base)
            if record := self.type(cursor.semantic_parent.type).record:
                record.attach(function, cursor.is_static_method())
            if cursor.is_pure_virtual_method():
                definition = definition or cursor
        if definition and function.body is None:
            function.body, function.at = [], self.place(definition)
            function.result = self.type(definition.result_type)
            self.program.items.append(function)
            self._unread.append((function, definition))
        elif (
            definition and cursor.kind == K.FUNCTION_DECL and self.place(definition) != function.at
        ):
            one, other = (
                self.unit.sources.where(at) for at in (function.at, self.place(definition))
            )
            advice = "name the files of only one program"
            raise SourceError(f"{other}: {function.name} is also defined at {one}: {advice}")

    def _library_function(self, function: t.Function, cursor: Cursor, template: str) -> t.Function:
        declaration = cursor.canonical
        source, offset = self.unit.locate(declaration.location)
        assert source
        line = source.line_at(offset)
        function.template = template
        function.is_natural = "__natural " in line.partition("(")[0]
        function.is_const = "PURE " in line or cursor.is_const_method()
        function.is_variadic = "..." in line
        for parameter in declaration.get_arguments():
            function.parameters.append(
                t.Variable(parameter.spelling, self.type(parameter.type), "parameter")
            )
        if cursor.kind in (K.CXX_METHOD, K.CONVERSION_FUNCTION) and not cursor.is_static_method():
            owner = self.type(cursor.semantic_parent.type)
            this = replace(
                t.pointer_to(replace(owner, is_const=function.is_const)), is_reference=True
            )
            function.parameters.insert(0, t.Variable("self", this, "parameter"))
        return function


def _is_in_template(cursor: Cursor) -> bool:
    """Such a thing is read where it is used, once for each type."""
    return bool(cursor.semantic_parent.kind == K.CLASS_TEMPLATE)

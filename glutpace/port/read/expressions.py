"""Reads expressions."""

from __future__ import annotations

import codecs
import copy
import re
from dataclasses import replace
from typing import TYPE_CHECKING

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable
from glutpace.port.read import calls, initializers, library, parse, statements
from glutpace.port.read.parse import Cursor, K

if TYPE_CHECKING:
    from glutpace.port.read.declarations import Reader

_CASTS = (
    *(K.CSTYLE_CAST_EXPR, K.CXX_STATIC_CAST_EXPR, K.CXX_REINTERPRET_CAST_EXPR),
    *(K.CXX_CONST_CAST_EXPR, K.COMPOUND_LITERAL_EXPR),
)
_LITERALS = K.INTEGER_LITERAL, K.FLOATING_LITERAL, K.CHARACTER_LITERAL, K.STRING_LITERAL
_NUMBER = re.compile(rb"0[xX][\da-fA-F]+|[\d.]+(?:[eE][-+]?\d+)?")
_WORD = re.compile(rb"[A-Za-z_]\w*")


def in_words(cursor: Cursor) -> str:
    words = re.sub(r"^cxx_|_stmt$|_expr$", "", cursor.kind.name.lower()).replace("_", " ")
    plainer = {"unexposed": "this expression", "stmtexpr": "a block inside an expression"}
    return plainer.get(words, f"this `{words}`")


def read(reader: Reader, cursor: Cursor) -> t.Expr:
    statements.descend(reader, cursor)
    try:
        before = reader.macro_literals
        value = _read(reader, cursor)
        return value if reader.macro_literals == before else _with_macro_name(reader, cursor, value)
    finally:
        reader.depth -= 1


def macro_value(value: t.Expr) -> int | float | bytes | None:
    if isinstance(value, t.Literal) and isinstance(value.value, bytes):
        return value.value
    return build.constant(value)


def _with_macro_name(reader: Reader, cursor: Cursor, value: t.Expr) -> t.Expr:
    """The macro that the expression came from, if the macro has the same value and type."""
    if (number := macro_value(value)) is None:
        return value
    extent = cursor.extent
    spelled_in, spelled_at = reader.unit.locate(extent.start, as_spelled=True)
    (source, start), (_, end) = reader.unit.locate(extent.start), reader.unit.locate(extent.end)
    word = _WORD.fullmatch(source.data, start, end) if source else None
    defining = reader.macro_bodies.get((spelled_in.path, spelled_at), "") if spelled_in else ""
    for name in (word[0].decode() if word else "", defining):
        constant = reader.constant(name)
        if constant and constant.value == number and constant.type == value.type:
            return build.name(constant)
    if (
        spelled_in
        and spelled_in.is_library
        and isinstance(value, t.Literal)
        and (found := re.match(r"#define (?:(GL\w+) |.*//= (.+))", spelled_in.line_at(spelled_at)))
    ):
        return build.name(t.Variable(found[1] or found[2], value.type, "library", value=number))
    return value


def _read(reader: Reader, cursor: Cursor) -> t.Expr:
    kind, result = cursor.kind, reader.type(cursor.type)
    if kind in _LITERALS:
        return _literal(reader, cursor, result)
    if kind == K.DECL_REF_EXPR and cursor.referenced is None:  # a template's number
        return t.Literal(result, parse.evaluate(cursor))
    if kind == K.DECL_REF_EXPR:
        return _named(reader, cursor.referenced, result)
    if kind == K.CALL_EXPR:
        return calls.read(reader, cursor, result)
    parts = parse.operands(cursor)
    match kind:
        case K.UNEXPOSED_EXPR | K.PAREN_EXPR if len(parts) == 1:
            return converted(read(reader, parts[0]), result)
        case K.CXX_FUNCTIONAL_CAST_EXPR if parts:
            return build.copy_of(converted(read(reader, parts[-1]), result))
        case _ if kind in _CASTS and parts:
            return converted(read(reader, parts[-1]), result)
        case K.BINARY_OPERATOR if cursor.spelling in (".*", "->*"):
            raise Untranslatable("this uses a pointer to a member", "use a lambda")
        case K.BINARY_OPERATOR | K.COMPOUND_ASSIGNMENT_OPERATOR:
            return _binary(cursor.spelling, read(reader, parts[0]), read(reader, parts[1]), result)
        case K.UNARY_OPERATOR:
            return _unary(parse.unary_operator(cursor), read(reader, parts[0]), result)
        case K.ARRAY_SUBSCRIPT_EXPR:
            base, index = read(reader, parts[0]), read(reader, parts[1])
            return (
                build.element(base, index) if index.type.is_integer else build.element(index, base)
            )
        case K.MEMBER_REF_EXPR if cursor.referenced.kind == K.FIELD_DECL:
            return followed(
                build.member(object_of(reader, parts), reader.variable(cursor.referenced))
            )
        case K.MEMBER_REF_EXPR:
            return _named(reader, cursor.referenced, result)
        case K.CONDITIONAL_OPERATOR:
            return t.Conditional(result, *(read(reader, part) for part in parts))
        case K.INIT_LIST_EXPR:
            return initializers.braces(reader, cursor, result)
        case K.CXX_BOOL_LITERAL_EXPR:
            return t.Literal(t.BOOL, parse.evaluate(cursor))
        case K.CXX_NULL_PTR_LITERAL_EXPR | K.GNU_NULL_EXPR:
            return t.Literal(t.pointer_to(t.VOID), None)
        case K.CXX_THIS_EXPR:
            return build.address(object_of(reader, []))
        case K.CXX_NEW_EXPR:
            return _new(reader, cursor, parts, result.item)
        case K.CXX_DELETE_EXPR:
            name = "@delete all" if _is_spelled(reader, cursor, rb"delete\s*\[") else "@delete"
            return build.builtin(name, t.VOID, read(reader, parts[0]), is_pure=False)
        case K.CXX_TYPEID_EXPR:
            return _class_of(reader, cursor, parts, result)
        case K.CXX_DYNAMIC_CAST_EXPR if result.kind == "pointer":
            return build.builtin("@downcast", result, read(reader, parts[-1]))
        case K.CXX_THROW_EXPR if parts:
            return _throw(read(reader, parts[0]))
        case K.CXX_THROW_EXPR:
            return build.builtin("raise", t.VOID, is_pure=False)
        case K.LAMBDA_EXPR:
            return _lambda(reader, cursor, result)
        case K.CXX_UNARY_EXPR:
            return _sizeof(reader, cursor, parts, result)
        case K.UNEXPOSED_EXPR if (number := parse.evaluate(cursor)) is not None:
            return t.Literal(result, number)
        case K.UNEXPOSED_EXPR if not parts:  # as in `new int[n]()`
            return t.Fresh(result)
    raise Untranslatable(f"{in_words(cursor)} has no translation")


def _sizeof(reader: Reader, cursor: Cursor, parts: list[Cursor], result: t.Type) -> t.Expr:
    size = parse.evaluate(cursor)
    is_array = bool(parts) and reader.type(parts[0].type).kind == "array"
    array = read(reader, parts[0]) if is_array else None
    if size is not None:  # a parameter that is written as an array is a pointer
        return t.Size(result, size, array=array if array and array.type.kind == "array" else None)
    if not array:
        raise Untranslatable("this size is not known until the program runs")
    total: t.Expr = t.Size(result, array.type.leaf.size)
    while array.type.kind == "array":
        total = t.Binary(result, "*", build.length(array), total)
        array = build.element(array, build.integer(0))
    return total


def _literal(reader: Reader, cursor: Cursor, kind: t.Type) -> t.Literal:
    location = cursor.location
    source, start = spelled = reader.unit.locate(location, as_spelled=True)
    reader.macro_literals += spelled != reader.unit.locate(location)
    if kind.kind == "array":
        escaped = cursor.spelling.partition('"')[2][:-1]
        return t.Literal(kind, codecs.escape_decode(escaped.encode())[0])
    written = _NUMBER.match(source.data, start) if source else None
    text = written[0].decode() if written else ""
    if cursor.kind == K.CHARACTER_LITERAL:
        number = int(parse.evaluate(cursor) or 0)
        return t.Literal(kind, number, is_character=0 <= number < 128)
    if kind.kind == "float":
        is_decimal = text and "x" not in text.lower()
        return t.Literal(
            kind, float(text) if is_decimal else parse.evaluate(cursor), text * bool(is_decimal)
        )
    return t.Literal(kind, build.converted(parse.evaluate(cursor) or 0, kind), text)


def _named(reader: Reader, declaration: Cursor, kind: t.Type) -> t.Expr:
    if declaration.kind in (K.FUNCTION_DECL, K.CXX_METHOD):
        return t.FunctionName(kind, reader.function(declaration))
    if declaration in reader.aliases:
        return copy.deepcopy(reader.aliases[declaration])
    if declaration.kind not in (K.VAR_DECL, K.PARM_DECL, K.ENUM_CONSTANT_DECL, K.UNEXPOSED_DECL):
        raise Untranslatable(f"{declaration.spelling} is a kind of name that has no translation")
    return followed(build.name(reader.variable(declaration)))


def followed(value: t.Expr) -> t.Expr:
    return build.dereference(value) if value.type.is_reference else value


def object_of(reader: Reader, parts: list[Cursor]) -> t.Expr:
    """What stands before `.` or `->`, where nothing means `this`."""
    if not parts:
        assert reader.scope.this
        return copy.deepcopy(reader.scope.this)
    value = read(reader, parts[0])
    while isinstance(value, t.Cast) and build.is_upcast(value):
        value = value.operand
    has_arrow = parts[0].type.get_canonical().kind.name != "RECORD"
    return build.dereference(value) if has_arrow and value.type.is_address else value


def converted(value: t.Expr, to: t.Type) -> t.Expr:
    return library.allocation(value, to) or build.cast(value, to)


def _unary(symbol: str, operand: t.Expr, result: t.Type) -> t.Expr:
    if symbol in "&*" and "function" in (operand.type.kind, result.kind):
        return operand
    match symbol:
        case "*":
            return library.variadic_argument(operand) or build.dereference(operand)
        case "&":
            return build.address(operand)
        case "+" | "extension":
            return operand
        case "-" | "~" | "!":
            return t.Unary(result, symbol, operand)
    return replace(_update(symbol[-1], operand, build.integer(1)), is_postfix=symbol[0] == "p")


def _binary(symbol: str, left: t.Expr, right: t.Expr, result: t.Type) -> t.Expr:
    if symbol == "=":
        return t.Assign(left.type, left, right)
    if symbol.endswith("=") and symbol not in build.COMPARISONS:
        return _update(symbol[:-1], left, right)
    if result.kind == "pointer" and symbol in "+-":
        pointer, offset = (right, left) if left.type.is_integer else (left, right)
        if build.is_null(pointer):  # an offset into one of GL's buffers
            return t.Cast(
                result, t.Binary(t.LONG, "*", offset, build.integer(result.item.size or 1))
            )
        if symbol == "-":
            offset = build.negative(offset)
        return t.Address(result, build.element(pointer, offset))
    if (
        symbol == "/"
        and isinstance(left, t.Size)
        and left.array
        and (build.constant(right) == left.array.type.item.size > 1)
    ):
        return replace(build.length(left.array), type=result)
    return t.Binary(result, symbol, left, right)


def _update(symbol: str, target: t.Expr, operand: t.Expr) -> t.Assign:
    kind = target.type
    if kind.is_number:
        kinds = [t.INT, kind] + [operand.type] * (symbol not in ("<<", ">>"))
        common = max(kinds, key=lambda each: (each.kind == "float", each.size, not each.is_signed))
        operand = operand if symbol in ("<<", ">>") else build.cast(operand, common)
        value = build.cast(t.Binary(common, symbol, build.cast(target, common), operand), kind)
    else:
        value = _binary(symbol, target, operand, kind)
    return t.Assign(kind, target, value, is_compound=True)


def _is_spelled(reader: Reader, cursor: Cursor, pattern: bytes) -> bool:
    """Clang's binding does not tell `new[]` from `new`, or `delete[]` from `delete`."""
    source, start = reader.unit.locate(cursor.location, as_spelled=True)
    return source is not None and re.compile(pattern).match(source.code, start) is not None


def _class_of(reader: Reader, cursor: Cursor, parts: list[Cursor], result: t.Type) -> t.Expr:
    (named,) = parts or [*cursor.get_children()][-1:]
    if not (kind := reader.type(named.type)).record:
        raise Untranslatable("this takes the `typeid` of what is not an object")
    if parts:
        return build.builtin("type({0})", result, read(reader, named))
    return build.builtin("@class", result, t.Fresh(kind))


def _new(reader: Reader, cursor: Cursor, parts: list[Cursor], item: t.Type) -> t.Expr:
    if not _is_spelled(reader, cursor, rb"[\w\s:<>,*]*\["):
        first = initializers.bound(reader, parts[-1], item) if parts else t.Fresh(item)
        if item.is_object or item.kind == "handle":
            return build.address(build.copy_of(first))
        return t.Aggregate(t.array_of(item, 1), [first])
    made = t.Fresh(t.array_of(item), [build.uncast(read(reader, parts[0]))])
    value = read(reader, parts[-1]) if parts[1:] else None
    if isinstance(value, t.Aggregate):
        return value
    return replace(made, fill=value.fill) if isinstance(value, t.Fresh) else made


def _throw(thrown: t.Expr) -> t.Expr:
    if thrown.type.kind == "string" or (thrown.type.is_address and thrown.type.item.is_byte):
        thrown = build.builtin("RuntimeError({0})", t.Type("handle"), thrown)
    elif thrown.type.is_number:
        thrown = build.builtin("SystemError({0})", t.Type("handle"), thrown)
    if record := thrown.type.record:
        record.exception = record.exception or "Exception"
    elif thrown.type.kind != "handle":
        raise Untranslatable("this throws a pointer or a container", "throw an object")
    return build.builtin("raise {0}", t.VOID, thrown, is_pure=False)


def _specialization(reader: Reader, at: t.Place) -> Cursor:
    """The call operator of a lambda with `auto` parameters, for the types that it is given."""
    found = [each for each in reader.unit.call_operators if at.end == reader.place(each).end]
    kinds = {each.type.get_canonical().spelling.replace("const ", "") for each in found}
    if len(kinds) != 1:
        raise Untranslatable("this lambda's `auto` is not plainly one type", "name the type")
    return found[0]


def _lambda(reader: Reader, cursor: Cursor, kind: t.Type) -> t.Expr:
    outer, at = reader.scope, reader.place(cursor)
    operators = [each for each in cursor.type.get_methods() if each.spelling == "operator()"]
    written = cursor if operators else _specialization(reader, at)
    result = (operators or [written])[0].result_type
    function = t.Function("function", reader.type(result), at, is_lambda=True)
    try:
        statements.read_body(reader, function, written, outer)
    finally:
        reader.scope = outer
    reader.program.items.append(function)
    captures = reader.unit.sources[at.file].code[at.start : at.end].partition(b"]")[0].decode()
    used = {node.variable: 0 for node in t.walk(function.body) if isinstance(node, t.Name)}
    free = [
        each for each in used if each.is_local and each.at.start < at.start and each.at != t.NOWHERE
    ]

    def is_copied(variable: t.Variable) -> bool:
        found = re.search(rf"(&?)\s*\b{variable.name}\b", captures)
        return not found[1] if found else "=" in captures

    copied = list(filter(is_copied, free))
    if any(build.root(n.target) in copied for n in t.walk(function.body) if type(n) is t.Assign):
        raise Untranslatable("this lambda changes its own copy of a variable", "write a class")
    return t.Lambda(kind, function, [build.name(each) for each in free], copied)

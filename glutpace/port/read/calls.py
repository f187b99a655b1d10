"""Reads calls: of functions, methods, operators and constructors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable
from glutpace.port.read import expressions, initializers, library, parse
from glutpace.port.read.parse import Cursor, K

if TYPE_CHECKING:
    from glutpace.port.read.declarations import Reader


def read(reader: Reader, cursor: Cursor, result: t.Type) -> t.Expr:
    declaration, cursors = cursor.referenced, list(cursor.get_arguments())
    kind = declaration.kind if declaration and not _calls_a_result(cursor) else None
    is_method = kind in (K.CXX_METHOD, K.CONVERSION_FUNCTION, K.DESTRUCTOR)
    if kind == K.CONSTRUCTOR:
        return _construct(reader, declaration, cursors, result)
    is_plain = kind == K.FUNCTION_DECL and declaration.spelling == cursor.spelling
    if is_plain or (is_method and declaration.is_static_method()):
        return call_of(reader, result, declaration, cursors)
    if not (parts := parse.operands(cursor)):
        return t.Fresh(result)
    if is_method:
        return _method_call(reader, result, declaration, parts[0], cursors)
    callee, *arguments = (expressions.read(reader, each) for each in (parts[0], *cursors))
    return t.Call(result, callee, arguments)


def _calls_a_result(call: Cursor) -> bool:
    """For `table[key](x)`, clang names the inner call's function."""
    callee = next(call.get_children(), None)
    if not callee or callee.type.get_canonical().get_pointee().kind.name != "FUNCTIONPROTO":
        return False
    while callee.kind in (K.UNEXPOSED_EXPR, K.PAREN_EXPR, K.UNARY_OPERATOR):
        callee = next(callee.get_children())
    return bool(callee.kind == K.CALL_EXPR and callee.referenced == call.referenced)


def _method_call(
    reader: Reader, result: t.Type, method: Cursor, callee: Cursor, cursors: list[Cursor]
) -> t.Expr:
    name, parameters = method.spelling, list(method.get_arguments())
    is_infix = name.startswith("operator") and len(cursors) > len(parameters)
    this = expressions.object_of(reader, [cursors.pop(0)] if is_infix else parse.operands(callee))
    is_pointer = this.type.kind == "pointer"  # a lambda, a std::function or a smart pointer
    if is_pointer and name == "operator()":
        pairs = zip(cursors, (reader.type(each.type) for each in parameters), strict=False)
        return t.Call(result, this, [initializers.bound(reader, *pair) for pair in pairs])
    if is_pointer and method.kind == K.CONVERSION_FUNCTION:
        return expressions.converted(this, result)
    if name == "operator=" and method.is_default_method():
        own = build.cast(this, reader.type(method.semantic_parent.type))  # perhaps only a base
        return t.Assign(own.type, own, expressions.read(reader, cursors[0]))
    made = call_of(reader, result, method, cursors, this)
    if isinstance(made, t.Call) and callee.kind == K.MEMBER_REF_EXPR:
        made.is_qualified = any(each.kind == K.TYPE_REF for each in callee.get_children())
    return made


def construct_from(reader: Reader, kind: t.Type, cursors: Sequence[Cursor]) -> t.Expr:
    """A call of the constructor that suits the arguments best."""
    assert kind.record
    given = [reader.type(each.type) for each in cursors]
    scores: dict[Cursor, int] = {}
    for constructor in reader.constructors[kind.record]:
        parameters = list(constructor.get_arguments())
        is_copier = constructor.is_copy_constructor() or constructor.is_move_constructor()
        has_room = len(parameters) >= len(given)
        if has_room and not is_copier and all(map(parse.initializer, parameters[len(given) :])):
            wanted = (reader.type(each.type) for each in parameters)
            scores[constructor] = sum(map(_likeness, given, wanted))
    best = [each for each in scores if scores[each] == max(scores.values())]
    if len(best) != 1:
        raise Untranslatable(
            "it is not plain which constructor these braces call", "name the class"
        )
    left_out = [None for _ in best[0].get_arguments()][len(cursors) :]
    return call_of(reader, kind, best[0], [*cursors, *left_out])


def _likeness(given: t.Type, wanted: t.Type) -> int:
    wanted = wanted.item if wanted.is_reference else wanted
    return (given == wanted) + (given.kind == wanted.kind) + (given.is_number == wanted.is_number)


def _construct(
    reader: Reader, constructor: Cursor, cursors: list[Cursor], result: t.Type
) -> t.Expr:
    if result.kind == "array":
        fill = _construct(reader, constructor, cursors, result.leaf)
        return t.Fresh(result, fill=None if isinstance(fill, t.Fresh) else fill)
    if constructor.is_copy_constructor() or constructor.is_move_constructor():
        return expressions.read(reader, cursors[0])  # the writer copies what needs it
    if constructor.is_default_method():
        return initializers.default(result)
    return call_of(reader, result, constructor, cursors)


def call_of(
    reader: Reader,
    result: t.Type,
    declaration: Cursor,
    cursors: Sequence[Cursor | None],
    this: t.Expr | None = None,
) -> t.Expr:
    function, declared = reader.function(declaration), list(declaration.get_arguments())
    call = t.Call(result, t.FunctionName(t.VOID, function), [])
    for position, cursor in enumerate(cursors):
        parameter = declared[position] if position < len(declared) else None
        is_left_out = cursor is None or not reader.unit.locate(cursor.location)[0]
        if is_left_out and function.is_library:
            break
        if is_left_out and parameter:
            cursor = parse.initializer(parameter) or cursor
        if parameter and reader.unit.is_cpp and not function.is_library:
            value = initializers.bound(reader, cursor, reader.type(parameter.type).decayed)
        else:
            value = expressions.read(reader, cursor)
        call.arguments.append(value)
        if is_left_out and (build.constant(value) is not None or build.is_null(value)):
            function.defaults[position] = value
            call.defaulted += 1
        else:
            call.defaulted = 0
    if function.template == "@inline":
        return _inlined(reader, declaration, call.arguments, this)
    if function.is_library and function.name in ("move", "release"):
        moved = this or call.arguments[0]
        is_emptied = moved.type.name == "owner" or moved.type.kind in ("vector", "map", "string")
        reader.scope.moved += [moved] * (
            is_emptied and build.is_place(moved) and build.is_pure(moved)
        )
    if function.is_library:
        call.arguments[:0] = [this] if this else []
        return library.lowered(call)
    call.this = this and build.address(this)
    if function.result.is_reference:
        call.type = function.result
    return expressions.followed(call)


def _inlined(
    reader: Reader, declaration: Cursor, arguments: list[t.Expr], this: t.Expr | None
) -> t.Expr:
    """The one expression in the body of a library's function, with the arguments put in."""
    definition = declaration.get_definition()
    *_, body = definition.get_children()
    (statement,) = body.get_children()
    reader.aliases.update(zip(definition.get_arguments(), arguments, strict=False))
    outer, reader.scope.this = reader.scope.this, this
    try:
        is_returned = statement.kind == K.RETURN_STMT
        return expressions.read(
            reader, next(statement.get_children()) if is_returned else statement
        )
    finally:
        reader.scope.this = outer

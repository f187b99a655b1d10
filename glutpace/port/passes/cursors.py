"""Makes an index, which is plainer and faster, of a pointer that moves through only one array."""

from copy import deepcopy
from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t


def rewrite_cursors(program: t.Program) -> None:
    for function in program.functions:
        assert function.body is not None
        t.replace_statements(function.body, _without_needless_store)
        for cursor in _stepped(function.body):
            if array := _array(cursor, function.body):
                _rewrite(function.body, cursor, array)


def _without_needless_store(statement: t.Stmt) -> list[t.Stmt]:
    """In `it = items.erase(it)`, the next element moves up to `it`."""
    match statement:
        case t.Evaluate(value=t.Assign(target=target, value=t.Call(library_name="erase") as call)):
            if build.same(getattr(call.arguments[1], "left", call), target):  # `it - begin`
                statement.value = call
    return [statement]


def _stepped(body: list[t.Stmt]) -> list[t.Variable]:
    """A pointer into a string is left alone: it becomes the rest of the str."""
    steps = (node for node in t.walk(body) if isinstance(node, t.Assign) and node.is_compound)
    variables = dict.fromkeys(filter(None, (build.variable_of(each.target) for each in steps)))
    pointers = (each for each in variables if each.is_local and each.type.kind == "pointer")
    return sorted((each for each in pointers if each.type.item != t.CHAR), key=lambda each: each.at)


def _is_exposed(variable: t.Variable, body: list[t.Stmt]) -> bool:
    """Whether something other than an assignment may change it."""
    for node in t.walk(body):
        if isinstance(node, t.Address) and build.names(node.operand, variable):
            return True
        if isinstance(node, t.Lambda) and build.mentions(node, variable):
            return True
        if isinstance(node, t.ForEach) and node.variable is variable:
            return True
    return False


def _array(cursor: t.Variable, body: list[t.Stmt]) -> t.Expr | None:
    """What it always points into. A parameter is its own array."""
    values = build.values_of(cursor, body)
    bases = (start.base if (start := build.addressed_element(each)) else each for each in values)
    found: list[t.Expr] = [build.name(cursor)] * (cursor.role == "parameter")
    found += [each for each in bases if not build.names(each, cursor)]
    if not found or not all(build.same(each, found[0]) for each in found):
        return None
    if found[0].type.target != cursor.type.item or _is_exposed(cursor, body):
        return None
    is_steady = build.names(found[0], cursor) or _is_steady(found[0], body)
    return found[0] if is_steady and not _is_tested(cursor, body) else None


def _is_steady(array: t.Expr, body: list[t.Stmt]) -> bool:
    """Whether it is the same array or vector all through the function."""
    match array:
        case t.Call(template="@reversed", arguments=[vector]):
            return _is_steady(vector, body)
        case t.Member(type=t.Type(kind="vector" | "record")):
            return _is_steady(array.base, body)
        case t.Index(base=t.Name(variable=pointer), index=None) if array.type.is_object:
            is_set = build.values_of(pointer, body) or _is_exposed(pointer, body)
            return pointer.role == "parameter" and not is_set
        case t.Name(variable=variable):
            loops: list[t.Stmt] = [node for node in t.walk(body) if isinstance(node, t.Loop)]
            most_values = int(variable.role != "parameter")
            is_fixed = len(build.values_of(variable, body)) <= most_values
            is_own = variable.is_local and not _is_exposed(variable, body)
            is_fixed &= not build.values_of(variable, loops)
            return is_fixed and (is_own or array.type.kind != "pointer")
    return False


def _is_tested(cursor: t.Variable, body: list[t.Stmt]) -> bool:
    """For null, which an index cannot be."""
    return any(
        build.names(build.uncast(part), cursor)
        for node in t.walk(body)
        if not isinstance(node, t.Index | t.Assign | t.Call | t.Declare | t.Return)
        if not isinstance(node, t.Binary)
        or node.operator in ("&&", "||")
        or build.is_null(node.right)
        for part in t.operands(node)
    )


def _rewrite(body: list[t.Stmt], cursor: t.Variable, array: t.Expr) -> None:
    is_own_array = build.names(array, cursor)
    name = f"{cursor.name}_index" if is_own_array else cursor.name
    index = t.Variable(name, t.INT, "local", cursor.at, shadows=cursor.shadows or is_own_array)
    array, ours = deepcopy(array), set[t.Expr]()

    def address(position: t.Expr) -> t.Expr:
        made = t.Address(cursor.type, t.Index(cursor.type.item, deepcopy(array), position))
        ours.add(made)
        return made

    def position(pointer: t.Expr) -> t.Expr:
        element = build.addressed_element(pointer)
        return build.position(element) if element else build.integer(0)

    def change(node: t.Expr) -> t.Expr:
        match node:
            case t.Name() if node.variable is cursor:
                return address(build.name(index))
            case t.Index() if node.base in ours:
                return build.element(node.base, node.index or build.integer(0))
            case t.Assign() if node.target in ours:
                target, value = position(node.target), position(node.value)
                return address(replace(node, type=t.INT, target=target, value=value))
        return node

    t.rewrite(body, change)
    for node in t.walk(body):
        if isinstance(node, t.Evaluate) and node.value in ours:
            node.value = position(node.value)
        elif isinstance(node, t.Declare) and node.variable is cursor:
            node.variable = index
            node.value = t.Fresh(t.INT) if isinstance(node.value, t.Fresh) else position(node.value)
    if is_own_array:
        body.insert(0, t.Declare(index, build.integer(0)))

"""Makes an index, which is plainer and faster, of a pointer that moves through only one array."""

from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t


def rewrite_cursors(program: t.Program) -> None:
    for function in program.functions:
        assert function.body is not None
        for cursor in _stepped(function.body):
            if array := _array(cursor, function.body):
                _rewrite(function.body, cursor, array)


def _stepped(body: list[t.Stmt]) -> list[t.Variable]:
    """A pointer into a string is left alone: it becomes the rest of the str."""
    steps = (node for node in t.walk(body) if isinstance(node, t.Assign) and node.is_compound)
    variables = dict.fromkeys(filter(None, (build.variable_of(each.target) for each in steps)))
    pointers = (each for each in variables if each.is_local and each.type.kind == "pointer")
    return [each for each in pointers if each.type.item != t.CHAR]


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


def _array(cursor: t.Variable, body: list[t.Stmt]) -> t.Variable | None:
    """What it always points into. A parameter is its own array."""
    values = build.values_of(cursor, body)
    bases = (start.base if (start := build.addressed_element(each)) else each for each in values)
    found = set(map(build.variable_of, bases))
    found = found | {cursor} if cursor.role == "parameter" else found - {cursor}
    if len(found) != 1 or not (array := found.pop()) or _is_exposed(cursor, body):
        return None
    if array.type.target != cursor.type.item or array.type.is_linked or _is_tested(cursor, body):
        return None
    loops: list[t.Stmt] = [node for node in t.walk(body) if isinstance(node, t.Loop)]
    most_values = int(array.role != "parameter")
    is_fixed = len(build.values_of(array, body)) <= most_values and not build.values_of(
        array, loops
    )
    is_own = array.is_local and not _is_exposed(array, body)
    is_steady = is_fixed and (is_own or array.type.kind == "array")
    return array if array is cursor or is_steady else None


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


def _rewrite(body: list[t.Stmt], cursor: t.Variable, array: t.Variable) -> None:
    name = f"{cursor.name}_index" if array is cursor else cursor.name
    index = t.Variable(name, t.INT, "local", cursor.at, shadows=cursor.shadows or array is cursor)
    ours: set[t.Expr] = set()

    def address(position: t.Expr) -> t.Expr:
        made = t.Address(cursor.type, t.Index(cursor.type.item, build.name(array), position))
        ours.add(made)
        return made

    def position(pointer: t.Expr) -> t.Expr:
        element = build.addressed_element(pointer)
        return element.index if element and element.index else build.integer(0)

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
    if array is cursor:
        body.insert(0, t.Declare(index, build.integer(0)))

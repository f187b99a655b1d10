"""Finds the loops that only walk through a string or a container, and makes them `for ... in`."""

from collections import Counter

from glutpace.port import build
from glutpace.port import tree as t


def rewrite_walks(program: t.Program) -> None:
    for function in program.functions:
        assert function.body is not None
        uses = Counter(node.variable for node in t.walk(function.body) if isinstance(node, t.Name))
        for block in t.all_blocks(function.body):
            for position in reversed(range(len(block))):
                if position < len(block) and isinstance(loop := block[position], t.While):
                    _rewrite(block, position, loop, uses, is_outermost=block is function.body)


def first_value(statement: t.Stmt, variable: t.Variable) -> t.Expr | None:
    match statement:
        case t.Declare() if statement.variable is variable:
            return statement.value
        case t.Evaluate(value=t.Assign(is_compound=False, target=target, value=value)):
            if build.names(target, variable) and not build.mentions(value, variable):
                return value
    return None


def stepping(value: t.Expr) -> tuple[t.Variable, t.Expr] | None:
    """The variable and the step, for `x += step`, `x = x - step` and the like."""
    if not isinstance(value, t.Assign) or not isinstance(value.target, t.Name):
        return None
    variable = value.target.variable
    match build.uncast(value.value):
        case t.Address(operand=t.Index(base=base, index=t.Expr() as step)):
            if build.names(base, variable):
                return variable, step
        case t.Binary(operator="+" | "-" as sign, left=left, right=step):
            if build.names(build.uncast(left), variable):
                step = build.uncast(step)
                return variable, step if sign == "+" else build.negative(step)
    return None


def _rewrite(
    block: list[t.Stmt], position: int, loop: t.While, uses: Counter[t.Variable], is_outermost: bool
) -> None:
    if loop.tests_last or not loop.test or len(loop.step) > 1:
        return
    step, body = _step_and_body(loop)
    moved = stepping(step) if step else None
    if not moved or build.constant(moved[1]) != 1 or not moved[0].is_local:
        return
    if not loop.step and any(isinstance(node, t.Continue | t.If) for node in t.walk(body)):
        return
    cursor = moved[0]
    start = first_value(block[position - 1], cursor) if position else None
    is_assigned = start is not None and isinstance(block[position - 1], t.Evaluate)
    if start is None and not (cursor.role == "parameter" and is_outermost):
        return
    if uses[cursor] != build.mentions(loop, cursor) + is_assigned:
        return
    source = _source(cursor, start or build.name(cursor), loop.test)
    if source is None:
        return

    indexings = (node for node in t.walk(body) if isinstance(node, t.Index))
    elements = [node for node in indexings if _is_element(node, cursor, source, step)]
    if not elements or build.mentions(elements, cursor) != build.mentions(body, cursor):
        return
    item = elements[0].type
    if source.type.kind == "string" and not _only_reads(body, step):
        return
    if source.type.kind != "string" and any(build.same(node, source) for node in t.walk(body)):
        return
    if source.type.kind == "string":
        each = t.Variable("character", item, "local")
        value: t.Expr = build.name(each)
    else:
        each = t.Variable(cursor.name, t.pointer_to(item), "local", shadows=cursor.shadows)
        value = build.dereference(build.name(each))
    t.rewrite(body, lambda node: value if node in elements else node)
    made = build.replacing(loop, t.ForEach(body, each, source, at=loop.at))
    block[position - (start is not None) : position + 1] = [made]


def _step_and_body(loop: t.While) -> tuple[t.Expr | None, list[t.Stmt]]:
    """The step is in the `for`, or is the last statement, or is inside that as in `draw(*p++)`."""
    match loop.step or loop.body[-1:]:
        case [t.Evaluate(value=step)] if loop.step or stepping(step):
            return step, loop.body if loop.step else loop.body[:-1]
    inside = t.walk([] if loop.step else loop.body[-1:])
    return next((n for n in inside if isinstance(n, t.Assign) and n.is_postfix), None), loop.body


def _is_element(node: t.Index, cursor: t.Variable, source: t.Expr, step: t.Expr | None) -> bool:
    if cursor.type.kind == "pointer":
        return node.index is None and (build.names(node.base, cursor) or node.base is step)
    walked = source.arguments[0] if isinstance(source, t.Call) else source
    is_at_cursor = node.index is not None and build.names(build.uncast(node.index), cursor)
    return is_at_cursor and build.same(node.base, build.uncast(walked))


def _source(cursor: t.Variable, start: t.Expr, test: t.Expr) -> t.Expr | None:
    """What the loop walks through, if it starts at the start and its test looks for the end."""
    test = test.operand if isinstance(test, t.Cast) and test.type == t.BOOL else test
    match test:
        case t.Binary(operator="!=" | "<", left=left, right=right):
            left, right = build.uncast(left), build.uncast(right)
            if build.names(left, cursor):
                return _up_to(cursor, build.uncast(start), right)
            if test.operator == "<" or build.constant(right) != 0:
                return None
            test = left
    match build.uncast(test):
        case t.Index(base=base, index=index, type=t.Type(is_byte=True)) if base.type.is_address:
            if index is None and build.names(base, cursor):
                return _string(start)
            if index and build.names(build.uncast(index), cursor) and build.constant(start) == 0:
                return _string(base)
    return None


def _up_to(cursor: t.Variable, start: t.Expr, end: t.Expr) -> t.Expr | None:
    first, last = build.addressed_element(start), build.addressed_element(end)
    if first and last and last.index and build.constant(first.index) == 0:
        whole = _string(first.base) if first.base.type.kind == "string" else first.base
        return whole if build.same(last.index, build.length(first.base)) else None
    match start, end:
        case _, t.Call(arguments=[text]) if build.is_length(end) and build.constant(start) == 0:
            is_text = text.type.kind == "string" or end.library_name == "strlen"
            return _string(text) if is_text and build.is_pure(text) else None
        case t.Call(template="@map_begin", arguments=[mapping]), t.Literal(value=None):
            return mapping
    return None


def _string(text: t.Expr) -> t.Expr:
    return build.builtin("{0}", t.Type("string", target=t.CHAR), build.uncast(text))


def _only_reads(body: list[t.Stmt], step: t.Expr | None) -> bool:
    """Whether the body surely leaves the string as it is."""
    for node in t.walk(body):
        match node:
            case t.Assign(target=t.Name(type=t.Type(is_number=True))):
                pass
            case t.Assign() if node is not step:
                return False
            case t.Call() if not build.is_pure_function(node.function):
                if not node.library_name.startswith(("gl", "printf", "putchar", "operator<<")):
                    return False
    return True

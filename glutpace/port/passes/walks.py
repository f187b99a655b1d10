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
        case t.Evaluate(value=t.Assign(is_compound=False) as made) if build.names(
            made.target, variable
        ):
            return None if build.mentions(made.value, variable) else made.value
    return None


def stepping(value: t.Expr) -> tuple[t.Variable, t.Expr] | None:
    """The variable and the step, for `x += step`, `x = x - step` and the like."""
    if not isinstance(value, t.Assign) or not isinstance(value.target, t.Name):
        return None
    variable = value.target.variable
    match build.uncast(value.value):
        case t.Address(operand=t.Index(base=base, index=t.Expr() as step)) if build.names(
            base, variable
        ):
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
    last = (loop.step or loop.body or [loop])[-1]
    step = last.value if isinstance(last, t.Evaluate) else None
    body = loop.body if loop.step or not (step and stepping(step)) else loop.body[:-1]
    if not loop.step and body is loop.body:  # it may be inside, as in draw(*p++)
        step = next(
            (node for node in t.walk(body[-1:]) if isinstance(node, t.Assign) and node.is_postfix),
            None,
        )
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

    def is_element(node: t.Node) -> bool:
        if not isinstance(node, t.Index):
            return False
        if cursor.type.kind == "pointer":
            return node.index is None and (build.names(node.base, cursor) or node.base is step)
        walked = source.arguments[0] if isinstance(source, t.Call) else source
        return (
            node.index is not None
            and build.names(build.uncast(node.index), cursor)
            and build.same(node.base, build.uncast(walked))
        )

    elements = [node for node in t.walk(body) if is_element(node)]
    if not elements or sum(build.mentions(each, cursor) for each in elements) != build.mentions(
        body, cursor
    ):
        return
    assert isinstance(elements[0], t.Expr)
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
    made = t.ForEach(body, each, source, at=loop.at)
    for jump in t.walk(body):
        if isinstance(jump, t.Break | t.Continue) and jump.target is loop:
            jump.target = made
    block[position - (start is not None) : position + 1] = [made]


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
    match start, end:
        case _, t.Call(arguments=[text]) if build.is_length(end) and build.constant(start) == 0:
            is_text = text.type.kind == "string" or getattr(end.function, "name", "") == "strlen"
            return _string(text) if is_text and build.is_pure(text) else None
        case t.Address(operand=t.Index(base=base, index=first)), t.Address(
            operand=t.Index(index=t.Expr() as last)
        ):
            if build.constant(first) == 0 and build.same(last, build.length(base)):
                return _string(base) if base.type.kind == "string" else base
        case t.Call(function=t.Function(template="@map_begin"), arguments=[mapping]), t.Literal(
            value=None
        ):
            return mapping
    return None


def _string(text: t.Expr) -> t.Expr:
    return build.builtin("{0}", t.Type("string", target=t.CHAR), build.uncast(text))


def _only_reads(body: list[t.Stmt], step: t.Expr | None) -> bool:
    """Whether the body surely leaves the string as it is."""
    for node in t.walk(body):
        if (
            isinstance(node, t.Assign)
            and node is not step
            and (not isinstance(node.target, t.Name) or not node.type.is_number)
        ):
            return False
        if (
            isinstance(node, t.Call)
            and not build.is_pure_function(node.function)
            and (not node.library_name.startswith(("gl", "printf", "putchar", "operator<<")))
        ):
            return False
    return True

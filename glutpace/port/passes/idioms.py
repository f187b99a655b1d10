"""Rewrites C's idioms into what they mean, before the analysis of memory sees their pointers."""

import re
from copy import deepcopy
from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.passes.conventions import Use
from glutpace.port.passes.walks import first_value


def rewrite_idioms(program: t.Program) -> None:
    for function in program.functions:
        t.replace_statements(function.body or [], _statement)
        for block in t.all_blocks(function.body or []):
            _declare_when_set(block)
    lent: set[t.Expr] = set()
    program.rewrite(lambda value: _expression(value, lent))
    program.rewrite(lambda value: value if value in lent else _flattened(value))
    ends = set(filter(_is_end, map(build.addressed_element, program.nodes())))
    program.rewrite(lambda value: value if value in ends else _unreversed(value))


def _expression(value: t.Expr, lent: set[t.Expr]) -> t.Expr:
    match value:
        case t.Call(function=t.Function(is_library=True) as function):
            value.arguments = [_argument(function, each) for each in conventions.arguments(value)]
            if re.fullmatch(r"gl\w*Pointer|glMap[12][fd]", function.name):
                given, first = value.arguments[-2:]
                stride = build.constant(given) if function.name.endswith("Pointer") else None
                value.arguments[-1] = _interleaved(first, stride) or first
            lent.update(value.arguments)
            if function.name == "glutInit":
                value.arguments = []
        case t.Call(function=t.Function() as function):  # C may call what it has no prototype of
            for position, parameter in enumerate(function.parameters[: len(value.arguments)]):
                value.arguments[position] = build.cast(value.arguments[position], parameter.type)
            if not function.is_variadic and function.body is not None:
                del value.arguments[len(function.parameters) :]
        case t.Binary(operator="-" | "==" | "!=" | "<" | "<=" | ">" | ">="):
            return _compared(value)
        case t.Conditional(test=t.Binary(operator="<" | "<=" | ">" | ">=") as test):
            return _chosen(value, test)
    return value


def _chosen(choice: t.Conditional, test: t.Binary) -> t.Expr:
    """`a > b ? a : b`, as a macro gives it, is `max(a, b)`."""
    pair = choice.then, choice.otherwise
    if not choice.type.is_number or not build.is_pure(choice):
        return choice
    for sides, signs in ((test.left, test.right), ">"), ((test.right, test.left), "<"):
        if all(map(build.same, sides, pair)):
            name = "max" if test.operator[0] == signs else "min"
            return build.builtin(f"{name}({{0}}, {{1}})", choice.type, *pair, name=name)
    return choice


def _compared(value: t.Binary) -> t.Expr:
    """Two addresses in one array compare as their indexes do."""
    match build.uncast(value.left), build.uncast(value.right):
        case (
            t.Address(operand=t.Index(index=t.Expr() as one) as left),
            t.Address(operand=t.Index(index=t.Expr() as other) as right),
        ) if build.same(left.base, right.base) and build.is_pure(left.base):
            if isinstance(one, t.Call) and one.library_name == "find" and build.is_length(other):
                items, wanted = one.arguments
                if wanted.type.kind != "pointer":  # `in` would use the class's `==`
                    return build.membership(items, wanted, value.operator != "==")
            one, other = build.position(left), build.position(right)
            is_from_start = value.operator == "-" and build.constant(other) == 0
            return one if is_from_start else replace(value, left=one, right=other)
        case t.Call(library_name="find", arguments=[mapping, key]), t.Literal(value=None):
            return build.membership(mapping, key, value.operator != "==")
    return value


def _argument(function: t.Function, argument: conventions.Argument) -> t.Expr:
    value = argument.value
    if argument.use is Use.VALUE or not value.type.is_address:
        return value
    value = build.uncast(value)
    if argument.use is Use.TARGET or argument.use is Use.TEXT:
        is_whole = isinstance(value, t.Address) and value.operand.type.kind == "array"
        return value.operand if isinstance(value, t.Address) and is_whole else value
    if not value.type.is_address:
        return value
    count = conventions.values_read(function) if argument.use is Use.ELEMENTS else None
    return _widest(value, count, is_exact=argument.use is Use.ELEMENTS)


def _interleaved(value: t.Expr, stride: float | None) -> t.Expr | None:
    """From `&vertices[0].colour`, GL strides on through the rest of the array."""
    place, offset = value.operand if isinstance(value, t.Address) else value, 0
    if place.type.kind == "pointer":
        return None
    while isinstance(place, t.Member):
        offset += place.field.offset
        place = place.base
    if not (isinstance(place, t.Index) and place.type.record and stride in (None, place.type.size)):
        return None
    first = _widest(build.address(place), None, is_exact=False)
    if not offset:
        return first
    memory = t.Variable("memory", t.pointer_to(replace(t.VOID, is_const=True)), "parameter")
    template = f"view({{0}}, offset={offset})"
    function = t.Function("view", memory.type, parameters=[memory], template=template)
    return build.call(function, first)


def _widest(value: t.Expr, count: int | None, is_exact: bool) -> t.Expr:
    """For `&a[0][0]` and the like, the array that holds as many values as the library may read."""
    place = value.operand if isinstance(value, t.Address) else value
    while place is not value or value.type.kind == "array":
        is_array = place.type.kind == "array"
        is_vague = count == 4 and is_array  # a light's parameter may have fewer
        if is_array and (not isinstance(place, t.Index) or is_vague or _holds(place.type, count)):
            return place
        if not isinstance(place, t.Index) or place.base.type.kind == "vector":
            break
        is_inner = isinstance(place.base, t.Index) and place.base.type.kind == "array"
        if build.constant(place.index or build.integer(0)) != 0:
            if is_inner and is_exact and count is None:
                return _flat(place)
            return build.address(place)
        if place.base.type.kind == "pointer":
            return place.base
        place = place.base
    return value


def _holds(kind: t.Type, count: int | None) -> bool:
    return count is not None and kind.size >= count * kind.leaf.size


def _flat(place: t.Index) -> t.Expr:
    """The address of an element, in its whole array seen as one row."""
    leaf = place.type.leaf
    base: t.Expr = place
    position: t.Expr = build.integer(0)
    while isinstance(base, t.Index) and base.base.type.kind == "array":
        index, stride = base.index or build.integer(0), base.type.size // leaf.size
        if build.constant(index) != 0:
            scaled = index if stride == 1 else t.Binary(t.LONG, "*", index, build.integer(stride))
            position = build.add(scaled, position)
        base = base.base
    flat = t.Cast(t.pointer_to(leaf), base)
    return flat if build.constant(position) == 0 else build.address(t.Index(leaf, flat, position))


def _flattened(value: t.Expr) -> t.Expr:
    """The program's own `&a[0][0]` is there to walk through all of the rows."""
    match value:
        case t.Address(operand=t.Index(base=t.Index(type=t.Type(kind="array")) as row) as place):
            is_start = build.constant(place.index) == 0 == build.constant(row.index)
            if is_start and place.type.is_number and row.base.type.kind == "array":
                return _flat(place)
    return value


def _is_end(place: t.Index | None) -> bool:
    """Whether it may be at `rbegin()` or `rend()`, from which a pointer would step wrongly."""
    index = place and place.index
    return bool(index and (build.constant(index) == 0 or build.is_length(index)))


def _unreversed(value: t.Expr) -> t.Expr:
    """A reverse iterator that has become an index counts from the end."""
    match value:
        case t.Index(base=t.Call(template="@reversed", arguments=[items]), index=t.Expr() as index):
            last = build.add(build.length(deepcopy(items)), build.integer(-1))
            return t.Index(value.type, items, build.add(last, build.negative(index)))
        case t.Call(template="len({0})", arguments=[t.Call(template="@reversed") as reversal]):
            return build.length(reversal.arguments[0])
    return value


def _by_index(loop: t.ForEach) -> t.Stmt:
    """A loop that assigns to each number, as `for (int &n : v) n *= 2` does, needs its index."""
    source, each = loop.source, loop.variable
    targets = [node.target for node in t.walk(loop.body) if isinstance(node, t.Assign)]
    is_assigned = any(isinstance(one, t.Index) and build.names(one.base, each) for one in targets)
    if not (is_assigned and source.type.item.is_number and build.is_pure(source)):
        return loop
    index = build.temporary("index", t.LONG)

    def change(node: t.Expr) -> t.Expr:
        if build.names(node, each):
            return build.address(t.Index(source.type.item, deepcopy(source), build.name(index)))
        if isinstance(node, t.Index) and node.index is None:
            return build.dereference(node.base)
        return node

    t.rewrite(loop.body, change)
    first, step = build.integer(0), build.integer(1)
    counted = t.Range(loop.body, index, first, build.length(source), step, at=loop.at)
    return build.replacing(loop, counted)


def _declare_when_set(block: list[t.Stmt]) -> None:
    """`string s; s = f();` needs no empty string. Liveness does the same for scalars."""
    for position in reversed(range(len(block) - 1)):
        match block[position : position + 2]:
            case [t.Declare(value=t.Fresh(lengths=[])) as blank, t.Evaluate() as first]:
                variable, value = blank.variable, first_value(first, blank.variable)
                if value and variable.type.kind in ("string", "record", "vector"):
                    block[position : position + 2] = [t.Declare(variable, value, at=first.at)]


def _statement(statement: t.Stmt) -> list[t.Stmt]:
    if isinstance(statement, t.ForEach) and statement.variable.type.is_reference:
        return [_by_index(statement)]
    if not isinstance(statement, t.Evaluate):
        return [statement]
    at = statement.at
    match statement.value:
        case t.Call(library_name="memset", arguments=[to, byte, size]) if build.constant(byte) == 0:
            return _each_element(build.uncast(to), None, size, at) or [statement]
        case t.Call(library_name="memcpy", arguments=[to, source, size]):
            return _each_element(build.uncast(to), build.uncast(source), size, at) or [statement]
        case t.Call(library_name="qsort", arguments=[items, count, _, compare]):
            return [t.Evaluate(_sorting(build.uncast(items), count, compare), at=at)]
        case t.Call(library_name="swap", arguments=[one, other]) if (
            one.type.kind in ("record", "array") or one.type == t.CHAR
        ):
            return _swapping(one, other, at)
        case t.Assign(target=t.Name(variable=t.Variable(role="library", name="_"))):
            return []
    return [statement]


def _swapping(one: t.Expr, other: t.Expr, at: t.Place) -> list[t.Stmt]:
    """A place such as `cards[rand() % n]` is found once."""
    steps, places = list[t.Stmt](), [one, other]
    for position, place in enumerate(places):
        if isinstance(place, t.Index) and place.index and not build.is_pure(place.index):
            index = build.temporary("index", place.index.type)
            steps.append(t.Declare(index, place.index, at=at))
            place.index = build.name(index)
        if not build.is_pure(place):
            found = build.temporary("chosen", t.pointer_to(place.type))
            steps.append(t.Declare(found, build.address(place), at=at))
            places[position] = build.dereference(build.name(found))
    (one, other), kept = places, build.temporary("kept", one.type)
    swap = build.assign(one, other, at), build.assign(other, build.name(kept), at)
    return [*steps, t.Declare(kept, one, at=at), *swap]


def _each_element(to: t.Expr, source: t.Expr | None, size: t.Expr, at: t.Place) -> list[t.Stmt]:
    """memset or memcpy as an assignment, or a loop of them, if it covers whole elements."""
    if not to.type.is_address or not all(map(build.is_pure, (to, source or to))):
        return []
    whole, copied = _whole(to), source and _whole(source)
    if build.constant(size) == whole.type.size and (not copied or copied.type == whole.type):
        return [build.assign(whole, copied or t.Fresh(whole.type), at)]
    item = to.type.item
    if item.size <= 1 or (source and source.type.target != item):
        return []
    count = build.count_of(size, item)
    if isinstance(count, t.Binary) and count.operator == "/":
        return []
    index = build.temporary("index", t.LONG)
    value = build.element(source, build.name(index)) if source else t.Fresh(item)
    body: list[t.Stmt] = [build.assign(build.element(to, build.name(index)), value, at)]
    return [t.Range(body, index, build.integer(0), count, build.integer(1), at=at)]


def _whole(address: t.Expr) -> t.Expr:
    return address if address.type.kind == "array" else build.dereference(address)


def _sorting(items: t.Expr, count: t.Expr, compare: t.Expr) -> t.Expr:
    first = build.element(items, build.integer(0))
    assert first.index
    stop = build.add(first.index, build.uncast(count))
    part = t.Slice(t.array_of(first.type), first.base, first.index, stop)
    key = "{1}" if first.type.is_object else "lambda a, b: {1}([a], [b])"
    template = f"{{0}} = sorted({{0}}, key=cmp_to_key({key}))"
    return build.builtin(template, t.VOID, part, compare, is_pure=False, name="qsort")

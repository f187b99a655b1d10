"""Writes pointers, and what they point to.

A pointer is the list or the ctypes array itself, the rest of a str, or the one object to which it
points. Only one that may point into the middle of an array is a `libc.pointer`.
"""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.regions import Trait
from glutpace.port.problems import Untranslatable
from glutpace.port.write import arithmetic, assignments, code, expressions, objects
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer


def index(w: Writer, node: t.Expr) -> Py:
    return arithmetic.unwrapped(w, node)


def pointer(w: Writer, node: t.Expr, is_indexed: bool | None = None) -> Py:
    """`is_indexed` says whether a pointer to objects is wanted as a sequence of them."""
    is_indexed = w.memory.is_indexed(node) if is_indexed is None else is_indexed
    if node in w.known or not node.type.is_address or build.is_null(node):
        return expressions.natural(w, node)
    match node:
        case t.Address():
            return _address(w, node.operand, is_indexed)
        case t.Cast():
            return _cast(w, node, is_indexed)
        case t.Conditional():
            return expressions.choice(w, node, lambda each: pointer(w, each, is_indexed))
    written, region = expressions.natural(w, node), w.memory.pointee(node)
    if node.type.item.is_byte and region.is_raw and gives_str(node):
        data = build.literal_text(node)
        is_binary = data is not None and code.decoded(data).encode(errors="ignore") != data
        return code.call("chars", repr(data) if is_binary else written)
    if node.type.item.is_object and w.memory.is_indexed(node) and not is_indexed:
        sequence = written.atom if node.type.kind == "array" else f"({written} or [None])"
        return Py(f"{sequence}[0]")
    return written


def gives_str(node: t.Expr) -> bool:
    """Whether Python has a str for it, however the strings that it joins are held."""
    if isinstance(node, t.Name):
        return node.variable.role == "constant"
    if isinstance(node, t.Call) and node.function and node.function.is_library:
        takes_memory = any(each.name in ("to", "within") for each in node.function.parameters)
        return not takes_memory and node.library_name not in ("strtok", "stbi_load", "@realloc")
    return isinstance(node, t.Literal)


def text(w: Writer, node: t.Expr) -> Py:
    """As a str."""
    node = build.uncast(node)
    if not node.type.is_address or gives_str(node):
        return expressions.natural(w, node)
    if isinstance(node, t.Conditional):
        return expressions.choice(w, node, lambda each: text(w, each))
    written = pointer(w, node)
    return code.call("text", written) if w.memory.pointee(node).is_raw else written


def may_be_empty(w: Writer, node: t.Expr) -> bool:
    """Whether Python may take it for false, although it is not None."""
    item = node.type.item
    return item.kind in ("vector", "map") or w.memory.pointee(node).is_text


def _address(w: Writer, place: t.Expr, is_indexed: bool) -> Py:
    kind = place.type
    is_element = isinstance(place, t.Index) and place.base.type.kind != "map"
    if isinstance(place, t.Index) and is_element and (is_indexed or not kind.is_object):
        return _element_address(w, place)
    if kind.is_object or kind.kind == "handle":
        written = expressions.natural(w, place)
        return Py(f"[{written}]") if is_indexed and kind.is_object else written
    if isinstance(place, t.Name) and w.memory.is_boxed(place.variable):
        return Py(w.names[place.variable])
    if isinstance(place, t.Member) and kind.kind != "array":
        owner = expressions.natural(w, place.base)
        if place.base.type.record in w.memory.raw_records and kind.is_number:
            return code.call("view", owner, objects.ctype(w, kind), place.field.offset)
        return code.call("field_pointer", owner, code.quoted(w.names[place.field]))
    if isinstance(place, t.Index):
        raise Untranslatable("this takes the address of a number in a map", "use its key instead")
    written = expressions.natural(w, place)
    if kind.kind == "array" and w.memory.place(place).is_raw:
        return code.call("view", written, objects.ctype(w, kind))
    return Py(f"[{written}]")


def _element_address(w: Writer, place: t.Index) -> Py:
    offset = build.position(place)
    is_first = build.constant(offset) == 0
    if w.letters.is_letter(place):
        return Py(text(w, place.base).atom + ("" if is_first else f"[{index(w, offset)}:]"))
    base = pointer(w, place.base, True)
    if is_first and place.base.type.kind != "vector":
        return base
    if not _is_moving(w, place.base):
        return code.call("pointer", base, index(w, offset))
    match offset:
        case t.Unary(operator="-", operand=back):
            return code.binary(base, "-", index(w, back))
        case t.Literal(value=int(step)) if step < 0:
            return code.binary(base, "-", code.number(-step))
    return code.binary(base, "+", index(w, offset))


def _is_moving(w: Writer, node: t.Expr) -> bool:
    node = node.target if isinstance(node, t.Assign) else node
    return isinstance(node, t.Name) and node.variable in w.memory.moving


def movable(w: Writer, node: t.Expr) -> Py:
    """As a libc.pointer, or None."""
    written = pointer(w, node, True)
    place = build.addressed_element(node)
    is_one = _is_moving(w, place.base if place else node) or written.text == "None"
    is_one |= isinstance(node, t.Address) and written.text.startswith("pointer(")
    return written if is_one or w.memory.pointee(node).is_text else code.call("pointer", written)


def _cast(w: Writer, node: t.Cast, is_indexed: bool) -> Py:
    operand, item = node.operand, node.type.item
    if not operand.type.is_address:
        return expressions.value(w, operand)
    region = w.memory.pointee(node)
    if isinstance(operand, t.Call) and operand.library_name == "realloc":
        raise Untranslatable("the type of this realloc is not plain", "cast its result")
    if _is_another_struct(item, operand.type.item):
        raise Untranslatable("this takes one struct for another", "use the field that holds it")
    if not (region.is_raw and w.memory.is_punned(region) and item.size) or build.is_upcast(node):
        return pointer(w, operand, is_indexed)
    if (first := build.addressed_element(operand)) and first.base.type.kind == "vector":
        raise Untranslatable("this takes a vector's bytes as another type", "use an array")
    seen = code.call("view", pointer(w, operand), objects.ctype(w, item))
    return Py(f"{seen}[0]") if item.is_object and not is_indexed else seen


def _is_another_struct(kind: t.Type, source: t.Type) -> bool:
    """As in C's way of inheriting, where a struct starts with its base."""
    inner = (
        each.record.fields[0].type for each in (kind, source) if each.record and each.record.fields
    )
    return any(each.record and each in (kind, source) for each in inner)


def element(w: Writer, node: t.Index) -> Py:
    base, position = node.base, node.index
    if isinstance(base, t.Name) and base.variable in w.known:
        return w.known[base.variable]
    if node.is_checked and w.catches:
        _check(w, node)
    if base.type.kind == "map" and position:
        key = (
            objects.owned(w, position)
            if position.type.is_object
            else expressions.value(w, position)
        )
        return Py(f"{expressions.natural(w, base).atom}[{key}]")
    if w.letters.is_letter(node):
        string, at = text(w, base), index(w, position or build.integer(0))
        is_inside = _is_inside(w, node)
        return Py(f"{string.atom}[{at}]") if is_inside else code.call("char_at", string, at)
    if node.type.kind == "handle" and position is None:
        return pointer(w, base)
    is_single = isinstance(base, t.Address | t.Cast) or not w.memory.is_indexed(base)
    if node.type.is_object and position is None and base.type.kind == "pointer" and is_single:
        return pointer(w, base, False)
    return Py(f"{pointer(w, base, True).atom}[{index(w, position) if position else 0}]")


def _check(w: Writer, node: t.Index) -> None:
    """`at` throws where a defaultdict would add the key, or a list would count from its end."""
    assert node.index
    assignments.settle(w, node)
    container, key = expressions.natural(w, node.base), expressions.value(w, node.index)
    keys = container if node.base.type.kind == "map" else Py(f"range(len({container}))")
    with w.indented(f"if {code.binary(key, 'not in', keys)}:"):
        w.emit(code.call("raise IndexError", key))


def _is_inside(w: Writer, node: t.Index) -> bool:
    """Whether the index is plainly before the string's end."""
    if not node.index:
        return False
    counter = build.variable_of(build.uncast(node.index))
    stops = (
        build.uncast(n.stop) for n in w.loops if isinstance(n, t.Range) and n.variable is counter
    )
    return (build.constant(node.index) or 0) < 0 or any(_is_length(w, n, node.base) for n in stops)


def _is_length(w: Writer, value: t.Node, string: t.Expr) -> bool:
    if isinstance(value, t.Name) and value.variable.role == "local":
        stores = w.stores[w.memory.place(value)]
        return len(stores) == 1 and stores[0] is not value and _is_length(w, stores[0], string)
    call = build.uncast(value) if isinstance(value, t.Expr) else value
    return (
        isinstance(call, t.Call) and build.is_length(call) and build.same(call.arguments[0], string)
    )


def part(w: Writer, node: t.Slice, is_target: bool = False) -> Py:
    base = pointer(w, node.base, True)
    start = index(w, node.start) if node.start and build.constant(node.start) != 0 else ""
    if not (start or node.stop or is_target):
        return base
    return Py(f"{base.atom}[{start}:{index(w, node.stop) if node.stop else ''}]")


def comparison(w: Writer, node: t.Binary) -> Py:
    """Or a difference."""
    left, operator, right = node.left, node.operator, node.right
    identity = {"==": "is", "!=": "is not"}.get(operator)
    if identity and (build.is_null(right) or build.is_null(left)):
        other = left if build.is_null(right) else right
        return code.binary(pointer(w, other), identity, Py("None"))
    sides = left, right
    if not all(each.type.is_address for each in sides) or w.memory.pointee(left).is_text:
        return code.binary(expressions.value(w, left), operator, expressions.value(w, right))
    is_indexed = not left.type.item.is_object or any(map(w.memory.is_indexed, sides))
    if identity and not (is_indexed and w.memory.pointee(left).has(Trait.OFFSET)):
        return code.binary(pointer(w, left, is_indexed), identity, pointer(w, right, is_indexed))
    return code.binary(movable(w, left), operator, movable(w, right))

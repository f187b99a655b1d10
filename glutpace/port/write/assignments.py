"""Writes assignments, which in C are expressions too, and copy what they assign."""

from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.regions import Region, Trait
from glutpace.port.problems import Untranslatable
from glutpace.port.write import calls, code, expressions, objects, pointers
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer


def evaluate(w: Writer, node: t.Expr) -> None:
    """For its effects only."""
    if isinstance(node, t.Assign):
        assign(w, node)
    elif isinstance(node, t.Call):
        if written := calls.call(w, node, is_used=False):
            w.emit(written)
    elif isinstance(node, t.Binary) and node.operator not in ("&&", "||"):
        evaluate(w, node.left)
        evaluate(w, node.right)
    elif not build.is_pure(node) or node is getattr(w.statement, "value", None):
        w.emit(expressions.value(w, node))


def stored(w: Writer, value: t.Expr, kind: t.Type, region: Region) -> Py:
    """The value, in the form in which that region holds things of that type."""
    if kind.kind == "pointer":
        return pointers.pointer(w, value, region.has(Trait.INDEXED))
    if kind.kind == "array" and kind.item.is_byte and pointers.gives_str(value) and region.is_raw:
        data = build.literal_text(value)
        is_binary = data is not None and not (data.isascii() and all(data))
        item = [] if kind.item.is_signed else [objects.ctype(w, kind.item)]
        string = repr(data) if is_binary else pointers.text(w, value)
        return code.call("chars", string, kind.length, *item)
    if kind.is_object or kind.kind == "array":
        return objects.owned(w, value)
    if w.letters.holds_letters(region):
        return expressions.string_letter(w, value)
    if kind.kind == "string":
        return pointers.text(w, value)
    with w.rounding(region in w.rounded):
        return expressions.value(w, value)


def stored_in(w: Writer, target: t.Expr, value: t.Expr) -> Py:
    if isinstance(target, t.Name) and target.variable in w.memory.moving:
        return pointers.movable(w, value)
    if isinstance(target, t.Member) and (bits := target.field.bits):
        if target.type.is_signed:
            return code.call("signed", expressions.value(w, value), bits)
        return code.binary(expressions.value(w, value), "&", code.number(2**bits - 1))
    return stored(w, value, target.type, w.memory.place(target))


def boxed(w: Writer, variable: t.Variable, written: Py) -> Py:
    if not w.memory.is_boxed(variable):
        return written
    if w.memory.region(variable).is_raw:
        return Py(f"({objects.ctype(w, variable.type)} * 1)({written})")
    return Py(f"[{written}]")


def target(w: Writer, place: t.Expr) -> Py:
    if isinstance(place, t.Name) and not w.memory.is_boxed(place.variable):
        w.assigned[place.variable] = None
    is_entry = (
        isinstance(place, t.Member) and place.field.name == "second" and not build.root(place)
    )
    if is_entry and {"@find", "@map_begin"} & w.templates:
        what = "this may change a map through an iterator"
        raise Untranslatable(what, "write `map[key] = value`")
    if not isinstance(place, t.Name | t.Member | t.Index | t.Slice):
        raise Untranslatable("this assigns to the result of an expression", "use two statements")
    if isinstance(place, t.Slice):
        return pointers.part(w, place, is_target=True)
    return expressions.natural(w, place)


def settle(w: Writer, place: t.Expr) -> None:
    """Runs the side effects in a place now, so that it can be written more than once."""
    for part in t.operands(place):
        if not build.is_pure(part) and part not in w.known:
            if isinstance(part, t.Member | t.Index | t.Cast | t.Address):
                settle(w, part)
            else:
                written = expressions.natural(w, part)
                w.known[part] = written if written.text.isidentifier() else w.temporary(written)


def put(w: Writer, place: t.Expr, written: Py) -> None:
    """Assigns what is already in the right form."""
    if isinstance(place, t.Index) and place.base.type.kind == "string" and place.index:
        string, at = target(w, place.base), pointers.index(w, place.index)
        rest = code.binary(at, "+", Py("1"))
        after = "" if build.constant(place.index) == -1 else f" + {string}[{rest}:]"
        w.emit(f"{string} = {string}[:{at}] + {written.within(code.PRODUCT)}{after}")
        return
    name = target(w, place)
    if (
        written.parts
        and written.parts[0].text == name.text
        and written.precedence > code.COMPARISON
        and not place.type.record  # whose own += may do something else
    ):
        w.emit(f"{name} {written.parts[1]}= {written.parts[2]}")
    else:
        w.assign(name.text, written)


def assign(w: Writer, node: t.Assign) -> None:
    place, value, kind = node.target, node.value, node.target.type
    is_shared = objects.is_mutable(kind, w.memory.place(place)) and kind.kind != "handle"
    if node.is_compound or kind.is_object:
        settle(w, place)
    if node.is_compound and w.effects.of_calls([value]) & w.effects.of_place(place):
        step = next(each for each in t.walk(value) if isinstance(each, t.Binary | t.Index))
        settle(w, step)  # `a += f()` reads `a` after the call
    if isinstance(place, t.Index) and place.base.type.kind == "string":
        put(w, place, expressions.string_letter(w, value))
    elif is_shared and not node.is_first:
        _overwrite(w, place, value)
    elif isinstance(value, t.Assign) and (chain := _chain(w, node)):
        written = stored_in(w, place, chain[-1].value)
        w.emit(" = ".join([*(target(w, each.target).text for each in chain), written.text]))
    else:
        put(w, place, stored_in(w, place, value))


def _chain(w: Writer, node: t.Assign) -> list[t.Assign]:
    """`a = b = 0`, if all of them hold the same plain number."""
    chain = [node]
    while isinstance(chain[-1].value, t.Assign):
        chain.append(chain[-1].value)
    places = [each.target for each in chain]
    is_plain = (
        node.type.is_number
        and not any(each.is_compound for each in chain)
        and all(map(build.is_pure, places))
    )
    is_plain &= not any(
        w.letters.is_letter(each) or w.memory.place(each) in w.rounded for each in places
    )
    roots = [each.variable for each in places if isinstance(each, t.Name)]
    return chain if is_plain and all(build.mentions(places, each) == 1 for each in roots) else []


def _overwrite(w: Writer, place: t.Expr, value: t.Expr) -> None:
    kind, region = place.type, w.memory.place(place)
    if isinstance(place, t.Slice):
        w.emit(f"{target(w, place)} = {objects.owned(w, value)}")
    elif kind.kind == "array" and region.is_raw:
        to, source = expressions.natural(w, place), expressions.natural(w, value)
        w.emit(code.call("memcpy", to, source, kind.size))
    elif assigner := _assigner(kind):
        is_reference = assigner.parameters[0].type.is_reference
        call = build.call(assigner, build.address(value) if is_reference else value)
        evaluate(w, replace(call, this=build.address(place), is_qualified=True))
    elif kind.kind != "array" and w.effects.may_be_replaced(place) and not _has_assigners(kind):
        put(w, place, objects.owned(w, value))
    elif kind.record:
        w.wanted_methods[kind.record, "assign"] = None
        to, source = expressions.natural(w, place), expressions.natural(w, value)
        if w.names.heirs(kind.record):  # only this class's part changes
            w.emit(code.call(f"{w.names[kind.record]}.assign", to, source))
        else:
            w.emit(code.call(f"{to.atom}.assign", source))
    elif kind.kind == "array" and _has_held_parts(w, place):
        position = build.name(t.Variable(w.names.temporary("index"), t.LONG, "local"))
        part = t.Fresh(kind.item) if isinstance(value, t.Fresh) else build.element(value, position)
        with w.indented(f"for {position.variable.name} in range({kind.length}):"):
            _overwrite(w, build.element(place, position), part)
    elif kind.key:
        source = w.temporary(objects.owned(w, value))
        w.emit(f"{expressions.natural(w, place).atom}.clear()")
        w.emit(f"{expressions.natural(w, place).atom}.update({source})")
    else:
        is_flat = not objects.is_mutable(kind.item, region)
        source = expressions.natural(w, value) if is_flat else objects.owned(w, value)
        w.emit(f"{expressions.natural(w, place).atom}[:] = {source}")


def _assigner(kind: t.Type) -> t.Function | None:
    function = kind.record and kind.record.assigner
    return function if function and function.body is not None else None


def _has_assigners(kind: t.Type) -> bool:
    return any(_assigner(member.type) for member in build.nested_fields(kind))


def _has_held_parts(w: Writer, array: t.Expr) -> bool:
    """Whether a pointer may still refer to one of its rows or objects."""
    region = w.memory.place(array)
    return objects.is_mutable(array.type.item, region) and region.has(Trait.HELD)


def as_value(w: Writer, node: t.Assign) -> Py:
    place = node.target
    settle(w, place)
    is_name = isinstance(place, t.Name) and not w.memory.is_boxed(place.variable)
    if node.is_postfix and _can_wait(w, node):
        w.postponed.append(node)
        return expressions.natural(w, place)
    if node.is_postfix and is_name and place.type == t.INT and not w.statement and w.function.name:
        step = node.value
        assert isinstance(step, t.Binary)
        new = Py(f"({target(w, place)} := {stored_in(w, place, step)})")
        return code.binary(new, "-" if step.operator == "+" else "+", code.number(1))
    if node.is_postfix:
        old = w.temporary(expressions.natural(w, place), "old")
        assign(w, node)
        return old
    if is_name and not place.type.is_object and w.function.name:
        written = stored_in(w, place, node.value)
        return Py(f"({target(w, place)} := {written})")
    assign(w, node)
    return expressions.natural(w, place)


def _can_wait(w: Writer, node: t.Assign) -> bool:
    """Whether `i++` may be done after its statement, because nothing in that would notice."""
    statement, place = w.statement, node.target
    if not statement or not isinstance(place, t.Name) or w.memory.is_boxed(place.variable):
        return False
    if build.mentions(statement, place.variable) != build.mentions(node, place.variable):
        return False
    return place.variable.is_local or not any(
        isinstance(each, t.Call) and not each.library_name for each in t.walk(statement)
    )

"""Writes new arrays and objects, and the copies that C makes where Python would share."""

import textwrap
from collections.abc import Callable

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.regions import Region
from glutpace.port.problems import Untranslatable
from glutpace.port.write import arithmetic, assignments, code, expressions, keys, pointers
from glutpace.port.write.code import Py
from glutpace.port.write.lines import INDENT, WIDTH
from glutpace.port.write.writer import Writer

FEW = 4
_INTEGERS = {1: "byte", 2: "short", 4: "int", 8: "int64"}
_ZEROS = {"int": "0", "bool": "False", "float": "0.0", "string": '""', "vector": "[]"}


def ctype(w: Writer, kind: t.Type, lengths: list[Py] | None = None) -> Py:
    match kind.kind:
        case "float":
            return Py("GLfloat" if kind == t.FLOAT else "GLdouble")
        case "int" | "bool":
            return Py(f"GL{'' if kind.is_signed else 'u'}{_INTEGERS[kind.size]}")
        case "array":
            length, *rest = lengths or [code.number(kind.length or 0)]
            return code.binary(ctype(w, kind.item, rest), "*", length)
        case "record" if kind.record in w.memory.raw_records:
            return Py(w.names[kind.record])
    raise Untranslatable(f"the bytes of a {kind.kind} are used, and it has none in Python")


def is_mutable(kind: t.Type, region: Region) -> bool:
    if kind.kind == "array":
        return not (kind.item.is_byte and region.is_text)
    return kind.is_object or kind.kind == "handle"


def _lengths(w: Writer, node: t.Fresh) -> list[Py]:
    """Each is named as in the source, where that gave it."""
    kind, given, found = node.type, list(node.lengths), []
    while kind.kind == "array":
        if given and kind.length in (None, build.constant(given[0])):
            found.append(arithmetic.unwrapped(w, given.pop(0)))
        else:
            found.append(code.number(kind.length or 0))
        kind = kind.item
    return found


def new(w: Writer, node: t.Fresh | t.Aggregate) -> Py:
    region = w.memory.place(node)
    keys.prepare(w, node.type)
    if isinstance(node, t.Aggregate):
        record = node.type.record
        return _record(w, node, record) if record else _sequence(w, node, region)
    if node.type.kind == "vector" and node.lengths:
        count = arithmetic.unwrapped(w, node.lengths[0])
        return copies(w, node.type.item, region, count, node.fill)
    return zero(w, node.type, region, _lengths(w, node), node.fill)


def zero(
    w: Writer,
    kind: t.Type,
    region: Region,
    lengths: list[Py] | None = None,
    fill: t.Expr | None = None,
) -> Py:
    if kind.kind == "array":
        if not is_mutable(kind, region):
            return Py('""')
        if region.is_raw and not fill and kind.leaf.kind != "pointer":
            return Py(f"{ctype(w, kind, lengths).atom}()")
        length, *rest = lengths or [code.number(kind.length or 0)]
        items = repeated(w, kind.item, region, length, fill, rest)
        if region.is_raw:
            return Py(f"{ctype(w, kind, lengths).atom}(*{items})")
        return items
    if fill:
        return assignments.stored(w, fill, kind, region)
    if kind.kind == "vector" and kind.key:
        return Py("set()")
    if kind.kind == "vector" and kind.length:
        return repeated(w, kind.item, region, code.number(kind.length))
    if kind.record:
        default = kind.record.default
        return expressions.value(w, default) if default else code.call(w.names[kind.record])
    if kind.kind == "map":
        return _defaultdict(w, kind, region)
    is_made = kind.kind == "handle" and kind.name.endswith(")")
    return Py(kind.name if is_made else _ZEROS.get(kind.kind, "None"))


def repeated(
    w: Writer,
    item: t.Type,
    region: Region,
    count: Py,
    fill: t.Expr | None = None,
    lengths: list[Py] | None = None,
) -> Py:
    one = zero(w, item, region, lengths, fill)
    if is_mutable(item, region):
        return Py(f"[{one} for _ in range({count})]")
    return code.binary(Py(f"[{one}]"), "*", count)


def copies(w: Writer, item: t.Type, region: Region, count: Py, value: t.Expr | None) -> Py:
    """Of one value, which is made once. With none, each element is made by itself."""
    if not value or build.is_pure(value) or not item.is_object:
        return repeated(w, item, region, count, value)
    originals = code.binary(Py(f"[{expressions.natural(w, value)}]"), "*", count)
    return Py(f"[{copied(w, Py('each'), item, region)} for each in {originals}]")


def _record(w: Writer, node: t.Aggregate, record: t.Record) -> Py:
    pairs = list(zip(record.fields, node.items, strict=False))
    is_named = record in w.memory.raw_records and any(
        each.type.kind == "pointer" for each in record.fields
    )

    def item(position: int) -> str:
        member, value = pairs[position]
        written = assignments.stored_in(w, t.Member(member.type, node, member), value)
        return f"{w.names[member]}={written}" if is_named else written.text

    return Py(f"{w.names[record]}({_table(w, node, item)})")


def _sequence(w: Writer, node: t.Aggregate, region: Region) -> Py:
    kind, count = node.type, len(node.items)
    if kind.kind == "map":
        return _map(w, node, region)

    def item(position: int) -> str:
        written = assignments.stored(w, node.items[position], kind.item, region).text
        is_row = region.is_raw and kind.item.kind == "array" and (kind.item.length or 0) > 1
        is_row &= len(getattr(node.items[position], "items", ())) > 1
        return written.removeprefix(ctype(w, kind.item).atom) if is_row else written  # as a tuple

    is_short = kind.kind == "array" and count < (kind.length or 0)
    if is_short and all(build.constant(each) == 0 for each in node.items):
        return zero(w, kind, region)
    rows = _table(w, node, item)
    if region.is_raw and kind.kind == "array":
        return Py(f"{ctype(w, kind).atom}({rows})")
    if kind.key:
        return Py(f"{{{rows}}}")
    missing = (kind.length or 0) - count
    if missing == 1 or (0 < missing <= FEW and kind.item.is_number):
        rest = code.listed([zero(w, kind.item, region)] * missing)
        return Py(f"[{rows}{'' if rows.endswith(chr(10)) else ', '}{rest}]")
    if missing > 0:
        return code.binary(
            Py(f"[{rows}]"), "+", repeated(w, kind.item, region, code.number(missing))
        )
    return Py(f"[{rows}]")


def _map(w: Writer, node: t.Aggregate, region: Region) -> Py:
    def entry(position: int) -> str:
        if not isinstance(pair := node.items[position], t.Aggregate):
            raise Untranslatable("this map is made from pairs that are not written out")
        key, value = pair.items
        return (
            f"{expressions.value(w, key)}: {assignments.stored(w, value, node.type.item, region)}"
        )

    return _defaultdict(w, node.type, region, f"{{{_table(w, node, entry)}}}")


def _defaultdict(w: Writer, kind: t.Type, region: Region, *entries: str) -> Py:
    first = zero(w, kind.item, region).text
    maker = {"0": "int", "0.0": "float", "False": "bool", '""': "str", "[]": "list"}.get(first)
    return code.call("defaultdict", maker or f"lambda: {first}", *entries)


def _table(w: Writer, node: t.Aggregate, item: Callable[[int], str]) -> str:
    """The items, in the rows and with the comments that the source has."""
    places = node.places or [t.NOWHERE] * len(node.items)
    if len({at.line for at in places if at.line}) <= 1:
        return code.listed(map(item, range(len(places))))
    rows, has_comments = list[str](), False
    for position, at in enumerate(places):
        is_first = not position or at.line not in (0, places[position - 1].line)
        if is_first:
            above = w.comments.before(at, 0, since=w.at.start)
            rows += [*(line.comment for line in above), ""]
            has_comments |= bool(above)
        rows[-1] += f"{' ' * (not is_first)}{item(position)},"
        if position + 1 == len(places) or places[position + 1].line not in (0, at.line):
            beside, below = w.comments.after(at, 0)
            rows[-1] += f"  {beside}" * bool(beside)
            rows += [line.comment for line in below]
            has_comments |= bool(beside)
    one_row = " ".join(rows)[:-1]
    if not has_comments and len(one_row) < WIDTH // 2 and "\n" not in one_row:
        return one_row
    parts = (part for row in rows for part in row.split("\n"))
    return "".join(f"\n{INDENT}{piece}" for part in parts for piece in _within_width(part)) + "\n"


def _within_width(row: str) -> list[str]:
    if '"' in row or "#" in row:
        return [row]
    return textwrap.wrap(
        row,
        WIDTH - 3 * len(INDENT),
        break_long_words=False,
        break_on_hyphens=False,
        subsequent_indent=row[: len(row) - len(row.lstrip())],
    ) or [row]


def copied(w: Writer, written: Py, kind: t.Type, region: Region) -> Py:
    if not is_mutable(kind, region) or kind.kind == "handle":
        return written
    if kind.record:
        w.wanted_methods[kind.record, "copy"] = None
        return Py(f"{written.atom}.copy()")
    if kind.kind == "array" and kind.length and region.is_raw:
        return Py(f"{ctype(w, kind).atom}.from_buffer_copy({written})")
    if not is_mutable(kind.item, region):
        return Py(f"{written.atom}.copy()" if kind.key else f"{written.atom}[:]")
    each = copied(w, Py("each"), kind.item, region)
    if kind.kind == "map":
        entries = f"{{key: {each} for key, each in {written.atom}.items()}}"
        return _defaultdict(w, kind, region, entries)
    return Py(
        f"{{{each} for each in {written}}}" if kind.key else f"[{each} for each in {written}]"
    )


def owned(w: Writer, node: t.Expr) -> Py:
    """An array or an object that nothing else refers to."""
    if isinstance(node, t.Conditional):
        return expressions.choice(w, node, lambda each: owned(w, each))
    if isinstance(node, t.Binary) and node.operator == ",":
        assignments.evaluate(w, node.left)
        return owned(w, node.right)
    record, is_upcast = node.type.record, isinstance(node, t.Cast) and build.is_upcast(node)
    may_be_heir = isinstance(node, t.Index) and node.base.type.kind == "pointer"
    if record and (is_upcast or (may_be_heir and w.names.heirs(record))):
        w.wanted_methods[record, "copy"] = None  # of only this class's part
        return code.call(f"{w.names[record]}.copy", expressions.natural(w, node))
    region = w.memory.place(node)
    if build.literal_text(node) is not None:
        return pointers.pointer(w, node)
    written = expressions.natural(w, node)
    is_shared = (
        build.is_place(node)
        or isinstance(node, t.Assign)
        or (isinstance(node, t.Call) and getattr(node.function, "name", "").endswith("="))
        or (isinstance(node, t.Call) and node.library_name in ("min", "max"))
    )
    return copied(w, written, node.type, region) if is_shared else written

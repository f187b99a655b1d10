"""Follows the indexes that plainly leave their arrays, as C lets them.

An index that leaves its row goes on into the next. An array gets spare elements at its end, which
is also where Python takes a negative index.
"""

import copy
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.regions import Region, Trait
from glutpace.port.passes.spans import Span, index_spans, union

MOST_EXTRA = 1024  # more than this is no slip
_LONGER = "the port's array is longer, where C would use a neighbour's memory"
_FROM_THE_END = "the port counts from the end, so test the index"

Array = t.Fresh | t.Aggregate


def follow_overruns(program: t.Program, memory: Memory) -> Iterator[tuple[t.Place, str]]:
    """Says where, and what it did."""
    made = defaultdict[Region, list[Array]](list)
    for node in program.nodes():
        if isinstance(node, Array) and node.type.kind == "array":
            made[memory.place(node)].append(node)
    reached: dict[Array, Span] = {}
    for node, (at, (low, high)) in _within_rows(index_spans(program)).items():
        region = memory.place(node)
        if region.is_text or (node.base.type.kind == "pointer" and region.has(Trait.OFFSET)):
            continue
        lengths = _arrays_under(node, region, made[region])
        is_past_all = bool(lengths) and 0 <= high - max(lengths.values()) < MOST_EXTRA
        element = f"{_name(node.base)}[{low if low < 0 else high}]"
        what = f"this may use {element}, which is outside the array"
        if is_past_all or (lengths and -MOST_EXTRA < low < 0):
            span = low, high if is_past_all else 0
            for array, length in lengths.items():
                reached[array] = union(reached.get(array, (0, length - 1)), span)
            yield at, f"{what}: {_LONGER}"
        elif low < 0:
            yield at, f"{what}: {_FROM_THE_END}"
    _keep_lengths(program, memory, set(map(memory.place, reached)))
    for array, (low, high) in reached.items():
        if isinstance(array, t.Fresh) and array.lengths:
            extra = high - low + 1 - _length(array)
            array.lengths[0] = build.add(array.lengths[0], build.integer(extra))
        array.type = replace(array.type, length=high - low + 1)


def _name(array: t.Expr) -> str:
    holder = build.variable_or_field(array)
    return holder.name if holder else "row"


def _arrays_under(node: t.Index, region: Region, made: list[Array]) -> dict[Array, int]:
    """Those that the node may index, with their lengths; or none, if one cannot be longer."""
    base = node.base
    arrays = [each for each in made if each.type.item == node.type]
    if base.type.kind == "array":
        arrays = [each for each in arrays if each.type == base.type]
    lengths = {each: _length(each) for each in arrays}
    is_part = isinstance(base, t.Member) or len(arrays) < len(made)  # of a struct or a table
    return {} if (region.is_raw and is_part) or not all(lengths.values()) else lengths


def _length(array: Array) -> int:
    """That of `malloc` and `new` is not in the type."""
    if array.type.length or not isinstance(array, t.Fresh) or not array.lengths:
        return array.type.length or 0
    return int(build.constant(array.lengths[0]) or 0)


def _within_rows(found: dict[t.Index, tuple[t.Place, Span]]) -> dict[t.Index, tuple[t.Place, Span]]:
    """Rewrites `a[i][j]` as `a[i + j // n][j % n]` where j leaves the row. Gives the others."""
    others = dict(found)
    for node in found:  # an element comes before its row
        row, width = node.base, node.base.type.length
        if not (isinstance(row, t.Index) and row.type.kind == "array" and width and node.index):
            continue
        at, (low, high) = others.pop(node)
        if (low < 0 or high >= width) and build.is_pure(node):
            parts = node.index, build.integer(width)
            node.index = build.builtin("{0} % {1}", t.INT, *parts)
            carry = build.builtin("{0} // {1}", t.INT, *copy.deepcopy(parts))
            row.index = build.add(row.index or build.integer(0), carry)
            every_row = at, (0, (row.base.type.length or 1) - 1)
            _, (first, last) = others.get(row, every_row)
            others[row] = at, (first + low // width, last + high // width)
    return others


def _keep_lengths(program: t.Program, memory: Memory, lengthened: set[Region]) -> None:
    """The spare elements are neither counted nor walked through."""

    def length(array: t.Expr) -> t.Expr | None:
        is_longer = array.type.kind == "array" and memory.place(array) in lengthened
        return build.integer(array.type.length) if is_longer and array.type.length else None

    def change(node: t.Expr) -> t.Expr:
        match node:
            case t.Call(template="len({0})", arguments=[array]):
                return length(array) or node
            case t.Slice(stop=None):
                node.stop = length(node.base)
        return node

    for loop in program.nodes():
        if isinstance(loop, t.ForEach) and length(loop.source):
            loop.source = t.Slice(loop.source.type, loop.source)
    if lengthened:
        program.rewrite(change)

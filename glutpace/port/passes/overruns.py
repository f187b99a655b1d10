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


def follow_overruns(program: t.Program, memory: Memory) -> Iterator[tuple[t.Place, str]]:
    """Says where, and what it did."""
    made = defaultdict[Region, list[t.Fresh | t.Aggregate]](list)
    for node in program.nodes():
        if isinstance(node, t.Fresh | t.Aggregate) and node.type.kind == "array":
            made[memory.place(node)].append(node)
    reached: dict[t.Fresh | t.Aggregate, Span] = {}
    for node, (at, (low, high)) in _within_rows(index_spans(program)).items():
        base, region = node.base, memory.place(node)
        is_pointer = base.type.kind == "pointer"
        if region.is_text or (is_pointer and region.has(Trait.OFFSET)):
            continue
        kinds = {each.type for each in made[region]} if is_pointer else {base.type}
        kind = kinds.pop() if len(kinds) == 1 else t.VOID
        length = kind.length if kind.target == node.type else None
        arrays = [each for each in made[region] if each.type == kind]
        if low >= 0 and (not length or high < length):
            continue
        holder = base.field if isinstance(base, t.Member) else build.variable_of(base)
        name = holder.name if holder else "row"
        what = f"this may use {name}[{low if low < 0 else high}], which is outside the array"
        is_fixed = region.is_raw and isinstance(base, t.Member)
        if arrays and length and not is_fixed and high - low < length + MOST_EXTRA:
            for each in arrays:
                reached[each] = union(reached.get(each, (0, length - 1)), (low, high))
            yield at, f"{what}: {_LONGER}"
        elif low < 0:
            yield at, f"{what}: {_FROM_THE_END}"
    _keep_lengths(program, memory, set(map(memory.place, reached)))
    for array, (low, high) in reached.items():
        if isinstance(array, t.Fresh) and array.lengths:
            extra = high - low + 1 - (array.type.length or 0)
            array.lengths[0] = build.add(array.lengths[0], build.integer(extra))
        array.type = replace(array.type, length=high - low + 1)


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
            if row in others:
                first, last = others[row][1]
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

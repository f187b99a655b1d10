"""Decides which regions and structs need real bytes. Each one found may bring others."""

from glutpace.port import tree as t
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.regions import Region, Trait

_CHANGES = Trait.RAW | Trait.POKED | Trait.REBOUND | Trait.KEPT


def settle(program: t.Program, memory: Memory, strings: list[tuple[Region, Region]]) -> None:
    """`strings` has the char arrays that are passed, each with the parameter that gets it."""
    memory.raw_records |= {record for record in program.records if record.is_union}
    while True:
        count = len(memory.raw_records)
        news = _join_strings(strings) | _mark_regions(memory) | _mark_fields(program, memory)
        if not news and len(memory.raw_records) == count:
            return


def _join_strings(strings: list[tuple[Region, Region]]) -> bool:
    """A parameter that only reads a string gets a str, however the caller holds it."""
    news = False
    for source, to in strings:
        only_reads = to.has(Trait.TEXTUAL) and not to.has(_CHANGES)
        if source.root is not to.root and (source.has(Trait.BINARY) or not only_reads):
            source.join(to)
            news = True
    return news


def _mark_regions(memory: Memory) -> bool:
    news, regions = False, {region.root for region in memory.regions.values()}
    while deeper := {each.target for each in regions if each.holds_pointers} - regions:
        regions |= deeper
    for region in regions:
        is_changed = region.has(Trait.POKED) or (Trait.REBOUND | Trait.HELD) in region.traits
        if memory.is_punned(region) or (region.has(Trait.TEXTUAL) and is_changed):
            news |= region.mark(Trait.RAW)
        if region.is_raw:
            memory.raw_records.update(filter(None, (each.leaf.record for each in region.shapes)))
    return news


def _mark_fields(program: t.Program, memory: Memory) -> bool:
    news = False
    for record in program.records:
        for member in record.fields:
            region = memory.region(member)
            if member in memory.addressed and region.has(Trait.RAW | Trait.STRIDED):
                memory.raw_records.add(record)
            if record in memory.raw_records and member.type.kind != "pointer":
                news |= region.mark(Trait.RAW)
                memory.raw_records |= {*record.bases, member.type.leaf.record or record}
    return news

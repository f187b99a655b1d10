"""Solving for a fact about each region, from the values that flow into it."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from typing import Generic, TypeVar

from glutpace.port import tree as t
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.regions import Region, Trait

Fact = TypeVar("Fact")


class Facts(ABC, Generic[Fact]):
    """The order of statements is ignored: a region's fact covers all that is ever stored in it."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.known: dict[Region, Fact] = {}
        self._readers: defaultdict[Region, dict[int, None]] = defaultdict(dict)
        self._flow: int | None = None
        waiting = dict.fromkeys(reversed(range(len(memory.flows))))
        changes = Counter[Region]()
        while waiting:
            self._flow, _ = waiting.popitem()
            region, value = memory.flows[self._flow]
            region = region.root
            if (fact := self.stored(region, value)) is None:
                continue
            old = self.known.get(region)
            new = fact if old is None else self.join(old, fact, changes[region])
            if new != old:
                self.known[region] = new
                changes[region] += 1
                waiting |= self._readers[region]
        self._flow = None

    def held(self, place: t.Expr) -> Fact | None:
        """None if nothing has been seen to flow there."""
        region = self.memory.place(place)
        if self._flow is not None:
            self._readers[region][self._flow] = None
        return self.known.get(region)

    def is_opaque(self, place: t.Expr) -> bool:
        """Whether it may hold values that no flow shows, as a string's characters are."""
        is_character = isinstance(place, t.Index) and place.type.is_byte
        return is_character or self.memory.place(place).has(Trait.OPAQUE | Trait.RAW)

    @abstractmethod
    def stored(self, region: Region, value: t.Expr | t.Range) -> Fact | None: ...

    @abstractmethod
    def join(self, old: Fact, new: Fact, changes: int) -> Fact: ...


class Possibility(Facts[bool]):
    """Something that may be so of a number, if it may be so of any value that is stored there."""

    @abstractmethod
    def of(self, value: t.Expr) -> bool: ...

    def stored(self, region: Region, value: t.Expr | t.Range) -> bool:
        return self.of(value.start if isinstance(value, t.Range) else value)

    def join(self, old: bool, new: bool, changes: int) -> bool:
        return old or new


def closure(regions: set[Region], edges: dict[Region, set[Region]]) -> set[Region]:
    """The regions, and all that the edges lead to from them."""
    found, waiting = set(regions), regions
    while waiting := {end for each in waiting for end in edges.get(each, ())} - found:
        found |= waiting
    return found


def is_stored(value: t.Expr) -> bool:
    """Whether the value is read from a region."""
    if isinstance(value, t.Call):
        return not value.library_name
    return isinstance(value, t.Name | t.Member | t.Index)

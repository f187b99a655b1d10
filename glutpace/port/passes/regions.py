"""Whatever one pointer may point to is one region, as in Steensgaard's analysis."""

from __future__ import annotations

from enum import Flag, auto

from glutpace.port import tree as t


class Trait(Flag):
    NONE = 0
    RAW = auto()  # its bytes matter
    TEXTUAL = auto()  # it is used as a string
    BINARY = auto()  # it is a literal that goes on past a zero, where a str would end
    POKED = auto()  # an element is assigned to
    REBOUND = auto()  # a whole string is written to it
    REORDERED = auto()  # by sorting or the like, so a pointer into it must stay with its index
    POINTED = auto()  # the address of a scalar in it is taken
    STRIDED = auto()  # a pointer to it is indexed
    OFFSET = auto()  # a pointer may point into its middle
    HELD = auto()  # a pointer other than a parameter points to it
    KEPT = auto()  # and that pointer outlasts a call
    OPAQUE = auto()  # it gets values that the analyses cannot see
    INDEXED = auto()  # the pointers that are stored here are indexed


class Region:
    def __init__(self) -> None:
        self._parent: Region | None = None
        self._target: Region | None = None
        self.traits = Trait.NONE
        self.shapes: set[t.Type] = set()  # the types that it is cast from and to

    @property
    def root(self) -> Region:
        region = self
        while region._parent:
            region._parent = region._parent._parent or region._parent
            region = region._parent
        return region

    @property
    def target(self) -> Region:
        """What the pointers that are stored here point to."""
        root = self.root
        root._target = root._target or Region()
        return root._target.root

    @property
    def holds_pointers(self) -> bool:
        return self.root._target is not None

    def has(self, traits: Trait) -> bool:
        return bool(self.root.traits & traits)

    def mark(self, traits: Trait) -> bool:
        """Says whether that was news."""
        root = self.root
        before, root.traits = root.traits, root.traits | traits
        return before != root.traits

    def join(self, other: Region) -> None:
        one, other = self.root, other.root
        if one is not other:
            other._parent = one
            one.traits |= other.traits
            one.shapes |= other.shapes
            if one._target and other._target:
                one._target.join(other._target)
            one._target = one._target or other._target

    @property
    def is_raw(self) -> bool:
        return self.has(Trait.RAW)

    @property
    def is_text(self) -> bool:
        return self.has(Trait.TEXTUAL) and not self.is_raw

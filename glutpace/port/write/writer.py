"""What all the parts of the writer share: the analyses, the names and the lines so far."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.passes.constraints import analyse
from glutpace.port.passes.divisors import Divisors, Infinities
from glutpace.port.passes.effects import Effects
from glutpace.port.passes.floats import Constants
from glutpace.port.passes.integers import Integers
from glutpace.port.passes.letters import Bools, Letters
from glutpace.port.passes.overflow import Overflows
from glutpace.port.passes.reach import unreached
from glutpace.port.passes.regions import Region
from glutpace.port.passes.rounding import rounded_regions
from glutpace.port.problems import Problem
from glutpace.port.read.sources import Sources
from glutpace.port.write import code
from glutpace.port.write.code import Py
from glutpace.port.write.lines import Comments, Line
from glutpace.port.write.names import Names


class Writer:
    """An expression that needs statements of its own emits them, so they come before its line."""

    def __init__(self, program: t.Program, sources: Sources) -> None:
        self.program, self.sources = program, sources
        self.memory = analyse(program)
        self.effects = Effects(program, self.memory)
        self.constants = Constants(self.memory)
        overflows = Overflows(program, self.memory, self.constants)
        self.integers = Integers(program, self.memory, overflows)
        self.rounded = rounded_regions(program, self.memory, self.constants)
        self.stores: defaultdict[Region, list[t.Node]] = defaultdict(list)
        for region, value in self.memory.flows:
            self.stores[region.root] += [] if isinstance(value, t.Fresh) else [value]
        self.divisors = Divisors(program, self.constants, self.integers)
        self.infinities = Infinities(self.memory, self.divisors)
        self.letters, self.bools = Letters(program, self.memory), Bools(self.memory)
        self.names, self.comments = Names(program), Comments(sources)
        self.templates, self.library_names = set[str](), set[str]()  # those that the program uses
        self.catches = False
        self._reads = Counter[Region]()  # how many calls of the library assign to each
        for node in program.nodes():
            self._note(node)
        self.problems: list[Problem] = []
        self.harmless_problems: list[Problem] = []  # in functions that never run
        self._unreached = unreached(program)
        self.partial_functions: set[str] = set()
        self.wanted_methods: dict[tuple[t.Record, str], None] = {}  # which C has no need of

        self.function = t.Function("", t.VOID)
        self.assigned: dict[t.Variable, None] = {}
        self.known: dict[t.Node | t.Variable, Py] = {}  # written already, or given another form
        self.loops: list[t.Loop] = []
        self.is_rounding = False

        self.lines: list[Line] = []
        self.depth, self.at = 0, t.NOWHERE
        self.statement: t.Stmt | None = None  # if updates may wait until after it
        self.postponed: list[t.Assign] = []

    def _note(self, node: t.Node) -> None:
        match node:
            case t.Name(variable=t.Variable(role="library", name=template)):
                self.templates.add(template)
            case t.Call(function=t.Function(is_library=True)):
                self.templates.add(node.template)
                self.library_names.add(node.library_name)
                for each in conventions.arguments(node):
                    if each.use is conventions.Use.TARGET:
                        self._reads[self.memory.place(conventions.target_of(each))] += 1
            case t.Handler():
                self.catches = True

    def is_still_zero(self, place: t.Expr) -> bool:
        """Whether the input that is being written is the first value that this number gets."""
        region, root = self.memory.place(place), build.root(place)
        if not place.type.is_number or self.stores[region] or self._reads[region] > 1:
            return False
        is_element = any(isinstance(node, t.Index) for node in t.walk(place))
        is_new = self.function.is_main or (root is not None and root.is_local)
        return is_new and (is_element or not self.loops)

    def emit(self, text: object, comment: str = "") -> None:
        self.lines.append(Line(self.depth, str(text), self.at, comment))

    def assign(self, name: str, value: Py) -> None:
        """In place of a temporary, if the last line has just unpacked into that."""
        last = self.lines[-1] if self.lines else Line(0, "")
        first, *others = last.code.partition(" = ")[0].split(", ")
        is_fresh = others and first == value.text and first in self.names.temporaries
        if is_fresh and name.isidentifier() and not re.search(rf"\b{name}\b", " ".join(others)):
            last.code = name + last.code.removeprefix(first)
        else:
            self.emit(f"{name} = {value}")

    def temporary(self, value: Py, word: str = "value") -> Py:
        self.emit(f"{(name := self.names.temporary(word))} = {value}")
        return Py(name)

    @contextlib.contextmanager
    def indented(self, header: str) -> Iterator[None]:
        self.emit(header)
        count = len(self.lines)
        self.depth += 1
        try:
            yield
            if not any(line.code for line in self.lines[count:]):
                self.emit("pass")
            for line in self.lines[count : count + 1]:
                line.gap = 0
        finally:
            self.depth -= 1

    @contextlib.contextmanager
    def aside(self) -> Iterator[list[Line]]:
        """Collects the statements of code that may not run, or that runs somewhere else."""
        outer = self.lines, self.depth, self.statement
        self.lines, self.depth, self.statement = [], 0, None
        try:
            yield self.lines
        finally:
            self.lines, self.depth, self.statement = outer

    def replay(self, lines: list[Line]) -> None:
        for line in lines:
            line.depth += self.depth
        self.lines += lines

    @contextlib.contextmanager
    def rounding(self, is_wanted: bool) -> Iterator[None]:
        outer, self.is_rounding = self.is_rounding, self.is_rounding or is_wanted
        try:
            yield
        finally:
            self.is_rounding = outer

    def refuse(self, message: str) -> None:
        file = self.sources[self.at.file].shown if self.at.file else ""
        if self.function in self._unreached:
            what = message.partition(": ")[0]
            note = f"{what}, but nothing calls {self.function.name}"
            self.harmless_problems.append(Problem(file, self.at.line, note))
        else:
            self.problems.append(Problem(file, self.at.line, message))
        self.emit(f"raise NotImplementedError({code.quoted(message)})")

"""The translator, from source files to Python text."""

import contextlib
import gc
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from glutpace.errors import SetupError
from glutpace.files import StrPath
from glutpace.port.passes.constraints import analyse
from glutpace.port.passes.cursors import rewrite_cursors
from glutpace.port.passes.destructors import call_destructors
from glutpace.port.passes.effects import Effects
from glutpace.port.passes.entries import rewrite_entries
from glutpace.port.passes.idioms import rewrite_idioms
from glutpace.port.passes.iterators import follow_shifts
from glutpace.port.passes.jumps import simplify_jumps
from glutpace.port.passes.loops import simplify_loops
from glutpace.port.passes.operators import adopt_operators
from glutpace.port.passes.outputs import return_outputs
from glutpace.port.passes.overruns import follow_overruns
from glutpace.port.passes.references import refuse_stale_references
from glutpace.port.passes.sizes import follow_npos
from glutpace.port.passes.walks import rewrite_walks
from glutpace.port.problems import Problem, SourceError, Untranslatable, refusing_surprises
from glutpace.port.read.headers import is_vendored
from glutpace.port.read.sources import Sources
from glutpace.port.tree import Place, Program
from glutpace.port.write.module import Module
from glutpace.port.write.writer import Writer

RECURSION_LIMIT = 12_000  # a dozen calls for each level of the deepest source that is read
NODES_BETWEEN_COLLECTIONS = 1_000_000  # the tree only grows, so looking for garbage in it is wasted


class Translation(NamedTuple):
    text: str
    problems: list[Problem]
    origins: list[tuple[str, int] | None]  # for each line of the text, its C file and line
    notes: Sequence[Problem] = ()  # worth telling, though the port is whole


def translate(
    sources: Sequence[StrPath],
    include_dirs: Sequence[StrPath] = (),
    defines: Sequence[str] = (),
    encoding: str = "utf-8",
) -> Translation:
    """Raises SourceError if there can be no port, and SetupError if libclang is not installed."""
    if not find_spec("clang"):
        raise SetupError('porting needs libclang: pip install "glutpace[port]"')
    from glutpace.port.read.declarations import read_program

    files = Sources([Path(folder) for folder in include_dirs], encoding)
    own = [path for path in map(Path, sources) if not is_vendored(path)] or map(Path, sources)
    paths = list(dict.fromkeys(files.read(path).path for path in own))
    files.add_library()
    with _room_for_a_tree(), _reporting_surprises(files[paths[0]].shown):
        program = read_program(paths, files, [f"-D{define}" for define in defines])
        overruns = _simplify(program)
        writer = Writer(program, files)
        lines = Module(writer, paths[0]).lines()
    rows, origins = list[str](), list[tuple[str, int] | None]()
    for line in lines:
        rendered = line.rendered()
        rows += rendered
        origins += [
            (files[line.at.file].shown, line.at.line) if line.at.file in files.own else None
        ] * len(rendered)
    notes = [each.note for each in files.own.values() if each.note and each.is_included]
    notes = sorted(notes, key=lambda note: "a comment" in note.message)[
        :1
    ]  # the advice is the same
    notes += [Problem(files[at.file].shown, at.line, what) for what, at in overruns.items()]
    notes += set(writer.harmless_problems)
    if not any(each.is_main for each in program.functions):
        notes.append(Problem(files[paths[0]].shown, 1, "there is no main: name all of the files"))
    return Translation("\n".join(rows) + "\n", sorted(set(writer.problems)), origins, sorted(notes))


def _simplify(program: Program) -> dict[str, Place]:
    """Gives the notes about indexes that leave their arrays, each once."""
    refuse_stale_references(program)
    adopt_operators(program)
    call_destructors(program)
    rewrite_walks(program)
    rewrite_entries(program)
    simplify_jumps(program)
    follow_shifts(program)
    rewrite_cursors(program)
    rewrite_idioms(program)
    follow_npos(program)
    return_outputs(program)
    memory = analyse(program)
    simplify_loops(program, memory, Effects(program, memory))
    return {note: at for at, note in reversed(list(follow_overruns(program, memory))) if at.file}


@contextlib.contextmanager
def _reporting_surprises(file: str) -> Iterator[None]:
    """For those that come from no one statement."""
    try:
        with refusing_surprises():
            yield
    except Untranslatable as refusal:
        raise SourceError(f"{file}: {refusal}") from refusal


@contextlib.contextmanager
def _room_for_a_tree() -> Iterator[None]:
    limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    sys.setrecursionlimit(max(limit, RECURSION_LIMIT))
    gc.set_threshold(NODES_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        gc.set_threshold(*thresholds)

"""Builds the original, plays both programs, and says how they compare."""

import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from glutpace.port.check.compare import Difference, first_difference, is_blank
from glutpace.port.check.original import Original
from glutpace.port.check.records import CannotCheck, Order
from glutpace.port.check.runs import Run, play
from glutpace.port.check.sandbox import DataFiles

PATIENCE_S = 20  # for one step of the original
PORT_SLOWNESS = 6  # The port gets this many times as long.
MAX_RUNS = 8
# Small numbers for counts and choices come between larger ones for coordinates.
TYPED = "3\n40\n50\n120\n200\n90\n30\n160\n70\n2\n20\n1\n" * 8


class Program(NamedTuple):
    sources: Sequence[str]
    include_dirs: Sequence[str] = ()
    defines: Sequence[str] = ()
    encoding: str = "utf-8"


class Verdict(NamedTuple):
    difference: Difference | None
    pictures: int  # that were found to be the same
    notes: list[str]  # on what was not compared


def check(
    program: Program, port: Path, typed: str = TYPED, patience_s: int = PATIENCE_S
) -> Verdict:
    """Needs a display. Raises CannotCheck."""
    with tempfile.TemporaryDirectory(prefix="glutpace-check-") as folder:
        original = Original(program.sources, program.include_dirs, program.encoding, Path(folder))
        library = original.build(program.defines)
        data = DataFiles(original.text, Path(program.sources[0]).absolute().parent)

        def player(path: Path, patience_s: int, first_input: int) -> Run:
            settings = original.text, original.encoding, first_input, patience_s, f"{folder}/run"
            return play(Order(str(path.absolute()), *settings), data, typed)

        return judge(
            partial(player, library, patience_s), partial(player, port, patience_s * PORT_SLOWNESS)
        )


def judge(play_original: Callable[[int], Run], play_port: Callable[[int], Run]) -> Verdict:
    """Where an input ends the original, as Esc may, both start again with the next one."""
    first_input, pictures, has_drawn = 0, 0, False
    notes: list[str] = []
    for _ in range(MAX_RUNS):
        theirs = play_original(first_input)
        last = theirs.steps[-1]
        if theirs.status and last.number is None:
            said = "".join(f"\n{text}" for text in theirs.last_words())
            raise CannotCheck(f"the original {theirs.ending()} at {last.name}{said}")
        if difference := first_difference(theirs, play_port(first_input)):
            if doubt := first_difference(theirs, play_original(first_input)):
                raise CannotCheck(
                    f"two runs of the original differ at {doubt.step}: it may read a variable that"
                    " was never set, or print an address"
                )
            return Verdict(difference, pictures, notes)
        shown = [picture for step in theirs.steps for picture in step.pictures]
        pictures += len(shown)
        has_drawn = has_drawn or not all(map(is_blank, set(shown)))
        if theirs.is_cut_short:
            notes.append(f"The original {theirs.ending()} at {last.name}, which was left out.")
        if last.number is None:
            break
        first_input = last.number + 1
    else:
        notes.append(f"The original ended {MAX_RUNS} times; nothing was played after {last.name}.")
    if not (theirs.is_finished or last.number is not None):
        notes.append(f"The original does not get past {last.name}, so no input was played.")
    if not has_drawn:
        raise CannotCheck("the original draws nothing with this input; --typed gives it other text")
    return Verdict(None, pictures, notes)

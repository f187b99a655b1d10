"""The translator, from source files to Python text."""

from collections.abc import Sequence
from typing import NamedTuple

from glutpace.errors import SetupError
from glutpace.files import StrPath
from glutpace.port.problems import Problem


class Translation(NamedTuple):
    text: str
    problems: list[Problem]
    origins: list[tuple[str, int] | None]  # for each line of the text, its C file and line


def translate(
    sources: Sequence[StrPath],
    include_dirs: Sequence[StrPath] = (),
    defines: Sequence[str] = (),
    encoding: str = "utf-8",
) -> Translation:
    raise SetupError("the translator is not finished yet")

"""The C and C++ files that a command line names."""

import glob
import os
import re
from contextlib import suppress
from pathlib import Path

from glutpace.cli.options import C_ENDINGS
from glutpace.errors import SetupError

HEADER_ENDINGS = ".h", ".hh", ".hpp"


def c_sources(words: list[str]) -> list[str]:
    """A folder stands for the sources in it, and so does `*.cpp`, which Windows leaves to us."""
    sources = []
    for word in words:
        if os.path.isdir(word):
            found = [str(path) for path in Path(word).iterdir() if path.suffix.lower() in C_ENDINGS]
        elif word.lower().endswith(C_ENDINGS + HEADER_ENDINGS):
            found = [word] if os.path.exists(word) else glob.glob(word) or [word]
        else:
            found = []
        if not found:
            raise SetupError(f"{word} is not a .c or .cpp file, or a folder that has one")
        sources += sorted(found)
    return sources


def main_source(sources: list[str]) -> Path:
    """The one that seems to have `main`, or else the first."""
    for path in map(Path, sources):
        with suppress(OSError):  # The translator reports that.
            if re.search(rb"\b(int|void)\s+main\s*\(", path.read_bytes()):
                return path
    return Path(sources[0])

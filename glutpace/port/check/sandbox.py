"""Keeps a program that is being checked from changing its owner's files."""

import ctypes
import os
import re
import shutil
import struct
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

# Files that the source names are always copied. Others are, nearest first, within these limits.
MAX_FILES, MAX_BYTES = 2000, 100_000_000

# Linux's Landlock: its system calls, and the rights that change a file or a folder.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_WRITE_FILE, _REMOVE_OR_MAKE, _TRUNCATE = 0x2, 0x1FF0, 0x4000
_TRUNCATE_SINCE_VERSION = 3
_NO_NEW_PRIVILEGES = 38


class DataFiles:
    """What a program may read: the files beside it, and those that its strings name."""

    def __init__(self, text: str, source_folder: Path) -> None:
        strings = re.findall(r'"((?:\\.|[^"\\\n])+)"', re.sub(r"(?m)^\s*#\s*include.*", "", text))
        names = {name for s in strings if not os.path.isabs(name := s.replace("\\\\", "/"))}

        def named_in(folder: Path) -> list[Path]:
            return [folder / name for name in names if os.path.isfile(folder / name)]

        # A project's data is often beside its `src` folder, where its author starts it from.
        self._home = max(source_folder, Path.cwd(), key=lambda folder: len(named_in(folder)))
        # A name may be put together as the program runs: "../textures/%d.bmp".
        folders = {self._home / os.path.dirname(name) for name in names if "/" in name}
        self._files, size = named_in(self._home), 0
        for path in islice(_walk([*filter(os.path.isdir, folders), self._home]), MAX_FILES):
            if path.is_file() and size + path.stat().st_size <= MAX_BYTES:
                size += path.stat().st_size
                self._files.append(path)

    def copy_under(self, root: Path) -> Path:
        """Keeps whole paths, so that `..` leads to copies too. Returns the folder to run in."""

        def mirrored(path: Path) -> Path:
            return root / os.path.abspath(path).lstrip("/")

        mirrored(self._home).mkdir(parents=True)
        for path in self._files:
            with suppress(OSError):  # The program could not have read it either.
                mirrored(path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, mirrored(path))
        return mirrored(self._home)


def _walk(folders: list[Path]) -> Iterator[Path]:
    waiting = deque(folders)
    while waiting:
        with suppress(OSError):
            for path in sorted(waiting.popleft().iterdir()):
                if not path.name.startswith("."):
                    yield path
                    waiting += [path] if path.is_dir() else []


def _system_call(*arguments: int | bytes | None) -> int:
    wide = (ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
    return int(ctypes.CDLL(None).syscall(*wide))


def landlock_version() -> int:
    """0 before Linux 5.13, and where it is turned off."""
    return max(0, _system_call(_CREATE_RULESET, None, 0, _ASK_VERSION))


def forbid_writing_outside(folder: str) -> None:
    """For programs that write to absolute paths. Drivers need their devices."""
    if not (version := landlock_version()):
        return
    rights = _WRITE_FILE | _REMOVE_OR_MAKE | _TRUNCATE * (version >= _TRUNCATE_SINCE_VERSION)
    rules = _system_call(_CREATE_RULESET, struct.pack("=Q", rights), 8, 0)
    for allowed in folder, "/dev":
        rule = struct.pack("=Qi", rights, os.open(allowed, os.O_PATH))
        _system_call(_ADD_RULE, rules, _PATH_BENEATH, rule, 0)
    ctypes.CDLL(None).prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    if _system_call(_RESTRICT_SELF, rules, 0):
        raise OSError("Landlock refused to protect your files")

"""Builds the original with the system's compiler, as a library that a player can load."""

import codecs
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from glutpace.port.check.player import EPOCH_S, played_functions
from glutpace.port.check.records import CannotCheck
from glutpace.port.problems import SourceError
from glutpace.port.read.sources import Source, Sources

BUILD_PATIENCE_S = 180

_NATIVE = Path(__file__).with_name("native")
_STAND_IN_GROUPS = {
    "glut.h": "gl.h glu.h glut.h freeglut.h freeglut_std.h freeglut_ext.h glext.h opengl.h glew.h",
    "windows.h": "windows.h mmsystem.h winuser.h dos.h",
    "microsoft.h": "stdafx.h pch.h targetver.h sdkddkver.h tchar.h crtdbg.h io.h process.h",
    "conio.h": "conio.h",
}
_STAND_INS = {name: ours for ours, names in _STAND_IN_GROUPS.items() for name in names.split()}
# The first line makes arithmetic as it is on a PC. With the second, a new compiler takes old code.
_FLAGS = shlex.split(
    "-O0 -fPIC -ffp-contract=off -fsigned-char -fwrapv -U_FORTIFY_SOURCE"
    " -fcommon -fpermissive -fms-extensions -w -Wno-everything -Wno-narrowing"
)
_LINKING = shlex.split("-shared -Wl,-Bsymbolic,-z,defs -lglut -lGLU -lGL -lm")


class Original:
    """Copies of the sources, changed only as far as a compiler on Linux needs."""

    def __init__(
        self, sources: Sequence[str], include_dirs: Sequence[str], encoding: str, folder: Path
    ) -> None:
        files = Sources([Path(each) for each in include_dirs], encoding, _stand_in_for)
        try:
            units = dict.fromkeys(files.read(Path(source)).path for source in sources)
        except SourceError as error:
            raise CannotCheck(error) from None
        self._folder = folder
        self._copies = {
            path: folder / f"{n}{Path(path).suffix}" for n, path in enumerate(files.own)
        }
        self._units = [self._copies[path] for path in units]
        self.encoding = "utf-8" if codecs.lookup(encoding).name.startswith("utf") else encoding
        self.text = "".join(source.code.decode() for source in files)
        for source in files:
            self._copy(source)

    def _copy(self, source: Source) -> None:
        text = f'#error "{source.failure.message}"' if source.failure else source.data.decode()
        text = re.sub(r'(?<=")/[^"\n]+', lambda path: str(self._copies.get(path[0], path[0])), text)
        name = re.sub(r'["\\]', r"\\\g<0>", source.shown).encode(errors="surrogateescape")
        data = b'#line 1 "%s"\n' % name + text.encode(self.encoding, "replace")
        self._copies[source.path].write_bytes(data)

    def build(self, defines: Sequence[str]) -> Path:
        is_c = all(unit.suffix == ".c" for unit in self._units)
        compiler = _compiler(*(("CC", "cc gcc clang") if is_c else ("CXX", "c++ g++ clang++")))
        played = " ".join(f"PLAYED({name})" for name in played_functions())
        shim = f"-DEPOCH_S={EPOCH_S}", f"-DPLAYED_FUNCTIONS={played}"
        if failure := self._run(*compiler, "-xc", "-fno-builtin", *shim, "-c", _NATIVE / "shim.c"):
            raise CannotCheck(f"{compiler[0]} does not work: {failure}")
        flags = [f"-D{each}" for each in defines]
        # Microsoft's names and C++20's may clash with a program's own, so they are later tries.
        microsoft = f"-include{_NATIVE / 'microsoft.h'}"
        for more in [], [microsoft], [microsoft, "-std=gnu++20"]:
            if not (failure := self._build(compiler, flags + more)):
                return self._folder / "program.so"
        raise CannotCheck(f"the original does not build: {failure}")

    def _build(self, compiler: list[str], flags: list[str]) -> str | None:
        for unit in self._units:
            language = ["-xc", "-std=gnu11"] if unit.suffix == ".c" else ["-xc++"]
            if failure := self._run(*compiler, *flags, *language, "-c", unit):
                return failure
        objects = [f"{unit.stem}.o" for unit in self._units]
        link = *compiler, "-o", "program.so", *objects, "shim.o", *_LINKING
        failure = self._run(*link)
        return self._run(*link, "-lSOIL") if failure and "SOIL_" in failure else failure

    def _run(self, *command: str | Path) -> str | None:
        """Returns the first error, if there is one."""
        try:
            done = subprocess.run(
                [*command, *_FLAGS],
                cwd=self._folder,
                env=os.environ | {"LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=BUILD_PATIENCE_S,
            )
        except subprocess.TimeoutExpired:
            raise CannotCheck(f"the compiler took over {BUILD_PATIENCE_S} s") from None
        if not done.returncode:
            return None
        report = done.stderr.decode(errors="replace")
        if re.search(r"GL/\w+\.h'?:? (No such|file not found)|find -l(glut|GL)", report):
            raise CannotCheck(
                "GLUT's headers and libraries for C are not installed (on Debian or Ubuntu,"
                " `sudo apt-get install freeglut3-dev`)"
            )
        error = re.search(
            r"(undefined reference|multiple definition).*|.*(error|cannot find).*", report
        )
        return error[0] if error else f"status {done.returncode}"


def _compiler(variable: str, names: str) -> list[str]:
    chosen = shlex.split(os.environ.get(variable, ""))
    for command in [chosen] if chosen else [[name] for name in names.split()]:
        if shutil.which(command[0]):
            return command
    raise CannotCheck(
        f"there is no compiler for the original ({chosen[0] if chosen else names.split()[0]}): on"
        " Debian or Ubuntu, `sudo apt-get install build-essential freeglut3-dev`"
    )


def _stand_in_for(header: str) -> str | None:
    """Windows and macOS ignore the case of a file's name."""
    name = header.lower()
    if name in _STAND_INS:
        return str(_NATIVE / _STAND_INS[name])
    return name if name != header and Path("/usr/include", name).exists() else None

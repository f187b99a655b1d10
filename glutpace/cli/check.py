"""`glutpace port --check`."""

import os
import shutil
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from PIL import Image, PngImagePlugin

from glutpace.cli.headless import start_private_display
from glutpace.cli.options import Options
from glutpace.errors import SetupError
from glutpace.files import naming_failures, replacing
from glutpace.port.check.compare import side_by_side
from glutpace.port.check.records import CannotCheck
from glutpace.port.check.verdict import TYPED, Program, Verdict, check

SAME, DIFFERENT, NOT_CHECKED = 0, 1, 3  # 2 is for a wrong command line

_MAKER = "Software", "glutpace port --check"


def check_port(options: Options, port: Path) -> int:
    program = Program(options.sources, options.include_dirs, options.defines, options.encoding)
    typed = TYPED if options.typed is None else options.typed.replace("\\n", "\n") + "\n"
    try:
        _prepare_system()
        return _report(check(program, port, typed), port)
    except CannotCheck as reason:
        print(f"Cannot check: {reason}", file=sys.stderr)
        return NOT_CHECKED


def _prepare_system() -> None:
    if sys.platform != "linux":
        raise CannotCheck("--check works only on Linux; on Windows, run it in WSL")
    if shutil.which("Xvfb") or not os.environ.get("DISPLAY"):
        try:
            start_private_display()
        except SetupError as error:
            raise CannotCheck(error) from None


def _report(verdict: Verdict, port: Path) -> int:
    if not (difference := verdict.difference):
        print(
            f"Same: all {verdict.pictures} pictures, and the printed text.",
            *verdict.notes,
            sep="\n",
        )
        return SAME
    print(f"Different at {difference.step}: {difference.what}")
    if difference.pictures:
        path, text = _picture_path(port), PngImagePlugin.PngInfo()
        text.add_text(*_MAKER)
        with replacing(path) as draft, naming_failures(path):
            side_by_side(*difference.pictures).save(draft, pnginfo=text)
        print(f"Wrote {path}, with the two side by side.")
    return DIFFERENT


def _picture_path(port: Path) -> Path:
    """It replaces the picture of an earlier check, but no other file."""
    paths = (port.with_name(f"{port.stem}-difference{n or ''}.png") for n in count())
    return next(path for path in paths if not os.path.lexists(path) or _is_ours(path))


def _is_ours(path: Path) -> bool:
    with suppress(OSError), Image.open(path) as image:
        return _MAKER in image.info.items()
    return False

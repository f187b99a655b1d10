"""Runs a player in a child process, and reads what it recorded."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import glutpace
from glutpace.port.check.records import FINISHED, OPENING, Order, Picture, Step, decoded
from glutpace.port.check.sandbox import DataFiles

STEPS_OF_PATIENCE = 20  # A whole run may take as long as this many of the slowest steps.
MAX_ERROR_BYTES = 4000


class Run(NamedTuple):
    steps: list[Step]
    printed: list[str]  # in each step
    status: int  # negative for a signal
    errors: str  # the end of standard error

    @property
    def is_finished(self) -> bool:
        return self.steps[-1].name == FINISHED

    @property
    def is_cut_short(self) -> bool:
        return self.status < 0

    def last_words(self) -> list[str]:
        return (self.errors.strip() or self.printed[-1].strip()).splitlines()[-1:]

    def ending(self) -> str:
        if self.status == -signal.SIGALRM:
            return "runs out of time"
        if self.status == -signal.SIGXFSZ:
            return "writes without end"
        if self.is_cut_short:
            return f"crashes ({signal.strsignal(-self.status)})"
        return f"ends with status {self.status}" if self.status else "ends"


def play(order: Order, data: DataFiles, typed: str) -> Run:
    """`order.folder` is made for the run, and removed after it."""
    folder = Path(order.folder)
    home = data.copy_under(folder / "files")
    order_path, record, typing, output, errors = (
        folder / name for name in ("order", "record", "typed", "output", "errors")
    )
    order_path.write_bytes(pickle.dumps(order))
    typing.write_text(typed, order.encoding, "replace")
    record.touch()
    # The folder that it runs in stays off the module path, since the program's files are there.
    start = f"import sys; sys.path[0] = {str(Path(glutpace.__file__).parents[1])!r}"
    start += "; from glutpace.port.check.child import main; main(*sys.argv[1:])"
    with typing.open() as stdin, output.open("w") as stdout, errors.open("w") as stderr:
        try:
            status = subprocess.call(
                [sys.executable, "-c", start, order_path, record],
                cwd=home,
                env=os.environ | _environment(order),
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                timeout=order.patience_s * STEPS_OF_PATIENCE,
            )
        except subprocess.TimeoutExpired:
            status = -signal.SIGALRM
    steps, printed = _read_steps(record), output.read_bytes()
    starts = [step.printed_from for step in steps]
    texts = [
        decoded(printed[start:end], order.encoding)
        for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]
    run = Run(steps, texts, status, errors.read_bytes()[-MAX_ERROR_BYTES:].decode(errors="replace"))
    shutil.rmtree(folder)
    return run


def _environment(order: Order) -> dict[str, str]:
    return {
        "TMPDIR": order.folder,
        "PYTHONIOENCODING": f"{order.encoding}:surrogateescape",
        "PYTHONDONTWRITEBYTECODE": "1",
        # The runs share a cache, and the user's own cannot be written.
        "MESA_SHADER_CACHE_DIR": os.path.join(os.path.dirname(order.folder), "shaders"),
    }


def _read_steps(record: Path) -> list[Step]:
    steps = []
    with record.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
        while True:
            match pickle.load(file):
                case Step() as step:
                    steps.append(step)
                case Picture() as picture:
                    steps[-1].pictures.append(picture)
                case request:
                    steps[-1].requests.append(request)
    return steps or [Step(OPENING, None, 0, [], [])]

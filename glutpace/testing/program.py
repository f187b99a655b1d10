"""A test's handle on a program that runs in a process of its own."""

import math
import operator
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from PIL import Image

from glutpace.capture.actions import read_event
from glutpace.errors import GlutpaceError
from glutpace.files import StrPath
from glutpace.testing import messages
from glutpace.testing.messages import Advance, Evaluate, Look, Perform, Pixels, Reply, Request
from glutpace.timing.units import SECOND

TAIL_LINES = 200  # of the program's errors, in an exception
MAX_TIMEOUT_S = 1e6  # about the longest that every system can wait
HANG_HEADING = "Timeout ("  # what faulthandler writes above the stacks


class ProgramError(GlutpaceError):
    """The program failed, hung or had already ended. The message has its traceback."""


class Program:
    """Starts the script, and runs it up to its first frame. Use it in a `with` statement.

    The keywords up to `draw_ms` are the options of `glutpace capture`. `input` is what the
    program reads from its standard input. A program that shows no frame in `timeout` real seconds
    has hung.
    """

    def __init__(
        self,
        script: StrPath,
        *arguments: object,
        fps: float | None = None,
        buffer: str | None = None,
        hud: bool = False,
        draw_ms: float | None = None,
        input: str = "",
        cwd: StrPath | None = None,
        env: Mapping[str, str] | None = None,
        timeout: float = 60,
    ) -> None:
        if not (isinstance(timeout, int | float) and timeout > 0):
            raise ValueError(f"{timeout!r} will not do for timeout: give seconds above 0")
        timeout = min(timeout, MAX_TIMEOUT_S)
        self.frames = 0
        self.exit_status: int | None = None  # until the program has ended
        self._name, self._timeout_s = os.fspath(script), timeout
        self._last_pixels: Pixels | None = None
        self._printed: dict[str, str] = {}  # once it has ended
        self._folder = tempfile.TemporaryDirectory(prefix="glutpace-", ignore_cleanup_errors=True)
        self._file("input").write_text(input, encoding="utf-8")
        self._file("output").touch()
        settings = {"timeout": timeout, "fps": fps, "buffer": buffer, "draw-ms": draw_ms}
        options = [f"--{name}={value}" for name, value in settings.items() if value is not None]
        options += ["--hud"] * hud + ["--files", *map(str, map(self._file, ("input", "output")))]
        command = [sys.executable, "-u", "-m", "glutpace.testing.host", *options]
        fixed = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8"}
        with self._file("errors").open("ab") as errors:
            self._process = subprocess.Popen(
                [*command, self._name, *map(str, arguments)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=cwd,
                env={**os.environ, **fixed, **(env or {})},
            )
        self._ask(None)

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self._reap(kill=True) if kind else self.close()

    def close(self) -> None:
        """Ends the program as its close button would, and raises if it fails in doing so."""
        if self.exit_status is None:
            assert self._process.stdin
            with suppress(OSError):
                self._process.stdin.close()
            self._ask(None)

    # Time

    def advance(self, frames: int | None = None, *, seconds: float | None = None) -> None:
        """Runs for that many frames (one by default), or for that much of the program's time."""
        __tracebackhide__ = True
        count = int(seconds is None) if frames is None else operator.index(frames)
        seconds = seconds or 0
        if count < 0 or not 0 <= seconds < math.inf:
            raise ValueError("time only goes forwards: give 0 or more frames or seconds")
        if self.exit_status != 0:
            self._ask(Advance(count, round(seconds * SECOND)))

    # Input

    def send(self, event: str) -> None:
        """Gives an event as `capture --at` spells it. It returns once the callbacks have run."""
        __tracebackhide__ = True
        self._ask(Perform(read_event(event)))

    def press(self, key: str | bytes) -> None:
        """Presses and releases a key: "w", "W", "Left", "Escape" or "ctrl+s"."""
        self.send(f"key={_characters(key)}")

    def down(self, key: str | bytes) -> None:
        self.send(f"down={_characters(key)}")

    def up(self, key: str | bytes) -> None:
        self.send(f"up={_characters(key)}")

    def type(self, text: str | bytes) -> None:
        if text:
            self.send(f"type={_characters(text)}")

    def click(self, x: float, y: float, button: str = "left") -> None:
        """Points are the picture's, from its top left."""
        self.send(f"click={_pixels(x, y)},{button}")

    def mouse_down(self, x: float, y: float, button: str = "left") -> None:
        self.send(f"mousedown={_pixels(x, y)},{button}")

    def mouse_up(self, x: float, y: float, button: str = "left") -> None:
        self.send(f"mouseup={_pixels(x, y)},{button}")

    def drag(self, *path: float, button: str = "left") -> None:
        """Takes x and y for each of two points or more."""
        self.send(f"drag={_pixels(*path)},{button}")

    def move(self, x: float, y: float) -> None:
        self.send(f"move={_pixels(x, y)}")

    def menu(self, label: str) -> None:
        """Chooses an entry by its label, or by its path, as in "Colour/Red"."""
        self.send(f"menu={label}")

    def resize(self, width: float, height: float) -> None:
        self.send(f"size={_pixels(width, height)}")

    # Results

    def picture(self) -> Image.Image:
        """What is on screen, or was when the program ended."""
        __tracebackhide__ = True
        pixels = self._ask(Look()) if self.exit_status is None else None
        if not (pixels := pixels or self._last_pixels):
            raise ProgramError(f"{self._name} ended without showing a frame")
        return Image.frombytes("RGB", *pixels)

    def evaluate(self, expression: str) -> Any:
        """A copy of the value that the expression has among the script's global names."""
        __tracebackhide__ = True
        if not (pickled := self._ask(Evaluate(expression))):
            raise ProgramError(f"{self._name} ended during {expression}")
        try:
            return pickle.loads(pickled)
        except (AttributeError, ImportError):
            advice = "ask for numbers, strings, lists or dicts, such as vars(player)"
            raise ValueError(f"{expression} has a class of the program's own: {advice}") from None

    @property
    def output(self) -> str:
        """All that the program has printed so far."""
        return self._text("output")

    @property
    def errors(self) -> str:
        """The same for its standard error."""
        return self._text("errors")

    def _file(self, name: str) -> Path:
        return Path(self._folder.name, name)

    def _text(self, name: str) -> str:
        if name in self._printed:
            return self._printed[name]
        return self._file(name).read_text(encoding="utf-8", errors="replace")

    def _ask(self, request: Request | None) -> Any:
        __tracebackhide__ = True
        if self.exit_status is not None:
            raise ProgramError(f"{self._name} has ended, with status {self.exit_status}")
        assert self._process.stdin and self._process.stdout
        try:
            with suppress(OSError):  # its last reply says why
                if request is not None:
                    messages.send(self._process.stdin, request)
            reply: Reply | None = messages.receive(self._process.stdout)
        except BaseException:  # Ctrl-C, or the test's own time limit
            self._reap(kill=True)
            raise
        if reply:
            self.frames = reply.frames
            if reply.error:
                raise reply.error
            if not reply.is_last:
                return reply.value
            self._last_pixels = reply.value
        self._reap(kill=False)
        if self.exit_status:
            errors = "\n".join(self.errors.splitlines()[-TAIL_LINES:])
            cause = f"ended with status {self.exit_status}"
            if HANG_HEADING in errors:
                cause = f"hung for {self._timeout_s:g} s"
            raise ProgramError(f"{self._name} {cause} after frame {self.frames}:\n{errors}")
        return None

    def _reap(self, kill: bool) -> None:
        if self.exit_status is not None:
            return
        process = self._process
        with suppress(subprocess.TimeoutExpired):
            process.wait(0 if kill else self._timeout_s)
        process.kill()
        self.exit_status = process.wait()
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                pipe.close()
        self._printed = {name: self._text(name) for name in ("output", "errors")}
        self._folder.cleanup()


def _characters(key: str | bytes) -> str:
    """A test may spell a key as the program gets it."""
    return key.decode("latin-1") if isinstance(key, bytes) else key


def _pixels(*numbers: float) -> str:
    """A middle such as `width / 2` is a float."""
    return ",".join(str(math.floor(number)) for number in numbers)

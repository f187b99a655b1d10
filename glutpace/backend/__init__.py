"""What the loop runs on: a GLUT, a way to wait for its input, and a clock."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from glutpace.system import Desktop
from glutpace.timing.clock import Clock

Handler = Callable[..., object]


class Hooks(NamedTuple):
    """What a back end may tell the loop, or ask of it."""

    fail: Callable[[BaseException], None]  # for exceptions, which cannot cross C frames
    report: Callable[[str, str], None]  # GLUT's "Error" or "Warning", and its text
    step_meanwhile: Callable[[], None]  # while the system keeps `pump` from returning
    next_deadline_ns: Callable[[], int]  # of the next timer or frame
    is_on_screen: Callable[[], bool]  # whether any window is


class Backend(Protocol):
    clock: Clock
    desktop: Desktop
    gl: Any
    glut: Any  # with freeglut's functions and behaviour, whichever library is behind it
    input_gap_ns: int  # a loop that never waits reads input this often
    uncapped_fps: float  # what a cap of 0 stands for

    def open(self, arguments: list[str], hooks: Hooks) -> list[bytes]:
        """Starts GLUT, and returns the arguments that were not its own."""

    def close(self) -> None: ...
    def wake(self) -> None: ...  # from any thread
    def callback(self, signature: Any, handler: Handler) -> Any: ...
    def refresh_hz(self, x: int, y: int) -> float | None: ...
    def set_vsync(self, on: bool) -> bool: ...
    def listen(self, registrar: str, handler: Handler | None, *options: int) -> None:
        """A registrar keeps its first handler, which serves every window."""

    def attach(self) -> object:
        """Takes on the new, current window, and returns its GL context."""

    def destroy(self, number: int, is_game_mode: bool) -> None:
        """Has a window destroyed by the end of this pass, with a call to its close handler."""

    def pump(self) -> None:
        """One pass of GLUT's loop: delivers input, and does the work that GLUT has put off."""

    def wait(self, timeout_ns: int | None) -> None:
        """Returns on input, a signal, `wake` or the timeout, and may return sooner."""

    def flip(self, swaps: bool) -> None:
        """Shows the current window's picture, with a swap or else a flush."""

    def read_ns(self) -> int:
        """The clock, when it is the program that asks."""


def native_backend() -> Backend:
    """Chooses without importing PyOpenGL, whose flags the program may still want to set."""
    if sys.platform == "darwin":
        from ctypes.util import find_library  # which is how PyOpenGL will look

        if ".framework" in (find_library("GLUT") or ".framework"):
            from glutpace.backend.apple_glut import AppleGlut

            return AppleGlut()
    from glutpace.backend.freeglut import Freeglut

    return Freeglut()

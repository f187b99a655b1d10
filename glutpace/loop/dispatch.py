"""Calls between Python and GLUT, in both directions, and what may safely be done in each.

GLUT calls back into Python, and a callback may call GLUT again, or even run the loop. Whatever
would be unsafe at that moment is refused or put off, on the word of the dispatcher.
"""

import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from glutpace.errors import GlutpaceError, SetupError, Site, is_own_file
from glutpace.loop.presenter import INPUT, OWN, Presenter, Turn
from glutpace.loop.window import Callback, Window


class Dispatcher:
    def __init__(self, presenter: Presenter) -> None:
        self.failure: BaseException | None = None  # on its way out through GLUT's C frames
        self.listeners: dict[str, Callback | None] = {}  # for GLUT's "Error" and "Warning"
        self.deferred: deque[tuple[Window | None, Callback]] = deque()
        self.forgives_errors = True  # in a legacy program's input callbacks; a test does not
        self._presenter = presenter
        self._glut_calls = self._locks = 0  # in progress
        self._legacy_checks: list[Callable[[], bool]] = []
        self._reported: set[Site] = set()
        self._is_reporting = self._is_muted = False

    def expect_legacy(self, is_legacy: Callable[[], bool]) -> None:
        self._legacy_checks.append(is_legacy)

    def is_legacy(self) -> bool:
        """Whether the program was written for PyOpenGL, and knows nothing of glutpace."""
        return any(check() for check in self._legacy_checks)

    @property
    def is_inside_glut(self) -> bool:
        """GLUT's frames are on the stack, and may point at any window or menu: free none."""
        return self._glut_calls > 0

    @property
    def is_locked(self) -> bool:
        """GLUT is half-way through a change, so neither the loop may run nor a menu be edited."""
        return self._locks > 0

    @property
    def is_outermost(self) -> bool:
        """Neither GLUT nor a callback is running, so GLUT may be shut down."""
        return not (self._glut_calls or self._locks) and self._presenter.turn is OWN

    @property
    def is_between_callbacks(self) -> bool:
        """GLUT is running, and none of the program's code is, so a frame may be drawn."""
        return self.is_inside_glut and self._presenter.turn is OWN and not self.failure

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._locks += 1
        try:
            yield
        finally:
            self._locks -= 1

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Keeps every event from the program, which could start GLUT again while it shuts down."""
        self._is_muted = True
        try:
            yield
        finally:
            self._is_muted = False
            self.deferred.clear()

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Calls into GLUT, and then raises what a callback raised meanwhile."""
        self._glut_calls += 1
        try:
            result = function(*arguments)
        finally:
            self._glut_calls -= 1
        self.raise_failure()
        return result

    def raise_failure(self) -> None:
        if self.failure:
            failure, self.failure = self.failure, None
            raise failure

    def fail(self, failure: BaseException) -> None:
        self.failure = self.failure or failure

    def ignore_x_errors(self) -> None:
        """Drops an error from the X server. It has no traceback, as it was never raised."""
        if self.failure and not self.failure.__traceback__:
            self.failure = None

    def report(self, kind: str, message: str) -> None:
        if kind == "Error":
            self.fail(GlutpaceError(f"freeglut: {message}"))
        # A listener's own GLUT calls may be reported too, which would go on for ever.
        if (listener := self.listeners.get(kind)) and not (self._is_reporting or self._is_muted):
            self._is_reporting = True
            try:
                with self.locked():
                    self._presenter.call(INPUT, listener, (message,))
            finally:
                self._is_reporting = False
        elif kind == "Warning":
            print(f"freeglut: {message}", file=sys.stderr)

    def deliver(self, callback: Callback, *arguments: object, turn: Turn = INPUT) -> None:
        """Gives an event to the program."""
        if self.failure or self._is_muted:  # a bug would be met again for each waiting event
            return
        try:
            self._presenter.call(turn, callback, arguments)
        except Exception as error:
            if isinstance(error, SetupError) or not (self.forgives_errors and self.is_legacy()):
                raise
            self._print_once(error)

    def _print_once(self, error: Exception) -> None:
        """PyOpenGL prints a callback's exception and goes on, and its programs rely on that."""
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [entry for entry in report.stack if not is_own_file(entry.filename)]
        place = next(((e.filename, e.lineno or 0) for e in reversed(report.stack)), (str(error), 0))
        if place not in self._reported:
            self._reported.add(place)
            note = "glutpace: the program goes on, and this error is not shown again"
            print(*report.format(), note, sep="", file=sys.stderr)

    def defer(self, window: Window | None, callback: Callback, *arguments: object) -> None:
        """Has it run, ahead of later events, once freeglut is done with the window and menu."""
        self.deferred.append((window, partial(callback, *arguments)))

    def run_deferred(self) -> None:
        while self.deferred:
            window, callback = self.deferred.popleft()
            with window.made_current() if window and window.is_open else nullcontext():
                callback()

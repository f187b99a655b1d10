"""Runs a program on virtual time, ends it on request, and learns how it ended."""

import atexit
import os
import threading
from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import NoReturn

from glutpace.backend.virtual import Virtual
from glutpace.capture.actions import Action, is_hot_key
from glutpace.capture.camera import Camera
from glutpace.capture.clocks import replace_python_clocks, seed_generators
from glutpace.capture.user import User
from glutpace.loop.ending import Ending, exit_now
from glutpace.loop.loop import Loop
from glutpace.timing.units import NEVER

# Of the requests to stop, so many are made by leaving the loop, and then so many by SystemExit.
POLITE_STOPS, MAX_STOPS = 8, 30


class _Stop(SystemExit):
    """Ends the program as `sys.exit()` would, so that it can clean up."""


class Session(Camera):
    """There can be one in a process."""

    def __init__(self, loop: Loop, backend: Virtual, inside_begin: Callable[[], bool]) -> None:
        super().__init__(loop, backend.virtual_clock, inside_begin)
        self._user = User(loop, backend, self._scene)
        self._stops = 0
        self._has_failed = self._has_concluded = False
        self._lock = threading.RLock()  # any thread may end the process

    @abstractmethod
    def _conclude(self) -> bool:
        """Called once, when the program has ended. False makes the exit status 1."""

    def run(self, program: Callable[[], None], ending: Ending) -> int:
        """Returns the exit status, unless the program raises."""
        self._ending = ending
        self._watch_for_exits()
        replace_python_clocks(self._clock)
        seed_generators()
        try:
            ending.status.run(program)
            if self._clock.is_own_thread():
                self.before_program_sleeps()
        except BaseException as error:
            is_exit = isinstance(error, SystemExit) and (self._stops or error.code in (None, 0))
            if not is_exit:
                self._has_failed = True
                self._finish()
                raise
            if isinstance(error, _Stop):
                self._loop.close()
                ending.arm()
        if self._clock.is_own_thread() and (self._frames or threading.active_count() == 1):
            return int(not self._finish())
        return 0  # the loop is on another thread, which Python waits for

    def give_input(self) -> None:
        if self._patient_until_ns == NEVER:
            self._expect_frame()
        if not self._loop.events.is_in_frame:
            self._user.follow_warp()

    def _can_perform(self, actions: list[Action]) -> bool:
        """In the middle of a stretched frame, all input but the hot keys has to wait."""
        return not self._loop.events.is_in_frame or is_hot_key(actions)

    def _perform(self, actions: Iterable[Action]) -> None:
        self._expect_frame()
        self._user.perform(actions)

    def _stop(self) -> None:
        """Ends the loop as the close button would. Call it again whenever the program goes on."""
        self._stops += 1
        if self._loop.is_running and self._stops <= POLITE_STOPS:
            self._loop.leave()
        elif self._stops <= MAX_STOPS:
            self._ending.arm()
            raise _Stop
        else:  # a bare `except` in an endless loop
            exit_now(0)

    def _finish(self) -> bool:
        with self._lock:
            if self._has_concluded:
                return True
            self._has_concluded = True
            return self._conclude()

    def _watch_for_exits(self) -> None:
        """A script need not end by returning, and its loop may outlive it."""
        real_exit, report, process = os._exit, threading.excepthook, os.getpid()

        def exit_at_once(status: int) -> NoReturn:
            if os.getpid() == process:
                self._has_failed |= status != 0
                status = status if self._finish() else status or 1
            real_exit(status)

        def at_exit() -> None:
            if os.getpid() == process and not self._finish():
                exit_now(1)

        def on_thread_failure(failure: threading.ExceptHookArgs) -> None:
            if failure.thread is self._clock.owner:
                self._has_failed |= getattr(failure.exc_value, "code", 1) not in (None, 0)
            if not isinstance(failure.exc_value, SystemExit):
                report(failure)

        vars(os)["_exit"], threading.excepthook = exit_at_once, on_thread_failure
        atexit.register(at_exit)

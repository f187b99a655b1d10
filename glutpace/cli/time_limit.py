"""Ends a program after a time, whatever it is doing."""

import signal
import sys
import threading
import traceback
from itertools import takewhile
from types import FrameType

from glutpace.loop.loop import Loop
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.window import Window
from glutpace.own_modules import is_library

GRACE_S = 1.0  # for the frame in hand to end
RETRY_S = 1.0
# Programs leave SIGVTALRM alone. Windows lacks it, but nothing sends SIGTERM there.
SIGNAL = getattr(signal, "SIGVTALRM", signal.SIGTERM)


class TimeLimit(Observer):
    """Counts from the first frame. Unless it may interrupt, it only asks the loop to return."""

    def __init__(self, loop: Loop, seconds: float, may_interrupt: bool) -> None:
        self._loop = loop
        self._seconds = min(seconds, threading.TIMEOUT_MAX)
        self._first_frame, self._is_cancelled = threading.Event(), False
        self._watcher = threading.Thread(
            target=self._watch, name="glutpace time limit", daemon=True
        )
        is_in_main = threading.current_thread() is threading.main_thread()
        self._may_interrupt = may_interrupt and is_in_main  # the only one that can set a handler
        if self._may_interrupt:
            signal.signal(SIGNAL, _exit_unless_importing)
        loop.observe(self)

    def start(self) -> None:
        """From now on, the time runs out also if there is no first frame within it."""
        if not self._watcher.ident:
            self._watcher.start()

    def cancel(self) -> None:
        self._is_cancelled = True
        if self in self._loop.observers:
            self._loop.observers.remove(self)

    def shown(self, window: Window, frame: Frame) -> None:
        self._first_frame.set()
        self._loop.observers.remove(self)
        self.start()

    def _watch(self) -> None:
        loop, sleep = self._loop, threading.Event().wait
        if self._first_frame.wait(self._seconds):
            sleep(self._seconds)
        if self._is_cancelled:
            return
        is_in_main = loop.thread is threading.main_thread()
        was_running = loop.is_running
        if was_running:
            loop.leave()  # as the close button would, so that the code after the loop runs
            sleep(GRACE_S)
        while self._may_interrupt and not self._is_cancelled:
            # A program may be stuck in a callback, pump the loop itself, or start a second one.
            if not (was_running and is_in_main) or loop.windows.live:
                _interrupt_main_thread()
            sleep(RETRY_S)


def _exit_unless_importing(number: int, innermost: FrameType | None) -> None:
    """A library that is interrupted as it loads may fail in any way. The signal will come again."""
    frames = (frame for frame, _ in traceback.walk_stack(innermost))
    inside = takewhile(lambda frame: is_library(frame.f_globals), frames)
    if not any(frame.f_code.co_name == "_find_and_load" for frame in inside):
        sys.exit(0)


def _interrupt_main_thread() -> None:
    main = threading.main_thread()
    if not main.is_alive():  # the program is ending already
        return
    if sys.platform == "win32":
        signal.raise_signal(SIGNAL)
    else:
        signal.pthread_kill(main.ident or 0, SIGNAL)  # which also ends a sleep or a read

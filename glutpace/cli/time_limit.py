"""Ends a program after a time, whatever it is doing."""

import signal
import sys
import threading

from glutpace.loop.loop import Loop
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.window import Window

GRACE_S = 1.0  # for the frame in hand to end
RETRY_S = 1.0
# Programs leave SIGVTALRM alone. Windows lacks it, but nothing sends SIGTERM there.
SIGNAL = getattr(signal, "SIGVTALRM", signal.SIGTERM)


class TimeLimit(Observer):
    """Counts from the first frame, unless the time runs out before there is one."""

    def __init__(self, loop: Loop, seconds: float) -> None:
        self._loop = loop
        self._seconds = min(seconds, threading.TIMEOUT_MAX)
        self._first_frame = threading.Event()
        loop.observe(self)
        signal.signal(SIGNAL, lambda *_: sys.exit(0))
        threading.Thread(target=self._watch, name="glutpace time limit", daemon=True).start()

    def shown(self, window: Window, frame: Frame) -> None:
        self._first_frame.set()
        self._loop.observers.remove(self)

    def _watch(self) -> None:
        loop, sleep = self._loop, threading.Event().wait
        if self._first_frame.wait(self._seconds):
            sleep(self._seconds)
        is_in_main = loop.thread is threading.main_thread()
        was_running = loop.is_running
        if was_running:
            loop.leave()  # as the close button would, so that the code after the loop runs
            sleep(GRACE_S)
        while True:
            # A program may be stuck in a callback, pump the loop itself, or start a second one.
            if not (was_running and is_in_main) or loop.windows.live:
                _interrupt_main_thread()
            sleep(RETRY_S)


def _interrupt_main_thread() -> None:
    main = threading.main_thread()
    if not main.is_alive():  # the program is ending already
        return
    if sys.platform == "win32":
        signal.raise_signal(SIGNAL)
    else:
        signal.pthread_kill(main.ident or 0, SIGNAL)  # which also ends a sleep or a read

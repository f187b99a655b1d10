"""Ends the process where GLUT would have, without cutting short what the program does next.

GLUT's loop ends by calling C's exit, so old programs never stop their threads or processes, and
Python would wait for those for ever.
"""

import atexit
import ctypes
import gc
import io
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TypeVar

from glutpace.errors import is_own_file
from glutpace.loop.exit_status import ExitStatus
from glutpace.loop.leftovers import Leftovers, program_threads, say
from glutpace.loop.loop import Loop
from glutpace.loop.stacks import WAITS, library_call, place_of, stack_of

GRACE_S, POLL_S = 1.0, 0.05
REGISTERED_WAIT = "the wait that was given to atexit"

Finding = TypeVar("Finding")


def treat_as_legacy(loop: Loop, is_legacy: Callable[[], bool], has_user: bool = True) -> "Ending":
    """`is_legacy` says whether the program was written for PyOpenGL, and not for glutpace."""
    loop.dispatcher.expect_legacy(is_legacy)
    return Ending(loop, has_user)


def is_at_a_prompt() -> bool:
    """Or in a notebook. The process then outlives the program."""
    return hasattr(sys, "ps1")


def exit_now(status: int) -> NoReturn:
    """Like Python's own exit, but it waits for no thread."""
    if (multiprocessing := sys.modules.get("multiprocessing")) and multiprocessing.parent_process():
        multiprocessing.util._exit_function()  # a forked child has its parent's exit handlers
    else:
        # A handler may stop the threads that the main one waits for. It must not run them again.
        atexit.register(threading.RLock().acquire)
        atexit._run_exitfuncs()
    _flush_and_exit(status)


def _flush_and_exit(status: int) -> NoReturn:
    for file in gc.get_objects():
        if type(file) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):
                if file.writable():
                    file.flush()
    os._exit(status)


class Ending:
    def __init__(self, loop: Loop, has_user: bool) -> None:
        self._loop, self._has_user, self.status = loop, has_user, ExitStatus()
        self._leftovers: Leftovers | None = None
        self._exiting: threading.Thread | None = None  # the one that runs the exit handlers
        loop.close_listeners.append(self._on_close)
        atexit.register(self._await_look)

    def _on_close(self) -> None:
        self._leftovers = None
        if self._loop.would_have_exited and not is_at_a_prompt():
            self.arm()

    def arm(self) -> None:
        """What is running now is cut short, once this thread has nothing left to do but wait."""
        # Python aborts if it frees stdin while a daemon thread is reading it. This keeps it alive.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(sys.stdin))
        self._leftovers = leftovers = Leftovers(self._loop.dispatcher.is_legacy(), self._has_user)
        if len(program_threads()) > 1:
            self.status.follow_script()
        atexit.unregister(self._note_exit)
        atexit.register(self._note_exit)  # the last to come is the first to run
        for watch in self._end_when_stuck, self._watch_waits:
            threading.Thread(None, watch, "glutpace ending", [leftovers], daemon=True).start()

    def _note_exit(self) -> None:
        self._exiting = threading.current_thread()

    def _await_look(self) -> None:
        """Python is about to freeze daemon threads. One frozen with the script's frame in hand
        would have its globals cleared before its destructors run."""
        if (leftovers := self._leftovers) and leftovers.looking.acquire(timeout=GRACE_S):
            leftovers.looking.release()

    def _end_when_stuck(self, leftovers: Leftovers) -> None:
        loop = self._loop
        while self._lasting(leftovers, lambda: not loop.is_running and leftovers.are_all()):
            with leftovers.looking:
                is_held_up = leftovers.cut_short()
            if is_held_up:
                exit_now(self.status.value())

    def _watch_waits(self, leftovers: Leftovers) -> None:
        """It has a thread of its own, as the other may be the one that is in an exit handler."""
        explained = None
        while place := self._lasting(leftovers, lambda: leftovers.joined_at() or self._exit_wait()):
            if place == REGISTERED_WAIT:
                say(f"ending without {place}; to wait, call join() after the loop")
                _flush_and_exit(self.status.value())
            if place != explained:
                say(f"the program is waiting at {(explained := place)}; Ctrl-C ends it")

    def _exit_wait(self) -> str | None:
        """Where an exit handler is waiting. GLUT's own exit never ran those."""
        name, frame = library_call(stack_of(self._exiting) if self._exiting else [])
        if name not in WAITS:
            return None
        if frame and frame.f_code is not exit_now.__code__:
            return None if is_own_file(frame.f_code.co_filename) else place_of(frame)
        return REGISTERED_WAIT if self._loop.dispatcher.is_legacy() else None

    def _lasting(self, leftovers: Leftovers, look: Callable[[], Finding]) -> Finding | None:
        """What `look` finds for a whole grace period, unless another loop ends first."""
        sleep, lasted_s = threading.Event().wait, 0.0
        while not sleep(POLL_S) and self._leftovers is leftovers:
            with leftovers.looking:
                finding = look()
            lasted_s = lasted_s + POLL_S if finding else 0
            if lasted_s >= GRACE_S:
                return finding
        return None

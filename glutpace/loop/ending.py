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
import sysconfig
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

from glutpace.loop.loop import Loop
from glutpace.loop.observer import Observer

GRACE_S, POLL_S = 1.0, 0.05
MOST_NAMES = 4
WAITS = {"join", "result", "shutdown", "wait"}
EXITS = {"_shutdown", "_exit_function"}
WAITING_PACKAGES = {"concurrent", "multiprocessing", "queue", "subprocess", "threading"}


def treat_as_legacy(loop: Loop, is_legacy: Callable[[], bool]) -> "Ending":
    """`is_legacy` says whether the program was written for PyOpenGL, and not for glutpace."""
    loop.dispatcher.expect_legacy(is_legacy)
    loop.observe(ending := Ending(loop))
    return ending


def exit_now(status: int) -> NoReturn:
    """Like Python's own exit, but it waits for no thread."""
    if (multiprocessing := sys.modules.get("multiprocessing")) and multiprocessing.parent_process():
        multiprocessing.util._exit_function()  # a forked child has its parent's exit handlers
    else:
        atexit._run_exitfuncs()
    for file in gc.get_objects():
        if type(file) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):
                if file.writable():
                    file.flush()
    os._exit(status)


class Ending(Observer):
    def __init__(self, loop: Loop) -> None:
        self._loop, self._status, self._sees_starts = loop, 0, False
        self._leftovers: _Leftovers | None = None

    def run(self, script: Callable[[], object]) -> None:
        """Notes the script's exit status, in case the process has to be ended for it."""
        try:
            script()
        except SystemExit as exit:
            self._status = exit.code if isinstance(exit.code, int) else int(exit.code is not None)
            raise

    def closed(self) -> None:
        self._leftovers = None
        if self._loop.would_have_exited and not hasattr(sys, "ps1"):  # a prompt has no end
            self.arm()

    def arm(self) -> None:
        """What is running now is cut short, once this thread has nothing left to do but wait."""
        # Python aborts if it frees stdin while a daemon thread is reading it. This keeps it alive.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(sys.stdin))
        if not self._sees_starts:
            self._watch_starts()
        self._leftovers = leftovers = _Leftovers(self._loop.dispatcher.is_legacy())
        threading.Thread(target=self._watch, args=[leftovers], daemon=True).start()

    def _watch_starts(self) -> None:
        """Python keeps no record of which thread started another."""
        start = threading.Thread.start

        def note_and_start(thread: threading.Thread) -> None:
            if leftovers := self._leftovers:
                leftovers.note_start(thread)
            start(thread)

        threading.Thread.start, self._sees_starts = note_and_start, True  # type: ignore

    def _watch(self, leftovers: "_Leftovers") -> None:
        sleep, stuck_s, joining_s = threading.Event().wait, 0.0, 0.0
        while self._leftovers is leftovers and stuck_s < GRACE_S:
            sleep(POLL_S)
            stuck_s = stuck_s + POLL_S if not self._loop.is_open and leftovers.are_all() else 0
            if joining_s < GRACE_S and (place := leftovers.joined_at()):
                joining_s += POLL_S
                if joining_s >= GRACE_S:
                    _say(f"the program is waiting at {place}; Ctrl-C ends it")
        if self._leftovers is leftovers and leftovers.cut_short():
            exit_now(self._status or int(hasattr(sys, "last_value")))


class _Leftovers:
    """The threads and processes that were at work when the loop ended, and their new threads."""

    def __init__(self, is_legacy: bool) -> None:
        main, self._owner = threading.main_thread(), threading.current_thread()
        self._is_legacy = is_legacy
        # A frame that was kept would keep the script's objects from being closed at exit.
        self._lines = {frame.f_code: frame.f_lineno for frame in _stack(self._owner)}
        self._spared = {self._owner}
        if not is_legacy or _awaits_a_thread(_stack(main)):
            self._spared.add(main)
        self._threads = set(_working_threads()) - self._spared
        self._processes = set(_working_processes())

    def note_start(self, thread: threading.Thread) -> None:
        """A `threading.Timer` that repeats is a new thread each time."""
        if threading.current_thread() in self._threads:
            self._threads.add(thread)

    def are_all(self) -> bool:
        """Whether nothing else keeps the process alive."""
        others = {*_working_threads(), self._owner} - self._threads
        return set(_working_processes()) <= self._processes and all(map(self._is_done, others))

    def joined_at(self) -> str | None:
        for thread in self._spared if self._threads or self._processes else ():
            caller, call = _library_call(_stack(thread))
            is_waiting = call and call.f_code.co_name in WAITS
            if caller and is_waiting and (thread is self._owner or not self._owner.is_alive()):
                return f"{os.path.basename(caller.f_code.co_filename)}:{caller.f_lineno}"
        return None

    def cut_short(self) -> bool:
        """Ends the processes, and returns whether any thread still stands in the way."""
        threads = [thread for thread in _working_threads() if thread in self._threads]
        processes = [process for process in self._processes if process.is_alive()]
        is_stuck = bool(threads) or self._is_leaving_with_block(self._owner)
        if names := sorted(worker.name for worker in (*threads, *processes)):
            more = f" and {len(names) - MOST_NAMES} more" * (len(names) > MOST_NAMES)
            _say(f"ending without {', '.join(names[:MOST_NAMES])}{more}; to wait, call join()")
        elif is_stuck:
            _say("ending without waiting for the `with` block around the loop")
        for process in processes:
            process.kill()
        _abandon_queues()
        return is_stuck

    def _is_done(self, thread: threading.Thread) -> bool:
        return _has_finished(thread) or _is_resting(thread) or self._is_leaving_with_block(thread)

    def _is_leaving_with_block(self, thread: threading.Thread) -> bool:
        caller, call = _library_call(_stack(thread))
        if not (caller and call):
            return False
        # As a `with` block ends, its frame is at the line where the block began.
        encloses_loop = caller.f_lineno <= self._lines.get(caller.f_code, 0)
        return self._is_legacy and call.f_code.co_name == "__exit__" and encloses_loop


def _say(message: str) -> None:
    print(f"glutpace: the window has closed: {message}", file=sys.stderr, flush=True)


def _stack(thread: threading.Thread) -> list[FrameType]:
    """From the innermost frame outwards."""
    frame = sys._current_frames().get(thread.ident or 0)
    return [each for each, _ in traceback.walk_stack(frame)] if frame else []


def _is_library(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    in_library = frame.f_code.co_filename.startswith(sysconfig.get_path("stdlib"))
    return in_library and package in WAITING_PACKAGES


def _library_call(stack: list[FrameType]) -> tuple[FrameType, FrameType] | tuple[None, None]:
    """The program's frame and the one that it called, if it is inside a library that waits."""
    depth = next((depth for depth, frame in enumerate(stack) if not _is_library(frame)), 0)
    return (stack[depth], stack[depth - 1]) if depth else (None, None)


def _has_finished(thread: threading.Thread) -> bool:
    """The main thread outlives its script, to wait for the other threads and for processes."""
    stack = _stack(thread)
    return not stack or any(f.f_code.co_name in EXITS and _is_library(f) for f in stack)


def _awaits_a_thread(stack: list[FrameType]) -> bool:
    caller, call = _library_call(stack)
    if caller and call and call.f_code.co_name in WAITS - {"wait"}:
        return True
    return any("is_alive" in f.f_code.co_names for f in stack if not _is_library(f))


def _is_resting(thread: threading.Thread) -> bool:
    """An executor with nothing to do ends by itself, and any work that it gets now is wanted."""
    stack = _stack(thread)
    is_idle_worker = bool(stack) and stack[0].f_code.co_name == "_worker" and _is_library(stack[0])
    return is_idle_worker or not getattr(thread, "pending_work_items", True)


def _working_threads() -> list[threading.Thread]:
    alive = (thread for thread in threading.enumerate() if not _has_finished(thread))
    return [thread for thread in alive if not (thread.daemon or _is_resting(thread))]


def _working_processes() -> list[Any]:
    multiprocessing = sys.modules.get("multiprocessing")
    pools = [getattr(t, "processes", {}) for t in threading.enumerate() if _is_resting(t)]
    resting = [process for pool in pools for process in list(pool.values())]
    children = multiprocessing.active_children() if multiprocessing else []
    return [child for child in children if not child.daemon and child not in resting]


def _abandon_queues() -> None:
    """At exit, `multiprocessing` waits for what was put in its queues to be read."""
    if queues := sys.modules.get("multiprocessing.queues"):
        for queue in gc.get_objects():
            if issubclass(type(queue), queues.Queue):
                queue._reader.close()

"""What a program leaves running when its loop ends, and GLUT's own exit would have ended."""

import gc
import sys
import threading
from functools import cache
from typing import Any

from glutpace.loop.stacks import (
    WAITS,
    has_finished,
    is_closing_asyncio,
    is_hidden_tk_loop,
    is_resting,
    library_call,
    place_of,
    stack_of,
)

MOST_NAMES = 4


def say(message: str) -> None:
    print(f"glutpace: the window has closed: {message}", file=sys.stderr, flush=True)


def program_threads() -> set[threading.Thread]:
    return {thread for thread in threading.enumerate() if not thread.name.startswith("glutpace")}


class Leftovers:
    """The threads and processes that are at work now, and the threads that those go on to start.

    The owner is the thread that ran the loop. In a capture or a test there is no user.
    """

    def __init__(self, is_legacy: bool, has_user: bool) -> None:
        self._is_legacy, self._has_user = is_legacy, has_user
        self.looking = threading.Lock()  # held by whoever is reading other threads' stacks
        main, self._owner = threading.main_thread(), threading.current_thread()
        # A frame that was kept would keep the script's objects from being closed at exit.
        around_loop = stack_of(self._owner) if is_legacy else []
        self._lines = {frame.f_code: frame.f_lineno for frame in around_loop}
        self._calls = {(frame.f_code, frame.f_lasti) for frame in around_loop}
        self._spared = {self._owner}
        if not is_legacy or library_call(stack_of(main))[0] in WAITS - {"wait"}:
            self._spared.add(main)
        self._threads = _threads_at_work(but=self._spared)
        self._processes = set(_working_processes())
        if self._owner is not main:
            _spare_whoever_polls(self._owner, self._threads)

    def are_all(self) -> bool:
        """Whether nothing else keeps the process alive."""
        others = {*_working_threads(), self._owner} - self._threads
        return set(_working_processes()) <= self._processes and all(map(self._is_done, others))

    def joined_at(self) -> str | None:
        """Where the program's own code is waiting for them."""
        for thread in self._spared if self._threads or self._processes else ():
            name, caller = library_call(stack_of(thread))
            if name in WAITS and caller and (thread is self._owner or not self._owner.is_alive()):
                return place_of(caller)
        return None

    def cut_short(self) -> bool:
        """Ends the processes, and returns whether any thread still stands in the way."""
        threads = [thread for thread in _working_threads() if thread in self._threads]
        processes = [process for process in self._processes if process.is_alive()]
        obstacle = self._obstacle(self._owner)
        if names := sorted(worker.name for worker in (*threads, *processes)):
            more = f" and {len(names) - MOST_NAMES} more" * (len(names) > MOST_NAMES)
            say(f"ending without {', '.join(names[:MOST_NAMES])}{more}; to wait, call join()")
        elif obstacle:
            say(f"ending without {obstacle}")
        for process in processes:
            process.kill()
        _abandon_queues()
        return bool(threads or obstacle)

    def _is_done(self, thread: threading.Thread) -> bool:
        checks = has_finished, is_resting, is_closing_asyncio, self._obstacle
        return any(check(thread) for check in checks)

    def _obstacle(self, thread: threading.Thread) -> str | None:
        """Names a wait that the program's author never met, if the thread is in one."""
        name, caller = library_call(stack := stack_of(thread))
        # As a `with` block ends, its frame is at the line where the block began.
        if name == "__exit__" and caller and caller.f_lineno <= self._lines.get(caller.f_code, 0):
            return "waiting for the `with` block around the loop"
        is_back_in_caller = stack and (stack[0].f_code, stack[0].f_lasti) in self._calls
        if is_back_in_caller and not self._has_user:  # as in Tk's mainloop or Qt's exec
            return "the launcher that ran the loop, as nobody can close it"
        if self._is_legacy and stack and is_hidden_tk_loop(stack[0]):
            return "Tk's main loop, as all of its windows are withdrawn"
        return None


def _threads_at_work(but: set[threading.Thread]) -> set[threading.Thread]:
    """The set grows as they start others."""
    if program_threads() <= but:
        return set()
    family = _family()
    family.clear()
    family |= program_threads()  # before the slow part, or one might start another unseen
    family -= but | {thread for thread in program_threads() if is_resting(thread)}
    return family


def _spare_whoever_polls(thread: threading.Thread, leftovers: set[threading.Thread]) -> None:
    """One that asks whether the loop's thread is alive has work to do after the loop."""

    def is_alive() -> bool:
        leftovers.discard(threading.current_thread())
        return type(thread).is_alive(thread)

    vars(thread)["is_alive"] = is_alive


@cache
def _family() -> set[threading.Thread]:
    """What a member starts is left over too: a `Timer` that repeats is a new thread each time.

    Python has no record of who started what, and 3.11 has no audit event for it either.
    """
    family: set[threading.Thread] = set()
    start_thread = threading.Thread.start

    def note_thread(thread: threading.Thread) -> None:
        if threading.current_thread() in family:
            family.add(thread)
        start_thread(thread)

    def note_process(process: Any) -> None:
        start_process(process)
        if threading.current_thread() in family:
            process._config["daemon"] = True  # so it ends with us, yet may have children

    threading.Thread.start = note_thread  # type: ignore
    if module := sys.modules.get("multiprocessing.process"):
        start_process, module.BaseProcess.start = module.BaseProcess.start, note_process
    return family


def _working_threads() -> list[threading.Thread]:
    alive = (thread for thread in threading.enumerate() if not has_finished(thread))
    return [thread for thread in alive if not (thread.daemon or is_resting(thread))]


def _working_processes() -> list[Any]:
    multiprocessing = sys.modules.get("multiprocessing")
    pools = [getattr(t, "processes", {}) for t in threading.enumerate() if is_resting(t)]
    resting = [process for pool in pools for process in list(pool.values())]
    children = multiprocessing.active_children() if multiprocessing else []
    return [child for child in children if not child.daemon and child not in resting]


def _abandon_queues() -> None:
    """At exit, `multiprocessing` waits for what was put in its queues to be read."""
    if queues := sys.modules.get("multiprocessing.queues"):
        for queue in gc.get_objects():
            if issubclass(type(queue), queues.Queue):
                queue._reader.close()

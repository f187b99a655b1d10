"""Tells from a thread's stack what it is waiting for."""

import os
import sys
import threading
import traceback
from types import FrameType

from glutpace.own_modules import package_of

WAITS = {"join", "result", "shutdown", "wait"}
EXITS = {"_shutdown", "_exit_function"}
WAITING_PACKAGES = {"concurrent", "multiprocessing", "queue", "subprocess", "threading"}

Stack = list[FrameType]  # from the innermost frame outwards


def stack_of(thread: threading.Thread) -> Stack:
    frame = sys._current_frames().get(thread.ident or 0)
    return [each for each, _ in traceback.walk_stack(frame)] if frame else []


def place_of(frame: FrameType) -> str:
    return f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}"


def _is_library(frame: FrameType) -> bool:
    is_standard = frame.f_code.co_filename.startswith(os.path.dirname(threading.__file__))
    return is_standard and package_of(frame.f_globals) in WAITING_PACKAGES


def library_call(stack: Stack) -> tuple[str, FrameType | None]:
    """The function of a library that waits, if the thread is in one, and its caller, if any."""
    name = ""
    for frame in stack:
        if not _is_library(frame):
            return name, frame
        name = frame.f_code.co_name
    return name, None


def has_finished(thread: threading.Thread) -> bool:
    """The main thread outlives its script, to wait for the other threads and for processes."""
    stack = stack_of(thread)
    return not stack or any(f.f_code.co_name in EXITS and _is_library(f) for f in stack)


def is_closing_asyncio(thread: threading.Thread) -> bool:
    """`asyncio.run` ends by waiting for its executor."""
    frames = (f for f in stack_of(thread) if f.f_globals.get("__name__") == "asyncio.base_events")
    return any(getattr(f.f_locals.get("self"), "_executor_shutdown_called", False) for f in frames)


def is_hidden_tk_loop(frame: FrameType) -> bool:
    """Whether it is Tk's main loop, with no window that the user could close."""
    tkinter = sys.modules.get("tkinter")
    if not tkinter or frame.f_code is not tkinter.Misc.mainloop.__code__:
        return False
    widgets = [frame.f_locals["self"].nametowidget(".")]
    try:  # Tk hands these calls to the thread that is in its loop.
        for widget in widgets:
            if isinstance(widget, tkinter.Wm) and widget.wm_state() != "withdrawn":
                return False
            widgets += widget.children.values()
    except (RuntimeError, tkinter.TclError):  # the loop has ended meanwhile
        return False
    return True


def is_resting(thread: threading.Thread) -> bool:
    """An executor with nothing to do ends by itself, and any work that it gets now is wanted."""
    stack = stack_of(thread)
    is_idle_worker = bool(stack) and stack[0].f_code.co_name == "_worker" and _is_library(stack[0])
    return is_idle_worker or not getattr(thread, "pending_work_items", True)

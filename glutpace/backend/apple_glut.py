"""Apple's GLUT, which alone can wait for input on macOS.

Its glutMainLoop does nothing but repeat glutCheckLoop, and never returns. So this back end makes
that call itself, with GLUT's timers to end each wait, and exceptions leave as on any system.
"""

import atexit
import ctypes
import sys
import threading
from typing import Any

from glutpace.backend import Hooks
from glutpace.backend.apple_calls import AppleCalls
from glutpace.backend.freeglut import Freeglut
from glutpace.system import libraries
from glutpace.system.native import Library, ffi, symbol_address
from glutpace.timing.units import MS, NEVER

MARGIN_NS = 2 * MS  # GLUT's timers are this rough, so a plain sleep does the end of a wait
MAX_WAIT_NS = 50 * MS  # neither a signal nor another thread can end a wait
MAX_SHARED_WAIT_NS = 4 * MS  # once another thread has tried to

libc = Library(
    lambda name: symbol_address(ctypes.CDLL(None), name),
    """
    int __cxa_atexit(void (*)(void *), void *argument, void *owner)
    void __cxa_finalize(void *owner)
    """,
)


class AppleGlut(Freeglut):
    def __init__(self, library: Any = libraries.glut) -> None:
        super().__init__(AppleCalls(library, self.callback, self.pump))
        self._max_wait_ns = MAX_WAIT_NS
        self._until_ns = 0  # when the pass in progress is to end
        self._alarms_ns: list[int] = []  # of GLUT's timers, which cannot be cancelled
        self._on_alarm = self._on_idle = None

    def open(self, arguments: list[str], hooks: Hooks) -> list[bytes]:
        others = super().open(arguments, hooks)
        if not self._on_alarm:
            self._on_alarm = self.callback("void(*)(int)", self._ring)
            self._on_idle = self.callback("void(*)(void)", lambda: None)
            _run_exit_handlers_on_quit()
        return others

    def destroy(self, number: int, is_game_mode: bool) -> None:
        self.glut.report_closing(number)
        super().destroy(number, is_game_mode)

    def pump(self) -> None:
        self._pass(MAX_WAIT_NS, self._on_idle)

    def wait(self, timeout_ns: int | None) -> None:
        block_ns = NEVER if timeout_ns is None else timeout_ns - MARGIN_NS
        if block_ns < MS:
            super().wait(timeout_ns)
        else:
            self._pass(min(block_ns, self._max_wait_ns), ffi.NULL)

    def wake(self) -> None:
        if threading.current_thread() is not threading.main_thread():
            self._max_wait_ns = MAX_SHARED_WAIT_NS

    def _pass(self, duration_ns: int, idle: Any) -> None:
        """With an idle callback, glutCheckLoop never waits; with none, until input or a timer."""
        self._until_ns = self.clock.now_ns() + duration_ns
        self._arm(self._until_ns)
        self.glut.glutIdleFunc(idle)
        self.glut.glutCheckLoop()

    def _arm(self, due_ns: int) -> None:
        now_ns = self.clock.now_ns()
        self._alarms_ns = [alarm_ns for alarm_ns in self._alarms_ns if alarm_ns > now_ns + MS]
        if due_ns < min(self._alarms_ns, default=NEVER) - MS:
            self.glut.glutTimerFunc(max(0, due_ns - now_ns) // MS, self._on_alarm, 0)
            self._alarms_ns.append(due_ns)

    def _ring(self, _: int) -> None:
        # GLUT may fire a timer just before it starts to wait, and then needs another.
        self._arm(max(self._until_ns, self.clock.now_ns() + MARGIN_NS))
        if self.clock.now_ns() > self._until_ns + MARGIN_NS:  # a menu or a resize has the loop
            self._hooks.step_meanwhile()


def _run_exit_handlers_on_quit() -> None:
    """Quit, in the application's menu, calls C's exit. Logs and output must not be lost."""
    is_armed = True

    def on_c_exit(_: object) -> None:
        if is_armed:
            atexit.unregister(disarm)
            atexit._run_exitfuncs()
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()

    def disarm() -> None:
        """C must not call into a Python that has shut down, and forgets only what it has run."""
        nonlocal is_armed
        is_armed = False
        libc.__cxa_finalize(handler)

    handler = ffi.callback("void(void *)", on_c_exit)
    libc.__cxa_atexit(handler, ffi.NULL, handler)
    atexit.register(disarm)

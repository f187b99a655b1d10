"""What goes on around a program in one process: its log, time limit, display and closing line."""

import atexit
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from glutpace.api import controls
from glutpace.api.state import hot_keys, loop, vsync
from glutpace.cli.settings import DEFAULTS, Settings
from glutpace.cli.summary import Summary
from glutpace.errors import SetupError
from glutpace.files import check_not_an_input
from glutpace.loop.ending import is_at_a_prompt
from glutpace.loop.window import Window

if TYPE_CHECKING:
    from glutpace.cli.time_limit import TimeLimit
    from glutpace.logs.file import LogFile
    from glutpace.logs.writer import FrameLog


class Inheritance(NamedTuple):
    """What a child process needs, to go on with the same run."""

    settings: Settings
    pinned: set[str]
    log_file: "LogFile | None"
    is_command: bool


def _at_childs_exit(action: Callable[[], None]) -> None:
    """A process that `multiprocessing` has forked ends without calling `atexit`'s functions."""
    if (multiprocessing := sys.modules.get("multiprocessing")) and multiprocessing.parent_process():
        multiprocessing.util.Finalize(None, action, exitpriority=0)


class Supervisor:
    def __init__(self) -> None:
        self.has_children = False
        self._settings = Settings()
        self._log: FrameLog | None = None
        self._limit: TimeLimit | None = None
        self._summary = Summary()
        self._is_command = self._is_child = self._has_closed = self._has_ended = False
        loop.presenter.first_frame_listeners.append(self._note)
        loop.close_listeners.append(self._on_close)
        for window in loop.windows.live:
            if window.times.frames:
                self._note(window)
        atexit.register(self._end)  # at exit, so that the closing line follows a traceback

    def add(self, settings: Settings, inputs: Callable[[], Iterable[str]]) -> None:
        """They join those given for the same loop, and replace those of one that has ended."""
        if self._has_closed:
            self._withdraw()
        settings = settings.without(controls.pinned)
        if settings.log is not None and settings.log != self._settings.log:
            from glutpace.logs.file import LogFile

            check_not_an_input(settings.log, inputs())
            self._start_log(LogFile(settings.log))
        if settings.headless and not self._settings.headless:
            from glutpace.cli.headless import start_private_display

            start_private_display()
        settings.apply()
        self._settings = self._settings._replace(**settings.given())
        if settings.seconds:
            self._start_limit()

    def pin(self) -> None:
        """The settings so far are a command line's, which win over the program's own."""
        self._is_command = True
        controls.pinned.update(self._settings.given())

    def inheritance(self) -> Inheritance:
        log_file = self._log.file if self._log else None
        return Inheritance(self._settings, controls.pinned, log_file, self._is_command)

    def inherit(self, parent: Inheritance) -> None:
        """After a fork, what there is already has lost its threads."""
        self._settings, pinned, log_file, self._is_command = parent
        controls.pinned.update(pinned)
        self._is_child, self.has_children, self._summary = True, False, Summary()
        self._start_log(log_file)
        self._start_limit()

    def _note(self, window: Window) -> None:
        if not self._summary.frames:
            _at_childs_exit(self._end)
        self._summary.note(window)

    def _on_close(self) -> None:
        self._has_closed = True
        if is_at_a_prompt():
            self._print_closing_line()
            self._summary = Summary()
            self._start_limit()
            if self._log:
                self._log.flush()

    def _withdraw(self) -> None:
        """A private display stays, because X's libraries hold on to it."""
        names = self._settings.given().keys() - controls.pinned - {"headless"}
        self._settings, self._has_closed = self._settings.without(names), False
        DEFAULTS.without(DEFAULTS.given().keys() - names).apply()
        if hot_keys.chosen_cap is not None:
            controls.set_fps(hot_keys.starting_cap)
        if "vsync" in names:
            vsync.choose(None)
        if "buffer" in names:
            loop.windows.forced_mode = None
        if "log" in names:
            self._start_log(None)
        if "seconds" in names:
            self._start_limit()

    def _start_log(self, file: "LogFile | None") -> None:
        if self._log:
            loop.observers.remove(self._log)
            self._log.close()
            self._log = None
        if file:
            from glutpace.logs.writer import FrameLog

            self._log = FrameLog(file)
            loop.observe(self._log)

    def _start_limit(self) -> None:
        if self._limit:
            self._limit.cancel()
            self._limit = None
        if seconds := self._settings.seconds:
            from glutpace.cli.time_limit import TimeLimit

            self._limit = TimeLimit(loop, seconds, may_interrupt=not is_at_a_prompt())
            if not (self._is_child or is_at_a_prompt()):  # those may never mean to draw
                self._limit.start()

    def _end(self) -> None:
        if not self._has_ended:
            self._has_ended = True
            self._print_closing_line()
            self._start_log(None)

    def _print_closing_line(self) -> None:
        is_bystander = self._is_child or self.has_children or is_at_a_prompt()
        has_failed = isinstance(getattr(sys, "last_value", None), SetupError)
        if not sys.stderr or (is_bystander and not self._summary.frames):
            return
        if self._is_line_wanted() and (is_at_a_prompt() or not has_failed):
            print(self._summary.line() + self._advice(), file=sys.stderr)

    def _is_line_wanted(self) -> bool:
        if self._settings.seconds or hot_keys.chosen_cap is not None or sys.stderr.isatty():
            return True
        # An editor's console is no terminal, but it has to say why a program has become slow.
        return not self._is_command and self._settings.fps is None and self._summary.is_held_back()

    def _advice(self) -> str:
        if (cap := hot_keys.chosen_cap) is None:
            is_useful = hot_keys.enabled and self._summary.is_held_back()
            return " (Shift+F9 is faster, Shift+F8 slower)" * is_useful
        needs_no_vsync = not cap and vsync.is_active  # no cap does not turn it off by itself
        if self._is_command:
            return f"; next time, pass --fps {cap:.5g}" + " --vsync off" * needs_no_vsync
        return (
            f"; next time, call glutpace.install(fps={cap:.5g}{', vsync=False' * needs_no_vsync})"
        )

"""The main loop: read input, run what is due, wait."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Literal

from glutpace import system
from glutpace.errors import GlutpaceError, warn_once
from glutpace.loop.lifecycle import WINDOW_X, WINDOW_Y, Windows
from glutpace.loop.menus import Menus
from glutpace.loop.observer import Observer
from glutpace.loop.presenter import OWN, SCHEDULED, Presenter
from glutpace.loop.session import ACTION_CONTINUE_EXECUTION, ACTION_EXIT, Session
from glutpace.loop.window import Callback, Window
from glutpace.system.libraries import glut
from glutpace.system.native import pyopengl_platform
from glutpace.timing.clock import ProgramClock
from glutpace.timing.scheduler import Scheduler
from glutpace.timing.stats import FrameTimes
from glutpace.timing.units import MS, NEVER, SECOND, US

DEFAULT_FPS = 60.0
MONITOR_CHECK_NS = 2 * SECOND
JOYSTICK_POLL_NS = 10 * MS
INPUT_GAP_NS = 250 * US  # a loop that never waits reads input this often, not at every step
EXIT_WAIT_S = 2


class Loop:
    def __init__(self) -> None:
        self.clock = ProgramClock(system.real_clock())
        self.desktop = system.desktop(self._step_meanwhile)
        self.observers: list[Observer] = []
        self.scheduler: Scheduler[Window] = Scheduler(self.clock, DEFAULT_FPS)
        self.presenter = Presenter(self.scheduler, self.clock, self.observers)
        self.session = Session(self.desktop)
        self.windows = Windows(
            self.session, self.scheduler, self.presenter, self._on_damage, self._on_close_button
        )
        self.menus = Menus(self.session, self.windows)
        self.fps: float | Literal["monitor"] = DEFAULT_FPS
        self.close_action: int | None = None  # unless the program sets one
        self.polls_joystick = False
        self.before_step: Callable[[], None] | None = None  # runs once, outside any callback
        self.has_started = False
        self.outlived_by: list[threading.Thread] = []  # which freeglut's exit would have ended
        self.is_running = False  # in `run`, as opposed to pumped by the program
        self._histories = [FrameTimes()]
        self._opened_ns: int | None = None
        self._vsync: bool | None = None
        self.thread = threading.current_thread()  # the one that has GLUT open
        self._is_exiting = False
        self._monitor_check_ns = self._input_due_ns = 0
        self._leaving = self._close_wanted = self._is_stale = False
        self._asleep = self._stirred = self._glut_has_work = False

    # Settings

    def set_fps(self, fps: float | Literal["monitor"], adaptive: bool = False) -> None:
        self.fps = fps
        self._monitor_check_ns = self.clock.now_ns() + MONITOR_CHECK_NS * bool(self.windows.live)
        rate = self._monitor_fps() if fps == "monitor" else fps
        if (rate, adaptive) != (self.scheduler.fps, self.scheduler.adaptive):
            self.scheduler.set_fps(rate, adaptive)
            self.stir()

    def set_vsync(self, on: bool) -> None:
        self._vsync = on
        for window in self.windows.live:
            with window.made_current():
                self._apply_vsync()
            window.governor.set_fps(self.scheduler.fps, self.scheduler.adaptive)

    def elapsed_ms(self) -> int:
        now_ns = self.clock.now_ns()
        if self._opened_ns is None:
            self._opened_ns = now_ns
        return (now_ns - self._opened_ns) // MS

    def busiest_history(self) -> FrameTimes:
        """Of the window that has shown the most frames, open or not."""
        return max(self._histories, key=lambda times: times.frames)

    # Life cycle

    def open(self, arguments: list[str] | None = None) -> list[bytes] | None:
        if self.session.is_open:
            return None
        self.elapsed_ms()
        if not glut.has("glutMainLoopEvent"):
            from glutpace.loop.hosted import Host

            Host(self.session, self.windows, self._step_meanwhile)
        self.thread = threading.current_thread()
        return self.session.open(arguments or [], self._at_exit)

    def open_window(self, create: Callable[[], int], parent: Window | None = None) -> Window | None:
        self.open()
        if window := self.windows.create(create, parent):
            self.desktop.attach()
            window.context = pyopengl_platform().GetCurrentContext()
            self._histories = [self.busiest_history(), *(w.times for w in self.windows.live)]
            self._apply_vsync()
            self.expect_work()
        return window

    def close(self) -> None:
        """Destroys every window, menu and timer, once GLUT is not in the middle of a callback."""
        self.windows.retire_all()
        self.leave()
        self._close_wanted = self.session.depth > 0 or self.presenter.turn is not OWN
        if self._close_wanted or not self.session.is_open:
            return
        try:
            self.menus.close()
        finally:
            self.scheduler.clear()
            for observer in self.observers[:]:
                observer.closed()
            self.close_action = self._opened_ns = None
            self.polls_joystick = False
            self.session.close()

    def _at_exit(self) -> None:
        """A daemon thread still runs by now, and must close its GLUT itself."""
        if self.thread is threading.current_thread() or not self.thread.is_alive():
            self.close()
        elif self.session.is_open:
            self._is_exiting = True
            self.leave()
            self.thread.join(EXIT_WAIT_S)

    # Requests, which are safe from any thread

    def post(self, window: Window) -> None:
        self.scheduler.post(window)
        self.stir()

    def call_later(self, delay_ms: int, callback: Callback) -> None:
        self.scheduler.timers.arm(self.clock.now_ns(), delay_ms, self.scheduled(callback))
        self.stir()

    def scheduled(self, callback: Callback) -> Callback:
        return partial(self.presenter.call, SCHEDULED, callback)

    def refresh_soon(self) -> None:
        """Shows every window's picture again, if possible without moving the program on."""
        self._is_stale = True
        self.expect_work()

    def leave(self) -> None:
        self._leaving = True
        self.expect_work()

    def expect_work(self) -> None:
        """GLUT puts off changes to windows until its next pass, and does not say that it has."""
        self._glut_has_work = True
        self.stir()

    def stir(self) -> None:
        """The next deadline may have changed."""
        self._stirred = True
        if self._asleep:
            self.desktop.wake()

    # Running

    def run(self) -> None:
        if not self.windows.live:
            raise GlutpaceError("glutMainLoop needs a window: call glutCreateWindow first")
        was_running, self.is_running, self._leaving = self.is_running, True, False
        try:
            self._enter()
            while self.windows.live and not self._leaving:
                self.step()
                self._wait()
            self.outlived_by = threading.enumerate() if self.close_action is None else []
            if self.close_action == ACTION_EXIT:
                raise SystemExit(0)
        finally:
            self.is_running = was_running
            self.close()

    def run_once(self) -> None:
        """One pass for a program that pumps the loop. It waits only for a posted frame."""
        self.open()
        self._enter()
        owed = {window: window.governor.frames for window in self.windows.live}
        self.step(with_idle=False)
        while self.windows.live and (not self.clock.speed or any(map(_is_owed, owed.items()))):
            self._wait(with_idle=False)
            self.step(with_idle=False)
        if self._close_wanted:
            self.close()
        self.presenter.put_back()

    def step(self, with_idle: bool = True) -> None:
        scheduler, windows = self.scheduler, self.windows
        if self._is_exiting:
            self.close()
            raise SystemExit(0)  # which ends a thread quietly
        self._prepare_step()
        if scheduler.busy_since_ns >= self._input_due_ns or self._glut_has_work or windows.doomed:
            self._read_input()
        if self.clock.speed and windows.live:
            scheduler.step(with_idle)

    def _prepare_step(self) -> None:
        if action := self.before_step:
            self.before_step = None
            action()

    def _read_input(self) -> None:
        windows, session = self.windows, self.session
        self.has_started, self._glut_has_work = True, False
        self._input_due_ns = self.scheduler.busy_since_ns + INPUT_GAP_NS
        if windows.doomed and not session.depth:
            windows.destroy_doomed()
        session.run(glut.glutMainLoopEvent)
        self.menus.settle()
        if windows.live and not windows.current():  # it was destroyed, or a menu has its place
            glut.glutSetWindow(windows.live[0].number)
        if self.fps == "monitor" and self.clock.now_ns() >= self._monitor_check_ns:
            self.set_fps("monitor", self.scheduler.adaptive)
        if self._is_stale:
            self._is_stale = False
            for window in windows.live[:]:
                self._refresh(window)

    def _step_meanwhile(self) -> None:
        """Keeps frames coming while the system holds GLUT in a loop of its own."""
        self._prepare_step()
        session = self.session
        is_free = session.depth and self.presenter.turn is OWN and not session.failure
        if is_free and self.clock.speed and self.windows.live and not self._leaving:
            self._enter()
            self.scheduler.step(self.is_running)

    def _refresh(self, window: Window) -> None:
        with window.made_current():
            window.buffers.put_back()
            if self._redraw(window) or (window.keeps_picture and window.times.frames):
                self.presenter.show_again(window)
            elif window.visible:
                self._on_damage(window)

    def _enter(self) -> None:
        self.presenter.end_turn()
        self._input_due_ns = 0
        self.scheduler.busy_since_ns = self.clock.now_ns()

    def _wait(self, with_idle: bool = True) -> None:
        clock, scheduler = self.clock, self.scheduler
        self._stirred = self._glut_has_work or bool(self.windows.doomed and not self.session.depth)
        due_ns = scheduler.next_ns(with_idle) if clock.speed else NEVER
        now_ns = clock.now_ns()
        if due_ns > now_ns and self.windows.live:
            timeout_ns = None if due_ns == NEVER else int((due_ns - now_ns) / clock.speed)
            if self.polls_joystick:
                timeout_ns = min(timeout_ns or NEVER, JOYSTICK_POLL_NS)
            self._asleep = True
            if not self._stirred:
                self.desktop.wait(timeout_ns)
            self._asleep, self._input_due_ns = False, 0
            now_ns = min(clock.now_ns(), due_ns)  # waking late is part of a frame's cost
        scheduler.busy_since_ns = now_ns

    def _redraw(self, window: Window) -> bool:
        return any(observer.redraw(window) for observer in self.observers)

    def _on_damage(self, window: Window) -> None:
        if self.clock.speed:
            self.post(window)
        elif self._redraw(window):
            self.presenter.show_again(window)
        else:
            window.display()

    def _on_close_button(self) -> None:
        if self.close_action == ACTION_CONTINUE_EXECUTION:
            return
        self.leave()
        is_last = self.close_action is None and not self.windows.live
        if not self.is_running and (is_last or self.close_action == ACTION_EXIT):
            raise SystemExit(0)

    def _apply_vsync(self) -> None:
        if self._vsync is not None and not self.desktop.set_swap_interval(int(self._vsync)):
            warn_once(
                "vsync", "this driver does not let a program switch vsync; the cap still holds"
            )

    def _monitor_fps(self) -> float:
        if not self.windows.live:
            return DEFAULT_FPS
        window = self.windows.live[0]
        with window.made_current():
            x, y = glut.glutGet(WINDOW_X), glut.glutGet(WINDOW_Y)
        width, height = window.buffers.size
        if hertz := self.desktop.refresh_hz(x + width // 2, y + height // 2):
            return hertz
        warn_once("refresh", f"the monitor's refresh rate is unknown: using {DEFAULT_FPS:g} fps")
        return DEFAULT_FPS


def _is_owed(debt: tuple[Window, int]) -> bool:
    window, frames = debt
    return window.posted_ns is not None and window.governor.frames == frames

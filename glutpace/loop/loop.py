"""The main loop: read input, run what is due, wait."""

import atexit
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Literal

from glutpace.backend import Backend, Hooks
from glutpace.errors import GlutpaceError, warn_once
from glutpace.loop.dispatch import Dispatcher
from glutpace.loop.events import Events
from glutpace.loop.lifecycle import Windows
from glutpace.loop.menus import Menus
from glutpace.loop.observer import Observer
from glutpace.loop.presenter import SCHEDULED, Presenter
from glutpace.loop.watch import watch
from glutpace.loop.window import Window
from glutpace.system.enums import GLUT
from glutpace.timing.clock import ProgramClock
from glutpace.timing.governor import DEFAULT_FPS, Cap
from glutpace.timing.idle import Watch
from glutpace.timing.scheduler import Scheduler
from glutpace.timing.stats import FrameTimes
from glutpace.timing.ticks import Ticker, Update
from glutpace.timing.units import MS, NEVER, SECOND

MONITOR_CHECK_NS = 2 * SECOND
JOYSTICK_POLL_NS = 10 * MS
UNSEEN_POST_NS = 2 * MS  # the longest that a post by compiled code may go unnoticed
EXIT_WAIT_S = 2


class Loop:
    def __init__(self, backend: Backend, watch: Watch = watch) -> None:
        self.backend, self.cap, self.clock = backend, Cap(), ProgramClock(backend.clock)
        self.scheduler: Scheduler[Window] = Scheduler(self.clock, self.cap, self._call, watch)
        self.presenter = Presenter(backend, self.scheduler)
        self.observers = self.presenter.observers
        self.close_listeners: list[Callable[[], None]] = []  # called once every window is gone
        self.dispatcher = dispatcher = Dispatcher(self.presenter)
        self.windows = windows = Windows(backend, dispatcher, self.presenter)
        self.events = Events(backend, dispatcher, windows, self._on_damage, self._on_close_button)
        self.menus = Menus(backend, dispatcher, windows)
        self.close_action: int | None = None  # unless the program sets one
        self.polls_joystick = False
        self.is_open = self.has_started = False
        self.is_running = False  # in `run`, as opposed to pumped by the program
        self.would_have_exited = False  # GLUT's own loop ends the process unless asked not to
        self.thread = threading.current_thread()  # the one that has GLUT open
        self._histories = [FrameTimes()]
        self._opened_ns: int | None = None
        self._vsync: bool | None = None
        self._chores: deque[Callable[[], None]] = deque()
        self._monitor_check_ns = self._input_due_ns = 0
        self._should_leave = self._should_close = False
        self._is_asleep = self._is_woken = self._glut_has_work = self._has_called = False

    # Settings

    def set_fps(self, fps: float | Literal["monitor"], adaptive: bool = False) -> None:
        self._monitor_check_ns = self.clock.now_ns() + MONITOR_CHECK_NS * bool(self.windows.live)
        rate = self._monitor_fps() if fps == "monitor" else fps or self.backend.uncapped_fps
        self.cap.setting = fps
        if (rate, adaptive) != (self.cap.fps, self.cap.adaptive):
            self.cap.fps, self.cap.adaptive = rate, adaptive
            self.scheduler.restart_governors()
            self.wake()

    def set_vsync(self, on: bool | None) -> None:
        """None leaves it to the driver, in windows that are still to come."""
        self._vsync = on
        for window in self.windows.live:
            with window.made_current():
                self._apply_vsync()
        self.scheduler.restart_governors()

    def refresh_hz(self, window: Window) -> float | None:
        """Of the monitor that shows the middle of the window, if known."""
        with window.made_current():
            x, y = map(self.backend.glut.glutGet, (GLUT.WINDOW_X, GLUT.WINDOW_Y))
        width, height = window.buffers.size
        return self.backend.refresh_hz(x + width // 2, y + height // 2)

    def observe(self, observer: Observer) -> None:
        self.observers.append(observer)
        self.observers.sort(key=lambda each: each.layer)

    def elapsed_ms(self) -> int:
        self.backend.read_ns()  # which moves a virtual clock on
        now_ns = self.clock.now_ns()
        if self._opened_ns is None:
            self._opened_ns = now_ns
        return (now_ns - self._opened_ns) // MS

    def busiest_history(self) -> FrameTimes:
        """Of the window that has shown the most frames, open or not."""
        return max(self._histories, key=lambda times: times.frames)

    # Opening and closing

    def open(self, arguments: list[str] | None = None) -> list[bytes] | None:
        """Returns the arguments that were not GLUT's own, unless it was open already."""
        if self.is_open:
            return None
        self.elapsed_ms()
        fail, report = self.dispatcher.fail, self.dispatcher.report
        next_ns = partial(self.scheduler.next_ns, with_idle=False)
        hooks = Hooks(fail, report, self._step_meanwhile, next_ns, self.windows.any_visible)
        others = self.backend.open(arguments or [], hooks)
        self.is_open, self.would_have_exited, self.thread = True, False, threading.current_thread()
        # freeglut's own exit handler would call back into a Python that has shut down.
        atexit.unregister(self._at_exit)
        atexit.register(self._at_exit)
        return others

    def open_window(self, create: Callable[[], int], parent: Window | None = None) -> Window | None:
        self.open()
        self.expect_work()
        if window := self.windows.create(create, parent, self.events.listen_to_new_window):
            self._histories = [self.busiest_history(), *(w.times for w in self.windows.live)]
            self._apply_vsync()
        return window

    def close_window(self, window: Window) -> None:
        if window.is_open and not self.is_running:  # the next pass may never come
            with window.made_current():
                self.backend.desktop.hide_current_window()
        self.windows.close(window)
        self.expect_work()

    def close(self) -> None:
        """Destroys every window, menu and timer, as soon as no callback is running."""
        self.windows.close_all()
        self.leave()
        self._should_close = self.is_open
        if self.is_open and self.dispatcher.is_outermost:
            try:
                with self.dispatcher.locked():
                    self.menus.destroy_all()
                    self.windows.notify_all()
            finally:
                with self.dispatcher.muted():
                    self._shut_down()

    def _shut_down(self) -> None:
        self.windows.destroy_all()
        self.menus.clear()
        self.scheduler.clear()
        for observer in self.observers[:]:
            observer.closed()
        for listener in self.close_listeners:
            listener()
        self.close_action = self._opened_ns = None
        self.is_open = self.polls_joystick = self._should_close = False
        self.backend.close()
        self.dispatcher.ignore_x_errors()  # they are about windows that are gone
        self.dispatcher.raise_failure()

    def _at_exit(self) -> None:
        """A daemon thread still runs by now, and must close its GLUT itself."""
        if self.thread is threading.current_thread() or not self.thread.is_alive():
            self.close()
        elif self.is_open:
            self.call_between_steps(self._end_thread)
            self.thread.join(EXIT_WAIT_S)

    def _end_thread(self) -> None:
        self.close()
        raise SystemExit(0)

    # Requests, which are safe from any thread

    def post(self, window: Window) -> None:
        self.scheduler.post(window)
        self.wake()

    def call_later(self, delay_ms: int, callback: Callable[[int], object], value: int = 0) -> None:
        self.scheduler.timers.arm(self.clock.now_ns(), delay_ms, callback, value)
        self.wake()

    def call_between_steps(self, chore: Callable[[], None]) -> None:
        if chore not in self._chores:
            self._chores.append(chore)
        self.expect_work()

    def on_tick(self, update: Update, rate: float) -> Ticker:
        window = self.windows.current()

        def tick(dt: float) -> None:
            if window and window.is_open and window is not self.windows.current():
                with window.made_current():
                    self._call(update, dt)
            else:
                self._call(update, dt)

        self.wake()
        return self.scheduler.ticks.add(tick, rate, window)

    def refresh_soon(self) -> None:
        """Shows every window's picture again, if possible without moving the program on."""
        self.call_between_steps(self._refresh)

    def leave(self) -> None:
        self._should_leave = True
        self.expect_work()

    def expect_work(self) -> None:
        """GLUT puts off changes to windows until its next pass, and does not say that it has."""
        self._glut_has_work = True
        self.wake()

    def wake(self) -> None:
        """The next deadline may have changed."""
        self._is_woken = True
        self.scheduler.interrupt()
        if self._is_asleep:
            self.backend.wake()

    # Running

    def run(self) -> None:
        if not self.windows.live:
            raise GlutpaceError("glutMainLoop needs a window: call glutCreateWindow first")
        was_running, self.is_running, self._should_leave = self.is_running, True, False
        try:
            self.run_while(lambda: not self._should_leave)
            if self.close_action == GLUT.ACTION_EXIT:
                raise SystemExit(0)
        finally:
            self.is_running = was_running
            self.would_have_exited = self.close_action in (None, GLUT.ACTION_EXIT)
            self.close()

    def run_while(self, condition: Callable[[], bool]) -> None:
        self._enter()
        while self.windows.live and condition():
            self._step()
            self._wait()

    def run_once(self) -> None:
        """One pass for a program that pumps the loop. It waits only for a posted frame."""
        self.open()
        self._enter()
        frames = {w: w.governor.frames for w in self.windows.live if not w.is_offscreen}
        try:
            self._step(with_idle=False)
            while self.windows.live and (not self.clock.speed or any(map(_is_due, frames.items()))):
                self._wait(with_idle=False)
                self._step(with_idle=False)
        finally:
            if self._should_close:
                self.close()
        self.presenter.put_back()

    def read_input_in_frame(self) -> bool:
        """Serves hot keys and the close button during a long frame. False if the loop is to end."""
        if not self.dispatcher.is_locked:
            self.events.pump_in_frame()
            self.expect_work()
        return not (self.is_running and self._should_leave)

    def _enter(self) -> None:
        self.presenter.end_turn()
        self._input_due_ns = 0
        self.scheduler.start_work(self.clock.now_ns())

    def _step(self, with_idle: bool = True) -> None:
        if self._glut_has_work or self.scheduler.busy_since_ns >= self._input_due_ns:
            self._read_input()
        self._run_due(with_idle)

    def _run_due(self, with_idle: bool) -> None:
        while self._chores:
            self._chores.popleft()()
        if self.clock.speed and self.windows.live:
            self.scheduler.step(with_idle, self._input_due_ns)

    def _read_input(self) -> None:
        windows = self.windows
        self.has_started, self._glut_has_work = True, False
        self._input_due_ns = self.scheduler.busy_since_ns + self.backend.input_gap_ns
        if self._may_destroy():
            windows.tidy_in_next_pass()
        self._has_called = False
        self.events.pump()
        self.menus.apply_changes()
        if self._may_destroy():
            self.expect_work()
        if self.cap.setting == "monitor" and self.clock.now_ns() >= self._monitor_check_ns:
            self.set_fps("monitor", self.cap.adaptive)

    def _may_destroy(self) -> bool:
        windows = self.windows
        if len(windows.all) == len(windows.live) or self.dispatcher.is_inside_glut:
            return False
        return bool(windows.await_destruction())

    def _wait(self, with_idle: bool = True) -> None:
        clock = self.clock
        self._is_woken = self._glut_has_work
        due_ns = self.scheduler.next_ns(with_idle) if clock.speed else NEVER
        now_ns = clock.now_ns()
        if due_ns > now_ns + UNSEEN_POST_NS and self._has_called:
            # Compiled code may have posted a redisplay, which only a pass of GLUT's would reveal.
            self._input_due_ns = 0
        elif due_ns > now_ns and self.windows.live:
            timeout_ns = None if due_ns == NEVER else int((due_ns - now_ns) / clock.speed)
            if self.polls_joystick:
                timeout_ns = min(timeout_ns or NEVER, JOYSTICK_POLL_NS)
            self._is_asleep = True
            if not self._is_woken:
                self.dispatcher.run(self.backend.wait, timeout_ns)
            self._is_asleep, self._input_due_ns = False, 0
            now_ns = min(clock.now_ns(), due_ns)  # waking late is part of a frame's cost
        self.scheduler.start_work(now_ns)

    def _step_meanwhile(self) -> None:
        """Keeps frames coming while the system holds GLUT in a loop of its own."""
        if self.dispatcher.is_between_callbacks and not self._should_leave:
            self._enter()
            self._run_due(with_idle=self.is_running)

    def _call(self, callback: Callable[..., object], *arguments: object) -> None:
        self._has_called = True
        self.presenter.call(SCHEDULED, callback, arguments)

    def _refresh(self) -> None:
        for window in self.windows.live[:]:
            with window.made_current():
                window.buffers.put_back()
                if self._redraw(window) or (window.keeps_picture and window.times.frames):
                    self.presenter.show_again(window)
                elif window.visible:
                    self._on_damage(window)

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
        if self.close_action == GLUT.ACTION_CONTINUE_EXECUTION:
            return
        self.leave()
        is_last = self.close_action is None and not self.windows.live
        if not self.is_running and (is_last or self.close_action == GLUT.ACTION_EXIT):
            self.would_have_exited = self._should_close = True
            raise SystemExit(0)

    def _apply_vsync(self) -> None:
        if self._vsync is not None and not self.backend.set_vsync(self._vsync):
            warn_once("vsync", "this driver lets no program switch vsync; the cap still holds")

    def _monitor_fps(self) -> float:
        if not self.windows.live:
            return DEFAULT_FPS
        if hertz := self.refresh_hz(self.windows.live[0]):
            return hertz
        warn_once("refresh", f"the monitor's refresh rate is unknown: using {DEFAULT_FPS:g} fps")
        return DEFAULT_FPS


def _is_due(window_and_frames: tuple[Window, int]) -> bool:
    """Whether a window is posted, and has had no frame since it had this many."""
    window, frames = window_and_frames
    return window.posted_ns is not None and window.governor.frames == frames

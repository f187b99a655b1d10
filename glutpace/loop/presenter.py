"""Runs the program's callbacks, and finds the frames among their swaps, clears and flushes."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol
from weakref import WeakKeyDictionary

from glutpace.backend import Backend
from glutpace.errors import Site, caller, warn_once
from glutpace.loop.buffers import Mode
from glutpace.loop.compiled_swaps import SwapDetector
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.window import Callback, State, Window
from glutpace.timing.scheduler import Scheduler
from glutpace.timing.units import MS

FLUSH_GAP_NS = 2 * MS  # each flush is costly on a software renderer
UNPACED_INPUT_FRAMES = 2


class Turn(Enum):
    """Which of the program's code is running."""

    OWN = auto()  # outside any callback
    INPUT = auto()
    MOTION = auto()  # input that comes faster than frames do
    SCHEDULED = auto()  # display, idle, a timer or a tick


OWN, INPUT, MOTION, SCHEDULED = Turn


class FrameAbandoned(BaseException):
    """Ends a callback whose window was closed in the middle of its drawing."""


class Stretcher(Protocol):
    """Makes drawing take longer."""

    span_ns: int

    def step(self, window: Window, primitives: int) -> bool:
        """Follows some primitives, or with 0 a clear. Returns whether it shows the progress."""

    def finish(self, window: Window) -> None:
        """The frame is complete."""

    def end_turn(self) -> None:
        """What was drawn for picking, or in setting up, belongs to no frame."""


def _warn(message: str, site: Site | None) -> None:
    warn_once("buffering mismatch", f"this window {message}", site)


class Presenter:
    def __init__(self, backend: Backend, scheduler: Scheduler[Window]) -> None:
        self.turn = OWN
        self.displaying: Window | None = None  # whose display callback is running
        self.stretcher: Stretcher | None = None
        self.batch = 0  # primitives to be reported together; 0 reports each call as it comes
        self._backend, self._gl, self._glut = backend, backend.gl, backend.glut
        self.scheduler, self._clock = scheduler, scheduler.clock
        self.observers: list[Observer] = []
        self.first_frame_listeners: list[Callable[[Window], None]] = []
        self._drawn: list[Window] = []  # in this turn
        self._unpaced: list[Window] = []  # those that have shown a frame at once in this turn
        self._overlaid: list[Window] = []  # those with an overlay in the front buffer
        self._switches: dict[Window, Mode] = {}  # put off until the end of the turn
        self._swap_detectors: WeakKeyDictionary[Window, SwapDetector] = WeakKeyDictionary()
        self._watch_primitives: Callable[[bool], None] = lambda on: None
        self._next_flush_ns = 0

    @property
    def draw_ns(self) -> int:
        return self.stretcher.span_ns if self.stretcher else 0

    def set_stretcher(self, stretcher: Stretcher | None) -> None:
        self.stretcher, self.batch = stretcher, 0
        self.choose_watching()

    def connect(self, watch_primitives: Callable[[bool], None]) -> None:
        """Takes the switch that has GL's functions call `after_drawing`."""
        self._watch_primitives = watch_primitives
        self.choose_watching()

    def choose_watching(self) -> None:
        """Watching slows every primitive, so it is on only while something needs it."""
        buffers = (window.buffers for window in self.scheduler.surfaces)
        is_needed = any(each.is_forced_single or each.front.is_up_to_date for each in buffers)
        self._watch_primitives(is_needed or self.stretcher is not None)

    def call(self, turn: Turn, callback: Callback, arguments: tuple[object, ...] = ()) -> None:
        outer = self.turn, self._drawn, self._unpaced
        self.turn, self._drawn, self._unpaced = turn, [], []
        try:
            if self._overlaid:
                self.put_back()
            callback(*arguments)
            if self._drawn or self._switches or self.stretcher:
                self.end_turn()
        except FrameAbandoned:
            pass
        finally:
            self.turn, self._drawn, self._unpaced = outer

    def display(self, window: Window) -> None:
        if not (callback := window.callbacks.get("Display")):
            return
        outer, self.displaying = self.displaying, window
        try:
            if window.is_plain and self._glut.glutGetWindow() == window.number:  # the quick way
                self.call(SCHEDULED, callback)
                if window.state is not State.GONE:
                    self._glut.glutSetWindow(window.number)
            else:
                with window.made_current():
                    self.call(SCHEDULED, self._display, (window, callback))
        finally:
            self.displaying = outer

    def swap(self, window: Window) -> None:
        if window.buffers.asked == "single":
            _warn("swaps, but asked for one buffer: add GLUT_DOUBLE to its mode", caller())
            self._gl.glFlush()  # which is all that GLUT does there
            self.after_flush(window)
        else:
            window.has_swapped, window.is_plain = True, window.buffers.mode == "double"
            window.buffers.front.is_up_to_date = False  # not every way of drawing is watched
            self._present(window)

    def before_clear(self, window: Window) -> None:
        buffers = window.buffers
        if buffers.is_target():
            if buffers.is_unclipped():
                if window.cleared_at and window.flushed_at and buffers.asked == "single":
                    self._present(window)
                window.cleared_at, window.flushed_at = caller(), None
            buffers.put_back()
            buffers.retarget()
            self._note_drawing(window)

    def after_drawing(self, window: Window, primitives: int) -> None:
        """A clear counts as none."""
        buffers, stretcher, is_clear = window.buffers, self.stretcher, not primitives
        buffers.front.is_up_to_date = False
        if stretcher:
            if buffers.is_compiling() or stretcher.step(window, primitives):
                return
        elif is_clear or not buffers.is_forced_single:
            self.choose_watching()
        # Drivers queue commands, so forced single buffering would not flicker without flushes.
        now_ns = self._clock.source.now_ns
        if buffers.is_forced_single and (is_clear or now_ns() >= self._next_flush_ns):
            self._show_flush(window) if buffers.is_emulated else self._gl.glFlush()
            self._next_flush_ns = now_ns() + FLUSH_GAP_NS

    def after_flush(self, window: Window) -> None:
        if window.buffers.is_emulated:
            self._show_flush(window)
        if not window.flushed_at and window.keeps_picture and window.buffers.is_target():
            window.flushed_at = caller()
            self._note_drawing(window)

    def switch(self, window: Window, mode: Mode, is_inside_begin: bool = False) -> None:
        if is_inside_begin or window.buffers.is_compiling():
            self._switches[window] = mode
        else:
            self._switches.pop(window, None)
            if mode != window.buffers.mode and not window.keeps_picture:
                self.scheduler.post(window)  # what its last swap left is not worth keeping
            window.buffers.switch(mode)
            window.is_plain = window.has_swapped and window.buffers.mode == "double"
            if not window.buffers.is_emulated:
                window.buffers.front.end_frame()
                window.buffers.front.resume_vsync(self._backend.desktop)
            self.choose_watching()

    def show_again(self, window: Window) -> None:
        """Shows what the draw buffer holds, with any overlay drawn afresh. It is not a frame."""
        window.buffers.put_back()
        if window.buffers.is_emulated:
            window.buffers.front.suspend_vsync(self._backend.desktop)
        self._complete(window)
        window.flip()
        self._after_flip(window)
        for observer in self.observers[:]:
            observer.reshown(window)

    def end_turn(self) -> None:
        drawn, self._drawn = self._drawn, []
        for window in drawn:
            if window.has_drawn and window.is_open and self._ends_frame(window):
                with window.made_current():
                    self._present(window, is_shown=self._has_swapped_unseen(window))
            window.forget_drawing()
        if self.stretcher and self.turn is not SCHEDULED:
            self.stretcher.end_turn()
        switches, self._switches = self._switches, {}
        for window, mode in switches.items():
            if window.is_open:
                with window.made_current():
                    self.switch(window, mode)

    def put_back(self) -> None:
        while self._overlaid:
            if (window := self._overlaid.pop()).is_open:
                with window.made_current():
                    window.buffers.put_back()

    def _display(self, window: Window, callback: Callback) -> None:
        if window.buffers.asked == "single":
            self._note_drawing(window)
        callback()

    def _note_drawing(self, window: Window) -> None:
        window.has_drawn = True
        if window not in self._drawn:
            self._drawn.append(window)

    def _ends_frame(self, window: Window) -> bool:
        """Whether the end of this turn shows a window that was drawn in and not swapped."""
        if window.buffers.asked == "single":
            if self.turn is OWN:
                return window.flushed_at is not None
            if window.cleared_at and not window.flushed_at and self.turn is SCHEDULED:
                advice = "end the drawing with glFlush()"
                _warn(f"clears here, but never flushes: {advice}", window.cleared_at)
            return True
        # Colour picking draws in the back buffer on purpose.
        return not window.has_swapped and self.turn is SCHEDULED

    def _has_swapped_unseen(self, window: Window) -> bool:
        if window.buffers.asked == "single":
            return False
        if window not in self._swap_detectors:
            self._swap_detectors[window] = SwapDetector(window.buffers)
        if is_forgotten := self._swap_detectors[window].needs_swap():
            site = window.flushed_at or window.cleared_at
            _warn("asked for GLUT_DOUBLE: end the drawing with glutSwapBuffers()", site)
        return not is_forgotten

    def _show_flush(self, window: Window) -> None:
        """What a flush does by itself where the front buffer is real."""
        buffers, now_ns = window.buffers, self._clock.source.now_ns
        buffers.front.is_up_to_date = False
        if buffers.front.can_afford_swap(start_ns := now_ns()) and buffers.is_target():
            self.show_again(window)
            buffers.front.swapped(start_ns, now_ns())
            self.choose_watching()

    def _present(self, window: Window, is_shown: bool = False) -> None:
        scheduler, clock, times = self.scheduler, self._clock, window.times
        window.forget_drawing()
        if self.stretcher:
            self.stretcher.finish(window)
            if window.state is State.GONE:
                return
        if window.is_plain and not self.observers:  # the quick way
            window.swaps = True
        else:
            self._complete(window, is_shown)
            if window.buffers.front.end_frame():
                window.buffers.put_back()
                window.swaps = False
        shown_ns, work_ns, late = scheduler.present(window, at_once=not self._is_paced(window))
        self._after_flip(window)

        shown_ns = clock.to_real(shown_ns)
        times.add(shown_ns, late)
        if times.frames == 1:
            for listener in self.first_frame_listeners:
                listener(window)
        if self.observers:
            length_ns = shown_ns - times.recent_ns[-2] if times.frames > 1 else 0
            work_ns = int(work_ns / clock.speed) if clock.speed else work_ns
            wait_ns = max(0, length_ns - work_ns)
            frame = Frame(shown_ns, length_ns, work_ns, wait_ns, late, window.governor.fps)
            for observer in self.observers[:]:
                observer.shown(window, frame)

    def _is_paced(self, window: Window) -> bool:
        """An input callback that waited would fall behind its events, unless it is an animation."""
        if self.turn is INPUT and self._unpaced.count(window) < UNPACED_INPUT_FRAMES:
            self._unpaced.append(window)
            return False
        # While the program is paused no deadline comes, so none may be used up.
        return self.turn is not MOTION and not window.is_offscreen and self._clock.speed > 0

    def _complete(self, window: Window, is_shown: bool = False) -> None:
        if window.is_plain:
            window.swaps = True
            self._tell_drawn(window)
            return
        buffers = window.buffers
        with buffers.bound():
            buffers.put_back()
            window.swaps = not is_shown and buffers.needs_swap()
            if window.swaps and buffers.can_copy and (window.keeps_picture or buffers.is_emulated):
                buffers.keep(buffers.whole)  # a swap leaves the back buffer undefined
            self._tell_drawn(window)
            if not window.swaps:
                self._gl.glFlush()  # Mesa shows the front buffer only while the window is bound

    def _tell_drawn(self, window: Window) -> None:
        for observer in self.observers:
            observer.drawn(window)

    def _after_flip(self, window: Window) -> None:
        buffers = window.buffers
        if buffers.has_saved_pixels():
            if window.swaps:
                buffers.put_back()
            elif window not in self._overlaid:
                self._overlaid.append(window)
        # Mesa's software driver looks at a window's size only at the first GL call after a flip.
        # If that came before a resize, this frame had the old size, so draw another.
        if window.shown_size != buffers.size:
            window.shown_size = buffers.size
            self.scheduler.post(window)

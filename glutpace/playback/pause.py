"""Pause, single step and slow motion: all three set the speed of the program's clock."""

from functools import partial
from typing import Literal
from weakref import WeakKeyDictionary

from glutpace.loop.loop import Loop
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.picture import Picture
from glutpace.loop.window import Window
from glutpace.timing.governor import DEFAULT_FPS

SLOW_MOTION = 0.25
PAUSE_WITHIN_MS = 50  # a pause waits this long for a frame to keep
STEP_WITHIN_MS = 2000
# With slow drawing, as shares of a frame's time:
PAUSE_SHARE = 1 / 2  # where a pause that came between frames stops the next one
STEP_SHARE = 1 / 8


class Playback(Observer):
    """Many programs move on inside display, so a paused window is repainted from a saved frame."""

    layer = -1  # the saved frame must not have the overlay in it

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._speed = 1.0  # when not paused
        self._stop: object = None  # stands for the stop that is on its way
        self._lent: tuple[float, float | Literal["monitor"]] | None = None  # a cap, and the old one
        self._pictures: WeakKeyDictionary[Window, Picture] = WeakKeyDictionary()
        self._saved: set[int] = set()  # the windows whose picture is their latest frame
        self._share = self._stop_share = 0.0  # how far a slow frame has got, and is to get

    def toggle_pause(self) -> None:
        if self not in self._loop.observers:
            self._stop_share = self._share or PAUSE_SHARE
            self._stop_after_frame(PAUSE_WITHIN_MS)
            return
        self._loop.observers.remove(self)
        self._stop = None
        self._saved.clear()
        self._loop.clock.set_speed(self._speed)

    def step(self) -> None:
        self._stop_share = self._share + STEP_SHARE
        self._stop_after_frame(STEP_WITHIN_MS if self in self._loop.observers else PAUSE_WITHIN_MS)

    def stop_in_frame(self, share: float) -> None:
        """Slow drawing has used this share of a frame's time, and could stand still here."""
        self._share = share
        if self._stop and share >= self._stop_share:
            self._stop_clock(self._stop)

    def toggle_slow_motion(self) -> None:
        loop = self._loop
        self._speed = SLOW_MOTION if self._speed == 1 else 1.0
        if loop.clock.speed:
            loop.clock.set_speed(self._speed)
        scheduler, lent, self._lent = loop.scheduler, self._lent, None
        if self._speed == 1:
            if lent and loop.cap.setting == lent[0]:  # unless the cap has been changed since
                loop.set_fps(lent[1], loop.cap.adaptive)
            return
        # Nothing waits for the clock in a program that is under its cap, or has none.
        fps = min(loop.busiest_history().fps(loop.clock.source.now_ns()), 1000)
        if not loop.cap.setting:
            self._lent = max(fps, DEFAULT_FPS), loop.cap.setting
        elif scheduler.idle and 1 < fps < 0.9 * loop.cap.fps:
            self._lent = fps, loop.cap.setting
        if self._lent:
            loop.set_fps(self._lent[0], loop.cap.adaptive)

    def drawn(self, window: Window) -> None:
        if window.buffers.can_copy:
            picture = self._pictures.setdefault(window, window.buffers.new_picture())
            picture.save(window.buffers.canvas, window.buffers.whole)
            self._saved.add(window.number)

    def shown(self, window: Window, frame: Frame) -> None:
        self._halt(self._stop)

    def closed(self) -> None:
        self.toggle_pause()  # it observes only while paused

    def redraw(self, window: Window) -> bool:
        picture = self._pictures.get(window)
        if not picture or window.number not in self._saved or picture.rect != window.buffers.whole:
            return False
        picture.restore(window.buffers.canvas)
        return True

    def _stop_after_frame(self, within_ms: int) -> None:
        if self not in self._loop.observers:
            self._loop.observe(self)
        self._loop.clock.set_speed(self._speed)
        self._stop = object()
        self._loop.call_later(within_ms, partial(self._halt, self._stop))

    def _halt(self, stop: object, *_: int) -> None:
        """Not at once: the callback that is running may be waiting for the clock."""
        if stop and stop is self._stop:
            self._loop.call_between_steps(partial(self._stop_clock, stop))

    def _stop_clock(self, stop: object) -> None:
        if stop is self._stop:
            self._stop = None
            self._loop.clock.set_speed(0)
            self._loop.refresh_soon()  # for the overlay to say so

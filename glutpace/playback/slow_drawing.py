"""Stretches each frame's drawing over a set time, so that it can be watched.

Nothing says how many primitives a frame will have, so it is expected to have as many as the last.
"""

from dataclasses import dataclass
from numbers import Real
from typing import Any

from glutpace.loop.loop import Loop
from glutpace.loop.presenter import INPUT, MOTION, OWN, FrameAbandoned, Stretcher, Turn
from glutpace.loop.window import Window
from glutpace.playback.inset import Inset
from glutpace.playback.pause import Playback
from glutpace.timing.governor import DEFAULT_FPS
from glutpace.timing.units import MS

MAX_DRAW_MS = 60_000
KEY_DRAW_MS = 2000.0  # the hot key's slow setting
SLOW_NS = 250 * MS  # from here on, the eye can follow a frame
FINISHED_SHARE = 1 / 8  # of a slow frame's time is for looking at the finished picture
MIN_SHOWS = 10  # a frame
BATCHES = 4  # of primitives between two shows; attending to each one would slow a large scene
SLICE_NS = 30 * MS  # the longest that the picture and the hot keys go unattended
PAUSED_SLICE_NS = 100 * MS

Kind = tuple[Window, Turn, bool]  # a stroke added on a click is no guide to the size of a redraw


def checked_draw_ms(ms: Any) -> float:
    if isinstance(ms, Real) and not isinstance(ms, bool) and 0 <= float(ms) <= MAX_DRAW_MS:
        return float(ms)
    advice = f"give milliseconds up to {MAX_DRAW_MS:,}, or 0 for off"
    raise ValueError(f"{ms!r} is not a drawing time: {advice}")


@dataclass
class _Drawing:
    """A frame in progress. Its times are on the program's clock, so a pause holds it."""

    kind: Kind
    expected: int  # primitives; 0 if the frame is only counted, and not stretched
    start_ns: int
    shown_ns: int
    done: int = 0


class SlowDrawing(Stretcher):
    def __init__(self, loop: Loop, playback: Playback) -> None:
        self.ms = 0.0
        self._loop, self._playback, self._inset = loop, playback, Inset()
        self._drawings: dict[Window, _Drawing] = {}
        self._counts: dict[Kind, int] = {}
        self._read_input_at_ns = 0

    def set_ms(self, ms: float) -> None:
        self.ms = checked_draw_ms(ms)
        self.span_ns = round(self.ms * MS)
        loop = self._loop
        loop.presenter.set_stretcher(self if self.span_ns else None)
        if not self.span_ns:
            self._drawings.clear()
            self._counts.clear()
        if self._is_slow and self._inset not in loop.observers:
            loop.observe(self._inset)
        elif not self._is_slow and self._inset in loop.observers:
            loop.observers.remove(self._inset)
            self._inset.forget_frames()

    def cycle(self) -> None:
        """Off, half a frame, two seconds. Even a still picture is drawn again, to show it."""
        half_frame_ms = round(500 / (self._loop.cap.fps or DEFAULT_FPS), 2)
        self.set_ms(next((ms for ms in (half_frame_ms, KEY_DRAW_MS) if ms > self.ms), 0))
        if self.ms:
            for window in self._loop.windows.live:
                self._loop.post(window)

    def step(self, window: Window, primitives: int) -> bool:
        drawing = self._drawings.get(window) or self._begin(window, is_clear=not primitives)
        drawing.done += primitives
        now_ns, gap_ns = self._loop.clock.now_ns(), min(self.span_ns // MIN_SHOWS, SLICE_NS)
        between_shows = drawing.expected * gap_ns // self.span_ns
        self._loop.presenter.batch = drawing.expected and max(between_shows // BATCHES, 1)
        if not drawing.expected:
            return False
        is_ahead = drawing.start_ns + self._share(drawing) * self.span_ns >= now_ns + gap_ns
        if is_ahead or now_ns > drawing.shown_ns + gap_ns:
            self._hold(window, drawing)
        return True

    def finish(self, window: Window) -> None:
        self._loop.presenter.batch = 0
        if not (drawing := self._drawings.pop(window, None)):
            return
        was_known = drawing.kind in self._counts and self._can_show(window)
        self._counts = {kind: count for kind, count in self._counts.items() if kind[0].is_open}
        self._counts[drawing.kind] = drawing.done
        if drawing.expected:
            self._hold(window, drawing, is_finished=True)
            self._playback.stop_in_frame(0)
        elif drawing.done and not was_known and self._loop.presenter.displaying is window:
            self._loop.post(window)  # a still picture would never be drawn again

    def end_turn(self) -> None:
        self._drawings.clear()
        self._loop.presenter.batch = 0

    @property
    def _is_slow(self) -> bool:
        return self.span_ns >= SLOW_NS

    def _has_inset(self, window: Window) -> bool:
        return self._is_slow and window.buffers.mode == "double" and window.buffers.can_copy

    def _can_show(self, window: Window) -> bool:
        return not self._has_inset(window) or self._inset.has_frame(window)

    def _begin(self, window: Window, is_clear: bool) -> _Drawing:
        loop, turn = self._loop, self._loop.presenter.turn
        kind, now_ns = (window, turn, is_clear), loop.clock.now_ns()
        # Input that is drawn slowly would pile up.
        is_behind = turn is MOTION or (turn is INPUT and bool(loop.dispatcher.deferred))
        is_watched = loop.clock.speed and not window.is_offscreen and self._can_show(window)
        expected = self._counts.get(kind, 0) if is_watched and not is_behind else 0
        self._read_input_at_ns = loop.clock.source.now_ns() + SLICE_NS
        self._drawings[window] = _Drawing(kind, expected, now_ns, now_ns)
        return self._drawings[window]

    def _share(self, drawing: _Drawing) -> float:
        """The share of the frame's time after which its next primitive is due."""
        end = 1 - max(FINISHED_SHARE * self._is_slow, 1 / (drawing.expected + 1))
        return end * min((drawing.done + 1) / drawing.expected, 1)

    def _hold(self, window: Window, drawing: _Drawing, is_finished: bool = False) -> None:
        """Shows the picture so far until more of it is due. A hot key may change any setting."""
        clock = self._loop.clock
        while self.span_ns and drawing.expected:
            self._playback.stop_in_frame((clock.now_ns() - drawing.start_ns) / self.span_ns)
            self._show(window, drawing, is_finished)
            share = 1 if is_finished else self._share(drawing)
            due_ns = drawing.start_ns + round(share * self.span_ns)
            now_ns = clock.source.now_ns()
            wake_ns = min(clock.to_real(due_ns), now_ns + SLICE_NS)
            now_ns = clock.source.sleep_until(wake_ns if clock.speed else now_ns + PAUSED_SLICE_NS)
            window.buffers.put_back()  # what lay under the overlay
            if now_ns >= self._read_input_at_ns:
                self._read_input_at_ns = now_ns + SLICE_NS
                self._read_input(window, drawing)
            if clock.speed and clock.source.now_ns() >= clock.to_real(due_ns):
                break
        drawing.shown_ns = clock.now_ns()

    def _show(self, window: Window, drawing: _Drawing, is_finished: bool) -> None:
        if window.buffers.mode == "single":
            self._loop.presenter.show_again(window)
        elif self._has_inset(window) and self._inset.has_frame(window):
            with self._inset.showing(min(drawing.done / drawing.expected, 1), is_finished):
                self._loop.presenter.show_again(window)

    def _read_input(self, window: Window, drawing: _Drawing) -> None:
        with window.made_current():
            if not self._loop.read_input_in_frame() or not window.is_open:
                drawing.expected = 0
        if not window.is_open and self._loop.presenter.turn is not OWN:
            raise FrameAbandoned

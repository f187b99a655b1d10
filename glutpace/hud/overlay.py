"""What the overlay shows."""

from collections import deque
from collections.abc import Callable, Iterator

from glutpace.errors import warn_once
from glutpace.hud.figures import roughly
from glutpace.hud.hosts import is_host, show
from glutpace.hud.panel import COMPACT, FULL, Layout, Panel
from glutpace.loop.loop import Loop
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.window import Window
from glutpace.timing.stats import low
from glutpace.timing.units import MS, SECOND

MARGIN_PX = 8
READING_GAP_NS = 250 * MS  # figures that change faster cannot be read
SPARSE_FRAME_NS = 25 * MS
FASTEST_GRAPHED_FPS = 4000


class Hud(Observer):
    """Composes a panel in the slack after each frame, and copies it onto the next."""

    def __init__(self, loop: Loop, has_hot_keys: Callable[[], bool]) -> None:
        self._loop, self._has_hot_keys = loop, has_hot_keys
        self._gauges: dict[Window, _Gauge] = {}

    def drawn(self, window: Window) -> None:
        buffers = window.buffers
        if not is_host(window, self._loop.windows.live):
            self._gauges.pop(window, None)
            return
        if not buffers.can_copy:
            warn_once("no overlay", "the overlay needs OpenGL 3; update the graphics driver")
            return
        width, height = buffers.size
        layout = FULL if width >= 1.5 * FULL.width and height >= 1.5 * FULL.height else COMPACT
        gauge = self._gauges.get(window)
        if gauge is None or gauge.panel.layout is not layout:
            self._gauges = {w: g for w, g in self._gauges.items() if w.is_open}
            gauge = self._gauges[window] = _Gauge(self._loop, window, layout)
        # A paused or still window has no next frame, so a new setting must show on this one.
        gauge.note_settings(self._has_hot_keys())
        corner = width - layout.width - MARGIN_PX, height - layout.height - MARGIN_PX
        show(gauge.panel, window, *corner)

    def shown(self, window: Window, frame: Frame) -> None:
        if gauge := self._gauges.get(window):
            gauge.add(frame)


class _Gauge:
    """Keeps one window's panel up to date."""

    def __init__(self, loop: Loop, window: Window, layout: Layout) -> None:
        self.panel = Panel(layout)
        self._loop, self._window = loop, window
        self._settings: object = None
        self._graphed: deque[Frame] = deque(maxlen=layout.graph.width)
        self._graph_top_ns = 0.0
        self._unread: list[Frame] = []
        self._read_ns, self._ticks_done = loop.clock.source.now_ns(), loop.scheduler.ticks.done
        self._readings: Iterator[tuple[str, str]] = iter(())
        for reading in self._read(self._read_ns):
            self.panel.write(*reading)

    def note_settings(self, has_hot_keys: bool) -> None:
        fps, mode = self._window.governor.fps, self._window.buffers.mode
        settings = fps, mode, (speed := self._loop.clock.speed), has_hot_keys
        if settings == self._settings:
            return
        self._settings = settings
        cap = f"of {fps:.5g} fps" if fps else "uncapped"
        pace = "" if speed == 1 else f"slow {speed:g}x" if speed else "paused"
        self.panel.write("cap", cap)
        self.panel.write("buffering", f"{mode} buffered")
        self.panel.write("speed", pace)
        self.panel.write("brief", pace or cap)
        self.panel.show_legend(has_hot_keys)

    def add(self, frame: Frame) -> None:
        self._unread.append(frame)
        self._graphed.append(frame)
        self._plot(frame)
        # One figure a frame, so that no frame pays for them all, unless frames are far apart.
        if frame.shown_ns - self._read_ns >= READING_GAP_NS:
            self._readings = self._read(frame.shown_ns)
        for reading in self._readings:
            self.panel.write(*reading)
            if frame.length_ns < SPARSE_FRAME_NS:
                break

    def _read(self, now_ns: int) -> Iterator[tuple[str, str]]:
        frames, self._unread = self._unread, []
        ticks, times = self._loop.scheduler.ticks, self._window.times
        span_ns = now_ns - self._read_ns
        tick_rate = max(ticks.done - self._ticks_done, 0) * SECOND / span_ns if span_ns else 0
        self._read_ns, self._ticks_done = now_ns, ticks.done
        fps = times.fps(now_ns)
        yield "fps", _rate(fps)
        could_run = roughly(self._window.governor.could_run_fps)
        yield "could run", could_run and f"about {could_run} fps"
        yield "could run briefly", could_run and f"could run at {could_run}"
        yield "work", _duration(_mean([frame.work_ns for frame in frames]))
        yield "wait", _duration(_mean([frame.wait_ns for frame in frames]))
        yield "ticks", f"{tick_rate:.0f} /s" if ticks.tickers else "none"
        yield "late", str(times.late_frames)
        yield "dropped", str(ticks.dropped)
        low_ns = low(times.lengths_ns(), 100)
        yield "1% low", _rate(SECOND / low_ns if low_ns else 0)
        self._scale_graph(self._window.governor.fps, fps)
        yield "scale", f"0 to {_duration(self._graph_top_ns)}"

    def _scale_graph(self, cap_fps: float, fps: float) -> None:
        """A frame at the cap reaches halfway up. The scale doubles until a usual frame fits."""
        top_ns = 2 * SECOND / (cap_fps or FASTEST_GRAPHED_FPS)
        usual_ns = SECOND / fps if fps else 0
        while top_ns < 1.25 * usual_ns:
            top_ns *= 2
        if top_ns != self._graph_top_ns:
            self._graph_top_ns = top_ns
            for frame in self._graphed:  # as many as the graph is wide, or all there have been
                self._plot(frame)

    def _plot(self, frame: Frame) -> None:
        top_ns = self._graph_top_ns
        self.panel.plot(frame.length_ns / top_ns, frame.work_ns / top_ns, frame.late)


def _mean(values: list[int]) -> float:
    return sum(values) / len(values) if values else 0


def _rate(fps: float) -> str:
    return f"{fps:.1f}" if round(fps, 1) < 1000 else f"{fps:.0f}"


def _duration(time_ns: float) -> str:
    return f"{time_ns / MS:.2f} ms" if time_ns < 10 * MS else f"{time_ns / MS:.1f} ms"

"""One line on a whole run: frames, rate, evenness and CPU."""

import time

from glutpace.loop.loop import Loop
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.window import Window
from glutpace.timing.stats import median, percentile
from glutpace.timing.units import MS


class Summary(Observer):
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._start_s = self._start_cpu_s = 0.0
        loop.observe(self)

    def shown(self, window: Window, frame: Frame) -> None:
        """CPU counts from the first frame, to leave out start-up."""
        self._start_s, self._start_cpu_s = time.perf_counter(), time.process_time()
        self._loop.observers.remove(self)

    def line(self) -> str:
        times = self._loop.busiest_history()
        if times.frames < 2:
            return "glutpace: 1 frame" if times.frames else "glutpace: 0 frames"
        lengths_ns = times.lengths_ns()
        usual_ns = median(lengths_ns)
        spread_ns = percentile(sorted(abs(length - usual_ns) for length in lengths_ns), 0.9)
        cpu = (time.process_time() - self._start_cpu_s) / (time.perf_counter() - self._start_s)
        return (
            f"glutpace: {times.frames} frames, {times.mean_fps():.2f} fps,"
            f" evenness ±{spread_ns / MS:.3f} ms (90% of frames), {times.late_frames} late,"
            f" CPU {cpu:.1%}"
        )

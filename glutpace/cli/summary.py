"""One line on a whole run: frames, rate, evenness, CPU, and how to get another speed."""

import time

from glutpace.hud.figures import roughly
from glutpace.loop.window import Window
from glutpace.timing.stats import median, percentile
from glutpace.timing.units import MS

AT_THE_CAP = 0.95


class Summary:
    """Describes the window that has shown the most frames."""

    def __init__(self) -> None:
        self._windows: list[Window] = []  # those that have shown the most frames, or may yet
        self._start_s = self._start_cpu_s = 0.0

    @property
    def frames(self) -> int:
        return self._window.times.frames if self._window else 0

    @property
    def _window(self) -> Window | None:
        return max(self._windows, key=lambda window: window.times.frames, default=None)

    def note(self, window: Window) -> None:
        """It has shown its first frame."""
        if not (busiest := self._window):  # CPU counts from the first frame, to leave out start-up
            self._start_s, self._start_cpu_s = time.perf_counter(), time.process_time()
        self._windows = [w for w in self._windows if w.is_open or w is busiest] + [window]

    def line(self) -> str:
        if not self._window or self.frames < 2:
            return "glutpace: 1 frame" if self.frames else "glutpace: 0 frames"
        times, could_run = self._window.times, roughly(self._window.governor.could_run_fps)
        lengths_ns = times.lengths_ns()
        usual_ns = median(lengths_ns)
        spread_ns = percentile(sorted(abs(length - usual_ns) for length in lengths_ns), 0.9)
        cpu = (time.process_time() - self._start_cpu_s) / (time.perf_counter() - self._start_s)
        return (
            f"glutpace: {times.frames} frames, {times.mean_fps():.2f} fps,"
            f" evenness ±{spread_ns / MS:.3f} ms (90% of frames), {times.late_frames} late,"
            f" CPU {cpu:.1%}{could_run and f'; it could run at about {could_run} fps'}"
        )

    def is_held_back(self) -> bool:
        """Whether it is the cap that has set the program's speed."""
        if not self._window:
            return False
        cap_fps, fps = self._window.governor.fps, self._window.times.mean_fps()
        return 0 < AT_THE_CAP * cap_fps < fps < self._window.governor.could_run_fps / 2

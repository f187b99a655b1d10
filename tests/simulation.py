"""The real loop on the fake back end, with programs that only take time."""

from itertools import pairwise

from fake_backend import BOOT_NS, FakeBackend, FakeClock

from glutpace.loop.loop import Loop
from glutpace.loop.observer import Observer
from glutpace.system.enums import GLUT
from glutpace.timing.clock import PreciseClock
from glutpace.timing.idle import Conduct
from glutpace.timing.units import MS, SECOND


class RoughClock(PreciseClock):
    """The real sleeping and spinning, on a sleep that overshoots. A reading takes a microsecond."""

    def __init__(self, overshoot, max_spin_ns):
        self.time_ns, self.slept_ns, self._overshoot = BOOT_NS, 0, overshoot
        super().__init__(self._read, self._sleep, max_spin_ns)

    def _read(self):
        self.time_ns += 1000
        return self.time_ns

    def _sleep(self, duration_ns):
        duration_ns += self._overshoot()
        self.time_ns += duration_ns
        self.slept_ns += duration_ns


class Scene(Observer):
    """A program's window, whose drawing costs `cost_ms`."""

    def __init__(self, loop, cost_ms):
        self.loop, backend = loop, loop.backend
        self.window = loop.open_window(backend.glutCreateWindow)
        self.governor, self.driver = self.window.governor, backend.drivers[self.window.number]
        self.cost_ms = cost_ms if callable(cost_ms) else lambda: cost_ms
        self.on_display = lambda: None
        self.started_ns, self.shown_ns, self.frames = [], self.driver.shown_ns, []
        loop.events.listen(self.window, "Display", lambda: (self.on_display(), self.draw()))
        loop.observe(self)
        self.show(True)

    @property
    def late(self):
        return [frame.late for frame in self.frames]

    def show(self, is_visible):
        self.loop.backend.send(self.window.number, "WindowStatus", 1 if is_visible else GLUT.HIDDEN)

    def post(self):
        self.loop.post(self.window)

    def draw(self):
        clock = self.driver.clock
        self.started_ns.append(clock.now_ns())
        self.driver.draw()
        clock.work(self.cost_ms())
        self.loop.presenter.swap(self.window)

    def shown(self, window, frame):
        if window is self.window:
            self.frames.append(frame)

    def forget(self):
        for history in (self.started_ns, self.shown_ns, self.frames):
            history.clear()


def unwatched(callback, arguments, closely):
    callback(*arguments)
    return Conduct()


class Simulation:
    def __init__(self, fps=60, adaptive=False, oversleep=lambda: 0, watch=unwatched):
        self.clock = FakeClock(oversleep)
        self.backend = FakeBackend(self.clock)
        self.loop = Loop(self.backend, watch)
        self.scheduler = self.loop.scheduler
        self.loop.set_fps(fps, adaptive)

    def window(self, cost_ms=1):
        return Scene(self.loop, cost_ms)

    def animated_window(self, cost_ms=1):
        self.scheduler.set_idle((window := self.window(cost_ms)).post)
        return window

    def timer(self, delay_ms, callback):
        self.loop.call_later(delay_ms, lambda _: callback())

    def chain(self, delay_ms, step=lambda: None):
        """Returns the list of its firing times."""
        fired_ns = []

        def fire():
            fired_ns.append(self.clock.now_ns())
            step()
            self.timer(delay_ms() if callable(delay_ms) else delay_ms, fire)

        self.timer(0, fire)
        return fired_ns

    def run(self, seconds):
        if not self.loop.windows.live:
            self.window()
        end_ns = self.backend.end_ns = self.clock.now_ns() + round(seconds * SECOND)
        self.loop.run_while(lambda: self.clock.now_ns() < end_ns)


def gaps_ms(times_ns):
    return [(end - start) / MS for start, end in pairwise(times_ns)]


def rate(times_ns):
    return (len(times_ns) - 1) * SECOND / (times_ns[-1] - times_ns[0])

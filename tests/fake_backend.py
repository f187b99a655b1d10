"""A back end with no C behind it: a fake clock, and a GLUT and a driver that only take time."""

import math
from collections import defaultdict

from glutpace.system.enums import GL, GLUT
from glutpace.timing.units import MS, SECOND, US

BOOT_NS = 987_654_321_000  # so that nothing can lean on a clock that starts at 0


class FakeClock:
    """Moves only when told to. `oversleep` gives the error of each wait."""

    margin_ns = 100 * US

    def __init__(self, oversleep=lambda: 0):
        self.time_ns = BOOT_NS
        self.oversleep = oversleep

    def now_ns(self):
        return self.time_ns

    def work(self, milliseconds):
        self.time_ns += round(milliseconds * MS)

    def sleep_until(self, deadline_ns):
        if deadline_ns > self.time_ns:
            self.time_ns = deadline_ns + self.oversleep()
        return self.time_ns


class Monitor:
    """Vsync. Its driver blocks in the swap, or else in the next GL call."""

    def __init__(self, hertz, blocks_in_swap=True, phase=0.0):
        self.hertz, self.blocks_in_swap, self.phase = hertz, blocks_in_swap, phase

    def next_refresh_ns(self, time_ns):
        period_ns = SECOND / self.hertz
        return round((math.floor(time_ns / period_ns - self.phase) + 1 + self.phase) * period_ns)


class FakeDriver:
    """What lies behind one window's GL calls."""

    def __init__(self, clock):
        self.clock = clock
        self.swap_ms = 0
        self.monitor = None
        self.shown_ns = []
        self._blocked_until_ns = 0

    def finish(self):
        self.clock.sleep_until(self._blocked_until_ns)

    def swap(self):
        self.shown_ns.append(self.clock.now_ns())
        self.clock.work(self.swap_ms)
        if self.monitor:
            self.shown_ns[-1] = self.monitor.next_refresh_ns(self.clock.now_ns())
            self._blocked_until_ns = self.shown_ns[-1]
            if self.monitor.blocks_in_swap:
                self.finish()


class FakeBackend:
    """It is its own GLUT and GL too, with the few calls that the loop makes."""

    input_gap_ns = 250 * US
    uncapped_fps = 0.0

    def __init__(self, clock):
        self.clock, self.glut, self.gl = clock, self, self
        self.drivers = {}  # by window
        self.handlers = {}  # by registrar
        self.events = []  # for the next pass: a window, a callback's name, its arguments
        self.end_ns = math.inf  # no wait goes on past this
        self.asleep_ns = self.waits = self.window = 0
        self._timers = []
        self._state = defaultdict(int, {GLUT.INIT_DISPLAY_MODE: 2, GLUT.DISPLAY_MODE_POSSIBLE: 1})

    def open(self, arguments, hooks):
        return []

    def callback(self, signature, handler):
        return handler

    def listen(self, registrar, handler, *options):
        self.handlers[registrar] = handler

    def destroy(self, number, is_game_mode):
        self.send(number, "WMClose")

    def send(self, number, name, *arguments):
        self.events.append((number, name, arguments))

    def pump(self):
        while self.events or self._timers:
            if self.events:
                self.window, name, arguments = self.events.pop(0)
                self.handlers[f"glut{name}Func"](*arguments)
            else:
                self._timers.pop(0)(0)

    def wait(self, timeout_ns):
        if not self.events:
            start_ns = self.clock.now_ns()
            until_ns = (
                self.end_ns if timeout_ns is None else min(start_ns + timeout_ns, self.end_ns)
            )
            self.asleep_ns += self.clock.sleep_until(until_ns) - start_ns
            self.waits += 1

    def flip(self, swaps):
        self.drivers[self.window].swap()

    def read_ns(self):
        return self.clock.now_ns()

    def refresh_hz(self, x, y):
        monitor = self.drivers[self.window].monitor
        return monitor and monitor.hertz

    def set_vsync(self, on):
        return False

    def glutCreateWindow(self):
        self.window = len(self.drivers) + 1
        self.drivers[self.window] = FakeDriver(self.clock)
        return self.window

    def glutGetWindow(self):
        return self.window

    def glutSetWindow(self, number):
        self.window = number

    def glutGet(self, name):
        return self._state[name]

    def glutTimerFunc(self, delay_ms, callback, value):
        self._timers.append(callback)

    def glFinish(self):
        self.drivers[self.window].finish()

    def glGetError(self):
        return 1  # as OpenGL 1.1 answers every question about framebuffers

    def integer(self, name):
        return GL.BACK if name == GL.DRAW_BUFFER else 0

    def _do_nothing(self, *arguments):
        pass

    glutMainLoopEvent = pump
    attach = close = wake = glFlush = glViewport = glutInitDisplayMode = _do_nothing

"""A back end with no C behind it: a fake clock, and a GLUT and a driver that only take time."""

import math
from collections import defaultdict
from dataclasses import dataclass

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


@dataclass
class Monitor:
    """A monitor with vsync on, and the driver in front of it."""

    hertz: float
    # Where the program waits: in the "swap", as with most drivers; in the next "draw", as with
    # Mesa's DRI3; or also in glFinish, which spins until the frame is shown, as with NVIDIA's.
    blocks_in: str = "swap"
    phase: float = 0.0  # of a refresh
    lead_ms: float = 0.0  # a swap must come this long before its refresh
    wander_ms: float = 0.0  # the lead swings down by this much, and back
    wander_s: float = 30.0
    queue: int = 0  # frames that may wait their turn before the program has to
    is_variable: bool = False  # it refreshes when a frame is ready, up to its rate

    def show(self, issued_ns, previous_ns=0):
        """When a frame is shown, given when the one before it is."""
        swing = (1 - math.cos(math.tau * issued_ns / SECOND / self.wander_s)) / 2
        ready_ns = issued_ns + (self.lead_ms - self.wander_ms * swing) * MS
        period_ns = SECOND / self.hertz
        if self.is_variable:
            return round(max(ready_ns, previous_ns + period_ns))
        refresh = math.floor(max(ready_ns, previous_ns + 1) / period_ns - self.phase) + 1
        return round((refresh + self.phase) * period_ns)


HIDDEN = Monitor(1)  # as a Wayland compositor throttles a window that it does not show


class FakeDriver:
    """What lies behind one window's GL calls."""

    def __init__(self, clock):
        self.clock = clock
        self.swap_ms = 0  # copying the picture
        self.rendering_ms = 0  # the drawing, which is put off until a glFinish or the swap
        self.monitor = None
        self.shown_ns = []
        self.spun_ns = 0
        self._last_shown_ns = self._buffer_free_ns = 0
        self._is_rendered = True

    def claim_buffer(self):
        self.clock.sleep_until(self._buffer_free_ns)

    def draw(self):
        self.claim_buffer()
        self._is_rendered = False

    def finish(self):
        self._render()
        if self.monitor and self.monitor.blocks_in == "finish":
            spin_ns = max(0, self._last_shown_ns - self.clock.now_ns())
            self.spun_ns += spin_ns
            self.clock.work(spin_ns / MS)

    def swap(self):
        self._render()
        self.shown_ns.append(self.clock.now_ns())
        self.clock.work(self.swap_ms)
        if monitor := self.monitor:
            self.shown_ns[-1] = monitor.show(self.clock.now_ns(), self._last_shown_ns)
            self._last_shown_ns = self.shown_ns[-1]
            queue = max(monitor.queue, monitor.blocks_in == "finish")
            self._buffer_free_ns = self._last_shown_ns - round(queue * SECOND / monitor.hertz)
            if monitor.blocks_in != "draw":
                self.claim_buffer()

    def _render(self):
        if not self._is_rendered:
            self._is_rendered = True
            self.clock.work(self.rendering_ms)


class FakeBackend:
    """It is its own GLUT and GL too, with the few calls that the loop makes."""

    input_gap_ns = 250 * US
    uncapped_fps = 0.0
    has_gpu = True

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

    def glClear(self, mask):
        self.drivers[self.window].claim_buffer()

    def glFinish(self):
        self.drivers[self.window].finish()

    def is_software(self):
        return not self.has_gpu

    is_llvmpipe = is_software

    def glGetError(self):
        return 1  # as OpenGL 1.1 answers every question about framebuffers

    def integer(self, name):
        return GL.BACK if name == GL.DRAW_BUFFER else 0

    def _do_nothing(self, *arguments):
        pass

    glutMainLoopEvent = pump
    attach = close = wake = glFlush = glViewport = glutHideWindow = glutInitDisplayMode = (
        _do_nothing
    )

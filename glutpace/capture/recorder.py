"""Records a program's frames on virtual time, and decides when it has seen enough."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import NoReturn

from PIL import Image
from tqdm import tqdm

from glutpace.backend.virtual import VirtualClock
from glutpace.capture.clocks import replace_python_clocks, seed_generators
from glutpace.capture.film import film_for
from glutpace.errors import GlutpaceError
from glutpace.files import check_writable, naming_failures, replacing
from glutpace.loop.buffers import Buffers
from glutpace.loop.ending import abandon, exit_now
from glutpace.loop.loop import Loop
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.picture import framebuffers
from glutpace.loop.window import Window
from glutpace.system import enums
from glutpace.system.libraries import gl, glut
from glutpace.system.native import ffi
from glutpace.timing.units import SECOND

DEFAULT_LENGTH_NS = 5 * SECOND
MAX_FRAMES = 100_000
MAX_SIDE_PX = 16_383  # WebP's limit
# A program is given up on when it has drawn nothing for this long, and in this many waits: a
# single long timer is worth waiting for.
SILENCE_NS, SILENT_WAITS = 10 * SECOND, 1000
MAX_IGNORED_STOPS = 20


class _Stop(SystemExit):
    """Ends the program as `sys.exit()` would, so that it can clean up."""


class _Progress(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # its thread would pass for one of the program's


def _screenshot(buffers: Buffers, buffer: int) -> Image.Image:
    """Of the current window, whatever state the program has left GL in."""
    # Not sooner: importing GL freezes flags that the program may want to set.
    from OpenGL import GL

    from glutpace.system.gl_state import Overrides, current_profile

    width, height = buffers.size
    pixels = bytearray(4 * width * height)
    gl.glFinish()  # some drivers read a front buffer without the drawing that is still queued
    with framebuffers() if buffers.can_copy else nullcontext(), Overrides() as state:
        profile = current_profile()
        if profile.version >= (2, 1):
            state.unpack_plainly(profile)  # its scales and biases apply to reading too
            target, bound = GL.GL_PIXEL_PACK_BUFFER, gl.integer(GL.GL_PIXEL_PACK_BUFFER_BINDING)
            state.set(gl.glBindBuffer, (target, bound), (target, 0))
        zeros = GL.GL_PACK_ROW_LENGTH, GL.GL_PACK_SKIP_ROWS, GL.GL_PACK_SKIP_PIXELS
        for name, value in (dict.fromkeys(zeros, 0) | {GL.GL_PACK_ALIGNMENT: 4}).items():
            state.set(gl.glPixelStorei, (name, gl.integer(name)), (name, value))
        state.set(gl.glReadBuffer, (gl.integer(GL.GL_READ_BUFFER),), (buffer,))
        gl.glReadPixels(*buffers.whole, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, ffi.from_buffer(pixels))
    return Image.frombytes("RGB", buffers.size, pixels, "raw", "BGRX", 0, -1)


class Scene:
    """Every window's last picture: subwindows in their places, and the others side by side."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._layers: dict[Window, tuple[Image.Image, tuple[int, int]]] = {}

    def take(self, window: Window, buffer: int) -> Image.Image:
        place = glut.glutGet(enums.GLUT.WINDOW_X), glut.glutGet(enums.GLUT.WINDOW_Y)
        self._layers = {w: layer for w, layer in self._layers.items() if w.is_open}
        self._layers[window] = _screenshot(window.buffers, buffer), place
        tops = [self._with_children(top) for top in self._children(None, window)]
        if len(tops) <= 1:
            return tops[0] if tops else self._layers[window][0]
        picture = Image.new("RGB", (sum(t.width for t in tops), max(t.height for t in tops)))
        for index, top in enumerate(tops):
            picture.paste(top, (sum(left.width for left in tops[:index]), 0))
        return picture

    def _children(self, parent: Window | None, drawn: Window | None = None) -> list[Window]:
        loop = self._loop
        family = [window for window in loop.windows.live if window.parent is parent]
        return [w for w in family if w.visible or w is drawn or not loop.has_started]

    def _with_children(self, window: Window) -> Image.Image:
        layer = self._layers.get(window)
        picture = layer[0] if layer else Image.new("RGB", window.buffers.size)
        for child in self._children(window):
            if child in self._layers:
                picture = picture.copy()
                picture.paste(self._with_children(child), self._layers[child][1])
        return picture


class Capture(Observer):
    """Checks its arguments at once, so that a wrong one is reported before anything is set up."""

    layer = 1  # it records the overlay too

    def __init__(self, loop: Loop, clock: VirtualClock, output: str, frames: int | None) -> None:
        if frames and frames > MAX_FRAMES:
            raise GlutpaceError(f"a capture has at most {MAX_FRAMES:,} frames: ask for fewer")
        check_writable(output)
        self._film = film_for(output)
        self._name, self._path = output, os.path.abspath(output)  # the program may change folder
        self._loop, self._wanted = loop, frames
        self._clock, self._scene = clock, Scene(loop)
        self._frames = 0
        self._round: set[Window] = set()  # those that have had their part in the newest frame
        self._picture: Image.Image | None = None
        self._flushed: Image.Image | None = None  # since the last frame that the loop saw
        self._first_ns = self._last_ns = self._clock.now_ns()  # when frames were shown
        self._gap_ns = self._silent_waits = self._stops = 0
        self._ending: tuple[int, str] | None = None  # when the recording ended, and why
        self._failure: GlutpaceError | None = None
        loop.observe(self)
        clock.listeners.append(self)

    def run(self, program: Callable[[], None], inside_begin: Callable[[], bool]) -> None:
        """Writes the file unless the program fails. It can be called once in a process."""
        self._inside_begin = inside_begin
        self._progress = _Progress(total=self._wanted, unit=" frames", leave=False, disable=None)
        replace_python_clocks(self._clock)
        seed_generators()
        try:
            program()
            self.before_program_sleeps()
        except SystemExit as exit:
            if exit.code not in (None, 0) and not self._ending:
                print(f"glutpace: the program failed: {self._name} not written", file=sys.stderr)
                raise
        finally:
            self._progress.close()
            self._loop.observers.remove(self)
            self._clock.listeners.remove(self)
        self._write()
        abandon(threading.enumerate())

    def drawn(self, window: Window) -> None:
        self._picture = self._scene.take(window, enums.GL.BACK if window.swaps else enums.GL.FRONT)

    def shown(self, window: Window, frame: Frame) -> None:
        picture, flushed, self._picture, self._flushed = self._picture, self._flushed, None, None
        if picture and picture != flushed:
            self._record(window, picture)

    def before_program_sleeps(self) -> None:
        """With one buffer, what a program has flushed is on show while it sleeps."""
        window = self._loop.windows.current()
        if not (window and window.flushed_at and window.buffers.asked == "single"):
            return
        if self._flushed and self._clock.now_ns() < self._last_ns + self._period_ns():
            return
        if not self._inside_begin():
            picture = self._scene.take(window, window.buffers.canvas)
            if picture != self._flushed:
                self._flushed = picture
                self._record(window, picture)

    def _record(self, window: Window, picture: Image.Image) -> None:
        now_ns = self._clock.now_ns()
        if self._ending:
            self._stop()
        if not self._frames:
            self._first_ns = self._last_ns = now_ns
        if not self._frames or window in self._round or any(not w.is_open for w in self._round):
            if self._frames == self._wanted:
                self._stop(end_ns=now_ns)
            if not self._wanted and now_ns >= self._first_ns + DEFAULT_LENGTH_NS:
                self._stop(end_ns=self._first_ns + DEFAULT_LENGTH_NS)
            self._frames, self._round = self._frames + 1, set()
            self._gap_ns, self._last_ns = now_ns - self._last_ns, now_ns
            self._progress.update()
        self._round.add(window)
        self._silent_waits = 0
        try:
            if max(picture.size) > MAX_SIDE_PX:
                raise GlutpaceError(f"a capture is at most {MAX_SIDE_PX:,} pixels a side")
            with naming_failures(self._name):
                self._film.add(picture, now_ns - self._first_ns)
        except GlutpaceError as failure:  # ours to report, and not the program's to catch
            self._failure = failure
            self._stop()
        if self._frames == self._wanted and self._round.issuperset(self._loop.windows.live):
            self._stop()

    def nothing_will_happen(self) -> None:
        self._stop("the program is still")

    def before_time_moves(self) -> None:
        self._silent_waits += 1
        is_long = self._clock.now_ns() > self._last_ns + SILENCE_NS
        if is_long and self._silent_waits > SILENT_WAITS:
            self._stop("the program has stopped drawing")

    def _period_ns(self) -> int:
        return round(SECOND / self._loop.cap.fps)

    def _natural_end_ns(self) -> int:
        """The last frame lasts as long as the one before it."""
        return self._last_ns + max(self._gap_ns, self._period_ns())

    def _stop(self, reason: str = "", end_ns: int | None = None) -> NoReturn:
        self._ending = self._ending or (end_ns or self._natural_end_ns(), reason)
        self._stops += 1
        if self._stops > MAX_IGNORED_STOPS:  # a bare `except` in an endless loop
            self._progress.close()
            try:
                self._write()
            except GlutpaceError as failure:
                print(f"glutpace: {failure}", file=sys.stderr)
                exit_now(1)
            exit_now(0)
        raise _Stop

    def _write(self) -> None:
        own_end_ns = max(self._natural_end_ns(), self._clock.now_ns())
        end_ns, reason = self._ending or (own_end_ns, "the program ended")
        if self._failure:
            raise self._failure.with_traceback(None)
        if not self._frames:
            raise GlutpaceError(
                f"the program showed no frame, so {self._name} was not written: it must draw in a"
                " GLUT window, then swap or flush"
            )
        length_ns = end_ns - self._first_ns
        with replacing(self._path) as draft, naming_failures(self._name), open(draft, "wb") as file:
            self._film.write(file, length_ns)
        frames = f"{self._frames:,} frame{'s' * (self._frames > 1)}, {length_ns / SECOND:.2f} s"
        why = f" ({reason})" if reason and self._frames != self._wanted else ""
        print(f"glutpace: wrote {self._name} after {frames}{why}", file=sys.stderr)

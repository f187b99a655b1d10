"""Follows the picture that is on screen, and divides virtual time into frames."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from PIL import Image

from glutpace.backend.virtual import Listener, VirtualClock
from glutpace.capture.scene import Scene
from glutpace.loop.loop import Loop
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.window import Window
from glutpace.system.enums import GL
from glutpace.timing.units import MS, NEVER, SECOND, US

REFRESH_HZ = 60
REFRESH_LAG_NS = 10 * US  # so that rounding never puts a frame at 60 fps after its own refresh
PATIENCE_NS = 1500 * MS  # longer than a clock's face waits between its frames


class Camera(Observer, Listener, ABC):
    """A frame is one that the program shows, with two exceptions.

    While drawing is stretched, each refresh of a monitor is a frame. And while frames are awaited
    from a program that shows none, each period of the cap is one.
    """

    layer = 1  # it sees the overlay too

    def __init__(self, loop: Loop, clock: VirtualClock, inside_begin: Callable[[], bool]) -> None:
        self._loop, self._clock, self._inside_begin = loop, clock, inside_begin
        self._scene = Scene(loop)
        self._frames = 0
        self._first_ns = self._last_ns = clock.now_ns()  # when frames were shown
        self._picture: Image.Image | None = None  # on screen
        self._is_seen = True  # that picture has been in a frame
        self._drawn: Image.Image | None = None  # and not yet on screen
        self._flushed: Image.Image | None = None  # since the last frame that the loop saw
        self._round: set[Window] = set()  # those that have had their part in the newest frame
        self._patient_until_ns = NEVER
        loop.observe(self)
        clock.listener = self

    @abstractmethod
    def _awaits_frames(self) -> bool:
        """Whether frames have to come even if the program shows none."""

    @abstractmethod
    def _before_frame(self, time_ns: int) -> None:
        """The newest frame is complete, and another is about to begin."""

    @abstractmethod
    def _on_picture(self, picture: Image.Image, time_ns: int) -> None:
        """The newest frame looks like this. A further window may yet add to it."""

    @abstractmethod
    def _on_still(self) -> None:
        """The program will do nothing more, and no frame is awaited."""

    # What the loop shows

    def drawn(self, window: Window) -> None:
        self._drawn = self._scene.take(window, GL.BACK if window.swaps else GL.FRONT)
        self._expect_frame()

    def shown(self, window: Window, frame: Frame) -> None:
        picture, flushed, self._flushed = self._drawn, self._flushed, None
        if picture and picture != flushed:
            self._show(window, picture)

    def reshown(self, window: Window) -> None:
        self._picture, self._is_seen = self._drawn, False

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
                self._expect_frame()
                self._show(window, picture)

    def _show(self, window: Window, picture: Image.Image) -> None:
        now_ns = self._clock.now_ns()
        if self._follows_monitor():
            self._picture, self._is_seen = picture, False
            return
        if not self._round or window in self._round or any(not w.is_open for w in self._round):
            self._begin_frame(now_ns)
        self._round.add(window)
        self._picture, self._is_seen = picture, True
        self._on_picture(picture, now_ns)

    def _begin_frame(self, time_ns: int) -> None:
        self._before_frame(time_ns)
        self._first_ns = self._first_ns if self._frames else time_ns
        self._frames, self._last_ns, self._round = self._frames + 1, time_ns, set()

    # Frames that come by the clock

    def alarm_ns(self) -> int:
        return min(self._next_timed_frame_ns() + 1, NEVER) if self._awaits_frames() else NEVER

    def before_time_moves(self, to_ns: int) -> None:
        while (time_ns := self._next_timed_frame_ns()) < to_ns:
            self._take_timed_frame(time_ns)

    def nothing_will_happen(self) -> None:
        if self._awaits_frames() or (self._follows_monitor() and not self._is_seen):
            self._patient_until_ns = self._clock.now_ns()
            self._clock.sleep_until(self._next_timed_frame_ns() + 1)
        else:
            self._on_still()

    def _take_timed_frame(self, time_ns: int) -> None:
        self._begin_frame(time_ns)
        self._picture = self._picture or self._scene.picture() or Image.new("RGB", (1, 1))
        self._is_seen = True
        self._on_picture(self._picture, time_ns)

    def _expect_frame(self) -> None:
        self._patient_until_ns = self._clock.now_ns() + PATIENCE_NS

    def _follows_monitor(self) -> bool:
        return bool(self._frames and self._loop.presenter.draw_ns)

    def _next_timed_frame_ns(self) -> int:
        if not self._loop.windows.live:
            return NEVER
        if self._follows_monitor():
            origin_ns = self._first_ns + REFRESH_LAG_NS
            since_ns = max(self._last_ns + 1, self._clock.now_ns()) - origin_ns
            return origin_ns + max(1, -(-since_ns * REFRESH_HZ // SECOND)) * SECOND // REFRESH_HZ
        if self._awaits_frames():
            due_ns = self._last_ns + self._period_ns()
            return max(due_ns, self._patient_until_ns, self._clock.now_ns())
        return NEVER

    def _period_ns(self) -> int:
        return round(SECOND / (REFRESH_HZ if self._follows_monitor() else self._loop.cap.fps))

"""Records a program's frames, gives it its events, and decides when it has seen enough."""

import mmap
import sys
from collections import deque
from collections.abc import Callable, Iterable
from operator import itemgetter

from PIL import Image
from tqdm import tqdm

from glutpace.backend.virtual import Virtual
from glutpace.capture.actions import MAX_SIDE_PX, Action, EventError
from glutpace.capture.film import Film
from glutpace.capture.session import Session
from glutpace.errors import GlutpaceError
from glutpace.loop.loop import Loop
from glutpace.timing.units import NEVER, SECOND

DEFAULT_LENGTH_NS = 5 * SECOND
MAX_FRAMES = 100_000
# A program is given up on when it has drawn nothing for this long, and in this many waits: a
# single long timer is worth waiting for.
SILENCE_NS, SILENT_WAITS = 10 * SECOND, 1000


class _Progress(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # its thread would pass for one of the program's


def check_length(frames: int | None, event_frames: list[int]) -> None:
    last = max(event_frames, default=0)
    if max(frames or 0, last) > MAX_FRAMES:
        raise GlutpaceError(f"a capture has at most {MAX_FRAMES:,} frames: ask for fewer")
    if frames and last >= frames:
        raise GlutpaceError(
            f"an event comes after frame {last}, too late for --frames {frames}: ask for more"
        )


class Capture(Session):
    def __init__(
        self,
        loop: Loop,
        backend: Virtual,
        inside_begin: Callable[[], bool],
        film: Film,
        frames: int | None,
        events: Iterable[tuple[int, list[Action]]],
    ) -> None:
        """Each event comes after the frame of its number."""
        super().__init__(loop, backend, inside_begin)
        self._film, self._wanted = film, frames
        self._events = deque(sorted(events, key=itemgetter(0)))
        self._last_event_ns = self._gap_ns = self._silent_waits = 0
        self._is_over = False  # the recording is, though the program may not be
        self._is_written = mmap.mmap(-1, 1)  # shared, as the window may be a forked child's
        self._progress = _Progress(total=frames, unit=" frames", leave=False, disable=None)

    def give_input(self) -> None:
        super().give_input()
        while self._is_event_due() and not self._is_over and self._can_perform(self._events[0][1]):
            self._last_event_ns = self._clock.now_ns()
            try:
                self._perform(self._events.popleft()[1])
            except EventError as error:
                self._fail(f"after frame {self._frames}, {error}")

    def before_time_moves(self, to_ns: int) -> None:
        super().before_time_moves(to_ns)
        self._silent_waits += 1
        is_long = self._clock.now_ns() > self._last_ns + SILENCE_NS
        has_left_loop = self._frames and not self._loop.is_open
        if is_long and self._silent_waits > SILENT_WAITS and not has_left_loop:
            self._end("the program has stopped drawing")

    def _is_event_due(self) -> bool:
        is_due = self._events and self._events[0][0] <= self._frames
        return bool(is_due and (self._frames or self._loop.windows.any_visible()))

    def _awaits_frames(self) -> bool:
        return bool(self._events) and not self._is_over

    def _follows_monitor(self) -> bool:
        return not self._is_over and super()._follows_monitor()

    def _before_frame(self, time_ns: int) -> None:
        default_end_ns = max(self._first_ns, self._last_event_ns) + DEFAULT_LENGTH_NS
        if not self._frames or self._wanted or (self._events and not self._is_event_due()):
            default_end_ns = NEVER
        if self._is_over or self._frames == self._wanted or time_ns >= default_end_ns:
            self._end(end_ns=min(time_ns, default_end_ns))
        else:
            self._gap_ns = time_ns - self._last_ns if self._frames else 0
            self._progress.update()

    def _on_picture(self, picture: Image.Image, time_ns: int) -> None:
        self._silent_waits = 0
        if self._is_over:
            return
        try:
            if max(picture.size) > MAX_SIDE_PX:
                raise GlutpaceError(f"a capture is at most {MAX_SIDE_PX:,} pixels a side")
            self._film.add(picture, self._frames, time_ns - self._first_ns)
        except GlutpaceError as failure:  # ours to report, and not the program's to catch
            self._fail(failure)
            return
        is_complete = not self._round or self._round.issuperset(self._loop.windows.live)
        if self._frames == self._wanted and is_complete:
            self._end()

    def _on_still(self) -> None:
        self._end("the program is still")

    def _natural_end_ns(self) -> int:
        """The last frame lasts as long as the one before it."""
        return self._last_ns + max(self._gap_ns, self._period_ns())

    def _end(self, reason: str = "", end_ns: int | None = None) -> None:
        """The file is written first, as what the program does next may take any time."""
        self._write(end_ns or self._natural_end_ns(), reason)
        self._stop()

    def _fail(self, cause: object) -> None:
        self._close(f"{cause}; {self._film.name} was not written")
        self._stop()

    def _close(self, message: str) -> None:
        self._is_over = True
        self._progress.close()
        print(f"glutpace: {message}", file=sys.stderr, flush=True)

    def _conclude(self) -> bool:
        if self._has_failed and not self._is_over:
            self._close(f"the program failed: {self._film.name} not written")
        end_ns = max(self._natural_end_ns(), self._clock.now_ns())
        if self._picture and not (self._is_seen or self._is_over) and self._follows_monitor():
            self._frames, end_ns = self._frames + 1, end_ns + self._period_ns()
            self._film.add(self._picture, self._frames, end_ns - self._period_ns() - self._first_ns)
        if not self._is_written[0]:
            self._write(end_ns, "the program ended")
        return bool(self._is_written[0])

    def _write(self, end_ns: int, reason: str) -> None:
        with self._lock:
            if not self._is_over:
                try:
                    self._close(self._save(end_ns - self._first_ns, reason))
                except GlutpaceError as failure:
                    self._close(str(failure))

    def _save(self, length_ns: int, reason: str) -> str:
        name = self._film.name
        if not self._frames:
            raise GlutpaceError(
                f"the program showed no frame, so {name} was not written: it must draw in a"
                " GLUT window, then swap or flush"
            )
        self._film.save(length_ns)
        self._is_written[0] = True
        frames = f"{self._frames:,} frame{'s' * (self._frames > 1)}, {length_ns / SECOND:.2f} s"
        notes = [reason] if reason and self._frames != self._wanted else []
        if count := len(self._events):
            notes.append(f"it never read the last {count} event{'s' * (count > 1)}")
        return f"wrote {name} after {frames}" + (f" ({'; '.join(notes)})" if notes else "")

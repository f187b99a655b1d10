"""Writes a row for each frame, as CSV in MangoHud's layout.

A thread does the writing, so that a slow disk holds up no frame. It would disturb a deadline if it
held the GIL at one, so it is woken just after a swap, and by its own clock only once frames stop.
"""

import contextlib
import itertools
import os
import queue
import threading
from collections import deque
from collections.abc import Iterator

from glutpace.errors import GlutpaceError, warn_once
from glutpace.files import naming_failures
from glutpace.logs.file import LogFile
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.window import Window
from glutpace.timing.units import MS

BACKLOG_ROWS = 100_000  # while the disk stalls, the oldest rows beyond these are dropped
_WAKE_EVERY_NS = 100 * MS
_STILL_S = 0.45
_CLOSE_PATIENCE_S = 10


class FrameLog(Observer):
    """One process's rows. An earlier log stays as it is until the first frame."""

    def __init__(self, file: LogFile) -> None:
        self.file, self._process_id = file, os.getpid()
        self._rows: deque[str] = deque(maxlen=BACKLOG_ROWS)
        self._start_ns: int | None = None
        self._wake_ns = 0
        # False is the last, and an event is to be set once the rows before it are written.
        self._more: queue.SimpleQueue[bool | threading.Event] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, name="glutpace log", daemon=True)

    def shown(self, window: Window, frame: Frame) -> None:
        shown_ns, length_ns, work_ns, wait_ns, late, cap_fps = frame
        if self._start_ns is None:
            self._start_ns = self._wake_ns = shown_ns
            self._writer.start()  # no sooner, since a process with threads cannot safely fork
        self._rows.append(
            f"{length_ns and 1e9 / length_ns:.6g},{length_ns / 1e6:.4f},"
            f"{work_ns / 1e6:.4f},{wait_ns / 1e6:.4f},{late:d},{cap_fps:g},"
            f"{window.number},{window.buffers.mode},{shown_ns - self._start_ns},"
            f"{self._process_id}\n"
        )
        if shown_ns >= self._wake_ns and self._more.empty():
            self._wake_ns = shown_ns + _WAKE_EVERY_NS
            self._more.put(True)

    def flush(self) -> None:
        """Waits until the rows so far are in the file."""
        self._more.put(is_flushed := threading.Event())
        if self._writer.is_alive():
            is_flushed.wait(_CLOSE_PATIENCE_S)

    def close(self) -> None:
        self._more.put(False)
        if self._writer.is_alive():
            self._writer.join(_CLOSE_PATIENCE_S)
        if self._writer.is_alive():
            self._warn(f"{self.file.path} takes no more data; the log lacks its last frames")

    def _batches(self) -> Iterator[bytes]:
        more: bool | threading.Event = True
        while more:
            with contextlib.suppress(queue.Empty):
                more = self._more.get(timeout=_STILL_S)
            if self._rows:
                yield "".join([self._rows.popleft() for _ in range(len(self._rows))]).encode()
            if isinstance(more, threading.Event):
                more.set()

    def _write(self) -> None:
        batches = self._batches()
        if not (rows := next(batches, None)):
            return
        try:
            with naming_failures(self.file.path):
                start = self.file.start(rows)
                with open(self.file.path, "ab") as file:
                    for batch in itertools.chain([start], batches):
                        file.write(batch)
                        file.flush()
        except GlutpaceError as error:
            self._warn(f"the frame log stops here: {error}")
        finally:
            self._rows = deque(maxlen=0)

    def _warn(self, message: str) -> None:
        warn_once(self, message, ("glutpace", 0))

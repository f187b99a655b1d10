"""The process in which a `Program` runs. It stands still except when its test asks for more."""

import argparse
import faulthandler
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TYPE_CHECKING, NoReturn

from PIL import Image

from glutpace.capture.actions import EventError
from glutpace.capture.session import Session
from glutpace.cli.capture import run_session, use_virtual_time
from glutpace.cli.failures import print_failure
from glutpace.cli.options import add_picture_options, add_script
from glutpace.loop.ending import exit_now
from glutpace.testing import messages
from glutpace.testing.messages import Advance, Evaluate, Look, Perform, Pixels, Reply
from glutpace.timing.units import NEVER, SECOND, US

if TYPE_CHECKING:
    from glutpace.backend.virtual import Virtual
    from glutpace.loop.loop import Loop

UNREAD_NS = 60 * SECOND  # an event waits this long for the program to read its input


class Host(Session):
    def __init__(
        self,
        loop: "Loop",
        backend: "Virtual",
        inside_begin: Callable[[], bool],
        pipes: tuple[IO[bytes], IO[bytes]],
        timeout_s: float,
    ) -> None:
        super().__init__(loop, backend, inside_begin)
        self._requests, self._replies = pipes
        self._timeout_s = timeout_s
        self._until_frame, self._until_ns = 1, 0
        self._event: Perform | None = None
        self._is_serving = self._is_dismissed = False
        loop.dispatcher.forgives_errors = False
        self._watch_for_hang()

    def give_input(self) -> None:
        super().give_input()
        self._serve(self._clock.now_ns(), reads_input=True)

    def alarm_ns(self) -> int:
        if self._event:
            return self._clock.now_ns()
        is_ahead = self._until_ns > self._clock.now_ns()
        return min(super().alarm_ns(), self._until_ns if is_ahead else NEVER)

    def before_time_moves(self, to_ns: int) -> None:
        self._serve(self._clock.now_ns())
        super().before_time_moves(to_ns)

    def _awaits_frames(self) -> bool:
        return self._frames < self._until_frame and not self._is_dismissed

    def _follows_monitor(self) -> bool:
        return not self._is_dismissed and super()._follows_monitor()

    def _before_frame(self, time_ns: int) -> None:
        self._serve(time_ns)
        if self._is_dismissed:
            self._stop()

    def _on_picture(self, picture: Image.Image, time_ns: int) -> None:
        self._watch_for_hang()

    def _on_still(self) -> None:
        self._clock.sleep_until(self._until_ns)

    def _conclude(self) -> bool:
        with suppress(OSError):  # the test may have gone
            self._reply(Reply(self._frames, self._pixels(), is_last=True))
        self._is_dismissed = True
        return not self._has_failed

    def _serve(self, time_ns: int, reads_input: bool = False) -> None:
        """Answers requests for as long as none needs the program to run on."""
        if self._is_serving or self._is_dismissed:
            return
        self._is_serving = True
        try:
            while reply := self._finish_request(time_ns, reads_input):
                self._take_request(reply, time_ns)
        finally:
            self._is_serving = False

    def _finish_request(self, time_ns: int, reads_input: bool) -> Reply | None:
        is_waiting = time_ns < self._until_ns
        if self._is_dismissed or self._awaits_frames():
            return None
        if not self._event:
            return None if is_waiting else Reply(self._frames)
        reads_input = reads_input and self._can_perform(self._event.actions)
        if is_waiting and not reads_input:
            return None
        event, self._event, self._until_ns = self._event, None, 0
        try:
            if not reads_input:
                raise EventError("the program reads no input: it has to run glutMainLoop")
            self._perform(event.actions)
        except EventError as error:
            return Reply(self._frames, error=error)
        return Reply(self._frames)

    def _take_request(self, reply: Reply, time_ns: int) -> None:
        while True:
            faulthandler.cancel_dump_traceback_later()
            with suppress(OSError):
                self._reply(reply)
            request = messages.receive(self._requests)
            self._watch_for_hang()
            match request:
                case Look():
                    reply = Reply(self._frames, self._pixels())
                    continue
                case Evaluate():
                    reply = self._evaluate(request.expression)
                    continue
                case Advance():
                    self._until_frame = self._frames + request.frames
                    # A frame that is due at the very end still counts.
                    self._until_ns = request.duration_ns and time_ns + request.duration_ns + US
                case Perform():
                    self._event, self._until_ns = request, time_ns + UNREAD_NS
                case None:
                    self._is_dismissed = True
                    self._stop()
            return

    def _evaluate(self, expression: str) -> Reply:
        try:
            value = eval(expression, vars(sys.modules["__main__"]))
            return Reply(self._frames, pickle.dumps(value))
        except Exception as error:
            return Reply(self._frames, error=ValueError(f"{expression}: {error!r}"))

    def _pixels(self) -> Pixels | None:
        return (self._picture.size, self._picture.tobytes()) if self._picture else None

    def _reply(self, reply: Reply) -> None:
        with self._lock:
            messages.send(self._replies, reply)

    def _watch_for_hang(self) -> None:
        faulthandler.dump_traceback_later(self._timeout_s, exit=True, file=sys.__stderr__ or 2)


def _take_pipes(input_path: str, output_path: str) -> tuple[IO[bytes], IO[bytes]]:
    """The pipes came as the standard input and output, which the program gets files for."""
    pipes = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115  (open until the end)
    for number, path, mode in (0, input_path, "rb"), (1, output_path, "ab"):
        with open(path, mode) as file:
            os.dup2(file.fileno(), number)
    return pipes


def _fail_on_thread(failure: threading.ExceptHookArgs) -> None:
    assert failure.exc_value
    _fail(failure.exc_value)


def _fail(error: BaseException) -> NoReturn:
    print_failure(type(error), error, error.__traceback__)
    exit_now(1)


def main() -> int:
    parser = argparse.ArgumentParser("Program", usage=argparse.SUPPRESS)
    parser.add_argument("--files", nargs=2, required=True)
    parser.add_argument("--timeout", type=float, required=True)
    add_picture_options(parser)
    add_script(parser)
    options = parser.parse_args()
    host = Host(*use_virtual_time(), _take_pipes(*options.files), options.timeout)
    from glutpace.cli.script import find_script

    threading.excepthook = _fail_on_thread
    try:
        return run_session(host, find_script(options), options)
    except Exception as error:
        _fail(error)


if __name__ == "__main__":
    sys.exit(main())

"""What a test and its program say to each other, through a pair of pipes."""

import pickle
from typing import IO, Any, NamedTuple

from glutpace.capture.actions import Action


class Advance(NamedTuple):
    frames: int
    duration_ns: int


class Perform(NamedTuple):
    actions: list[Action]


class Evaluate(NamedTuple):
    expression: str


class Look(NamedTuple):
    pass


Request = Advance | Perform | Evaluate | Look
Pixels = tuple[tuple[int, int], bytes]  # the size, and RGB from the top left


class Reply(NamedTuple):
    frames: int
    value: Any = None
    error: Exception | None = None
    is_last: bool = False  # the program has ended, and the value is its last picture


def send(pipe: IO[bytes], message: Request | Reply) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """None once the other side has gone."""
    try:
        return pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        return None

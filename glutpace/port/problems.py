"""What the translator has to say about a program."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from glutpace.errors import GlutpaceError

_SURPRISES = AssertionError, AttributeError, LookupError, RecursionError, TypeError, ValueError


class Problem(NamedTuple):
    """Something that was not translated. The port raises NotImplementedError in its place."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class SourceError(GlutpaceError):
    """The source cannot be read, does not compile or is past a limit, so there is no port."""


class Untranslatable(Exception):
    """Raised anywhere inside a statement, which then becomes a Problem."""

    def __init__(self, what: str, advice: str = "port it by hand") -> None:
        super().__init__(f"{what}: {advice}")


@contextlib.contextmanager
def refusing_surprises() -> Iterator[None]:
    """C++ has more forms than the translator knows. One of them costs a line, not the port."""
    try:
        yield
    except _SURPRISES as error:
        raise Untranslatable(f"this has a form that glutpace does not know ({error!r})") from error

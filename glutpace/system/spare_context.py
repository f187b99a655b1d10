"""A GL context for the time after the loop, when clean-up code and destructors still call GL.

With none at all, such a call raises on Windows and crashes on macOS.
"""

from collections.abc import Callable

from glutpace.system import Desktop

_desktops: set[Desktop] = set()
is_in_use = False
listeners: list[Callable[[bool], None]] = []  # Each is told the new value of that.


def _announce(in_use: bool) -> None:
    global is_in_use
    is_in_use = in_use
    for listener in listeners:
        listener(in_use)


def make_current(desktop: Desktop) -> None:
    desktop.make_spare_context_current()
    _desktops.add(desktop)
    _announce(True)


def give_way() -> None:
    """A window has been made, with a context of its own."""
    _announce(False)


def is_current() -> bool:
    return any(desktop.is_spare_context_current() for desktop in _desktops)

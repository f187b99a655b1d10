"""A GL context for the time after the loop, when clean-up code and destructors still call GL.

With none at all, such a call raises on Windows and crashes on macOS.
"""

from collections.abc import Callable

from glutpace.system import Desktop

_desktops: set[Desktop] = set()
listeners: list[Callable[[bool], None]] = []  # Each is told whether that time has begun or ended.


def make_current(desktop: Desktop) -> None:
    desktop.make_spare_context_current()
    _desktops.add(desktop)
    for listener in listeners:
        listener(True)


def give_way() -> None:
    """A window has been made, with a context of its own."""
    for listener in listeners:
        listener(False)


def is_current() -> bool:
    return any(desktop.is_spare_context_current() for desktop in _desktops)

"""A GL context for the time after the loop, when clean-up code and destructors still call GL.

With none at all, such a call raises on Windows and crashes on macOS.
"""

from collections.abc import Callable

from glutpace.system import Desktop

_desktops: set[Desktop] = set()
listeners: list[Callable[[], None]] = []  # Each is called when it has been made current.


def make_current(desktop: Desktop) -> None:
    desktop.make_spare_context_current()
    _desktops.add(desktop)
    for listener in listeners:
        listener()


def is_current() -> bool:
    return any(desktop.is_spare_context_current() for desktop in _desktops)

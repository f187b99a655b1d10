"""A GL context for the time after the loop, when clean-up code and destructors still call GL.

With none at all, such a call raises on Windows and crashes on macOS.
"""

from glutpace.system import Desktop

_desktops: set[Desktop] = set()


def make_current(desktop: Desktop) -> None:
    desktop.make_spare_context_current()
    _desktops.add(desktop)


def is_current() -> bool:
    return any(desktop.is_spare_context_current() for desktop in _desktops)

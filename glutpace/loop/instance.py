"""The one loop of this process: GLUT's state is global, so ours is too."""

from glutpace.backend import Backend, native_backend
from glutpace.loop.loop import Loop

_loops: list[Loop] = []


def the_loop(backend: Backend | None = None) -> Loop:
    """The first call makes the loop, on this back end or else on the system's own."""
    assert not (backend and _loops), "the loop already has a back end"
    if not _loops:
        _loops.append(Loop(backend or native_backend()))
    return _loops[0]

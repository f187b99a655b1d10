"""What text and the trackball need from the current window, with glutpace's loop or GLUT's own."""

from glutpace.loop.instance import loop
from glutpace.loop.lifecycle import WINDOW_HEIGHT, WINDOW_WIDTH
from glutpace.system.libraries import glut


def size_px() -> tuple[int, int] | None:
    """None where there is no GLUT window."""
    if window := loop.windows.current():
        return window.buffers.size  # asking GLUT takes round trips to the X server
    if glut.glutGetWindow():
        return glut.glutGet(WINDOW_WIDTH), glut.glutGet(WINDOW_HEIGHT)
    return None


def redraw() -> None:
    if window := loop.windows.current():
        loop.post(window)
    elif glut.glutGetWindow():
        glut.glutPostRedisplay()

"""What text and the trackball need from the current window, with glutpace's loop or GLUT's own."""

from glutpace.loop.instance import the_loop
from glutpace.system.enums import GLUT
from glutpace.system.libraries import glut


def size_px() -> tuple[int, int] | None:
    """None where there is no GLUT window."""
    if window := the_loop().windows.current():
        return window.buffers.size  # asking GLUT takes round trips to the X server
    if glut.glutGetWindow():
        return glut.glutGet(GLUT.WINDOW_WIDTH), glut.glutGet(GLUT.WINDOW_HEIGHT)
    return None


def redraw() -> None:
    if window := the_loop().windows.current():
        the_loop().post(window)
    elif glut.glutGetWindow():
        glut.glutPostRedisplay()

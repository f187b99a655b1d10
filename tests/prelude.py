"""Names for the small GLUT programs that tests launch."""

import json
import sys
import time

__all__ = ["draw", "say", "sys", "time", "window"]

_program = sys._getframe()
while _program.f_globals["__name__"] not in ("__main__", "__mp_main__"):
    _program = _program.f_back
gl = _program.f_globals  # whichever GL and GLUT the program imported


def say(value):
    """Sends a value to the test, which takes it with `Program.hear`."""
    print(json.dumps(value), flush=True)


def draw():
    gl["glClear"](gl["GL_COLOR_BUFFER_BIT"])
    gl["glutSwapBuffers"]()


def window(display=draw, mode=2, left=0, size=200):
    """Opens a window at the top of the screen, by default a double-buffered one."""
    gl["glutInit"]()
    gl["glutInitDisplayMode"](mode)
    gl["glutInitWindowSize"](size, size)
    gl["glutInitWindowPosition"](left, 0)
    number = gl["glutCreateWindow"](b"test")
    if display:
        gl["glutDisplayFunc"](display)
    return number

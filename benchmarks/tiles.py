"""A legacy program whose picture takes half a frame to draw, unless it is told to be quick.

Usage: tiles.py single|double [quick]
"""

import colorsys
import sys
import time

from OpenGL.GL import *
from OpenGL.GLUT import *

SIDE = 8
is_double = sys.argv[1] == "double"
drawing_s = 0 if "quick" in sys.argv else 1 / 120


def display():
    start = time.perf_counter()
    glClear(GL_COLOR_BUFFER_BIT)
    for tile in range(SIDE * SIDE):
        row, column = divmod(tile, SIDE)
        while drawing_s and time.perf_counter() < start + drawing_s * tile / SIDE**2:
            pass
        left, top = 2 * column / SIDE - 1, 1 - 2 * row / SIDE
        glColor3f(*colorsys.hsv_to_rgb(0.5 + (row + column) / 40, 0.6, 0.95))
        glRectf(left + 0.02, top - 0.02, left + 2 / SIDE - 0.02, top - 2 / SIDE + 0.02)
        if not is_double and column == 0:
            glFlush()
    glutSwapBuffers() if is_double else glFlush()


glutInit()
glutInitDisplayMode(GLUT_DOUBLE if is_double else GLUT_SINGLE)
glutInitWindowSize(240, 240)
glutInitWindowPosition(0, 0)
glutCreateWindow(b"tiles")
glClearColor(0.1, 0.1, 0.12, 1)
glutDisplayFunc(display)
glutIdleFunc(glutPostRedisplay)
glutMotionFunc(lambda x, y: glutPostRedisplay())
glutPassiveMotionFunc(lambda x, y: glutPostRedisplay())
glutKeyboardFunc(lambda key, x, y: sys.exit() if key == b"q" else glutPostRedisplay())
glutCreateMenu(lambda value: 0)
glutAddMenuEntry(b"Nothing", 1)
glutAttachMenu(GLUT_RIGHT_BUTTON)
glutMainLoop()

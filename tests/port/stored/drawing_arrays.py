# Each way of handing memory to GL, and of getting it back.

import glutpace
from glutpace.GLUT import *
from glutpace.libc import memcpy, pointer, view

glutpace.set_gl_errors("warn")


class Colour(ctypes.Structure):
    _fields_ = [
        ("r", GLfloat),
        ("g", GLfloat),
        ("b", GLfloat),
    ]


class Vertex(ctypes.Structure):
    _fields_ = [
        ("x", GLfloat),
        ("y", GLfloat),
        ("tint", GLubyte * 4),
    ]


class Pixel(ctypes.Structure):
    _fields_ = [
        ("r", GLubyte),
        ("g", GLubyte),
        ("b", GLubyte),
    ]


class Point(ctypes.Structure):
    _fields_ = [
        ("x", GLfloat),
        ("y", GLfloat),
        ("z", GLfloat),
    ]

    def __init__(self, x, y):
        self.x = x
        self.y = y
        self.z = 0

    def to_const_float_(self):
        return view(self, GLfloat, 0)


strip = (Vertex * 3)(
    Vertex(-0.9, -0.9, (GLubyte * 4)(255, 0, 0)), Vertex(-0.5, -0.9, (GLubyte * 4)(0, 255, 0)),
    Vertex(-0.7, -0.5, (GLubyte * 4)(0, 0, 255))
)
control = (GLfloat * 3 * 4)((0, 0, 0), (0.3, 0.9, 0), (0.6, -0.9, 0), (0.9, 0, 0))
matrix = [[0.0] * 4 for _ in range(4)]
image = (GLubyte * 3 * 4 * 4)()
stipple = (GLubyte * 128)()
textures = [0] * 2
outline = [Point(-0.9, 0.1), Point(-0.5, 0.9), Point(-0.1, 0.1)]


class Knot(ctypes.Structure):
    _fields_ = [
        ("x", GLdouble),
        ("y", GLdouble),
        ("z", GLdouble),
    ]

    def first(self):
        return view(self, GLdouble, 0)


knots = [Knot(-0.9, -0.2, 0), Knot(0, -0.9, 0), Knot(0.9, -0.2, 0)]
colours = [Colour(1, 0.5, 0) for _ in range(3)]


def textured():
    for i in range(16):
        image[i // 4][i % 4][i % 3] = (40 * i) & 0xFF
    textures[1] = glGenTextures(1)
    glBindTexture(GL_TEXTURE_2D, textures[1])
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST)
    glTexImage2D(GL_TEXTURE_2D, 0, 3, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE, image)
    glEnable(GL_TEXTURE_2D)
    glBegin(GL_TRIANGLES)
    p = pointer(view(control, GLfloat))
    while p < pointer(view(control, GLfloat), 9):
        glTexCoord2fv(view(p, GLfloat))
        glVertex2f(p[0], p[1])
        p += 3
    glEnd()
    glDisable(GL_TEXTURE_2D)
    glDeleteTextures(1, textures[1:])


def arrays():
    order = (GLubyte * 3)(2, 1, 0)
    glEnableClientState(GL_VERTEX_ARRAY)
    glEnableClientState(GL_COLOR_ARRAY)
    glVertexPointer(2, GL_FLOAT, 12, strip)
    glColorPointer(3, GL_UNSIGNED_BYTE, 12, view(strip, offset=8))
    strip[2].y += 0.1
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, order)
    glVertexPointer(2, GL_FLOAT, 12, view((Point * len(outline))(*outline), offset=4))
    glDrawArrays(GL_LINE_LOOP, 0, 3)
    glVertexPointer(3, GL_FLOAT, 0, (Point * len(outline))(*outline))
    glColorPointer(3, GL_FLOAT, 0, (Colour * len(colours))(*colours))
    glDrawArrays(GL_TRIANGLES, 0, len(outline))
    glDisableClientState(GL_COLOR_ARRAY)
    glDisableClientState(GL_VERTEX_ARRAY)


def read_back():
    seen = Colour()
    pixel = Pixel()
    depth = 0.0
    viewport = [0] * 4
    model = [0.0] * 16
    projection = [0.0] * 16
    x = 0.0
    y = 0.0
    _z = 0.0
    glReadPixels(40, 130, 1, 1, GL_RGB, GL_FLOAT, view(seen))
    glReadPixels(40, 130, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, view(pixel))
    out = (GLfloat * 1)(depth)
    glReadPixels(40, 130, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, out)
    depth = out[0]
    glGetIntegerv(GL_VIEWPORT, viewport)
    glGetDoublev(GL_MODELVIEW_MATRIX, model)
    glGetDoublev(GL_PROJECTION_MATRIX, projection)
    glGetFloatv(GL_MODELVIEW_MATRIX, matrix)
    x, y, z = gluUnProject(50, viewport[3] - 20, depth, model, projection, viewport)
    print(f"{seen.r:.2f} {pixel.g} {x:.2f} {y:.2f} {matrix[3][3]:.0f}")


def display():
    white = Colour(1, 1, 1)
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    arrays()
    glColor3fv([white.r, white.g, white.b])
    textured()
    glColor3fv((Colour * len(colours[1:4]))(*colours[1:4]))
    glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 4, control)
    glEnable(GL_MAP1_VERTEX_3)
    glMapGrid1f(20, 0, 1)
    glEvalMesh1(GL_LINE, 0, 20)
    glMap1d(GL_MAP1_VERTEX_3, 0, 1, 3, 3, (Knot * len(knots))(*knots))
    glEvalMesh1(GL_LINE, 0, 20)
    glBegin(GL_LINE_STRIP)
    for knot in knots:
        glVertex3dv(knot.first())
    glEnd()
    read_back()
    matrix[3][0] = 0.9
    glMultMatrixf(matrix)
    memcpy(stipple, bytes([0xAA & 0xFF]) * 128, 128)
    glPolygonStipple(stipple)
    glEnable(GL_POLYGON_STIPPLE)
    glBegin(GL_POLYGON)
    for each_ in outline:
        glVertex3fv(each_.to_const_float_())
    glEnd()
    glDisable(GL_POLYGON_STIPPLE)
    glutSwapBuffers()


def main():
    glutInit(sys.argv)
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
    glutInitWindowSize(200, 200)
    glutCreateWindow("arrays")
    glutDisplayFunc(display)
    glutMainLoop()


if __name__ == "__main__":
    main()

"""Scenes in the styles of real programs, for calls.py.

`python call_scenes.py pyopengl|glutpace SECONDS` draws each for that long, and prints JSON.
A scene sets itself up and returns the function that draws one frame.
"""

import hashlib
import json
import math
import random
import statistics
import sys
import time

import numpy as np

if sys.argv[1] == "glutpace":
    from glutpace.GLUT import *
else:
    from OpenGL.GL import *
    from OpenGL.GLU import *
    from OpenGL.GLUT import *

SIZE = 512
CORNERS = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
NORMALS = [(-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1)]


def flat():
    glMatrixMode(GL_PROJECTION)
    gluOrtho2D(0, SIZE, 0, SIZE)
    glMatrixMode(GL_MODELVIEW)


def perspective(distance, lit=False):
    glMatrixMode(GL_PROJECTION)
    gluPerspective(45, 1, 1, 100)
    glMatrixMode(GL_MODELVIEW)
    glTranslatef(0, 0, -distance)
    glEnable(GL_DEPTH_TEST)
    if lit:
        glEnable(GL_LIGHTING)
        glEnable(GL_LIGHT0)
        glEnable(GL_NORMALIZE)


def cube():
    glBegin(GL_QUADS)
    for face, normal in zip(FACES, NORMALS, strict=True):
        glNormal3fv(normal)
        for corner in face:
            glVertex3fv(CORNERS[corner])
    glEnd()


def smoke():
    """The smoke demo's immediate mode: a glBegin block for each of 930 shaded quads."""
    perspective(9)
    grey = [[random.random() for _ in range(32)] for _ in range(32)]

    def draw():
        for row in range(30):
            upper, lower = grey[row], grey[row + 1]
            top = 3 - 0.2 * row
            bottom = top - 0.2
            for column in range(31):
                left = 0.2 * column - 3.1
                right = left + 0.2
                a, b, c, d = upper[column], lower[column], lower[column + 1], upper[column + 1]
                glBegin(GL_QUADS)
                glColor3f(a, a, a)
                glVertex3f(left, top, 0.0)
                glColor3f(b, b, b)
                glVertex3f(left, bottom, 0.0)
                glColor3f(c, c, c)
                glVertex3f(right, bottom, 0.0)
                glColor3f(d, d, d)
                glVertex3f(right, top, 0.0)
                glEnd()

    return draw


def line_algorithm():
    """Bresenham's lines, with a glBegin block for each point, as in a first assignment."""
    flat()

    def plot(x, y):
        glBegin(GL_POINTS)
        glVertex2i(x, y)
        glEnd()

    def draw():
        for rise in range(0, 500, 50):
            y, error = 5, 2 * rise - 500
            for x in range(5, 505):
                plot(x, y)
                if error > 0:
                    y, error = y + 1, error - 1000
                error += 2 * rise

    return draw


def tutorial_cube():
    """The coloured, outlined cube of a hundred tutorials."""
    perspective(6)
    colours = [tuple((value + 1) / 2 for value in corner) for corner in CORNERS]

    def draw():
        glPushMatrix()
        glRotatef(35, 3, 2, 1)
        glBegin(GL_QUADS)
        for face in FACES:
            for corner in face:
                glColor3fv(colours[corner])
                glVertex3fv(CORNERS[corner])
        glEnd()
        glColor3f(1, 1, 1)
        for face in FACES:
            glBegin(GL_LINE_LOOP)
            for corner in face:
                glVertex3fv(CORNERS[corner])
            glEnd()
        glPopMatrix()

    return draw


def lit_mesh():
    """A torus as an OBJ loader holds it: lists of positions, normals and faces."""
    perspective(9, lit=True)
    steps, positions, normals = 91, [], []
    for u in np.linspace(0, math.tau, steps + 1).tolist():
        for v in np.linspace(0, math.tau, steps + 1).tolist():
            normal = [math.cos(u) * math.cos(v), math.sin(u) * math.cos(v), math.sin(v)]
            normals.append(normal)
            positions.append([normal[0] + 2 * math.cos(u), normal[1] + 2 * math.sin(u), normal[2]])
    cells = [row * (steps + 1) + column for row in range(steps) for column in range(steps)]
    faces = [(i, i + 1, i + steps + 2) for i in cells]
    faces += [(i, i + steps + 2, i + steps + 1) for i in cells]

    def draw():
        glBegin(GL_TRIANGLES)
        for face in faces:
            for i in face:
                glNormal3fv(normals[i])
                glVertex3fv(positions[i])
        glEnd()

    return draw


def matrix_hierarchy():
    """A branching arm: transforms around one display list."""
    perspective(14, lit=True)
    limb = glGenLists(1)
    glNewList(limb, GL_COMPILE)
    cube()
    glEndList()

    def branch(depth, angle):
        glPushMatrix()
        glRotatef(angle, 0.0, 0.3, 1.0)
        glTranslatef(0.0, 1.0, 0.0)
        glPushMatrix()
        glScalef(0.15, 1.0, 0.15)
        glCallList(limb)
        glPopMatrix()
        if depth:
            glTranslatef(0.0, 1.0, 0.0)
            glScalef(0.7, 0.7, 0.7)
            branch(depth - 1, 35)
            branch(depth - 1, -35)
        glPopMatrix()

    return lambda: branch(6, 0)


def textured_quads():
    """A tile map, with a texture bound for each row."""
    flat()
    glEnable(GL_TEXTURE_2D)
    textures = glGenTextures(4).tolist()
    for texture in textures:
        glBindTexture(GL_TEXTURE_2D, texture)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST)
        texels = random.randbytes(8 * 8 * 3)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 8, 8, 0, GL_RGB, GL_UNSIGNED_BYTE, texels)

    def draw():
        for y in range(0, SIZE, 16):
            glBindTexture(GL_TEXTURE_2D, textures[y // 16 % 4])
            glBegin(GL_QUADS)
            for x in range(0, SIZE, 16):
                glTexCoord2f(0, 0)
                glVertex2f(x, y)
                glTexCoord2f(1, 0)
                glVertex2f(x + 15, y)
                glTexCoord2f(1, 1)
                glVertex2f(x + 15, y + 15)
                glTexCoord2f(0, 1)
                glVertex2f(x, y + 15)
            glEnd()

    return draw


def bitmap_text():
    """A page of text, a character at a time."""
    flat()
    line = "Pack my box with five dozen liquor jugs, 0123456789."

    def draw():
        for y in range(10, SIZE - 10, 25):
            glColor3f(1, y / SIZE, 0)
            glRasterPos2i(10, y)
            for character in line:
                glutBitmapCharacter(GLUT_BITMAP_9_BY_15, ord(character))

    return draw


def materials():
    """A chart of materials, each on a cube."""
    perspective(30, lit=True)
    chart = [(x, y) for x in range(-4, 4) for y in range(-4, 4)]

    def draw():
        glLightfv(GL_LIGHT0, GL_POSITION, [1.0, 2.0, 3.0, 0.0])
        for x, y in chart:
            glMaterialfv(GL_FRONT, GL_AMBIENT, [0.2, 0.1, 0.1, 1.0])
            glMaterialfv(GL_FRONT, GL_DIFFUSE, [0.5 + x / 8, 0.5 + y / 8, 0.5, 1.0])
            glMaterialfv(GL_FRONT, GL_SPECULAR, [1.0, 1.0, 1.0, 1.0])
            glMaterialf(GL_FRONT, GL_SHININESS, 50 + 10 * x)
            glPushMatrix()
            glTranslatef(2.8 * x + 1.4, 2.8 * y + 1.4, 0)
            cube()
            glPopMatrix()

    return draw


def numpy_particles():
    """A simulation's arrays, drawn a row at a time."""
    perspective(4)
    positions, colours = np.random.default_rng(1).random((2, 5000, 3))
    positions -= 0.5

    def draw():
        glBegin(GL_POINTS)
        for position, colour in zip(positions, colours, strict=True):
            glColor3fv(colour)
            glVertex3fv(position)
        glEnd()

    return draw


def untyped_calls():
    """Discs in PyOpenGL's own spellings: glVertex, glColor, glTranslate."""
    flat()
    rim = [(math.cos(i * math.tau / 32), math.sin(i * math.tau / 32)) for i in range(32)]
    discs = [[random.random() for _ in range(3)] for _ in range(100)]

    def draw():
        for disc in discs:
            glPushMatrix()
            glTranslate(disc[0] * SIZE, disc[1] * SIZE, 0)
            glScale(12, 8, 1)
            glColor(disc)
            glBegin(GL_TRIANGLE_FAN)
            for x, y in rim:
                glVertex(x, y)
            glEnd()
            glPopMatrix()

    return draw


def vertex_arrays():
    """Models in vertex arrays."""
    perspective(30)
    corners, faces = np.array(CORNERS, np.float32), np.array(FACES, np.uint32)

    def draw():
        for i in range(64):
            glPushMatrix()
            glTranslatef(i % 8 * 2.8 - 10, i // 8 * 2.8 - 10, 0)
            glColor3f(i / 64, 0.5, 0.5)
            glEnableClientState(GL_VERTEX_ARRAY)
            glVertexPointer(3, GL_FLOAT, 0, corners)
            glDrawElements(GL_QUADS, faces.size, GL_UNSIGNED_INT, faces)
            glDisableClientState(GL_VERTEX_ARRAY)
            glPopMatrix()

    return draw


SCENES = [
    smoke, line_algorithm, tutorial_cube, lit_mesh, matrix_hierarchy, textured_quads,
    bitmap_text, materials, numpy_particles, untyped_calls, vertex_arrays,
]  # fmt: skip


def count_calls(draw):
    calls = []
    functions = {name: value for name, value in globals().items() if name.startswith("gl")}
    globals().update(dict.fromkeys(functions, lambda *_: calls.append(None)))
    draw()
    globals().update(functions)
    return len(calls)


def measure(scene, seconds):
    """The median time to submit a frame. Finishing it is left out: that is the driver's work."""
    random.seed(1)
    glPushAttrib(GL_ALL_ATTRIB_BITS)
    for matrix in (GL_PROJECTION, GL_MODELVIEW):
        glMatrixMode(matrix)
        glLoadIdentity()
    draw, times, end = scene(), [], time.perf_counter() + seconds
    while not times or time.perf_counter() < end:
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
        start = time.perf_counter()
        draw()
        times.append(time.perf_counter() - start)
        pixels = glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE)
    glPopAttrib()
    return {
        "ms": statistics.median(times) * 1000,
        "calls": count_calls(draw),
        "pixels": hashlib.sha256(pixels).hexdigest(),
        "lit": int(np.frombuffer(pixels, np.uint8).reshape(-1, 4)[:, :3].any(axis=1).sum()),
    }


glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(SIZE, SIZE)
glutCreateWindow(b"scenes")
print(json.dumps({scene.__name__: measure(scene, float(sys.argv[2])) for scene in SCENES}))

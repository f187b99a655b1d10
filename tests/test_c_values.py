"""C's conversions, and what PyOpenGL programs already pass."""

import ctypes

import numpy as np
import pytest

from glutpace.api.c_values import c_character, c_int, c_string, c_unsigned


@pytest.mark.parametrize(
    ("value", "expected"),
    [(2.9, 2), (-2.9, -2), (True, 1), (None, 0), (2**31, -(2**31)), (2**32 + 5, 5)]
    + [(kind(7), 7) for kind in (np.float32, np.uint8, ctypes.c_int, ctypes.c_double)],
)
def test_a_number_becomes_an_int_as_in_c(value, expected):
    assert (c_int(value), c_unsigned(value)) == (expected, expected % 2**32)


@pytest.mark.parametrize("value", ["7", b"7", [7], print])
def test_what_is_not_a_number_is_refused(value):
    with pytest.raises(TypeError, match="takes a number"):
        c_int(value)


def test_text_in_every_form():
    array = ctypes.create_string_buffer(b"abc")
    pointer = ctypes.cast(array, ctypes.POINTER(ctypes.c_ubyte))
    forms = ["abc", b"abc", bytearray(b"abc"), ctypes.c_char_p(b"abc"), array, pointer]
    assert {c_string(form).rstrip(b"\0") for form in forms} == {b"abc"}
    assert c_string(None) == c_string(0) == c_string(ctypes.c_char_p()) == b""
    with pytest.raises(TypeError, match="str or bytes"):
        c_string(5)


def test_a_character_in_every_form():
    forms = ["é", b"\xe9", 233, 233.5, ctypes.c_int(233), ctypes.c_char(b"\xe9")]
    assert set(map(c_character, forms)) == {233}
    with pytest.raises(TypeError, match="one character"):
        c_character("ab")


def test_every_font_call_takes_text_in_every_form(launch):
    program = launch("""
        def picture(function, font, text):
            glClear(GL_COLOR_BUFFER_BIT)
            glLoadIdentity()
            glRasterPos2f(0, 0)
            glScalef(0.005, 0.005, 1)
            result = function(font, text)
            return result, bytes(glReadPixels(0, 0, 200, 200, GL_RED, GL_UNSIGNED_BYTE))

        window()
        for name, function in list(globals().items()):
            if name.startswith(("glutBitmap", "glutStroke")) and "Height" not in name:
                font = GLUT_STROKE_ROMAN if "Stroke" in name else GLUT_BITMAP_9_BY_15
                forms = ["?", b"?", "?", "→"] + [63, 63.0] * ("Char" in name or "Width" in name)
                results = {picture(function, font, form) for form in forms}
                say([len(results), picture(function, font, None) in results])
    """)
    assert program.result() == [[1, False]] * 10
    assert program.stderr.count("draw_text") == 1


def test_floats_stand_for_ints_throughout(launch):
    program = launch("""
        glutInitDisplayMode(2.0)
        glutInitWindowSize(301 / 2, 100.9)
        glutInitWindowPosition(10.5, 20.5)
        top = glutCreateWindow("test")
        say([glutGet(float(query)) for query in range(GLUT_WINDOW_X, GLUT_WINDOW_HEIGHT + 1)])
        glutCreateSubWindow(top / 1, 1.5, 1.5, 30.5, 40.5)
        say(glutGet(GLUT_WINDOW_HEIGHT))
        glutSetWindow(top / 1)
        for slices in (6, 6, 6.9):
            glClear(GL_COLOR_BUFFER_BIT)
            glutWireSphere(1, slices, slices)
            say(sum(bytes(glReadPixels(0, 0, 148, 100, GL_RED, GL_UNSIGNED_BYTE))))
        glutReshapeWindow(80.5, 60.5)
        glutReshapeFunc(lambda *size: size == (80, 60) and glutTimerFunc(0.5, leave, 9.9))
        leave = lambda value: glutLeaveMainLoop(say(value))
        glutMainLoop()
    """)
    box, height, *spheres, value = program.result()
    assert (box, height, value) == ([10, 20, 150, 100], 40, 9)
    assert spheres[0] == spheres[1] == spheres[2] > 0


def test_bad_arguments_are_refused_with_advice(launch):
    program = launch("""
        window()
        glutSolidSphere(1, 4, 4)
        for call in (
            lambda: glutSolidSphere(1, -4, 4),
            lambda: glutSolidSphere(1, 10**5, 10**5),
            lambda: glutSolidSphere(1),
            lambda: glutWireSierpinskiSponge(30, (0, 0, 0), 1),
            lambda: glutReshapeWindow(0, 10),
            lambda: glutInitWindowSize(10**6, 10),
            lambda: glutDisplayFunc("draw"),
        ):
            try:
                call()
            except (TypeError, ValueError) as error:
                say(str(error))
    """)
    advice = "positive", "keep below", "slices", "or less", "sides", "sides", "a function"
    for message, words in zip(program.result(), advice, strict=True):
        assert words in message


def test_a_wrong_font_draws_nothing_as_in_c_and_is_pointed_out(launch):
    program = launch("""
        window()
        glClear(GL_COLOR_BUFFER_BIT)
        glRasterPos2f(0, 0)
        glutBitmapString(GLUT_STROKE_ROMAN, "a")
        glutBitmapCharacter(ctypes.c_void_p(99), 65)
        glutSetMenuFont(glutCreateMenu(abs), GLUT_STROKE_ROMAN)
        say(glutBitmapWidth(None, 65))
        say(any(bytes(glReadPixels(0, 0, 200, 200, GL_RED, GL_UNSIGNED_BYTE))))
    """)
    assert program.result() == [0, False]
    assert "GLUT_BITMAP_9_BY_15" in program.stderr


@pytest.mark.parametrize("way", ["plain", "import"])
def test_what_pyopengl_programs_already_do(launch, way):
    program = launch(
        """
        say([word.decode() for word in glutInit(["p", "-sync", "model.obj"])])
        glutInitDisplayMode(GLUT_DOUBLE, GLUT_DEPTH)
        number = glutCreateWindow(b"test")
        glutDisplayFunc(function=draw)
        glutDestroyMenu(menu=glutCreateMenu(func=abs))
        say([bool(glutLeaveMainLoop), bool(glutSetOption), bool(glutCheckLoop), HAVE_FREEGLUT])
        text = ctypes.cast(c_char_p(b"abc"), ctypes.POINTER(c_ubyte))
        say(glutBitmapLength(GLUT_BITMAP_9_BY_15, text))
        say(glutBitmapWidth(GLUT_BITMAP_9_BY_15, c_int(65)))
        size = c_int(-1)
        values = glutGetModeValues(GLUT_MULTISAMPLE, ctypes.byref(size))
        say(size.value >= 0 and all(values[index] > 0 for index in range(size.value)))
        glutSolidCube(1, 2)
        glutTimerFunc(0, glutPostRedisplay, 0)
        glutTimerFunc(milliseconds=1, function=glutLeaveMainLoop, value=0)
        glutMainLoop()
        """,
        way=way,
    )
    assert program.result() == [["p", "model.obj"], [True, True, False, True], 27, 9, True]
    assert "Error" not in program.stderr


def test_zero_is_null_for_gls_pointers(launch):
    program = launch("""
        window()
        glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers(1))
        glBufferData(GL_ARRAY_BUFFER, 24, 0, GL_STATIC_DRAW)
        glBufferSubData(GL_ARRAY_BUFFER, 0, 24, (GLfloat * 6)(-1, -1, 3, -1, -1, 3))
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, glGenBuffers(1))
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, 3, bytes([0, 1, 2]), GL_STATIC_DRAW)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 64, 64, 0, GL_RGB, GL_UNSIGNED_BYTE, 0)
        glEnableClientState(GL_VERTEX_ARRAY)
        glVertexPointer(2, GL_FLOAT, 0, 0)
        glClear(GL_COLOR_BUFFER_BIT)
        glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, 0)
        say(list(glReadPixels(50, 50, 1, 1, GL_RGB, GL_UNSIGNED_BYTE)))
    """)
    assert program.result() == [[255, 255, 255]]


def test_surplus_arguments_that_pyopengl_lets_through_still_work(launch):
    program = launch("""
        window()
        glClearColor(0, 1, 0, 1)
        glClear(GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT)
        glColor3fv([1, 0, 0], 0)
        glFlush(0)
        say(list(glReadPixels(0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE)))
        say(glGetFloatv(GL_CURRENT_COLOR).tolist())
    """)
    assert program.result() == [[0, 255, 0], [1, 0, 0, 1]]
    assert program.stderr.count("join the bits with |") == 1

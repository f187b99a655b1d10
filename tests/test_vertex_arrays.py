"""A draw call never reads past the end of a vertex array, and one that fits is left alone."""

import pytest

HEAD = """
import array, ctypes, warnings, numpy as np
window()
def before_junk(*numbers):
    "An array that is followed in memory by numbers that would show."
    memory = bytearray(array.array("f", [*numbers, *[0.75] * 64]))
    return (GLfloat * len(numbers)).from_buffer(memory)
def drawn(draw):
    "The x of each point, where 0 is at 100 and 0.5 at 150, and any warnings."
    glFeedbackBuffer(9999, GL_2D, values := [0] * 9999)
    glRenderMode(GL_FEEDBACK)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        draw()
    return [*map(round, values[1 : glRenderMode(GL_RENDER) : 3]), *(str(w.message) for w in caught)]
def short(call, needed, name, given):
    shortage = f"{call} reads {needed} vertices here, but {name}'s array has {given}"
    return f"{shortage}, so zeros follow it"
glEnableClientState(GL_VERTEX_ARRAY)
if 1:"""


@pytest.fixture
def check(launch):
    def check(source):
        assert launch(f"{HEAD}{source}\nsay('done')", way="import").result() == ["done"]

    return check


def test_zeros_follow_an_array_that_is_too_short(check):
    check("""
        points = before_junk(-0.5, 0, 0.5, 0)
        glVertexPointer(2, GL_FLOAT, 0, points)
        assert drawn(lambda: glDrawArrays(GL_POINTS, 0, 2)) == [50, 150]
        assert drawn(lambda: glDrawArrays(GL_POINTS, 9, 0)) == []
        warning = short("glDrawArrays", 3, "glVertexPointer", 2)
        assert drawn(lambda: glDrawArrays(GL_POINTS, 1, 2)) == [150, 100, warning]
        points[2] = 0.25  # GL has the program's own array again.
        assert drawn(lambda: glDrawArrays(GL_POINTS, 0, 2)) == [50, 125]

        for indices in [1, 2, 9], np.array([1, 2, 9], "u2"), np.arange(1, 900), b"\\1\\0\\2\\0":
            draw = lambda: glDrawElements(GL_POINTS, 2, GL_UNSIGNED_SHORT, indices)
            assert drawn(draw)[:2] == [125, 100], indices
            assert drawn(lambda: glDrawElements(GL_POINTS, 1, GL_UNSIGNED_SHORT, indices)) == [125]
        many = np.array([0] * 999 + [2], "u4")
        assert drawn(lambda: glDrawElements(GL_POINTS, 1000, GL_UNSIGNED_INT, many))[999] == 100
        ranged = lambda: glDrawRangeElements(GL_POINTS, 0, 2, 1, GL_UNSIGNED_INT, [2])
        assert drawn(ranged)[0] == 100

        glVertexPointerf([[0.5, 0]])
        warning = short("glDrawElements", 2, "glVertexPointer", 1)
        assert drawn(lambda: glDrawElementsui(GL_POINTS, [0, 1])) == [150, 100, warning]
        try:
            glDrawElementsui(GL_POINTS, [2**31])
        except ValueError as error:
            assert "reads 2147483649 vertices" in str(error)
        else:
            raise AssertionError
    """)


def test_every_array_that_is_switched_on_is_checked(check):
    check("""
        glVertexPointer(2, GL_FLOAT, 0, np.zeros((3, 2)))
        glColorPointer(GL_BGRA, GL_UNSIGNED_BYTE, 0, bytes(8))
        glNormalPointer(GL_FLOAT, 16, [0] * 7)
        glVertexAttribPointer(1, 2, GL_FLOAT, False, 0, np.zeros(5, "f"))
        assert drawn(lambda: glDrawArrays(GL_POINTS, 0, 3)) == [100] * 3
        glEnableClientState(GL_COLOR_ARRAY); glEnableClientState(GL_NORMAL_ARRAY)
        glEnableVertexAttribArray(1)
        glBindBuffer(GL_ARRAY_BUFFER, buffer := glGenBuffers(1))
        assert drawn(lambda: glDrawArrays(GL_POINTS, 0, 2)) == [100] * 2
        names = "glColorPointer", "glNormalPointer", "glVertexAttribPointer"
        messages = [short("glDrawArrays", 3, name, 2) for name in names]
        assert drawn(lambda: glDrawArrays(GL_POINTS, 0, 3)) == [100] * 3 + messages
        assert glGetIntegerv(GL_ARRAY_BUFFER_BINDING) == buffer
    """)


def test_instanced_multiple_and_shifted_draws_are_checked(check):
    check("""
        glVertexPointer(2, GL_FLOAT, 0, before_junk(-0.5, 0, 0.5, 0))
        indexed = GL_POINTS, 1, GL_UNSIGNED_BYTE
        for at, expected in (1, 150), (2, 100):
            for name, *arguments in [
                ("glDrawArraysInstanced", GL_POINTS, at, 1, 1),
                ("glDrawArraysInstancedBaseInstance", GL_POINTS, at, 1, 1, 7),
                ("glMultiDrawArrays", GL_POINTS, [9, at, 9], np.array([0, 1, 1]), 2),
                ("glMultiDrawArrays", GL_POINTS, (GLint * 1)(at), (GLsizei * 1)(1), 1),
                ("glMultiDrawArrays", GL_POINTS, [at], [1], 1),
                ("glDrawElementsInstanced", *indexed, [at], 1),
                ("glDrawElementsBaseVertex", *indexed, [at - 1], 1),
                ("glDrawElementsInstancedBaseVertex", *indexed, [at + 5], 1, -5),
                ("glDrawRangeElementsBaseVertex", GL_POINTS, 0, 0, *indexed[1:], [0], at),
            ]:
                warnings_due = [short(name, 3, "glVertexPointer", 2)] * (at == 2)
                # A warning comes once for each place in the source.
                call = f"lambda: {name}(*arguments)"
                draw = eval(compile(call, f"{name}{arguments}", "eval"))
                assert drawn(draw) == [expected, *warnings_due], name
        assert drawn(lambda: glDrawArraysInstanced(GL_POINTS, 0, 9, 0)) == []

        glVertexAttribPointer(1, 1, GL_FLOAT, False, 0, np.zeros(1, "f"))
        glEnableVertexAttribArray(1); glVertexAttribDivisor(1, 2)
        assert drawn(lambda: glDrawArrays(GL_POINTS, 0, 2)) == [50, 150]
        assert drawn(lambda: glDrawArraysInstanced(GL_POINTS, 0, 2, 2)) == [50, 150] * 2
        warning = short("glDrawArraysInstanced", 2, "glVertexAttribPointer", 1)
        assert drawn(lambda: glDrawArraysInstanced(GL_POINTS, 0, 1, 3)) == [50] * 3 + [warning]
    """)


def test_each_part_of_an_interleaved_array_is_checked(check):
    check("""
        glInterleavedArrays(GL_T2F_V3F, 0, before_junk(0, 0, -0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0))
        assert drawn(lambda: glDrawArrays(GL_POINTS, 0, 2)) == [50, 150]
        warning = short("glDrawArrays", 3, "glVertexPointer", 2)
        assert drawn(lambda: glDrawArrays(GL_POINTS, 0, 3)) == [50, 150, 100, warning]

        glInterleavedArrays(GL_C4UB_V2F, 16, before_junk(0, -0.5, 0, 0, 0, 0.5, 0))
        assert drawn(lambda: glDrawArrays(GL_POINTS, 0, 2)) == [50, 150]
        glInterleavedArrays(GL_N3F_V3F, 0, [0, 0, 1, 0.5, 0, 0])
        messages = {short("glDrawArrays", 2, f"gl{x}Pointer", 1) for x in ("Vertex", "Normal")}
        first, second, *caught = drawn(lambda: glDrawArrays(GL_POINTS, 0, 2))
        assert (first, second, set(caught)) == (150, 100, messages)
    """)


def test_an_array_that_only_looks_short_is_left_alone(check):
    check("""
        rows = np.array([[-0.5, 0], [0.5, 0]], "f")
        both = lambda: drawn(lambda: glDrawArrays(GL_POINTS, 0, 2))
        for whole in rows, (GLfloat * 2 * 2).from_buffer_copy(rows):
            glVertexPointer(2, GL_FLOAT, 0, whole[0])  # As C's &rows[0][0].
            assert both() == [50, 150]

        glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT)
        glVertexPointer(2, GL_FLOAT, 0, [0, 0])
        glPopClientAttrib()
        assert both() == [50, 150]

        glVertexPointer(2, GL_FLOAT, 0, rows)
        glEnable(GL_PRIMITIVE_RESTART); glPrimitiveRestartIndex(77)
        assert drawn(lambda: glDrawElementsui(GL_POINTS, [0, 77, 1])) == [50, 150]

        glutInitContextVersion(3, 3); glutInitContextProfile(GLUT_CORE_PROFILE)
        glutCreateWindow("core")
        glBindVertexArray(glGenVertexArrays(1))
        glDrawArrays(GL_POINTS, 0, 9)  # Asking about the other window's array would be an error.
    """)

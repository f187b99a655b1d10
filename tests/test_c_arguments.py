"""GL and GLU calls with C's own arguments, and errors that only warn."""

import pytest

HEAD = """
import array, ctypes, warnings, numpy as np
window()
def refusal(function, *args):
    try:
        function(*args)
    except ValueError as error:
        return str(error)
def centre():
    return list(bytes(glReadPixels(100, 100, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE)))[:3]
def warned(function, *args):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        function(*args)
    return [str(warning.message) for warning in caught]
IDENTITY = np.identity(4).ravel().tolist()
PATCH = [-0.8, -0.8, 0, 0.8, -0.8, 0, -0.8, 0.8, 0, 0.8, 0.8, 0]
RED = [255, 0, 0]
if 1:"""


@pytest.fixture
def check(launch):
    """Runs a program that makes its own assertions."""

    def check(source, way="import", env=None):
        assert launch(f"{HEAD}{source}\nsay('done')", way=way, env=env).result() == ["done"]

    return check


@pytest.mark.parametrize("way", ["import", "run"])
def test_out_parameters_of_every_kind_are_filled(check, way):
    check(
        """
        for kind in (
            list, np.array, lambda v: np.array(v, "f"), lambda v: np.array(v * 2)[::2],
            lambda v: array.array("i", v), lambda v: array.array("d", v), lambda v: (GLint * 5)(*v),
        ):
            viewport = kind([7] * 5)
            assert glGetIntegerv(GL_VIEWPORT, viewport) is viewport
            assert list(viewport) == [0, 0, 200, 200, 7], viewport
        glTranslatef(1, 2, 3)
        for matrix in [[0] * 4 for _ in range(4)], np.zeros((4, 4)), (GLfloat * 4 * 4)():
            glGetFloatv(GL_MODELVIEW_MATRIX, matrix)
            assert list(matrix[3]) == [1, 2, 3, 1]
        one, other, wide, names = GLuint(), GLuint(), ctypes.c_int64(), [0, 0, 0]
        for name in one, ctypes.byref(other), wide:
            glGenTextures(1, name)
        glGenTextures(2, names)
        assert [one.value, other.value, wide.value, *names] == [1, 2, 3, 4, 5, 0]
        assert glGenTextures(1, 0) == 6 and glGenTextures(1, None) == 7
        glGenTextures(5000, many := [0] * 5000)
        assert len(set(many) - {0}) == 5000

        x, y, z = [0], ctypes.c_double(), np.zeros(1)
        assert gluUnProject(150, 50, 1, IDENTITY, IDENTITY, [0, 0, 200, 200], x, y, z) == GL_TRUE
        assert (x[0], y.value, z[0]) == (0.5, -0.5, 1)
        assert gluUnProject(0, 0, 0, [0] * 16, IDENTITY, [0, 0, 1, 1], x, y, z) == GL_FALSE
        assert gluProject(0, 0, 0, IDENTITY, IDENTITY, [0, 0, 2, 2]) == (1, 1, 0.5)

        glClearColor(1, 0, 0, 1); glClear(GL_COLOR_BUFFER_BIT); glPixelStorei(GL_PACK_ALIGNMENT, 4)
        for pixels in [0] * 7, bytearray(7), np.zeros(7, "u1"), (GLubyte * 7)():
            glReadPixels(0, 0, 1, 2, GL_RGB, GL_UNSIGNED_BYTE, pixels)
            assert list(pixels) == [*RED, 0, *RED], pixels
        """,
        way,
    )


def test_shaders_take_counts_and_give_logs(check):
    check("""
        shader, status, length, log = glCreateShader(GL_VERTEX_SHADER), [9], [0], bytearray(512)
        glShaderSource(shader, 2, ["void main() {}junk", "oops", "never read"], [14, -1])
        assert glGetShaderSource(shader) == b"void main() {}oops"
        glCompileShader(shader)
        glGetShaderiv(shader, GL_COMPILE_STATUS, status)
        glGetShaderInfoLog(shader, 512, length, log)
        assert status == [0] and b"error" in log and log.index(0) == length[0]
        glGetShaderInfoLog(shader, 512, None, again := ctypes.create_string_buffer(512))
        assert again.raw == log
    """)


def test_nothing_is_read_or_written_past_an_end(check):
    check("""
        guarded = np.full(8, 7, "i")
        image = GL_TEXTURE_2D, 0, GL_RGB, 64, 64, 0, GL_RGB, GL_UNSIGNED_BYTE
        knots, nurb = [0, 0, 1, 1], gluNewNurbsRenderer()
        for verb, needed, given, *call in (
            ("writes", "4 values", 2, glGetIntegerv, GL_VIEWPORT, guarded[:2]),
            ("writes", "16 values", 1, glGetFloatv, GL_MODELVIEW_MATRIX, ctypes.byref(GLfloat())),
            ("writes", "3 values", 0, glGenTextures, 3, []),
            ("writes", "16 bytes", 8, glReadPixels, 0, 0, 2, 2, GL_RED, GL_FLOAT, guarded[:2]),
            ("reads", "3 values", 1, glDeleteTextures, 3, [1]),
            ("reads", "32 values", 16, glUniformMatrix4fv, 0, 2, GL_FALSE, np.identity(4, "f")),
            ("reads", "12 values", 11, glMap2f,
                GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2, PATCH[1:]),
            ("reads", "12 values", 11, gluNurbsSurface,
                nurb, 4, knots, 4, knots, 3, 6, PATCH[1:], 2, 2, GL_MAP2_VERTEX_3),
            ("reads", "12288 bytes", 12, glTexImage2D, *image, bytes(12)),
            ("reads", "8000 bytes", 32, glDrawElements, GL_POINTS, 2000, GL_UNSIGNED_INT, guarded),
        ):
            assert refusal(*call).endswith(f"{verb} {needed} here, but the array has {given}"), call
        assert list(guarded) == [7] * 8
        assert "has 4" in refusal(glSelectBuffer, 16, [0] * 4)
        assert "bound buffer" in refusal(glVertexPointer, 3, GL_FLOAT, 0, 12)
    """)


def test_arrays_that_real_programs_leave_short_are_completed(check):
    check("""
        (message,) = warned(glLightfv, GL_LIGHT0, GL_POSITION, (1, 2, 3))
        assert "three numbers" in message
        assert list(glGetLightfv(GL_LIGHT0, GL_POSITION)) == [1, 2, 3, 0]
        (message,) = warned(lambda: glMaterial(GL_FRONT, GL_SPECULAR, 0.5))
        assert message.endswith("has 1, so it was given [0.5, 0, 0, 1]")
        assert list(glGetMaterialfv(GL_FRONT, GL_SPECULAR)) == [0.5, 0, 0, 1]
        assert "128 bytes" in warned(lambda: glPolygonStipple([1, 2, 3]))[0]

        glClearColor(1, 0, 0, 1); glClear(GL_COLOR_BUFFER_BIT); glPixelStorei(GL_PACK_ALIGNMENT, 4)
        glReadPixels(0, 0, 1, 2, GL_RGB, GL_UNSIGNED_BYTE, unpadded := np.zeros((2, 3), "u1"))
        assert unpadded.tolist() == [RED, RED]

        glEnable(GL_TEXTURE_2D)
        image = GL_TEXTURE_2D, 0, GL_RGB, 1, 2, 0, GL_RGB, GL_UNSIGNED_BYTE
        (message,) = warned(lambda: glTexImage2D(*image, bytes([9] * 6)))
        assert "GL_UNPACK_ALIGNMENT" in message
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels := [0] * 8)
        assert texels == [9, 9, 9, 255, 9, 9, 0, 255]
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1)
        assert not warned(lambda: glTexImage2D(*image, bytes(6)))
    """)


def test_a_longer_array_or_one_of_another_type_is_read_as_c_would(check):
    check("""
        for kind in (
            list, np.array, lambda v: array.array("f", v), lambda v: (GLdouble * 5)(*v),
            lambda v: memoryview((GLfloat * 3)(*v[:3])),
        ):
            glColor3f(0, 0, 0)
            glColor3fv(kind([1, 0.5, 0.25, 9, 9]))
            assert list(glGetFloatv(GL_CURRENT_COLOR)) == [1, 0.5, 0.25, 1]
        glLoadMatrixf([[2, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [9] * 4])
        assert glGetFloatv(GL_MODELVIEW_MATRIX)[0][0] == 2
        glLoadIdentity(); glColor3f(1, 0, 0); glRectfv(PATCH, PATCH[9:])
        assert centre() == RED

        packed = np.frombuffer(bytes([1, 2, 3, 4]), "u4")
        for pixel in packed, np.array([1.0, 2, 3, 4]), [[1, 2, 3, 4]]:
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixel)
            glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texel := [0] * 4)
            assert texel == [1, 2, 3, 4]
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_HALF_FLOAT, np.ones(4, "f2"))
        assert set(glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE)) == {255}
    """)


def test_strides_decide_which_way_a_surface_faces(check):
    check("""
        for switch in GL_MAP2_VERTEX_3, GL_AUTO_NORMAL, GL_LIGHTING, GL_LIGHT0:
            glEnable(switch)
        glMapGrid2f(4, 0, 1, 4, 0, 1)
        def evaluated(*args):
            glMap2f(GL_MAP2_VERTEX_3, *args)
            glEvalMesh2(GL_FILL, 0, 4, 0, 4)
            return centre()[0]
        def nurbs(*strides):
            knots, nurb = [0, 0, 1, 1], gluNewNurbsRenderer()
            gluBeginSurface(nurb)
            gluNurbsSurface(nurb, 4, knots, 4, knots, *strides, PATCH, 2, 2, GL_MAP2_VERTEX_3)
            gluEndSurface(nurb)
            return centre()[0]
        lit = evaluated(0, 1, 3, 2, 0, 1, 6, 2, PATCH)
        dark = evaluated(0, 1, 6, 2, 0, 1, 3, 2, PATCH)
        assert lit > 200 and dark < 50
        assert [nurbs(3, 6), nurbs(6, 3)] == [lit, dark]
        assert evaluated(0, 1, 0, 1, np.reshape(PATCH, (2, 2, 3))) == dark
        glMap2f(GL_MAP2_VERTEX_3, 0, 1, 0.25, 0.75, np.reshape(PATCH, (2, 2, 3)))
        glGetMapfv(GL_MAP2_VERTEX_3, GL_DOMAIN, domain := [0] * 4)
        assert domain == [0, 1, 0.25, 0.75]
    """)


def test_selection_and_feedback_fill_the_programs_buffer(check):
    check("""
        def pick(*names):
            glRenderMode(GL_SELECT); glInitNames(); glPushName(0)
            for name in names:
                glLoadName(name); glRectf(-1, -1, 1, 1)
            return glRenderMode(GL_RENDER)
        for records in [0] * 8, np.zeros(8, "u4"), (GLuint * 8)():
            glSelectBuffer(8, records)
            hits = pick(7, 9)
            assert hits == 2 and [records[i] for i in (0, 3, 4, 7)] == [1, 7, 1, 9]
            assert [list(names) for near, far, names in hits] == [[7], [9]]  # As PyOpenGL has it.
            assert (pick(), pick(1, 2, 3)) == (0, -1)
        glSelectBuffer(8)
        assert type(pick(5)) is list

        glFeedbackBuffer(5, GL_2D, values := [-1] * 5)
        glRenderMode(GL_FEEDBACK); glBegin(GL_POINTS); glVertex2f(0, 0.5); glEnd()
        assert (count := glRenderMode(GL_RENDER)) == 3
        assert values == [GL_POINT_TOKEN, 100, 150, -1, -1] and count[0][0] == GL_POINT_TOKEN
    """)


def test_a_whole_number_is_an_offset_into_a_bound_buffer(check):
    check("""
        for target, data in (
            (GL_ARRAY_BUFFER, np.array([9, 9, 9, *PATCH], "f")),
            (GL_ELEMENT_ARRAY_BUFFER, np.array([0, 0, 0, 1, 2, 3], "u2")),
        ):
            glBindBuffer(target, glGenBuffers(1))
            glBufferData(target, data.nbytes, 0, GL_STATIC_DRAW)
            glBufferSubData(target, 0, data.nbytes, data)
        glEnableClientState(GL_VERTEX_ARRAY); glColor3f(1, 0, 0)
        for kind in int, np.int64, ctypes.c_void_p:
            glClear(GL_COLOR_BUFFER_BIT)
            glVertexPointer(3, GL_FLOAT, 0, kind(12))
            glDrawElements(GL_TRIANGLE_STRIP, 4, GL_UNSIGNED_SHORT, kind(4))
            assert centre() == RED
    """)


def test_a_vertex_array_outlives_the_programs_reference(check):
    check("""
        import weakref
        glEnableClientState(GL_VERTEX_ARRAY); glColor3f(1, 0, 0)
        for dtype in "fd":
            glClear(GL_COLOR_BUFFER_BIT)
            kept = weakref.ref(glVertexPointer(3, GL_FLOAT, 0, np.array(PATCH, dtype)))
            glDrawElements(GL_TRIANGLE_STRIP, 4, GL_UNSIGNED_INT, np.arange(4, dtype="u4"))
            assert kept() is not None and centre() == RED
    """)


def test_the_tessellator_takes_cs_callbacks(check):
    check("""
        def c_style(coords, vertices, weights, out):
            out[0] = [*coords, "made"]
        for combine in c_style, lambda coords, vertices, weights: [*coords, "made"]:
            tess, vertices = gluNewTess(), []
            gluTessCallback(tess, GLU_TESS_VERTEX, vertices.append)
            gluTessCallback(tess, GLU_TESS_COMBINE, combine)
            gluTessCallback(tess, GLU_TESS_ERROR, None)
            gluTessBeginPolygon(tess, None); gluTessBeginContour(tess)
            for x, y in (0, 0), (2, 2), (2, 0), (0, 2):
                gluTessVertex(tess, vertex := [x, y, 0, 1, 1, 1], vertex)
            gluTessEndContour(tess); gluTessEndPolygon(tess)
            assert len(vertices) == 6 and vertices.count([1, 1, 0, "made"]) == 2

        quadric, errors = gluNewQuadric(), []
        gluQuadricCallback(quadric, GLU_ERROR, errors.append)
        gluSphere(quadric, -1, 4, 4)
        assert errors == [GLU_INVALID_VALUE]
    """)


@pytest.mark.parametrize("way", ["import", "run"])
def test_extensions_have_their_constants_and_take_cs_arguments(check, way):
    check(
        """
        assert (GL_ABGR_EXT, GL_TEXTURE0_ARB) == (0x8000, 0x84C0)
        from OpenGL.GL.EXT.framebuffer_object import *
        glGenFramebuffersEXT(1, names := [0])
        glBindFramebufferEXT(float(GL_FRAMEBUFFER_EXT), GLuint(names[0]), 0)
        assert glGetIntegerv(GL_FRAMEBUFFER_BINDING) == names[0] > 0
        """,
        way,
    )


def test_every_pointer_that_gl_2_takes_is_in_the_table(check):
    check("""
        from importlib import import_module
        from glutpace.api.gl import signatures
        left = set()
        versions = "1_0", "1_1", "1_2", "1_3", "1_4", "1_5", "2_0", "2_1"
        for version in *map("GL.VERSION.GL_{}".format, versions), "GLU":
            for name, declared in vars(import_module(f"OpenGL.raw.{version}")).items():
                if name.startswith("gl") and hasattr(declared, "argtypes"):
                    count = sum(map(signatures.is_pointer, declared.argtypes or ()))
                    if len(signatures.pointers(declared)) != count:
                        left.add(name)
        # These take strings, handle pointers that GL does not follow, or have C forms.
        harmless = "Location", "Pointerv", "Extension", "Source", "Data", "DataEXT", "Polygon"
        harmless += "SelectBuffer", "FeedbackBuffer"
        assert {name for name in left if not name.endswith(harmless)} == {"gluTessVertex"}, left
    """)


def test_a_function_does_the_same_once_it_has_become_fast(check):
    check("""
        from glutpace.api.gl.proxy import CALLS_BEFORE_BUILDING
        def outcome(function, args):
            args = [arg.copy() if hasattr(arg, "copy") else arg for arg in args]
            try:
                result = function(*args)
            except Exception as error:
                return type(error)
            return [np.ravel(value).tolist() for value in (result, *args) if np.ndim(value)]
        def upload(*args):
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, *args)
            return list(glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE))
        def attribute(*args):
            glVertexAttrib4fv(1, *args)
            return glGetVertexAttribfv(1, GL_CURRENT_VERTEX_ATTRIB)
        def coverage(*args):
            glSampleCoverage(*args)
            return [glGetIntegerv(GL_SAMPLE_COVERAGE_INVERT)]
        view, rgba = GL_VIEWPORT, (0, GL_RGBA, GL_UNSIGNED_BYTE)
        for function, *calls in (
            (glGetIntegerv, (view, np.zeros(4, "i")), (view, np.zeros(3, "i")), (view,), (7, [0]),
                (view, np.zeros(4)), (view, np.zeros(4, "i"), 0), (float(view), [0] * 5)),
            (attribute, ([1, 2, 3, 4],), (np.arange(4),), (np.ones(3, "f"),), ([[5, 6], [7, 8]],),
                (range(9),), ([1],), ((GLfloat * 3)(),), (None,)),
            (upload, (1, 1, *rgba, b"abcd"), (1.9, 1, *rgba, b"efghijkl"), (99, 99, *rgba, b"a"),
                (1, 1, *rgba, np.arange(4.0)), (99, 99, *rgba, np.ones(4, "u1"))),
            (coverage, (1, 1), (GLfloat(1), 0.5), (1,)),
        ):
            first = [outcome(function, args) for args in calls]
            for _ in range(CALLS_BEFORE_BUILDING):
                function(*calls[0])
            assert [outcome(function, args) for args in calls] == first, function
            assert isinstance(first[0], list)
    """)


def test_a_spare_argument_is_ignored(check):
    check("""
        glBegin(GL_POINTS, 0); glColor3f(1, 0, 0, 0.5); glVertex2f(0, 0, 0.5); glEnd(None)
        glPixelStorei(GL_PACK_ALIGNMENT, 2, 0); glReadBuffer(GL_BACK, 0); glDrawBuffer(GL_BACK, 0)
        glFogfv(GL_FOG_COLOR, [1, 1, 1, 1], 0); gluOrtho2D(0, 1, 0, 1, 0)
        assert list(glGetFloatv(GL_CURRENT_COLOR)) == [1, 0, 0, 1]
        assert glGetIntegerv(GL_PACK_ALIGNMENT, None, 0) == 2
    """)


@pytest.mark.parametrize("env", [{}, {"PYOPENGL_USE_ACCELERATE": "0"}])
def test_errors_can_warn_once_for_each_line(launch, env):
    source = """
        window(); glutpace.set_gl_errors("warn")
        for _ in range(3):
            glEnable(7)
            glPixelStorei(GL_PACK_ALIGNMENT, 3)
            glBegin(GL_POINTS); glTranslatef(1, 0, 0); glEnd()
            glLightfv(GL_LIGHT0, 7, [1]); glPopMatrix()
            lists = glGenLists(-1)
        say([lists, glGetError()])
        glutpace.set_gl_errors("raise")
        glEnable(7)
    """
    program = launch(source, way="import", env=env)
    assert program.result(status=1) == [[0, 0]]
    warnings = [line.split(".py:")[1] for line in program.stderr.split("\n") if "Warning" in line]
    assert warnings == [
        f"{line}: GlutpaceWarning: GL_INVALID_{what}: GL ignored the call"
        for line, what in [
            (4, "ENUM in glEnable"),
            (5, "VALUE in glPixelStorei"),
            (6, "OPERATION at or before glEnd"),
            (7, "ENUM in glLightfv"),
            (8, "VALUE in glGenLists"),
        ]
    ]
    assert "GLError" in program.stderr


def test_choosing_what_errors_do_loads_no_opengl(start):
    source = "import glutpace, sys; glutpace.set_gl_errors('warn'); print('OpenGL' in sys.modules)"
    program = start("-c", f"{source}; glutpace.set_gl_errors('ignore')")
    assert program.output(status=1) == ["False\n"]
    assert '"raise" or "warn"' in program.stderr

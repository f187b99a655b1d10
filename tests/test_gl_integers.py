"""A float given for an int loses its fraction, as in C, in every kind of GL and GLU function."""

import pytest

CALLS = """
import numpy as np
window(mode=GLUT_DOUBLE)
glViewport(1.9, -2.9, 101 / 2, np.float32(60.9))
say(glGetIntegerv(GL_VIEWPORT).tolist())
glViewport(0, 0, 200, 200)
glPixelStorei(GL_UNPACK_ALIGNMENT, 1.5)
say(len(glGenTextures(5 / 2)))
glTexImage2D(GL_TEXTURE_2D, 0.0, GL_RGB, 7 / 2, 3 / 2, 0, GL_RGB, GL_UNSIGNED_BYTE, bytes(9))
sides = GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT
say([int(glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, side)) for side in sides])
say(len(glReadPixels(0.5, 0.5, 7 / 2, 3 / 2, GL_RGBA, GL_UNSIGNED_BYTE)))
say(gluBuild2DMipmaps(GL_TEXTURE_2D, 3.0, 5 / 2, 5 / 2, GL_RGB, GL_UNSIGNED_BYTE, bytes(12)))
glDepthMask(0.9)
say(bool(glGetBooleanv(GL_DEPTH_WRITEMASK)))

glBindBuffer(GL_ARRAY_BUFFER, float(glGenBuffers(1.0)))
glBufferData(GL_ARRAY_BUFFER, 33 / 2, None, GL_STATIC_DRAW)
say(int(glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE)))
glBindBuffer(GL_ARRAY_BUFFER, 0)
shader = glCreateShader(GL_VERTEX_SHADER)
glShaderSource(shader + 0.5, "void main() {}")
say(int(glGetShaderiv(shader, GL_SHADER_SOURCE_LENGTH)))
say(len(glSelectBuffer(33 / 2)))

def primitives(draw):
    glFeedbackBuffer(20001 / 2, GL_2D)
    glRenderMode(GL_FEEDBACK)
    draw()
    return len(glRenderMode(GL_RENDER))
glEnableClientState(GL_VERTEX_ARRAY)
glVertexPointer(2.0, GL_FLOAT, 0.0, np.zeros(10, "f"))
say(primitives(lambda: glDrawArrays(GL_POINTS, 0.0, 10 / 3)))
say(primitives(lambda: glDrawElements(GL_POINTS, 5 / 2, GL_UNSIGNED_INT, [0, 1, 2])))
glDisableClientState(GL_VERTEX_ARRAY)
quadric = gluNewQuadric()
whole, cut = (primitives(lambda: gluSphere(quadric, 0.5, n, n)) for n in (7, 15 / 2))
say(whole == cut > 0)
"""


@pytest.mark.parametrize("way", ["import", "run"])
@pytest.mark.parametrize("accelerate", ["1", "0"])
def test_floats_convert_as_in_c(launch, way, accelerate):
    said = launch(CALLS, way=way, env={"PYOPENGL_USE_ACCELERATE": accelerate}).result()
    assert said == [[1, -2, 50, 60], 2, [3, 1], 12, 0, False, 16, 15, 16, 3, 2, True]


def test_functions_that_pyopengl_had_already_built_convert_too(launch):
    source = """
        window()
        glPixelStorei(GL_PACK_ALIGNMENT, 1)
        import glutpace.GL, glutpace.GLU
        glutpace.GL.glPixelStorei(GL_PACK_ALIGNMENT, 2.5)
        glutpace.GLU.gluDisk(gluNewQuadric(), 0, 1, 8.5, 1.5)
        say(int(glGetIntegerv(GL_PACK_ALIGNMENT)))
    """
    assert launch(source, way="plain").result() == [2]


@pytest.mark.parametrize("ours", ["GL", "GLU", "GLUT"])
def test_functions_taken_from_pyopengl_before_or_after_glutpaces_convert(launch, ours):
    source = f"""
        from OpenGL.GL import glViewport as viewport
        import glutpace.{ours}
        from OpenGL.GL import glScissor as scissor
        window()
        viewport(0, 0, 101 / 2, 7); scissor(0, 0, 9.5, 7)
        gluDisk(gluNewQuadric(), 0, 1, 8.5, 1.5)
        say([glGetIntegerv(box).tolist() for box in (GL_VIEWPORT, GL_SCISSOR_BOX)])
    """
    assert launch(source, way="plain").result() == [[[0, 0, 50, 7], [0, 0, 9, 7]]]


def test_what_is_no_number_is_still_refused(launch):
    source = """
        window()
        for value in ("1", b"1", None, float("nan"), [1]):
            for function in (glPixelStorei, glHint):
                try:
                    function(GL_PACK_ALIGNMENT, value)
                except ArgumentError:
                    say(True)
    """
    assert launch(source, way="import").result() == [True] * 10

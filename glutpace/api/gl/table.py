"""Which GL functions take the fast path. Their C types come from PyOpenGL's declarations."""

from glutpace.api.gl.base import GL, ORIGINALS

_SUFFIXES = [
    count + kind + vector
    for count in ("", "1", "2", "3", "4")
    for kind in ("", "b", "s", "i", "f", "d", "ub", "us", "ui")
    for vector in ("", "v")
]


def _members(table: str) -> dict[str, str]:
    """Each declared function that the table stands for, with its family."""
    return {
        family + suffix: family
        for family, star, _ in (word.partition("*") for word in table.split())
        for suffix in (_SUFFIXES if star else [""])
        if family + suffix in ORIGINALS
    }


# A star stands for a family: glVertex* is glVertex, glVertex2f, glVertex3dv and the rest.
PER_VERTEX = _members("glVertex* glColor* glNormal* glTexCoord*")  # these cannot fail by themselves
FAST = PER_VERTEX | _members("""
    glBegin glEnd glMultiTexCoord* glIndex* glEdgeFlag*
    glEvalCoord* glEvalPoint* glArrayElement glRasterPos* glWindowPos*

    glMatrixMode glLoadIdentity glPushMatrix glPopMatrix glLoadMatrix* glMultMatrix*
    glTranslate* glRotate* glScale* glOrtho glFrustum glViewport glScissor glClipPlane

    glMaterial* glLight* glLightModel* glColorMaterial glShadeModel glFog*
    glBindTexture glActiveTexture glTexEnv* glTexGen*
    glTexParameteri glTexParameterf glTexParameteriv glTexParameterfv

    glEnable glDisable glEnableClientState glDisableClientState glPushAttrib glPopAttrib
    glPushClientAttrib glPopClientAttrib glAlphaFunc glBlendFunc glColorMask glCullFace
    glDepthFunc glDepthMask glFrontFace glHint glLineStipple glLineWidth glLogicOp glPointSize
    glPolygonMode glPolygonOffset glStencilFunc glStencilMask glStencilOp
    glInitNames glLoadName glPushName glPopName glNewList glEndList glListBase

    glClear glClearColor glClearDepth glFlush glFinish glDrawBuffer glReadBuffer
    glCallList glDrawArrays glRects glRecti glRectf glRectd glEvalMesh*
    glVertexPointer glNormalPointer glColorPointer glTexCoordPointer glDrawElements

    glUseProgram glBindBuffer glBindVertexArray glBindFramebuffer glEnableVertexAttribArray
    glDisableVertexAttribArray glDrawArraysInstanced
    glUniform1i glUniform1f glUniform2f glUniform3f glUniform4f
""")

# Each with the array's switch and its pointer, under which name PyOpenGL keeps the array alive.
VERTEX_ARRAYS = {
    "glVertexPointer": (GL.GL_VERTEX_ARRAY, GL.GL_VERTEX_ARRAY_POINTER),
    "glNormalPointer": (GL.GL_NORMAL_ARRAY, GL.GL_NORMAL_ARRAY_POINTER),
    "glColorPointer": (GL.GL_COLOR_ARRAY, GL.GL_COLOR_ARRAY_POINTER),
    "glTexCoordPointer": (GL.GL_TEXTURE_COORD_ARRAY, GL.GL_TEXTURE_COORD_ARRAY_POINTER),
}
# Those of glInterleavedArrays.
LAYOUTS = """
    V2F V3F C4UB_V2F C4UB_V3F C3F_V3F N3F_V3F C4F_N3F_V3F T2F_V3F T4F_V4F
    T2F_C4UB_V3F T2F_C3F_V3F T2F_N3F_V3F T2F_C4F_N3F_V3F T4F_C4F_N3F_V4F
"""
# These are kept from reading past the end of a vertex array.
ARRAY_DRAWING = _members("""
    glDrawArrays glDrawArraysInstanced glDrawArraysInstancedBaseInstance glMultiDrawArrays
    glDrawElements glDrawElementsBaseVertex glDrawRangeElements glDrawRangeElementsBaseVertex
    glDrawElementsInstanced glDrawElementsInstancedBaseVertex
    glDrawElementsInstancedBaseInstance glDrawElementsInstancedBaseVertexBaseInstance
""")

# After these, a primitive is complete. Those not in FAST are still made by PyOpenGL.
DRAWING = ARRAY_DRAWING | _members("""
    glEnd glCallList glCallLists glRect* glEvalMesh* glDrawPixels glMultiDrawElements
""")
GLU_DRAWING = "gluSphere", "gluCylinder", "gluDisk", "gluPartialDisk", "gluEndSurface"

# PyOpenGL's spellings that choose a function by their arguments, each with one of its choices.
UNTYPED = {
    "glVertex": "glVertex3d",
    "glColor": "glColor3d",
    "glRasterPos": "glRasterPos3d",
    "glMaterial": "glMaterialfv",
}

# How many values GL reads from an array, where no digit in the function's name says so.
LENGTHS = {"glLoadMatrix": 16, "glMultMatrix": 16, "glClipPlane": 4, "glIndex": 1, "glEdgeFlag": 1}

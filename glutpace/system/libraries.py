"""GL and GLUT for glutpace's own use. These calls check no errors, so a program's stay pending."""

import ctypes

from glutpace.errors import SetupError
from glutpace.system import glut_api
from glutpace.system.enums import GL
from glutpace.system.native import Library, ffi, gl_address, pyopengl_platform, symbol_address

SOFTWARE_RENDERERS = (
    b"llvmpipe",
    b"softpipe",
    b"swrast",
    b"GDI Generic",
    b"Software",
    b"Basic Render",
)


def glut_library() -> ctypes.CDLL:
    library: ctypes.CDLL | None = pyopengl_platform().GLUT
    if not library:
        raise SetupError(
            "there is no GLUT library: install freeglut (on Debian or Ubuntu, `sudo apt-get install"
            " freeglut3-dev`; `glutpace doctor` has the command for other systems)"
        )
    return library


def glut_address(name: str) -> int | None:
    return symbol_address(glut_library(), name)


glut = Library(glut_address, glut_api.ALL + glut_api.APPLE_ONLY)


class GLLibrary(Library):
    _integers = ffi.new("int[4]")

    def integer(self, name: int) -> int:
        self.glGetIntegerv(name, self._integers)
        return self._integers[0]  # type: ignore[no-any-return]

    def rect(self, name: int) -> tuple[int, ...]:
        self.glGetIntegerv(name, self._integers)
        return tuple(self._integers)

    def is_llvmpipe(self) -> bool:
        """Whether Mesa's usual software renderer is drawing."""
        return b"llvmpipe" in self._renderer()

    def is_software(self) -> bool:
        return any(word in self._renderer() for word in SOFTWARE_RENDERERS)

    def _renderer(self) -> bytes:
        name = self.glGetString(GL.RENDERER)  # null if the program has left out a glEnd
        return ffi.string(name) if name else b""


gl = GLLibrary(
    gl_address,
    """
    unsigned glGetError(void)
    void glGetIntegerv(unsigned name, int *values)
    unsigned char glIsEnabled(unsigned capability)
    void glEnable(unsigned capability)
    void glDisable(unsigned capability)
    void glFlush(void)
    void glClear(unsigned mask)
    void glFinish(void)
    void glViewport(int x, int y, int width, int height)
    void glDrawBuffer(unsigned buffer)
    void glReadBuffer(unsigned buffer)
    void glGenFramebuffers(int count, unsigned *names)
    void glBindFramebuffer(unsigned target, unsigned name)
    void glGenRenderbuffers(int count, unsigned *names)
    void glBindRenderbuffer(unsigned target, unsigned name)
    void glRenderbufferStorage(unsigned target, unsigned format, int width, int height)
    void glFramebufferRenderbuffer(unsigned target, unsigned attachment, unsigned, unsigned name)
    void glBlitFramebuffer(int, int, int, int, int, int, int, int, unsigned mask, unsigned filter)
    void glAttachShader(unsigned, unsigned)
    void glBindBuffer(unsigned, unsigned)
    void glBindSampler(unsigned, unsigned)
    void glBindTexture(unsigned, unsigned)
    void glBindVertexArray(unsigned)
    void glBitmap(int, int, float, float, float, float, void *)
    void glBlendEquationSeparate(unsigned, unsigned)
    void glBlendFuncSeparate(unsigned, unsigned, unsigned, unsigned)
    void glClearColor(float, float, float, float)
    void glColorMask(unsigned char, unsigned char, unsigned char, unsigned char)
    void glCompileShader(unsigned)
    unsigned glCreateProgram(void)
    unsigned glCreateShader(unsigned)
    void glDeleteFramebuffers(int, unsigned *)
    void glDeleteRenderbuffers(int, unsigned *)
    void glDeleteTextures(int, unsigned *)
    void glDrawArrays(unsigned, int, int)
    void glFramebufferTexture2D(unsigned, unsigned, unsigned, unsigned, int)
    void glGenTextures(int, unsigned *)
    void glGenVertexArrays(int, unsigned *)
    void glGetPointerv(unsigned, uintptr_t *)
    void glGetVertexAttribPointerv(unsigned, unsigned, uintptr_t *)
    void glGetVertexAttribiv(unsigned, unsigned, int *)
    void glGetFloatv(unsigned, float *)
    char * glGetString(unsigned)
    char * glGetStringi(unsigned, unsigned)
    int glGetUniformLocation(unsigned, char *)
    void glLinkProgram(unsigned)
    void glPixelStorei(unsigned, int)
    void glPixelTransferf(unsigned, float)
    void glPolygonMode(unsigned, unsigned)
    void glPopClientAttrib(void)
    void glPushClientAttrib(unsigned)
    void glPopMatrix(void)
    void glPushMatrix(void)
    void glReadPixels(int, int, int, int, unsigned, unsigned, void *)
    void glRectf(float, float, float, float)
    void glScissor(int, int, int, int)
    void glShaderSource(unsigned, int, char **, int *)
    void glTexImage2D(unsigned, int, int, int, int, int, unsigned, unsigned, void *)
    void glTexParameteri(unsigned, unsigned, int)
    void glTexSubImage2D(unsigned, int, int, int, int, int, unsigned, unsigned, void *)
    void glTranslatef(float, float, float)
    void glUniform1i(int, int)
    void glUniform4f(int, float, float, float, float)
    void glUseProgram(unsigned)
    """,
)

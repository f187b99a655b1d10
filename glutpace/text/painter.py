"""Puts lines of text on the screen, whatever state the program has left OpenGL in.

A shader does it, since a shader overrides matrices, lights, fog and texture units all at once, and
is the only way in a core profile.
"""

from collections import OrderedDict
from typing import Any, NamedTuple

from glutpace.errors import GlutpaceError
from glutpace.loop import current_window
from glutpace.system.gl_state import Overrides, current_profile, new_name, per_context
from glutpace.system.libraries import gl
from glutpace.system.native import ffi, pyopengl_platform
from glutpace.text.typeset import Typeface

pyopengl_platform()

from OpenGL import GL, platform  # noqa: E402

MAX_TEXTURES = 512
MAX_TEXTURE_BYTES = 16 << 20

_VERTEX_SHADER = """
uniform vec4 box;
VARYING vec2 place;
void main() {
    place = CORNER;
    gl_Position = vec4(box.xy + place * box.zw, 0.0, 1.0);
}"""
_FRAGMENT_SHADER = """
uniform sampler2D ink;
uniform vec4 color;
VARYING vec2 place;
void main() { RESULT = vec4(color.rgb, color.a * SAMPLE(ink, place).r); }"""
# What the words in capitals mean, in the vertex shader and in the fragment shader.
_LEGACY_DIALECT = (
    "#version 120\n#define VARYING varying\n#define CORNER gl_Vertex.xy",
    "#version 120\n#define VARYING varying\n#define SAMPLE texture2D\n#define RESULT gl_FragColor",
)
_CORE_DIALECT = (
    "#version {}\n#define VARYING out\n#define CORNER vec2(gl_VertexID / 2, gl_VertexID % 2)",
    "#version {}\n#define VARYING in\n#define SAMPLE texture\nout vec4 RESULT;",
)

_BLEND_FACTORS = {
    GL.GL_BLEND_SRC_RGB: GL.GL_SRC_ALPHA,
    GL.GL_BLEND_DST_RGB: GL.GL_ONE_MINUS_SRC_ALPHA,
    GL.GL_BLEND_SRC_ALPHA: GL.GL_ONE,
    GL.GL_BLEND_DST_ALPHA: GL.GL_ONE_MINUS_SRC_ALPHA,
}
_BLEND_EQUATIONS = GL.GL_BLEND_EQUATION_RGB, GL.GL_BLEND_EQUATION_ALPHA
_HINDRANCES = [
    *(GL.GL_DEPTH_TEST, GL.GL_STENCIL_TEST, GL.GL_SCISSOR_TEST, GL.GL_CULL_FACE),
    *(GL.GL_COLOR_LOGIC_OP, GL.GL_POLYGON_SMOOTH),
    *(GL.GL_SAMPLE_ALPHA_TO_COVERAGE, GL.GL_SAMPLE_ALPHA_TO_ONE, GL.GL_SAMPLE_COVERAGE),
]


class Placed(NamedTuple):
    line: str
    left: int
    top: int


class _Texture(NamedTuple):
    name: int
    left: int
    top: int
    width: int
    height: int


class _Painter:
    """One GL context's shader, and its textures: one a line, the least recently used first."""

    def __init__(self) -> None:
        self._profile = version, self._is_legacy = current_profile()
        self._version = version
        if version < (2, 1):
            raise GlutpaceError(
                f"draw_text needs OpenGL 2.1, and this is {version[0]}.{version[1]}; "
                "install the graphics card's driver, or use glutBitmapString"
            )
        self._hindrances = [
            *_HINDRANCES,
            *range(GL.GL_CLIP_PLANE0, GL.GL_CLIP_PLANE0 + gl.integer(GL.GL_MAX_CLIP_PLANES)),
            *([GL.GL_ALPHA_TEST, GL.GL_POLYGON_STIPPLE] if self._is_legacy else []),
            *([GL.GL_RASTERIZER_DISCARD, GL.GL_FRAMEBUFFER_SRGB] if version >= (3, 0) else []),
        ]
        self._widest_px = gl.integer(GL.GL_MAX_TEXTURE_SIZE)
        self._vertex_array = 0 if self._is_legacy else new_name(gl.glGenVertexArrays)
        self._program = self._build_program()
        self._box, self._color, self._unit = (
            gl.glGetUniformLocation(self._program, name) for name in (b"box", b"color", b"ink")
        )
        self._textures: OrderedDict[tuple[Typeface, str], _Texture] = OrderedDict()
        self._texture_bytes = 0

    def _build_program(self) -> int:
        glsl_version = {(3, 0): 130, (3, 1): 140}.get(self._version, 150)
        dialect = _LEGACY_DIALECT if self._is_legacy else _CORE_DIALECT
        stages = (GL.GL_VERTEX_SHADER, _VERTEX_SHADER), (GL.GL_FRAGMENT_SHADER, _FRAGMENT_SHADER)
        program: int = gl.glCreateProgram()
        for head, (stage, body) in zip(dialect, stages, strict=True):
            source = ffi.new("char[]", (head.format(glsl_version) + body).encode())
            shader = gl.glCreateShader(stage)
            gl.glShaderSource(shader, 1, [source], ffi.NULL)
            gl.glCompileShader(shader)
            gl.glAttachShader(program, shader)
        gl.glLinkProgram(program)
        return program

    def paint(self, face: Typeface, lines: list[Placed], rgba: tuple[float, ...]) -> None:
        if self._is_legacy and gl.integer(GL.GL_LIST_INDEX):
            raise GlutpaceError("draw_text cannot go in a display list; call it after glEndList")
        if self._is_legacy and gl.integer(GL.GL_RENDER_MODE) != GL.GL_RENDER:
            return  # the program is picking, and text would be hit wherever the click was
        with Overrides() as state:
            width, height = self._cover_target(state)
            self._draw_plainly(state)
            gl.glUniform4f(self._color, *rgba)
            for line, x, y in lines:
                if -2 * face.line_height_px < y < height + face.line_height_px:
                    texture = self._bind_texture(face, line)
                    corner = 2 * (x + texture.left) / width - 1, 1 - 2 * (y + texture.top) / height
                    size = 2 * texture.width / width, -2 * texture.height / height
                    gl.glUniform4f(self._box, *corner, *size)
                    if self._is_legacy:
                        gl.glRectf(0, 0, 1, 1)
                    else:
                        gl.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)

    def _cover_target(self, state: Overrides) -> tuple[int, int]:
        """Returns the size of the window, or of the viewport in the program's own framebuffer."""
        viewport = gl.rect(GL.GL_VIEWPORT)
        is_offscreen = self._version >= (3, 0) and gl.integer(GL.GL_DRAW_FRAMEBUFFER_BINDING)
        if not is_offscreen and (size := current_window.size_px()):
            state.set(gl.glViewport, viewport, viewport := (0, 0, *size))
        return max(viewport[2], 1), max(viewport[3], 1)

    def _draw_plainly(self, state: Overrides) -> None:
        for capability in filter(gl.glIsEnabled, self._hindrances):
            gl.glDisable(capability)
            state.afterwards(gl.glEnable, capability)
        if not gl.glIsEnabled(GL.GL_BLEND):
            gl.glEnable(GL.GL_BLEND)
            state.afterwards(gl.glDisable, GL.GL_BLEND)
        factors, equations = ([*map(gl.integer, n)] for n in (_BLEND_FACTORS, _BLEND_EQUATIONS))
        state.set(gl.glBlendFuncSeparate, factors, [*_BLEND_FACTORS.values()])
        state.set(gl.glBlendEquationSeparate, equations, [GL.GL_FUNC_ADD] * 2)
        state.set(gl.glColorMask, gl.rect(GL.GL_COLOR_WRITEMASK), (1, 1, 1, 1))
        sides = [GL.GL_FRONT, GL.GL_BACK] if self._is_legacy else [GL.GL_FRONT_AND_BACK]
        for side, mode in zip(sides, gl.rect(GL.GL_POLYGON_MODE), strict=False):
            state.set(gl.glPolygonMode, [side, mode], [side, GL.GL_FILL])
        if not self._is_legacy:
            bound = gl.integer(GL.GL_VERTEX_ARRAY_BINDING)
            state.set(gl.glBindVertexArray, [bound], [self._vertex_array])
        state.set(gl.glUseProgram, [gl.integer(GL.GL_CURRENT_PROGRAM)], [self._program])

        unit = gl.integer(GL.GL_ACTIVE_TEXTURE) - GL.GL_TEXTURE0
        gl.glUniform1i(self._unit, unit)
        state.keep_texture_binding()
        if self._version >= (3, 3):
            state.set(gl.glBindSampler, [unit, gl.integer(GL.GL_SAMPLER_BINDING)], [unit, 0])

    def _bind_texture(self, face: Typeface, line: str) -> _Texture:
        if texture := self._textures.get((face, line)):
            self._textures.move_to_end((face, line))
            gl.glBindTexture(GL.GL_TEXTURE_2D, texture.name)
            return texture
        left, top, pixels = face.render(line)
        height, width = pixels.shape
        if width > self._widest_px:
            raise ValueError(f"this GL draws {self._widest_px:,} pixels a line; wrap with width=")
        self._texture_bytes += pixels.size
        while self._textures and (
            len(self._textures) >= MAX_TEXTURES or self._texture_bytes > MAX_TEXTURE_BYTES
        ):
            _, oldest = self._textures.popitem(last=False)
            self._texture_bytes -= oldest.width * oldest.height
            gl.glDeleteTextures(1, [oldest.name])
        texture = _Texture(new_name(gl.glGenTextures), left, top, width, height)
        self._textures[face, line] = texture
        gl.glBindTexture(GL.GL_TEXTURE_2D, texture.name)
        self._upload(width, height, ffi.from_buffer(pixels))
        return texture

    def _upload(self, width: int, height: int, pixels: Any) -> None:
        for choice in GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER:
            gl.glTexParameteri(GL.GL_TEXTURE_2D, choice, GL.GL_NEAREST)
        with Overrides() as state:
            state.unpack_plainly(self._profile)
            layout = GL.GL_LUMINANCE if self._version < (3, 0) else GL.GL_RED
            source = layout, GL.GL_UNSIGNED_BYTE, pixels
            gl.glTexImage2D(GL.GL_TEXTURE_2D, 0, layout, width, height, 0, *source)


def paint(face: Typeface, lines: list[Placed], rgba: tuple[float, ...]) -> None:
    if not platform.GetCurrentContext():
        raise GlutpaceError("draw_text needs a window; call it from the display callback")
    per_context(_Painter).paint(face, lines, rgba)

import math

import numpy as np
import pytest
from harness import eventually
from hypothesis import given
from hypothesis import strategies as st

from glutpace.errors import GlutpaceError
from glutpace.text import fonts
from glutpace.text.draw import draw_text
from glutpace.text.typeset import typeface

UNASSIGNED = "\U000e0fff"
CONTEXTS = {
    "legacy": ("", {}),
    "2.1": ("", {"MESA_GL_VERSION_OVERRIDE": "2.1"}),
    "3.1": ("glutInitContextVersion(3, 1)", {"MESA_GL_VERSION_OVERRIDE": "3.1"}),
    "core": ("glutInitContextVersion(3, 3); glutInitContextProfile(GLUT_CORE_PROFILE)", {}),
}
PICTURE = """
    def picture(*arguments, **options):
        glClear(GL_COLOR_BUFFER_BIT)
        glutpace.draw_text(*arguments, **options)
        return bytes(glReadPixels(0, 0, 200, 200, GL_RGBA, GL_UNSIGNED_BYTE))
"""


@pytest.fixture(scope="module")
def face():
    return typeface(None, 16)


@pytest.fixture(scope="module")
def chinese():
    if fonts.font_chain(None).lacks("填充"):
        pytest.skip("no font has Chinese")


@given(st.text("AVil -.019填充。", max_size=80), st.integers(20, 200))
def test_wrapped_lines_fit_and_lose_nothing(face, text, width_px):
    lines = face.lines(text, width_px, "?")
    assert "".join(lines).replace(" ", "") == "".join(face.lines(text, None, "?")).replace(" ", "")
    assert all(face.width_px(line) <= width_px for line in lines)


@given(st.text(max_size=8))
def test_any_text_can_be_set(face, text):
    for line in face.lines(text, 50, ""):
        assert face.render(line).pixels.size


def test_lines_break_at_spaces_hyphens_and_newlines(face):
    width_px = face.width_px("a well-kno")
    assert face.lines("a well-known\r\n\nend", width_px, "") == ["a well-", "known", "", "end"]


def test_chinese_breaks_anywhere_but_before_punctuation(face, chinese):
    assert face.lines("填充填充网格。网", 3 * 16, "") == ["填充填", "充网", "格。网"]


def test_a_character_comes_from_whichever_font_has_it(face, chinese):
    first, second = (face.render(*face.lines(c, None, "")).pixels for c in "填充")
    assert first.any()
    assert not np.array_equal(first, second)  # as two empty boxes would be


def test_a_character_that_no_font_has_is_replaced(face):
    assert face.lines(f"a{UNASSIGNED}b", None, "") == ["ab"]
    assert face.lines(f"a{UNASSIGNED}b", None, UNASSIGNED) == ["a?b"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"text": 5}, "str or bytes"),
        ({"text": "x" * 100_001}, "at most"),
        ({"text": "x" * 5000}, "width="),
        ({"x": math.nan}, "finite"),
        ({"size": 0}, "size"),
        ({"size": 1e6}, "size"),
        ({"width": 0}, "width"),
        ({"align": "middle"}, "'center'"),
        ({"color": (255, 0, 0)}, "from 0 to 1"),
        ({"color": "reddish"}, "reddish"),
        ({"font": "no such font"}, "bare name"),
        ({"font": __file__}, "cannot use the font"),
        ({}, "needs a window"),
    ],
)
def test_mistakes_are_explained(changes, message):
    with pytest.raises((TypeError, ValueError, GlutpaceError), match=message):
        draw_text(**{"text": "x", "x": 0, "y": 0} | changes)


@pytest.mark.parametrize("context", CONTEXTS)
def test_text_lands_on_its_pixels(launch, screen, face, context):
    setup, env = CONTEXTS[context]
    program = launch(
        f"""
        def display():
            glClear(GL_COLOR_BUFFER_BIT)
            glViewport(5, 5, 10, 10)
            say(glutpace.draw_text("Hg 42", 150, 30, color=(0, 1, 0), align="right"))
            glutSwapBuffers()
        {setup}
        window(display)
        glutMainLoop()
        """,
        env=env,
    )
    width, height = program.hear()
    assert (width, height) == (face.width_px("Hg 42"), face.line_height_px)
    left, top, ink = face.render("Hg 42")
    expected = np.zeros((200, 200, 3), int)
    expected[30 + top :, 150 - width + left :, 1][: len(ink), : ink.shape[1]] = ink
    eventually(lambda: np.abs(screen.grab() - expected).max() <= 1)


def test_no_state_changes_the_text_and_the_text_changes_no_state(launch):
    program = launch(f"""{PICTURE}
    from OpenGL.GL.shaders import compileProgram, compileShader
    window()
    plain = picture("State", 10, 10)
    switches = [
        GL_LIGHTING, GL_FOG, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_ALPHA_TEST, GL_CULL_FACE,
        GL_COLOR_LOGIC_OP, GL_POLYGON_STIPPLE, GL_CLIP_PLANE0, GL_TEXTURE_2D, GL_TEXTURE_GEN_S,
    ]
    for switch in switches:
        glEnable(switch)
    glAlphaFunc(GL_NEVER, 0); glCullFace(GL_FRONT_AND_BACK); glLogicOp(GL_CLEAR)
    glPolygonStipple(bytes(128)); glClipPlane(GL_CLIP_PLANE0, [0, 0, 0, -1])
    glPolygonMode(GL_BACK, GL_LINE); glPolygonMode(GL_FRONT, GL_POINT); glScalef(0, 0, 0)
    glBlendFunc(GL_ZERO, GL_ZERO); glBlendEquation(GL_MIN); glViewport(1, 2, 3, 4)
    glActiveTexture(GL_TEXTURE3); glBindTexture(GL_TEXTURE_2D, int(glGenTextures(1)))
    glBindSampler(3, int(glGenSamplers(1)))
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, int(glGenBuffers(1)))
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7); glPixelStorei(GL_UNPACK_SKIP_ROWS, 2)
    red = "void main() {{ gl_FragColor = vec4(1, 0, 0, 1); }}"
    glUseProgram(compileProgram(compileShader(red, GL_FRAGMENT_SHADER)))
    for _ in range(glGetIntegerv(GL_MAX_ATTRIB_STACK_DEPTH)):
        glPushAttrib(GL_FOG_BIT)
    for _ in range(glGetIntegerv(GL_MAX_MODELVIEW_STACK_DEPTH) - 1):
        glPushMatrix()

    def state():
        names = '''VIEWPORT POLYGON_MODE BLEND_SRC_RGB BLEND_DST_ALPHA BLEND_EQUATION_RGB
            ACTIVE_TEXTURE TEXTURE_BINDING_2D SAMPLER_BINDING PIXEL_UNPACK_BUFFER_BINDING
            UNPACK_ROW_LENGTH UNPACK_SKIP_ROWS UNPACK_ALIGNMENT CURRENT_PROGRAM CURRENT_COLOR'''
        values = [str(glGetIntegerv(globals()["GL_" + name])) for name in names.split()]
        return values + [bool(glIsEnabled(switch)) for switch in [*switches, GL_BLEND]]

    before = state()
    # The space makes it a new line to upload, with the same pixels.
    say([any(plain), picture("State ", 10, 10) == plain, state() == before, glGetError()])
    """)
    assert program.result() == [[True, True, True, 0]]


def test_lists_picking_and_pending_errors_are_left_alone(launch):
    program = launch("""
        from glutpace.system.libraries import gl
        window()
        glNewList(1, GL_COMPILE)
        try:
            glutpace.draw_text("x", 0, 0)
        except RuntimeError as error:
            say("display list" in str(error))
        glEndList()
        glSelectBuffer(64); glRenderMode(GL_SELECT); glInitNames(); glPushName(1)
        glutpace.draw_text("x", 0, 0)
        say(len(glRenderMode(GL_RENDER)))
        gl.glEnable(0)
        glutpace.draw_text("y", 0, 0)
        say(glGetError() == GL_INVALID_ENUM)
    """)
    assert program.result() == [True, 0, True]


def test_each_window_has_a_bounded_cache_of_its_own(launch):
    program = launch(f"""{PICTURE}
    first = window()
    expected = picture("0", 10, 10)
    for number in range(1500):
        glutpace.draw_text(str(number), 0, 0)
    say(sum(bool(glIsTexture(name)) for name in range(1, 2000)))
    say(picture("0", 10, 10) == expected)
    for _ in range(3):  # a new context may come at a dead one's address
        other = window(left=200)
        say(picture("0", 10, 10) == expected)
        glutDestroyWindow(other)
        glutMainLoopEvent()
    """)
    assert program.result() == [512, True, True, True, True]


def test_with_no_usable_font_text_still_shows_and_warns_once(launch, tmp_path):
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts" / "DejaVuSans.ttf").write_bytes(b"damaged")
    program = launch(
        f"""{PICTURE}
    window()
    say(picture("Fill", 0, 0) != picture("", 0, 0))
    say(picture("Fill 填充", 0, 0, missing="") == picture("Fill", 0, 0))
    say(picture("填", 0, 0) == picture("充", 0, 0) == picture("?", 0, 0))
    """,
        env=dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"], str(tmp_path)),
    )
    assert program.result() == [True, True, True]
    assert program.stderr.count("no font has") == 1

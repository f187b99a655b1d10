"""The fast path beside PyOpenGL: mixing, flags, the hook, names, other toolkits and pixels."""

from importlib.util import find_spec
from pathlib import Path

import pytest

UNCHECKED = {"PYOPENGL_ERROR_CHECKING": "0"}
PURE_PYTHON = {"PYOPENGL_USE_ACCELERATE": "0"}
FAILURE = """
def failure(function, *args):
    try:
        function(*args)
    except GLError as error:
        return f"{error.err} in {error.baseOperation.__name__}"
    except Exception as error:
        return type(error).__name__
"""


@pytest.fixture
def run(launch):
    """What a program says that has a window, `plain` PyOpenGL beside ours, and `failure`."""

    def run(source, env=None):
        head = (
            "import types, glutpace.GL as ours; from glutpace.api.gl.base import ORIGINALS;"
            f" plain = types.SimpleNamespace(**ORIGINALS); window(){FAILURE}if 1:"
        )
        return launch(head + source, way="import", env=env).result()

    return run


@pytest.mark.parametrize("env", [{}, PURE_PYTHON])
def test_blocks_can_be_opened_filled_and_closed_by_either(run, env):
    said = run(
        """
        from itertools import product
        from glutpace.api.gl.fast import inside_begin
        for opener, filler, closer in product([ours, plain], repeat=3):
            opener.glBegin(GL_POINTS)
            filler.glMaterialfv(GL_FRONT, GL_DIFFUSE, [1, 0, 0, 1])
            filler.glMaterialf(GL_FRONT, GL_SHININESS, 3)
            filler.glVertex2f(0, 0)
            inside = inside_begin()
            closer.glEnd()
            left_over = glGetError()
            errors = [failure(module.glEnable, 7) for module in (ours, plain)]
            say([inside, inside_begin(), left_over, *errors])
        """,
        env,
    )
    assert said == [[True, False, 0, "1280 in glEnable", "1280 in glEnable"]] * 8


def test_an_error_inside_a_block_is_raised_by_its_end(run):
    source = "\n glBegin(GL_POINTS); glTranslatef(1, 0, 0); say(failure(glEnd))"
    assert run(source) == ["1282 in glEnd"]


@pytest.mark.parametrize("env", [{}, PURE_PYTHON])
def test_clean_up_after_the_loop_raises_no_error_until_there_is_a_window_again(run, env):
    source = """
        calls = (ours.glDeleteProgram, 7), (plain.glDeleteProgram, 7), (plain.glUseProgram, 7)
        calls += (ours.glFogfv, 7, [1]), (ours.glPopMatrix,), (plain.glPopMatrix,)
        glutTimerFunc(0, lambda _: glutLeaveMainLoop(), 0); glutMainLoop()
        say([bool(failure(*call)) for call in calls])
        window()
        say([bool(failure(*call)) for call in calls])
    """
    assert run(source, env) == [[False] * 6, [True] * 6]


def test_errors_are_left_for_glgeterror_when_checking_is_off(run):
    assert run("\n say([failure(glEnable, 7), glGetError()])", UNCHECKED) == [[None, 1280]]


@pytest.mark.parametrize("env", [{}, PURE_PYTHON, UNCHECKED, {"PYOPENGL_ERROR_LOGGING": "1"}])
def test_the_hook_follows_primitives_and_stays_out_of_blocks(run, env):
    said = run(
        """
        from glutpace.api.gl.fast import call_between_primitives
        def hooked(*steps):
            calls.clear()
            for step in steps:
                step()
            return len(calls)
        def block(module):
            module.glBegin(GL_POINTS); glCallList(1); glCallLists([1]); say(len(calls)); glEnd()
        drawing = [
            lambda: glRectf(0, 0, 1, 1), lambda: glRecti(0, 0, 1.5, 1), lambda: glCallList(1),
            lambda: glRectfv([0, 0], [1, 1]), lambda: glCallLists([1]),
            lambda: glDrawArrays(GL_POINTS, 0, 0),
            lambda: glDrawElements(GL_POINTS, 1, GL_UNSIGNED_INT, [0]),
        ]
        calls = []
        say(hooked(*drawing))
        call_between_primitives(lambda: calls.append(glFlush()))
        say([hooked(step) for step in drawing])
        # With no checks, the compiled glBegin tells nobody of its block.
        is_silent = type(plain.glBegin).__name__ == "GLProc"
        say([hooked(lambda: block(module)) for module in (ours, ours if is_silent else plain)])
        call_between_primitives(None)
        say([hooked(*drawing), glGetError()])
        """,
        env,
    )
    assert said == [0, [1] * 7, 0, 0, [1, 1], [0, 0]]


@pytest.mark.parametrize("env", [{}, {"PYOPENGL_ARRAY_SIZE_CHECKING": "0"}])
def test_a_short_array_is_refused_with_the_length_needed(run, env):
    said = run(
        """
        for call in (
            lambda: glLightfv(GL_LIGHT0, GL_POSITION, ()),
            lambda: glLightfv(GL_LIGHT0, GL_POSITION + 2**32, ()),
            lambda: glClipPlane(GL_CLIP_PLANE0, [1, 0, 0]),
            lambda: glFogfv(GL_FOG_COLOR, None),
            lambda: glVertex3fv(bytes(11)),
        ):
            try:
                call()
            except ValueError as error:
                say(str(error))
        """,
        env,
    )
    assert said == [
        *["glLightfv reads 4 values here, but the array has 0"] * 2,
        "glClipPlane reads 4 values here, but the array has 3",
        "glFogfv reads 4 values here, but the array has 0",
        "glVertex3fv reads 3 values here, but the array has 2",
    ]


def test_an_exception_that_is_no_refusal_gets_out(run):
    said = run("""
        class Once:
            interruptions = [TimeoutError]
            def __float__(self):
                for interruption in self.interruptions:
                    self.interruptions = []
                    raise interruption
                return 1.0
        say(failure(glTranslatef, Once(), 0, 0))
    """)
    assert said == ["TimeoutError"]


def test_a_pointer_is_taken_on_trust(run):
    said = run("""
        colour = (GLfloat * 4)(0.25, 0.5, 0.75, 1)
        for pointer in (ctypes.cast(colour, ctypes.POINTER(GLfloat)), ctypes.byref(colour)):
            glFogfv(GL_FOG_COLOR, [0, 0, 0, 0])
            glFogfv(GL_FOG_COLOR, pointer)
            say(glGetFloatv(GL_FOG_COLOR).tolist())
    """)
    assert said == [[0.25, 0.5, 0.75, 1]] * 2


def test_error_on_copy_still_objects_to_lists(run):
    source = """
        for module in (ours, plain):
            say([failure(module.glColor3fv, v) for v in ([1, 0, 0], (GLfloat * 3)())])
    """
    ours, plain = run(source, {"PYOPENGL_ERROR_ON_COPY": "1"})
    assert ours == plain == ["CopyError", None]


def test_context_checking_and_logging_see_fast_calls(start):
    source = """if 1:
        import logging, sys, OpenGL
        OpenGL.CONTEXT_CHECKING = OpenGL.FULL_LOGGING = True
        logging.basicConfig(level=logging.DEBUG)
        from glutpace.GL import glColor3f
        glColor3f(0.125, 0, 0)
    """
    program = start("-c", source)
    assert program.wait() == 1
    assert "NoContext" in program.stderr
    assert "glColor3f( 0.125" in program.stderr


def test_a_core_profile_blames_the_legacy_call(launch):
    source = "glutInit(); glutInitContextVersion(3, 3); glutInitContextProfile(GLUT_CORE_PROFILE)"
    source += f"\nglutCreateWindow('test'){FAILURE}say(failure(glColor3f, 1, 0, 0))"
    assert launch(source, way="import").result() == ["1282 in glColor3f"]


def test_calls_give_up_the_gil_once_a_debug_callback_is_set(run):
    said = run("""
        from glutpace.api.gl.bare import bare
        call, heard = bare("glEnable"), []
        callback = GLDEBUGPROC(lambda *message: heard.append(message))
        glDebugMessageCallback(callback, None)
        glEnable(GL_DEBUG_OUTPUT)
        ours.glEnable(GL_BLEND)
        failure(glEnable, 7)
        say([bool(c._flags_ & ctypes._FUNCFLAG_PYTHONAPI) for c in (call, bare("glHint"))])
        say(len(heard))
    """)
    assert said == [[False, False], 1]


def test_the_modules_export_the_api_and_nothing_else(run):
    said = run(
        """
        import inspect, glutpace.GLU, OpenGL.GLU
        for mine, theirs in ((ours, plain), (glutpace.GLU, OpenGL.GLU)):
            api = {name for name, value in vars(theirs).items()
                   if name.startswith(("gl", "GL")) and not inspect.ismodule(value)}
            public = {name for name in vars(mine) if name[0] != "_"}
            extra = sorted(name for name in public - api if name[:3] != "GL_")
            say([sorted(api - public), extra, public == set(mine.__all__)])
        say([name for name in ours.__all__ if name.startswith("gl")
             and bool(getattr(ours, name)) != bool(getattr(plain, name))])
        say([bool(glDepthRangeArraydvNV), glRotate.__name__, glVertex3f.argNames, glEnable.restype])
    """,
        {"MESA_EXTENSION_OVERRIDE": "-GL_ARB_viewport_array"},
    )
    errors = [[], ["ArgumentError", "Error"], True]
    assert said == [errors, errors, [], [False, "glRotated", ["x", "y", "z"], None]]


def test_a_function_that_a_class_holds_is_not_given_self(run):
    said = run("""
        from glutpace.api.gl.fast import divert
        class Pen:
            colour, colours, width, push = glColor3f, glColor3fv, glLineWidth, glPushMatrix
            clear, ask, arrays = glClear, glGetFloatv, glDrawArrays
        class Marker(Pen, list):
            pass
        pen = Marker()
        early = pen.colour
        for colour in early, early, pen.colour, Pen.colour, lambda *rgb: pen.colours(rgb):
            glColor3f(0, 0, 0); colour(1, 0.5, 0)
            say(pen.ask(GL_CURRENT_COLOR).tolist())
        pen.width(2); pen.push(); pen.clear(GL_COLOR_BUFFER_BIT)
        say([float(pen.ask(name)) for name in (GL_LINE_WIDTH, GL_MODELVIEW_STACK_DEPTH)])
        say([pen.colour is glColor3f, failure(pen.width, -1)])
        divert("glDrawArrays", lambda plain, *args: say(args))
        pen.arrays(0, 1, 2)
    """)
    assert said == [*[[1, 0.5, 0, 1]] * 5, [2, 2], [True, "1281 in glLineWidth"], [0, 1, 2]]


def test_a_glut_function_that_a_class_holds_is_not_given_self(run):
    said = run("""
        import enum
        class App:
            get, title = glutGet, glutSetWindowTitle
            width, on_key = glutBitmapWidth, glutKeyboardFunc
        class Shape(enum.Enum):
            CUBE, TEAPOT = glutSolidCube, glutWireTeapot
        app = App()
        app.title("new"); app.on_key(lambda *_: None)
        say([app.width(GLUT_BITMAP_9_BY_15, 65), app.get(GLUT_WINDOW_RGBA)])
        say([shape.value(1) for shape in Shape])
    """)
    assert said == [[9, 1], [None, None]]


def test_a_much_used_function_is_copied_and_pickled_as_itself(run):
    said = run("""
        import copy, pickle
        from OpenGL.GL.ARB.multitexture import glActiveTextureARB
        for _ in range(200):
            glIsEnabled(GL_BLEND)
        functions = [ours.glIsEnabled, glReadPixels, gluLookAt, glActiveTextureARB, glClear, glEnd]
        say(copy.deepcopy(functions) == pickle.loads(pickle.dumps(functions)) == functions)
    """)
    assert said == [True]


def test_pyopengl_can_be_reloaded(launch):
    source = """if 1:
        import importlib, OpenGL.GL, OpenGL.GLUT
        for module in OpenGL.GL, OpenGL.GLUT:
            before = {name: value for name, value in vars(module).items() if name[:2] == "gl"}
            say(before.items() <= vars(importlib.reload(module)).items())
    """
    assert launch(source, way="run").result() == [True, True]


def test_importing_and_drawing_load_no_numpy(launch):
    source = "window(); glBegin(GL_POINTS); glColor3fv([1, 0, 0]); say('numpy' in sys.modules)"
    assert launch(source, way="import").result() == [False]


@pytest.mark.parametrize(
    "opening",
    [
        "import pygame; pygame.display.set_mode((64, 64), pygame.OPENGL)",
        "from glfw import *; init(); make_context_current(create_window(64, 64, '', None, None))",
    ],
    ids=["pygame", "glfw"],
)
def test_it_draws_in_another_toolkits_context(start, opening):
    if not find_spec(toolkit := opening.split()[1].rstrip(";")):
        pytest.skip(f"needs {toolkit}")
    source = f"""if 1:
        from glutpace.GL import *
        {opening}
        glClear(GL_COLOR_BUFFER_BIT); glColor3ub(10, 20, 30); glRectf(-1, -1, 1, 1); glFlush()
        print(list(glReadPixels(5, 5, 1, 1, GL_RGB, GL_UNSIGNED_BYTE)))
    """
    assert start("-c", source).output()[-1] == "[10, 20, 30]\n"


def test_every_benchmark_scene_has_the_same_pixels(start):
    scenes = Path(__file__).parents[1] / "benchmarks" / "call_scenes.py"
    ours, theirs = (p.hear() for p in [start(scenes, way, 0) for way in ("glutpace", "pyopengl")])
    assert len(ours) >= 8
    for name, scene in ours.items():
        assert scene["lit"] > 1000, name
        assert scene["pixels"] == theirs[name]["pixels"], name


def test_a_function_can_be_diverted_after_it_has_been_used(run):
    said = run("""
        from glutpace.api.gl.fast import divert
        def colour():
            glColor3f(1, 0.5, 0)
            return glGetFloatv(GL_CURRENT_COLOR).tolist()
        say(colour())
        divert("glColor3f", lambda plain, *rgb: plain(*reversed(rgb)))
        say(colour())
        divert("glColor3f", None)
        say(colour())
    """)
    assert said == [[1, 0.5, 0, 1], [0, 0.5, 1, 1], [1, 0.5, 0, 1]]


def test_the_hook_follows_gluts_and_glus_shapes_and_text(run):
    said = run("""
        from glutpace.api.gl.fast import call_between_primitives
        calls, font = [], GLUT_BITMAP_9_BY_15
        for hook in None, lambda: calls.append(0), None:
            call_between_primitives(hook)
            glutSolidCube(1); glutWireSphere(1, 4.5, 4); gluSphere(gluNewQuadric(), 1, 4, 4)
            glutBitmapCharacter(font, 65); glutBitmapString(font, "ab"); glutBitmapWidth(font, 65)
            glCallList(1)
            say(len(calls))
    """)
    assert said == [0, 6, 6]


def test_a_compiled_layer_that_is_not_understood_is_left_to_pyopengl(start):
    source = """if 1:
        import sys, OpenGL.GL
        if layer := sys.modules.get("OpenGL_accelerate.dispatch"):
            del layer.error_checking_suspended
        from glutpace.GLUT import *
        from glutpace.api.gl import compiled, fast
        glutCreateWindow("test")
        glBegin(GL_POINTS); glVertex2i(0.5, 0); inside = fast.inside_begin(); glEnd()
        print(compiled.LAYER, inside, fast.inside_begin())
        glEnable(7)
    """
    program = start("-c", source)
    assert program.output(status=1) == ["None True False\n"]
    assert "err = 1280" in program.stderr

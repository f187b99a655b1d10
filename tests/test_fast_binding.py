"""Binding a program's names to compiled entry points changes nothing but the speed."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glutpace.api.gl.call_sites import ANY_NAME, SCALARS, argument_counts

ATOMS = "1", "x", "f()", "f( )", "a[1, 2]", "'),'", '"#"', "x == 1", "x ** 2", "{1: 2, 3: 4}", "[]"
expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["f({}, {})", "({}, {},)", "f(*{}, k={})", "[{}, {}]", "{} * {}"]),
        inner,
        inner,
    ),
    max_leaves=4,
)


@given(
    st.lists(st.builds("{}{}".format, st.sampled_from(["", "", "", "*"]), expressions), max_size=5),
    st.sampled_from([", ", ",", ",  # a, b)\n"]),
    st.sampled_from(["", "", ","]),
)
def test_a_count_of_arguments_is_pythons_or_none(arguments, comma, last):
    source = f"glX({comma.join(arguments)}{last if arguments else ''})"
    parsed = ast.parse(source).body[0].value.args
    is_known = not any(isinstance(argument, ast.Starred) for argument in parsed)
    assert argument_counts(source)["glX"] <= {len(parsed) if is_known else None, None}


def test_only_code_counts_and_any_other_use_is_unknown():
    source = r'''
        """glA is called \""" twice."""
        from OpenGL.GL import (glA,
            glB)
        from OpenGL.GL import glE as e
        import glutpace; glA(f(), (1, 2))  # glA(1)
        print("#", shapes.glA (1, 2, 3)); alias = glB; glC(x=1); glD((GLfloat * 4)())
    '''
    unknown = dict.fromkeys(["glB", "glC", "glE"], frozenset({None}))
    assert argument_counts(source) == {"glA": {2, 3}, "glD": {1}, **unknown}


def test_a_name_in_an_f_string_is_in_doubt():
    source = """glA(1, 2); print(f"it is {glA(1)}", "glB is not used")"""
    assert argument_counts(source) == {"glA": {2, None}}


@pytest.mark.parametrize(
    "scalar", ["GLfloat(1)", "map(ctypes.c_double, v)", "from ctypes import c_int32 as I"]
)
def test_scalars_of_ctypes_are_noticed(scalar):
    assert argument_counts(f"{scalar}\ngluA(x)") == {SCALARS: set(), "gluA": {1}}


def test_unread_code_puts_every_call_in_doubt():
    assert argument_counts("exec(s); glA(x)") == {ANY_NAME: {None}}


SHAPES = """
from glutpace.GLUT import *
def draw(x=1): glColor3f(x, 0, 0); glRectf(0, 0, 1, 1)
def pop(): glPopMatrix()
"""


@pytest.fixture
def run(launch, tmp_path):
    """What a program says, beside shapes.py and other modules. `bound()` says if glColor3f is."""
    pytest.importorskip("OpenGL_accelerate.dispatch")

    def run(source, **modules):
        for name, text in {"shapes": SHAPES, **modules}.items():
            (tmp_path / f"{name}.py").write_text(text)
        head = """
        import shapes, warnings
        def bound(name="glColor3f"): say(type(vars(shapes)[name]).__name__ == "GLProc")
        window()"""
        return launch(head + source, way="import").result()

    return run


def test_a_module_that_comes_later_or_is_reloaded_may_make_other_calls(run):
    source = """
        import importlib, os, reloaded
        shapes.draw(); bound()
        try:
            import missing
        except ImportError:
            bound()
        import late
        shapes.draw(); bound(); bound("glRectf")
        with open("reloaded.py", "a") as file:
            file.write("; shapes.draw(); shapes.glRectf(0, 0, 1, 1, 0)")
        os.utime("reloaded.py", (0, 0))
        importlib.reload(reloaded); bound("glRectf")
    """
    late = "import shapes; shapes.draw(); from shapes import *; glColor3f(0, 1, 0, 1)"
    assert run(source, late=late, reloaded="import shapes") == [True, True, False, True, False]


def test_a_shape_that_is_only_called_loses_its_stand_in(run):
    source = "; import cube; cube.draw(); say(type(vars(cube)['glutWireCube']).__name__)"
    cube = "from glutpace.GLUT import *\ndef draw(): glutWireCube(1)"
    assert run(source, cube=cube) == ["function"]


def test_a_scalar_from_a_module_with_no_gl_in_it_is_forgiven(run):
    source = "; import values; shapes.draw(); shapes.draw(values.ONE); bound()"
    assert run(source, values="import ctypes; ONE = ctypes.c_float(1)") == [False]


def test_a_program_with_no_source_binds_nothing(start, tmp_path):
    (tmp_path / "shapes.py").write_text(SHAPES)
    source = "import shapes as s; s.glutCreateWindow('test'); s.draw(); s.glColor3f(1, 0, 0, 1)"
    assert start("-c", source).output() == []


def test_every_copy_of_a_bound_name_follows_a_change(run):
    source = """
        import plain
        from glutpace.api.gl.fast import call_between_primitives, divert
        glPushMatrix(); shapes.pop(); shapes.draw(); bound("glPopMatrix")
        from shapes import *
        call_between_primitives(lambda: say("hooked")); glRectf(0, 0, 1, 1)
        call_between_primitives(None)
        divert("glColor3f", lambda *_: say("diverted")); glColor3f(1, 1, 1)
        glPushMatrix(); shapes.pop(); bound("glPopMatrix")
        glutpace.set_gl_errors("warn"); warnings.simplefilter("ignore")
        glPopMatrix(); shapes.pop(); bound("glPopMatrix")
        say(type(vars(plain)["glPopMatrix"]).__name__)
    """
    early_import = "from glutpace.api.gl.base import ORIGINALS; vars().update(ORIGINALS)"
    said = run(source, plain=early_import)
    assert said == [True, "hooked", "diverted", True, False, "GLProc"]


def test_a_much_used_function_is_bound_unless_it_has_two_forms(run):
    source = """
        import often
        for _ in range(200):
            often.ask()
        say([type(vars(often)[name]).__name__ for name in often.NAMES])
        glutpace.set_gl_errors("warn"); warnings.simplefilter("ignore")
        say(often.ask(7))
    """
    often = """if 1:
        from glutpace.GL import *
        NAMES = "glIsEnabled", "glGetFloatv"
        def ask(switch=GL_BLEND):
            glGetFloatv(GL_VIEWPORT); glGetFloatv(GL_VIEWPORT, [0] * 4)
            return glIsEnabled(float(switch))
    """
    assert run(source, often=often) == [["function", "Proxy"], 0]


def test_a_call_that_cannot_fail_is_bound_while_errors_warn_and_never_raises(run):
    source = """
        from glutpace.system.libraries import gl
        def draw_after_an_unseen_error():
            for _ in range(2):
                gl.glEnable(7)
                shapes.draw(); shapes.pop()
        glutpace.set_gl_errors("warn"); warnings.simplefilter("ignore")
        draw_after_an_unseen_error(); bound(); bound("glPopMatrix")
        first = glutGetWindow(); window()
        draw_after_an_unseen_error(); bound()
        glutSetWindow(first); glLineWidth(1)
        draw_after_an_unseen_error()
        glutpace.set_gl_errors("raise")
        gl.glEnable(7)
        try:
            shapes.draw()
        except GLError as error:
            say(error.baseOperation.__name__)
    """
    assert run(source) == [True, False, True, "glColor3f"]


def test_a_name_that_the_program_rebinds_stays_its_own(run):
    source = """
        shapes.draw(); bound()
        vars(shapes)["glColor3f"] = lambda *rgb: say(rgb)
        glutpace.set_gl_errors("raise"); glColor3f(0, 0, 0); shapes.draw()
    """
    assert run(source) == [True, [1, 0, 0]]


def test_errors_are_raised_at_the_call_until_the_loop_has_ended(run):
    source = """
        glPushMatrix(); shapes.pop(); bound("glPopMatrix")
        try:
            shapes.pop()
        except GLError as error:
            say([error.err, error.baseOperation.__name__])
        glutTimerFunc(0, lambda _: glutLeaveMainLoop(), 0); glutMainLoop()
        shapes.pop(); shapes.pop()
    """
    assert run(source) == [True, [1284, "glPopMatrix"]]

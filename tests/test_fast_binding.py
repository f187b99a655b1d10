"""Binding a program's names to compiled entry points changes nothing but the speed."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glutpace.api.gl.binding import argument_counts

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
    source = '''
        """glA is called twice."""
        from OpenGL.GL import (glA,
            glB)
        import glutpace; glA(f(), (1, 2))  # glA(1)
        print("#", glA(1, 2, 3)); alias = glB; glC(x=1); glD()
    '''
    assert argument_counts(source) == {"glA": {2, 3}, "glB": {None}, "glC": {None}, "glD": {0}}
    assert argument_counts("x = GLfloat(1); glA(x)") == {}


def test_names_are_bound_only_while_no_call_needs_forgiving(launch, tmp_path):
    (tmp_path / "shared.py").write_text(
        "from glutpace.GLUT import *\ndef draw(): glColor3f(1, 0, 0); glPopMatrix()"
    )
    (tmp_path / "late.py").write_text("from shared import *\nglColor3f(0, 1, 0, 1)")
    source = """
        import shared, warnings
        from glutpace.api.gl.compiled import LAYER
        def bound(names):
            return type(names["glColor3f"]).__name__ == "GLProc"
        window(); glPushMatrix(); shared.draw(); glColor3f(0, 0, 1, 1)
        say([bool(LAYER), bound(vars(shared)), bound(globals())])
        import late
        glutpace.set_gl_errors("warn"); warnings.simplefilter("ignore")
        shared.draw(); shared.draw()
        say(bound(vars(shared)))
    """
    (is_compiled, *bound), while_warning = launch(source, way="import").result()
    if not is_compiled:
        pytest.skip("needs PyOpenGL 4's accelerator")
    assert (bound, while_warning) == ([True, False], False)

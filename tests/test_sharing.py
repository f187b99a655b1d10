"""A program's own modules, threads and toolkits, beside glutpace."""

import shutil
from pathlib import Path

import pytest


@pytest.mark.parametrize("runner", [[], ["-m", "glutpace", "run"]], ids=["import", "run"])
@pytest.mark.parametrize("folder", [".", "game"])
def test_a_programs_modules_may_have_standard_names(start, tmp_path, runner, folder):
    names = ["numbers", "platform", "argparse", "dataclasses", "textwrap", "queue", "statistics"]
    (tmp_path / folder).mkdir(exist_ok=True)
    for name in names:
        (tmp_path / folder / f"{name}.py").write_text("MINE = True")
    (tmp_path / folder / "program.py").write_text(f"""if 1:
        import numbers
        from glutpace.GLUT import *
        import glutpace
        glutCreateWindow("test"); glutSolidCube(1); glutpace.draw_text("a", 0, 0)
        print([__import__(name).MINE for name in {names}], __import__("numbers") is numbers)
    """)
    assert start(*runner, f"{folder}/program.py").output() == [f"{[True] * len(names)} True\n"]


def test_a_copy_of_pyopengl_3_beside_the_script_works_with_the_accelerator_of_4(launch, tmp_path):
    pytest.importorskip("OpenGL_accelerate.dispatch")
    copies = list(Path(__file__).parents[1].glob(".venv-gl3/lib/*/site-packages/OpenGL"))
    if not copies:
        pytest.skip("needs the PyOpenGL 3.1 that ./test installs")
    shutil.copytree(copies[0], tmp_path / "OpenGL")
    source = """
        import OpenGL
        window(); glColor3fv([1, 0, 0])
        say([OpenGL.__version__[:3], glGetFloatv(GL_CURRENT_COLOR).tolist()])
    """
    assert launch(source).result() == [["3.1", [1, 0, 0, 1]]]


def test_the_program_chooses_pyopengls_platform(launch):
    source = "window(); import os; say(os.environ.get('PYOPENGL_PLATFORM'))"
    assert launch(source).result() == [None]


@pytest.mark.parametrize("other", ["OpenGL.GL.shaders", "OpenGL.GLU", "OpenGL.arrays.vbo"])
def test_two_threads_may_import_at_once(start, tmp_path, other):
    (tmp_path / "program.py").write_text(f"""if 1:
        import sys, threading
        sys.setswitchinterval(1e-5)
        def in_thread():
            __import__({other!r})
            from OpenGL.GL import glVertex3f
            print(glVertex3f.__module__)
        thread = threading.Thread(target=in_thread)
        thread.start()
        from OpenGL.GLUT import glutMainLoop
        thread.join()
        print(glutMainLoop.__module__)
    """)
    modules = start("-m", "glutpace", "run", "program.py").output()
    assert [module.partition(".")[0] for module in modules] == ["glutpace"] * 2


def test_pyopengl_can_be_redirected_late_and_twice(start):
    source = """if 1:
        import sys, OpenGL.GL, OpenGL.GLUT
        from glutpace.api.redirect import redirect_pyopengl
        redirect_pyopengl()
        finders = len(sys.meta_path)
        redirect_pyopengl()
        import OpenGL.GLU, glutpace.GLUT as ours
        for module, name in ("GL", "glEnd"), ("GLU", "gluProject"), ("GLUT", "glutMainLoop"):
            assert getattr(getattr(OpenGL, module), name) is getattr(ours, name)
        assert len(sys.meta_path) == finders
    """
    assert start("-c", source).output() == []


def test_every_glut_function_ignores_a_spare_argument(launch):
    source = """
        import inspect, OpenGL.GLUT
        number = window()
        glutSetWindow(number, 0); glutDisplayFunc(draw, 0); glutTimerFunc(1, print, 0, 0)
        say(glutGetWindow(0) == number)
        for name, function in vars(OpenGL.GLUT).items():
            if name[:4] == "glut" and getattr(function, "__module__", "").startswith("glutpace"):
                code = getattr(function, "func", function).__code__
                assert code.co_flags & inspect.CO_VARARGS, name
    """
    assert launch(source).result() == [True]


def test_shapes_and_text_draw_in_another_toolkits_context(launch):
    pytest.importorskip("pygame")
    source = """
        import os; os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        import pygame
        glutInit()
        try:
            glutSolidCube(1)
        except glutpace.GlutpaceError as error:
            say("glutCreateWindow" in str(error))
        pygame.display.set_mode((64, 64), pygame.OPENGL)
        for call in (
            lambda: glutSolidSphere(0.5, 8, 8), lambda: glutSolidSphere(0.5, 8.0, 8, 0),
            lambda: glutWireTeapot(0.5), lambda: glutBitmapString(GLUT_BITMAP_9_BY_15, "W"),
        ):
            glClear(GL_COLOR_BUFFER_BIT); call()
            say(any(glReadPixels(0, 0, 64, 64, GL_RED, GL_UNSIGNED_BYTE)))
    """
    assert launch(source).result() == [True] * 5

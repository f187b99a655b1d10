"""Editors and type checkers see the names behind `import *`, and the callback signatures."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import OpenGL
import pytest

ROOT = Path(__file__).parents[1]
PROGRAM = """\
from glutpace.GLUT import *
import glutpace.GL, glutpace.GLU

def keyboard(key: bytes, x: int, y: int) -> None: ...
def reshape(width: int, height: int) -> None:
    try:
        glViewport(0, 0, width / 2, GLint(height))
        glutpace.GLU.gluPerspective(45, width / height, 1, 10)
    except GLError as error:
        print(error.err & GL_INVALID_ENUM)
glutKeyboardFunc(keyboard)
glutReshapeFunc(reshape)
glutMouseFunc(None)
glutTimerFunc(16, lambda value: glutPostRedisplay(), 0)
glutBitmapCharacter(GLUT_BITMAP_8_BY_13, "a")
glutpace.GL.glColor3fv([1, 0, 0])
glutKeyboardFunc(reshape)  # wrong
glutSpecialFunc(keyboard)  # wrong
glutDisplayFunc(reshape)  # wrong
glutIdleFunc(reshape)  # wrong
glutTimerFunc(16, reshape, 0)  # wrong
glVertex3f(1, 2)  # wrong
glVertex9f(1, 2)  # wrong
"""

pytestmark = pytest.mark.skipif(
    OpenGL.__version__ < "4" or not (find_spec("mypy") and find_spec("ruff")),
    reason="needs the lint extra, and the PyOpenGL that the stubs describe",
)


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def test_the_stubs_are_fresh():
    result = python(ROOT / "scripts" / "write_stubs.py", "--check")
    assert result.returncode == 0, result.stderr


def test_mypy_sees_every_name_and_rejects_only_what_is_wrong(tmp_path):
    every_name = python("-c", "import glutpace.GLUT as m; print(*m.__all__, sep='\\n')").stdout
    assert len(every_name.split()) > 3000
    (tmp_path / "program.py").write_text(PROGRAM + every_name)
    options = "--strict", "--follow-imports=silent", "program.py"
    report = python("-m", "mypy", *options, cwd=tmp_path, env=os.environ | {"MYPYPATH": str(ROOT)})

    rejected = {int(line) for line in re.findall(r"program.py:(\d+): error", report.stdout)}
    wrong = {n for n, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")}
    assert rejected == wrong, report.stdout + report.stderr

"""`glutpace port`, and `run` and `capture` of C sources, as a user types them."""

import os
import subprocess
import sys

import pytest
from harness import eventually
from PIL import Image

GAME = """#include <GL/glut.h>
#include <stdio.h>
#include "shapes.h"
int lit;
void display(void) { glClear(GL_COLOR_BUFFER_BIT); box(lit); glutSwapBuffers(); }
void key(unsigned char k, int x, int y) {
    lit = k - '0';
    glutPostRedisplay();
}
int main(int argc, char **argv) {
    printf("%s %d\\n", argc > 1 ? argv[1] : "none", LEVEL);
    fflush(stdout);
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE);
    glutCreateWindow("test");
    glutDisplayFunc(display);
    glutKeyboardFunc(key);
    glutMainLoop();
}
"""
SHAPES = """#include <GL/glut.h>
float tints[2][3] = {{1, 0, 0}, {0, 1, 0}};
void box(int tint) {
    glColor3fv(tints[tint]);
    glRectf(-1, -1, 1, 1);
}
"""
WORDS = "-I", "include", "-DLEVEL=3", "game.c", "shapes.c"
GREETING = '#include <stdio.h>\n/* año */\nint main(void) { puts("olá"); }\n'
RED, GREEN = (255, 0, 0), (0, 255, 0)


@pytest.fixture(autouse=True)
def sources(tmp_path):
    (tmp_path / "include").mkdir()
    files = {"game.c": GAME, "shapes.c": SHAPES, "include/shapes.h": "void box(int tint);"}
    for name, text in (files | {"hello.c": GREETING}).items():
        (tmp_path / name).write_text(text, "utf-8")


@pytest.fixture
def command(tmp_path):
    def command(*words, status=0, first=""):
        """Returns what was said on standard error."""
        code = f"{first}\nfrom glutpace.cli.main import main; main()"
        done = subprocess.run(
            [sys.executable, "-c", code, *words], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done.stderr

    return command


def test_run_shows_several_sources_with_no_compiler_and_a_traceback_names_c_lines(
    start, screen, tmp_path
):
    before = sorted(tmp_path.rglob("*"))
    program = start("-m", "glutpace", "run", *WORDS, "easy", env={"PATH": ""})
    assert program.line() == "easy 3"
    eventually(lambda: screen.pixel() == RED)
    screen.key("1")
    eventually(lambda: screen.pixel() == GREEN)
    screen.key("7")
    program.output(status=1)
    assert 'game.c", line 5, in display\n    void display(void) {' in program.stderr
    assert 'shapes.c", line 4, in box\n    glColor3fv(tints[tint]);\nIndexError' in program.stderr
    assert sorted(tmp_path.rglob("*")) == before


def test_capture_gives_a_c_program_its_input(start, tmp_path):
    start("-m", "glutpace", "capture", "-o", "shot.png", "--at", "1:key=1", *WORDS).output()
    with Image.open(tmp_path / "shot.png") as shot:
        assert shot.convert("RGB").getpixel((100, 100)) == GREEN


def test_a_port_is_replaced_only_with_force(command, tmp_path):
    (port := tmp_path / "hello.py").write_text("edited")
    assert "--force" in command("port", "hello.c", status=1)
    assert port.read_text() == "edited"
    command("port", "--force", "hello.c")
    assert 'print("olá")' in port.read_text("utf-8")


@pytest.mark.parametrize("word", [".", "*.c"])
def test_a_folder_or_a_pattern_names_the_sources_and_main_names_the_port(command, tmp_path, word):
    (tmp_path / "hello.c").unlink()
    (tmp_path / "shapes.c").rename(tmp_path / "box.c")
    command("port", *WORDS[:3], word)
    assert "def box(" in (tmp_path / "game.py").read_text()


def test_a_port_is_not_named_after_a_module_that_it_would_hide(command, tmp_path):
    (tmp_path / "random.c").write_text(GREETING, "utf-8")
    command("port", "random.c")
    assert [path.name for path in tmp_path.glob("*.py")] == ["random_port.py"]


def test_what_is_not_a_source_is_refused(command, tmp_path):
    (tmp_path / "game.sln").touch()
    for word in "game.sln", "include":
        assert "is not a .c or .cpp file" in command("port", word, status=1)
    assert not list(tmp_path.glob("*.py"))


@pytest.mark.parametrize("output", ["game.c", "include/shapes.h", "hello.c", "linked.py"])
def test_not_even_force_replaces_a_source(command, tmp_path, output):
    os.link(tmp_path / "game.c", tmp_path / "linked.py")
    before = (tmp_path / output).read_bytes()
    assert command("port", "--force", "-o", output, *WORDS, status=1).startswith("glutpace: ")
    assert (tmp_path / output).read_bytes() == before


def test_a_source_gives_one_port_however_it_was_saved(command, tmp_path):
    ports = set()
    for saved_as, named in ("utf-8-sig", "utf-8"), ("utf-16", "utf-16"), ("cp1252", "cp1252"):
        (tmp_path / "hello.c").write_text(GREETING, saved_as, newline="\r\n")
        command("port", "--force", "--encoding", named, "hello.c")
        ports.add((tmp_path / "hello.py").read_text("utf-8"))
    assert len(ports) == 1 and "# año" in ports.pop()
    complaint = command("port", "--force", "hello.c")
    assert complaint.startswith("hello.c:3: ") and "--encoding" in complaint
    (tmp_path / "hello.c").write_text(GREETING.replace("á", "a"), "cp1252")
    for words in ("port", "--force"), ("run",):
        assert command(*words, "hello.c").startswith("hello.c:2: a comment is not utf-8")


@pytest.mark.parametrize("verb", ["port", "run"])
def test_a_source_that_does_not_compile_gets_its_line_and_no_port(command, tmp_path, verb):
    (tmp_path / "hello.c").write_text("int main(void) {\n    return 1 +;\n}")
    assert command(verb, "hello.c", status=1) == "hello.c:2: error: expected expression\n"
    assert not (tmp_path / "hello.py").exists()


def test_a_part_with_no_translation_is_written_but_never_run(command, tmp_path):
    (tmp_path / "hello.c").write_text('int main(void) {\n    __asm__("nop");\n}')
    assert "Nothing was run" in command("run", "hello.c", status=1)
    assert command("port", "hello.c", status=1).startswith("hello.c:2: ")
    assert "raise NotImplementedError" in (tmp_path / "hello.py").read_text()


@pytest.mark.parametrize("verb", ["port", "run"])
def test_without_the_extra_it_says_what_to_install(command, verb):
    said = command(verb, "hello.c", status=1, first="import sys; sys.modules['clang'] = None")
    assert said.count("\n") == 1 and "glutpace[port]" in said

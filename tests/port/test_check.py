"""`glutpace port --check`, on ports that are written here and so need no translator."""

import signal
import zlib

import numpy as np
import pytest
from PIL import Image

from glutpace.port.check.compare import first_difference
from glutpace.port.check.inputs import mentioned_keys
from glutpace.port.check.records import FINISHED, OPENING, CannotCheck, Picture, Step
from glutpace.port.check.runs import Run
from glutpace.port.check.sandbox import DataFiles, landlock_version
from glutpace.port.check.verdict import Program, check, judge

ORIGINAL = r"""
#include <windows.h>
#include <gl\glut.h>
#include <stdio.h>
#include <time.h>
#include "Shapes.H"
int sides;
float x, y;
void display(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    box(x, y, sides / 10.0);
    glutSwapBuffers();
}
void key(unsigned char k, int, int) {
    if (k == 27) exit(0);
    if (k == 'd') x += 0.25;
    glutPostRedisplay();
}
void choose(int value) {
    char text[40];
    sprintf_s(text, "%d %d", rand() % 100, glutGet(GLUT_ELAPSED_TIME));
    printf("año %s\n", text);
    y = value / 8.0;
    glutPostRedisplay();
}
void main(int argc, char **argv) {
    scanf("%d", &sides);
    srand(time(0));
    glutInit(&argc, argv);
    glutInitWindowSize(80, 80);
    glutCreateWindow(argv[0]);
    glutDisplayFunc(display);
    glutKeyboardFunc(key);
    glutCreateMenu(choose);
    glutAddMenuEntry("Lower", -3);
    glutMainLoop();
}
"""
PORT = """
import time
from glutpace.GLUT import *
libc = ctypes.CDLL(None)
x = y = 0
def display():
    glClear(GL_COLOR_BUFFER_BIT)
    glRectf(x, y, x + sides / 10, y + sides / 10)
    glutSwapBuffers()
def key(k, *_):
    global x
    if k == 27:
        sys.exit(0)
    if k == "d":
        x += 0.25
    glutPostRedisplay()
def choose(value):
    global y
    print("año", libc.rand() % 100, glutGet(GLUT_ELAPSED_TIME))
    y = value / 8
    glutPostRedisplay()
sides = int(input())
libc.srand(int(time.time()))
glutInit(sys.argv)
glutInitWindowSize(80, 80)
glutCreateWindow(sys.argv[0])
glutDisplayFunc(display)
glutKeyboardFunc(key)
glutCreateMenu(choose)
glutAddMenuEntry("Lower", -3)
glutMainLoop()
"""
MESH = """
#include <GL/glut.h>
#include <vector>
struct Vertex { float x, y, tint[3]; };
std::vector<Vertex> mesh = {{0, 0, {1, 0, 0}}, {1, 0, {0, 1, 0}}, {0, 1, {0, 0, 1}}};
void display() {
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glVertexPointer(2, GL_FLOAT, sizeof(Vertex), &mesh[0].x);
    glColorPointer(3, GL_FLOAT, sizeof(Vertex), mesh[0].tint);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFlush();
}
int main(int argc, char **argv) {
    glutInit(&argc, argv);
    glutCreateWindow("");
    glutDisplayFunc(display);
    glutMotionFunc([](int, int) { mesh[0].x -= 0.25; glutPostRedisplay(); });
    glutKeyboardFunc([](unsigned char, int, int) { glutMainLoop(); });
    glutMainLoop();
}
"""
STILL = """
#include <GL/glut.h>
#include <stdio.h>
void display(void) { glClear(GL_COLOR_BUFFER_BIT); glRectf(0, 0, 1, 1); glFlush(); }
int main(int argc, char **argv) {
    %s;
    glutCreateWindow("");
    glutDisplayFunc(display);
    glutMainLoop();
}
"""
STILL_PORT = """
from glutpace.GLUT import *
%s
glutCreateWindow("")
glutDisplayFunc(lambda: (glClear(GL_COLOR_BUFFER_BIT), glRectf(0, 0, 1, 1), glFlush()))
glutMainLoop()
"""


@pytest.fixture
def command(start, tmp_path):
    """Checks a port against a C++ program from Windows, in several files."""
    (tmp_path / "game.cpp").write_text(ORIGINAL, "cp1252", newline="\r\n")
    (tmp_path / "shapes.h").write_text('extern "C" void box(float x, float y, float side);')
    box = "#include <GLUT/glut.h>\nvoid box(float x, float y, float s) { glRectf(x, y, x+s, y+s); }"
    (tmp_path / "shapes.c").write_text(box, "ascii")

    def command(port, **env):
        (tmp_path / "game.py").write_text(port, "utf-8")
        words = "-m glutpace port --check --encoding cp1252 game.cpp shapes.c"
        return start(*words.split(), env=env)

    return command


@pytest.fixture
def check_still(screen, tmp_path):
    def check_still(c, python="", **options):
        (tmp_path / "src").mkdir(exist_ok=True)
        (source := tmp_path / "src" / "still.c").write_text(STILL % c)
        (port := tmp_path / "still.py").write_text(STILL_PORT % python)
        return check(Program([str(source)]), port, **options)

    return check_still


def test_a_faithful_port_is_the_same_and_is_left_as_it_is(command, tmp_path):
    assert command(PORT, DISPLAY="").output()[-1].startswith("Same: all ")
    assert (tmp_path / "game.py").read_text("utf-8") == PORT


def test_one_changed_constant_names_its_step_and_is_saved_side_by_side(command, tmp_path):
    (tmp_path / "game-difference.png").write_text("the user's own")
    lines = command(PORT.replace("0.25", "0.28")).output(status=1)
    assert lines[1] == "Different at the key 'd': 24 pixels differ.\n"
    assert (tmp_path / "game-difference.png").read_text() == "the user's own"
    with Image.open(tmp_path / "game-difference1.png") as sheet:
        assert (24, (255, 0, 255)) in sheet.getcolors(100_000)


def test_with_no_compiler_it_says_so_with_a_status_of_its_own(command):
    program = command(PORT, CXX="no-such-compiler")
    program.output(status=3)
    assert program.stderr.startswith("Cannot check: there is no compiler")


def test_data_can_be_read_and_no_file_is_changed(check_still, tmp_path):
    (scores := tmp_path / "scores.txt").write_text("7")
    paths = ["../scores.txt", *[str(scores)] * bool(landlock_version())]
    c = 'putchar(getc(fopen("../scores.txt", "r")));' + "".join(
        f'fopen("{p}", "w");' for p in paths
    )
    python = "print(open('../scores.txt').read(), end='')\nimport contextlib\n" + "".join(
        f"with contextlib.suppress(OSError): os.remove({path!r})\n" for path in paths
    )
    assert check_still(c, python).difference is None
    assert scores.read_text() == "7"


def test_a_byte_that_is_not_in_the_encoding_is_latin_1_as_in_a_port(check_still):
    c = r'puts("\xe9"); glutAddSubMenu("\xe9", 0)'
    assert check_still(c, r'print("\xe9"); glutAddSubMenu("\xe9", 0)').difference is None


def test_a_port_that_raises_shows_its_traceback(check_still):
    step, what, _ = check_still("", "1 / 0").difference
    assert step == OPENING
    assert 'still.py", line 3' in what and "ZeroDivisionError" in what
    assert "child.py" not in what


@pytest.mark.parametrize(
    ("c", "reason"),
    [
        ("missing()", "does not build: undefined reference to `missing'"),
        ("int int", r"does not build: .*still\.c:6:"),
        ('puts("no texture"); return 2', "ends with status 2 at the start\nno texture"),
        ("for (;;)", "runs out of time at the start"),
    ],
)
def test_an_original_that_cannot_be_played_says_why(check_still, c, reason):
    with pytest.raises(CannotCheck, match=reason):
        check_still(c, patience_s=1 if "for" in c else 60)


def test_interleaved_vertices_are_ported_and_found_the_same(start, tmp_path):
    (tmp_path / "mesh.cpp").write_text(MESH)
    lines = start("-m", "glutpace", "port", "--check", "mesh.cpp").output()
    assert lines[0] == "Wrote mesh.py\n" and lines[1].startswith("Same: all ")


def test_the_keys_are_those_that_the_source_mentions():
    text = r"case 'w': case 27: if (key == 13 || keys[0x61] || c == '\t' || n == 99) '\033' case 2:"
    assert mentioned_keys(text) == [ord("w"), 9, 27, 13, ord("a"), ord(" ")]


def test_data_is_taken_from_the_current_folder_if_that_is_where_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "src/main.c", "art/sky.bmp", ".git/config":
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    home = DataFiles('load("art\\\\sky.bmp")', tmp_path / "src").copy_under(tmp_path / "copy")
    assert sorted(path.name for path in home.glob("*/*")) == ["main.c", "sky.bmp"]


def square(left=10, level=200):
    pixels = np.zeros((100, 100, 4), np.uint8)
    pixels[10:60, left : left + 50] = level
    return Picture(1, (100, 100), zlib.compress(pixels.tobytes()))


def run(*, pictures=None, printed="", requests=(), last=FINISHED, number=None, status=0):
    first = Step("tick 1", None, 0, pictures or [square()], list(requests))
    return Run([first, Step(last, number, 0, [], [])], [printed, ""], status, "")


@pytest.mark.parametrize(
    ("kind", "original", "port", "is_same"),
    [
        ("pictures", [square()], [square(level=201)], True),
        ("pictures", [square()], [square(level=205)], False),
        ("pictures", [square()], [square(left=11)], False),
        ("pictures", [square()], [square(), square()], True),
        ("pictures", [square(), square()], [square(left=20), square()], False),
        ("printed", "x 0.300000 -0.0 -nan 2", "x 0.300001 0.0 nan 1.99999", True),
        ("printed", "1.49012e-08", "0", True),
        ("printed", "score 100000", "score 100001", False),
        ("printed", "0.30", "0.32", False),
        ("printed", "nan", "1.5", False),
        ("printed", "a\n", "a\nb\n", False),
        ("requests", ["glutTimerFunc(16, ...)"], ["glutTimerFunc(17, ...)"], False),
    ],
)
def test_only_rounding_is_forgiven(kind, original, port, is_same):
    assert (first_difference(run(**{kind: original}), run(**{kind: port})) is None) == is_same


def test_input_goes_on_after_a_key_that_ends_or_crashes_the_original():
    runs = {0: run(last="Esc", number=4), 5: run(last="F1", number=6, status=-signal.SIGSEGV)}
    runs[7] = run()
    difference, pictures, [note] = judge(runs.get, runs.get)
    assert (difference, pictures) == (None, 3)
    assert "crashes" in note and "F1" in note


def test_a_port_that_does_not_end_where_the_original_does_differs():
    original = run(last="Esc", number=4)
    port = original._replace(steps=[*original.steps, run().steps[-1]])
    assert first_difference(original, port)[:2] == (
        "Esc",
        "the original ends, and the port goes on.",
    )


def test_an_original_that_differs_from_itself_cannot_be_checked():
    texts = iter("abc")
    with pytest.raises(CannotCheck, match="two runs of the original differ at tick 1"):
        judge(*[lambda _: run(printed=next(texts))] * 2)


def test_two_blank_windows_prove_nothing():
    with pytest.raises(CannotCheck, match="draws nothing"):
        judge(*[lambda _: run(pictures=[square(level=0)])] * 2)

"""How ports read, and what the translator says about sources that it cannot take."""

import ast
import subprocess
import sys
import textwrap

import pytest

from glutpace.port.problems import SourceError
from glutpace.port.translate import translate


@pytest.fixture
def port(tmp_path):
    """Translates a source, with any headers or other sources that are given by file name."""

    def port(source, suffix=".c", others=None, **options):
        files = {f"main{suffix}": source, **(others or {})}
        for name, text in files.items():
            data = text if isinstance(text, bytes) else textwrap.dedent(text).encode()
            (tmp_path / name).write_bytes(data)
        return translate([tmp_path / name for name in files if ".c" in name], **options)

    return port


def printed(translation, capsys):
    assert translation.problems == []
    code = translation.text.replace('glutpace.set_gl_errors("warn")', "")
    exec(code, {"__name__": "__main__"})
    return capsys.readouterr().out


def test_a_plain_program_reads_as_a_persons_port(port):
    text = port("""
        #include <GL/glut.h>
        #define COUNT 12  /* spokes */
        typedef struct { float x, y; } Point;
        Point hub = {0, 0};
        int spin;

        /* One turn takes six seconds. */
        void idle(void) {
            spin = (spin + 1) % 360;
            glutPostRedisplay();
        }

        void key(unsigned char k, int x, int y) {
            switch (k) {
            case 'a': hub.x -= 0.1f; break;
            case 27: exit(0);
            }
        }

        int main(void) {
            int i;
            for (i = 0; i < COUNT; i++)
                glVertex2f(hub.x + cos(i), hub.y + sin(i));
            printf("%d spokes\\n", COUNT);
            glutKeyboardFunc(key);
        }
    """).text
    expected = """\
        from dataclasses import dataclass
        from math import cos, sin

        import glutpace
        from glutpace.GLUT import *

        glutpace.set_gl_errors("warn")

        COUNT = 12  # spokes


        @dataclass
        class Point:
            x: float = 0.0
            y: float = 0.0


        hub = Point(0, 0)
        spin = 0


        # One turn takes six seconds.
        def idle():
            global spin
            spin = (spin + 1) % 360
            glutPostRedisplay()


        def key(k, x, y):
            match k:
                case "a":
                    hub.x -= 0.1
                case 27:
                    sys.exit(0)


        def main():
            for i in range(COUNT):
                glVertex2f(hub.x + cos(i), hub.y + sin(i))
            print(f"{COUNT} spokes")
            glutKeyboardFunc(key)


        if __name__ == "__main__":
            main()
    """
    assert text == textwrap.dedent(expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("int n = rand(); glRasterPos2i(n / 2, n % 2);", "(n // 2, n % 2)"),
        ("int n = rand() - 5; glRasterPos2i(n / 2, n % 2);", "(int(n / 2), rem(n, 2))"),
        ("for (float a = 0; a < 360; a += 10) glIndexf(a);", "for a in range(0, 360, 10):"),
        ("for (float a = 0; a <= 1; a += 0.1) glIndexf(a);", "a = f32(a + 0.1)"),
        ("static float a; a += 0.1; if (a > 360) a -= 360; glIndexf(a);", "    a += 0.1\n"),
        ("float n = rand() - 1.0; if (n != 0) glIndexf(1 / n);", "glIndexf(1 / n)"),
        ("float n = rand() - 1.0; glIndexf(1 / n);", "glIndexf(fdiv(1, n))"),
        ("int a = rand(); glIndexi(a > 3 ? a : 3);", "glIndexi(max(a, 3))"),
        ("float c[2][3] = {{1}}; glColor3fv(c[1]);", "glColor3fv(c[1])"),
        ("GLuint t; glGenTextures(1, &t); glBindTexture(1, t);", "t = glGenTextures(1)"),
        ('for (const char *c = "hi"; *c; c++) putchar(*c);', 'for character in "hi":'),
        ("int window = glutCreateWindow(argv[0]);", "_window = glutCreateWindow(argv[0])"),
        ("int a[4], *p = a; while (p < a + 4) *p++ = 1;", "while p < 4:\n        a[p] = 1"),
        ("int n = 1; while (n < argc) n *= 2; glIndexi(n);", "        n *= 2\n"),
        ("int h = 0; while (argc--) h = h * 31 + 1; glIndexi(h);", "h = signed(h * 31 + 1, 32)"),
        ("int a[4] = {}; for (int i = 0; i < 4; i++) if (i) a[i - 1] = 1;", "a = [0] * 4\n"),
        ("static int score = 1; score *= 2; glIndexi(score);", "    score *= 2\n"),
        ("int n; std::cin >> n; glIndexi(n);", "n = stdin.read(int)"),
        (
            "int f = (long)GLUT_STROKE_ROMAN; glutStrokeWidth((void *)f, 65);",
            "f = GLUT_STROKE_ROMAN",
        ),
        ("std::string s; for (int i = 0; i < s.size() - 1; i++) s[i]++;", "< len(s) - 1:"),
        ("std::vector<int> v; if (argc < v.size() - 1) v.clear();", "(len(v) - 1) % 2**64"),
        ("std::vector<int> v; v.emplace_back(1);", "v.append(1)"),
        ("std::map<int, int> m; for (auto &e : m) e.second++;", "m[key] += 1"),
        ('std::string s = "a"; std::cout << s << argc << std::endl;', 'print(f"{s}{argc}")'),
    ],
)
def test_a_helper_appears_only_where_python_differs(port, source, expected):
    assert expected in port(f"int main(int argc, char **argv) {{ {source} }}", ".cpp").text


LIST = "std::list<int> items; void grow() { items.push_front(0); }"
SUMMED = "struct Cell { int x, y; bool operator<(Cell c) const { return x + y < c.x + c.y; } };"
DRAW = "std::vector<float> v(2); void draw() { v[0]++; glDrawArrays(GL_POINTS, 0, 1); }"


@pytest.mark.parametrize(
    ("declarations", "statement", "expected"),
    [
        (LIST, "for (int n : items) grow();", "while a loop refers to one"),
        (LIST, "auto it = items.begin(); grow(); return *it;", "while `it` refers to one"),
        (LIST, "auto it = items.begin(); items.reverse(); return *it;", "`it` refers to one"),
        (LIST, "std::for_each(items.begin(), items.end(), [](int &n) { n++; });", "changes each"),
        (LIST, "auto f = [](auto n) { return n; }; return f(1) + f(1.5);", "not plainly one type"),
        (DRAW, "glVertexPointer(2, GL_FLOAT, 0, v.data()); glutDisplayFunc(draw);", "gets a copy"),
        ("struct A { int a; }; struct B { A base; } b;", "return ((A *)&b)->a;", "for another"),
        ("std::vector<int> v(1);", "const int &n = v[0]; v[0]++; return n;", "const reference"),
        ("", 'struct A { ~A() { puts(""); } }; std::vector<A> all;', "objects in `all` end"),
        ("", 'struct A { ~A() { puts(""); } int n; }; return A().n;', "of an expression"),
        ("struct A { int n; }; struct B : A {};", "struct C : A {}; struct D : B, C {};", "twice"),
        (SUMMED, "std::set<Cell> cells;", "which two are the same"),
        ("", "std::cout << std::setw(3);", "for a later statement"),
    ],
)
def test_what_would_be_wrong_is_refused(port, declarations, statement, expected):
    source = f"#include <bits/stdc++.h>\n{declarations}\nint main() {{ {statement} }}"
    (problem,) = port(source, ".cpp").problems
    assert problem.line == 3
    assert expected in problem.message


def test_an_index_that_plainly_leaves_its_array_gets_a_note(port, capsys):
    translation = port("""
        int heights[3] = {1, 2, 3}, count = 3;
        int left_of(int x) { return heights[x - 1]; }
        int main() {
            int i, slots[3] = {4, 5, 6};
            for (i = 0; i < 3; i++) printf("%d", left_of(i));
            for (i = 1; i < count; i++) slots[i] = slots[i + 1];
        }
    """)
    assert printed(translation, capsys) == "012"
    notes = [(note.line, note.message.partition(",")[0]) for note in translation.notes]
    assert notes == [(3, "this may use heights[-1]"), (7, "this may use slots[3]")]


def test_strings_and_comments_stay_text(port, capsys):
    comments = '// """ coding: ascii\n/* \\\nimport os\n#include <math.h> */\n'
    source = comments + r'int main() { printf("\47\"\"\" {x} \\N %s", "\\\"}"); /* " */ }'
    translation = port(source)
    assert printed(translation, capsys) == '\'""" {x} \\N \\"}'
    assert "# import os\n# #include <math.h>" in translation.text


def test_several_files_share_globals_and_keep_their_statics(port, capsys):
    header = "extern int shared; static int own = 1; int bump(void);"
    other = '#include "both.h"\nint shared = 5; int bump(void) { return shared += ++own; }'
    main = '#include "BOTH.H"\nint main() { bump(); printf("%d %d %d", shared, own, GIVEN); }'
    translation = port(main, others={"both.h": header, "other.c": other}, defines=["GIVEN=3"])
    assert printed(translation, capsys) == "7 1 3"
    assert "# ---- other.c ----" in translation.text


def test_unused_headers_and_functions_do_not_stop_a_port(port, capsys):
    source = """
        #include <X11/Xlib.h>
        #include "gl.h"
        void spare(void) { __asm__("nop"); }
        int main() { printf("%d", SIDES); }
    """
    translation = port(source, others={"gl.h": "#include <GL/glut.h>\n#define SIDES 6"})
    assert printed(translation, capsys) == "6"
    assert [note.line for note in translation.notes] == [4]
    with pytest.raises(SourceError, match=r"has no <X11/Xlib\.h>"):
        port("#include <X11/Xlib.h>\nDisplay *display;")


def test_a_header_in_a_subfolder_finds_those_beside_the_sources(port, capsys, tmp_path):
    (tmp_path / "parts").mkdir()
    headers = {"parts/wheel.h": '#include "sizes.h"', "sizes.h": "#define SPOKES 5"}
    source = '#include "parts/wheel.h"\nint main() { printf("%d", SPOKES); }'
    assert printed(port(source, others=headers), capsys) == "5"


def test_two_programs_are_not_ported_as_one(port):
    with pytest.raises(SourceError, match=r"b\.cpp:1: main is also defined at .*main\.cpp:1"):
        port("int main() {}", ".cpp", {"b.cpp": "int main(int argc, char **argv) {}"})


def test_windows_habits(port, capsys):
    source = """
        #include "stdafx.h"
        #include <Windows.h>
        #include <conio.h>
        #include <gl\\glew.h>
        #include <gl\\glut.h>
        #pragma comment(lib, "winmm.lib")
        void main(int argc, char *argv) {
            char line[20], digits[8];
            system("cls");
            glewInit();
            PlaySound(TEXT("boom.wav"), NULL, SND_ASYNC);
            Sleep(1);
            itoa(255, digits, 16);
            sprintf_s(line, "%s %d", digits, max(1, 2));
            puts(line);
        }
    """
    translation = port(source, ".cpp")
    assert printed(translation, capsys) == "ff 2\n"
    assert "# TODO: no sound is played here" in translation.text
    assert "glew" not in translation.text


def test_a_program_may_use_names_that_only_other_systems_take(port, capsys):
    source = """
        #define T 1
        #define width 2
        #include <GL/glut.h>
        #include <cmath>
        #include <iostream>
        #include <vector>
        using namespace std;
        int size = 3, random = 4;
        typedef unsigned long uint;
        int round(double x) { return x + 0.5; }
        void itoa(int n, char *to, int) { to[0] = '0' + n; }
        int main() {
            char digit[2] = "";
            vector<uint> sizes(size);
            itoa(5, digit, 10);
            if (!T) glViewport(0, 0, width, width);
            cout << T << width << sizes.size() << random << digit << round(5.6);
        }
    """
    assert printed(port(source, ".cpp"), capsys) == "123456"


def test_an_image_is_loaded_through_pillow(port, capsys, tmp_path):
    from PIL import Image

    Image.new("RGB", (3, 2), (10, 20, 30)).save(tmp_path / "tile.png")
    source = f"""
        #include "stb_image.h"
        int main() {{
            int w, h, n;
            unsigned char *data = stbi_load("{(tmp_path / "tile.png").as_posix()}", &w, &h, &n, 4);
            printf("%d %d %d %d %d ", w, h, n, data[3], data[5]);
            printf("%d", !stbi_load("missing.png", &w, &h, &n, 0));
        }}
    """
    assert printed(port(source), capsys) == "3 2 3 255 20 1"


def test_an_encoding_is_never_guessed(port, capsys):
    source = 'int main() {\n// café\nputs("%s");\n}'
    noted = port((source % "tea").encode("cp1252"))
    assert "# caf\\xe9" in noted.text
    assert [(note.line, "--encoding" in note.message) for note in noted.notes] == [(2, True)]
    kept = port((source % "théa").encode("cp1252"))
    assert [(note.line, "--encoding" in note.message) for note in kept.notes] == [(3, True)]
    assert subprocess.check_output([sys.executable, "-c", kept.text]).strip() == b"th\xe9a"
    with pytest.raises(SourceError, match=r"main\.c:1: .*--encoding"):
        port("int café;".encode("cp1252"))
    assert printed(port((source % "thé").encode("cp1252"), encoding="cp1252"), capsys) == "thé\n"
    assert printed(port((source % "thé").encode("utf-16")), capsys) == "thé\n"


def test_an_index_just_past_the_end_is_noted_and_survives(port, capsys):
    translation = port(
        'int a[3];\nint main() {\nfor (int i = 0; i <= 3; i++)\nputs(a[i] ? "" : "0");\n}'
    )
    assert printed(translation, capsys) == "0\n" * 4
    assert [note.line for note in translation.notes] == [4]


def test_all_that_has_no_translation_is_reported_in_one_run(port):
    translation = port("""
        void elsewhere(void);
        int main() {
            elsewhere();
            goto inside;
            while (rand()) { inside: puts("x"); }
            __asm__("nop");
        }
    """)
    assert [problem.line for problem in translation.problems] == [4, 5, 7]
    nodes = ast.walk(ast.parse(translation.text))
    assert sum(isinstance(node, ast.Raise) for node in nodes) == 3


DOUBLING_MACROS = "".join(f"#define A{n + 1} A{n} + A{n}\n" for n in range(40))
PAST_A_LIMIT = {
    "long.c": ("x = " + "x + " * 100_000 + "1;", "over 3,000 tokens"),
    "chain.c": ("if (x) x++; else " * 30_000 + ";", "over 2,000 `else`"),
    "deep.c": ("x = " + "(" * 500 + "1" + ")" * 500 + ";", "nesting level exceeded"),
    "loops.c": ("while (x) " * 120 + "x--;", "Python cannot take"),
    "macros.c": (DOUBLING_MACROS + "x = A40;", "expands to over"),
    "arguments.c": ("#define A(x) x + x\nx = " + "A(" * 40 + "1" + ")" * 40 + ";", "expands to"),
    "headers.c": ('#include "0.h"', "with its headers"),
    "large.c": (" " * 9_000_000, "over 8,000,000 bytes"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_source_past_a_limit_is_refused_under_a_cap_on_memory(tmp_path):
    for n in range(40):
        (tmp_path / f"{n}.h").write_text(f'#include "{n + 1}.h"\n' * 2)
    for name, (body, _) in PAST_A_LIMIT.items():
        (tmp_path / name).write_text(f"int main() {{\nint x = 1;\n{body}\n}}")
    script = """if True:
        import resource, sys
        from glutpace.port.translate import translate
        from glutpace.port.problems import SourceError
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        for name in sys.argv[1:]:
            try:
                translate([name])
            except SourceError as error:
                print(str(error).splitlines()[0])
    """
    command = [sys.executable, "-c", script, *PAST_A_LIMIT]
    lines = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    for line, (_, expected) in zip(lines, PAST_A_LIMIT.values(), strict=True):
        assert expected in line

"""How do the time and memory of `glutpace port` grow with a program's length?

python benchmarks/porting.py [LINES ...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

START = """#include <GL/glut.h>
#include <math.h>
#include <stdio.h>
typedef struct { float x, y; int age; } Body;
int score;
void step0(int turn) {}
"""
# @ is the number of the copy, and $ that of the one before.
GAME = """#define COUNT@ 12
Body bodies@[COUNT@];
/* Keeps a body on the screen. */
void wrap@(Body *body, float *speed) {
    if (body->x > 1 || body->x < -1)
        *speed = -*speed;
    body->age = (body->age + 1) % 360;
}
void step@(int turn) {
    static float speed = 0.01f;
    char label[32], *c;
    for (int i = 0; i < COUNT@; i++) {
        Body before = bodies@[i];
        wrap@(&bodies@[i], &speed);
        switch (turn / 4) {
        case 0: score += before.age; break;
        default: glVertex2f(before.x + cos(i), before.y);
        }
    }
    sprintf(label, "%d", score);
    for (c = label; *c; c++)
        glutBitmapCharacter(GLUT_BITMAP_8_BY_13, *c);
    step$(turn - 1);
}
"""
SCENE = """    glColor3ub(20, 120, 200);  // house @
    glBegin(GL_LINES);
    glVertex2f(0.25f, -0.5f);
    glVertex2f(score + @, 0.75f);
    glEnd();
"""
SHAPES = {
    "many functions": ("", GAME, "int main(void) { step@(score); }"),
    "one function": ("int main(void) {\n", SCENE, "}"),
}


def program(lines, first, part, last):
    count = lines // part.count("\n")
    parts = (part.replace("@", str(n + 1)).replace("$", str(n)) for n in range(count))
    return "".join([START, first, *parts, last.replace("@", str(count))])


def main():
    print("| Program | Lines | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    for name, shape in SHAPES.items():
        for lines in map(int, sys.argv[1:] or [5_000, 50_000]):
            with tempfile.TemporaryDirectory() as folder:
                (source := Path(folder, "long.c")).write_text(program(lines, *shape))
                command = sys.executable, "-m", "glutpace", "port", source
                child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
                _, status, used = os.wait4(child.pid, 0)
            assert not status
            seconds = used.ru_utime + used.ru_stime
            print(
                f"| {name} | {lines:,} | {seconds:.1f} | {used.ru_maxrss / 1024:.0f} |", flush=True
            )


if __name__ == "__main__":
    main()

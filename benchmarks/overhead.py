"""What glutpace costs beside plain PyOpenGL: launch, the loop, and GLUT's commonest calls."""

import compileall
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import glutpace
from glutpace.cli.headless import start_private_display

PROGRAM = """
import os, sys, time, timeit
{imports}

def launch():
    draw()
    print(time.time() - float(sys.argv[2]), flush=True)
    os._exit(0)

def draw():
    global frames
    frames += 1
    glClear(GL_COLOR_BUFFER_BIT)
    glutSwapBuffers()

def step():
    global frames
    frames += 1

def start(_):
    global before
    if sys.argv[1].startswith("glut"):
        print(min(timeit.repeat(sys.argv[1], globals=globals(), number=2000)) / 2000, flush=True)
        os._exit(0)
    before = frames, time.perf_counter(), time.process_time()
    glutTimerFunc(3000 if sys.argv[1] == "still" else 500, stop, 0)

def stop(_):
    used = time.process_time() - before[2] if sys.argv[1] == "still" else frames - before[0]
    print(used / (time.perf_counter() - before[1]), flush=True)
    os._exit(0)

frames = 0
glutInit()
glutInitDisplayMode(GLUT_DOUBLE)
glutInitWindowSize(64, 64)
glutCreateWindow(b"empty")
glutDisplayFunc(launch if sys.argv[1] == "launch" else draw)
if sys.argv[1] == "uncapped":
    if "glutpace" in sys.modules:
        sys.modules["glutpace"].set_fps(0)
    glutIdleFunc(glutPostRedisplay)
elif sys.argv[1] == "idle":
    glutIdleFunc(step)
glutTimerFunc(200, start, 0)
glutMainLoop()
"""
PYOPENGL = "from OpenGL.GL import *; from OpenGL.GLU import *; from OpenGL.GLUT import *"
WAYS = {
    "plain": ([], PYOPENGL),
    "run": ([Path(sys.executable).with_name("glutpace"), "run"], PYOPENGL),
    "import": ([], "from glutpace.GLUT import *"),
}
CALLS = "glutPostRedisplay()", "glutGet(GLUT_ELAPSED_TIME)", "glutGet(GLUT_SCREEN_WIDTH)"
MEASURES = {  # rounds, scale and unit
    "launch": (41, 1000, "ms"),
    "uncapped": (5, 1, "fps"),
    "idle": (5, 1, "steps"),
    "still": (1, 100, "% CPU"),
    **dict.fromkeys(CALLS, (3, 1e9, "ns")),
}


def main():
    start_private_display()
    compileall.compile_dir(Path(glutpace.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as folder:
        for way, (_, imports) in WAYS.items():
            Path(folder, f"{way}_way.py").write_text(PROGRAM.format(imports=imports))
        for measure in sys.argv[1:] or MEASURES:
            rounds, scale, unit = MEASURES[measure]
            figures = {way: [] for way in WAYS}
            for _ in range(rounds):
                for way, (runner, _) in WAYS.items():
                    command = [sys.executable, *runner, f"{way}_way.py", measure, str(time.time())]
                    figures[way].append(float(subprocess.check_output(command, cwd=folder)) * scale)
            for way, values in figures.items():
                ratio = median(a / b for a, b in zip(values, figures["plain"], strict=True))
                print(f"{measure:28}{way:7}{median(values):10,.2f} {unit:6}{ratio:6.2f}x plain")


if __name__ == "__main__":
    main()

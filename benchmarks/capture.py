"""Times `glutpace capture` and `Program` on a small scene, beside drawing it uncapped."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from glutpace.testing import Program

SCENE = """
import random, sys, time
from OpenGL.GL import *
from OpenGL.GLUT import *

frames_left = int(sys.argv[1])

def display():
    global frames_left
    if not frames_left:
        sys.exit()
    frames_left -= 1
    glClear(GL_COLOR_BUFFER_BIT)
    glLoadIdentity()
    glRotatef(time.time() * 50 % 360, 0, 0, 1)
    glBegin(GL_TRIANGLES)
    for color, corner in ((1, 0, 0), (0, 0.9)), ((0, 1, 0), (-0.8, -0.5)), ((0, 0, 1), (0.8, -0.5)):
        glColor3f(*color)
        glVertex2f(*corner)
    glEnd()
    glColor3f(1, 1, random.random())
    glRectf(-0.1, -0.1, 0.1, 0.1)
    glutSwapBuffers()

glutInit()
glutInitDisplayMode(GLUT_DOUBLE)
glutInitWindowSize(int(sys.argv[2]), int(sys.argv[2]))
glutCreateWindow(b"scene")
glutDisplayFunc(display)
glutIdleFunc(glutPostRedisplay)
glutMainLoop()
"""


def measure(*words):
    """The seconds from start to exit, and the peak memory in MB."""
    start_s = time.perf_counter()
    command = [sys.executable, "-m", "glutpace", *map(str, words)]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {' '.join(command)}")
    return time.perf_counter() - start_s, usage.ru_maxrss / 1024


def drive(script, frames, size):
    """The seconds to the first frame, then frames a second: at once, and looking at each."""
    times_s = [time.perf_counter()]
    with Program(script, -1, size) as program:
        times_s.append(time.perf_counter())
        program.advance(frames)
        times_s.append(time.perf_counter())
        for _ in range(frames):
            program.advance()
            program.picture()
        times_s.append(time.perf_counter())
    start_s, *lengths_s = (end - start for start, end in pairwise(times_s))
    return start_s, *(frames / length_s for length_s in lengths_s)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=600)
    parser.add_argument("--size", type=int, default=300, help="the window's side; GLUT's is 300")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "scene.py")
        script.write_text(SCENE)
        scene = script, options.frames, options.size
        runs = [measure("run", "--headless", "--fps", 0, *scene) for _ in range(options.runs)]
        bare_s = statistics.median(seconds for seconds, _ in runs)
        print(f"drawing alone {bare_s:5.2f} s")
        for ending in "png", "gif", "webp":
            output, runs, contents = Path(folder, f"out.{ending}"), [], set()
            for _ in range(options.runs):
                runs.append(measure("capture", "-o", output, "--frames", options.frames, *scene))
                contents.add(output.read_bytes())
            seconds, peak_mb = map(statistics.median, zip(*runs, strict=True))
            print(
                f"{ending:13} {seconds:5.2f} s  {seconds / bare_s:4.1f} x  peak {peak_mb:4.0f} MB"
                f"  file {output.stat().st_size / 1e6:6.2f} MB  identical: {len(contents) == 1}"
            )
        runs = [drive(*scene) for _ in range(options.runs)]
        figures = map(statistics.median, zip(*runs, strict=True))
        print("Program: starts in {:.2f} s, {:.0f} fps, {:.0f} fps with pictures".format(*figures))


if __name__ == "__main__":
    main()

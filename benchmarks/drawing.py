"""What text, the overlay and the demos cost, and how often they flicker. Linux only."""

import argparse
import itertools
import statistics
import subprocess
import sys
import time

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from glutpace.cli.headless import start_private_display

PROSE = "The smoke takes one step every second frame, so its speed is the frame rate. " * 13
TEXTS = {
    "short, repeated": lambda n: "59.9 fps, double buffering",
    "short, changing": lambda n: f"{n * 0.37:.1f} fps, double buffering",
    "1,000 characters, repeated": lambda n: PROSE,
    "1,000 characters, a number changing in each sentence": lambda n: PROSE.replace(
        "smoke", f"{n:05}"
    ),
}


def median_us(draw, make_text, finish):
    """The time of a call, with its drawing finished."""
    times_ns = []
    for text in map(make_text, range(60)):
        start_ns = time.perf_counter_ns()
        draw(text)
        finish()
        times_ns.append(time.perf_counter_ns() - start_ns)
    return statistics.median(times_ns) / 1000


def open_window(gl):
    gl.glutInit()
    gl.glutInitDisplayMode(gl.GLUT_DOUBLE)
    gl.glutInitWindowSize(640, 480)
    gl.glutCreateWindow("benchmark")


def text():
    import glutpace
    from glutpace import GLUT as gl
    from glutpace.text.fonts import font_chain

    open_window(gl)
    font = ImageFont.truetype(font_chain(None).first, 16)

    def ours(text):
        glutpace.draw_text(text, 0, 0, width=640)

    def bitmaps(text):
        gl.glWindowPos2i(0, 460)
        gl.glutBitmapString(gl.GLUT_BITMAP_HELVETICA_18, text.replace(". ", ".\n"))

    def pillow(text):
        lines = text.strip().replace(". ", ".\n")
        image = Image.new("L", (640, 20 * (lines.count("\n") + 1)))
        ImageDraw.Draw(image).text((0, 0), lines, 255, font)
        gl.glWindowPos2i(0, 0)
        gl.glDrawPixels(*image.size, gl.GL_LUMINANCE, gl.GL_UNSIGNED_BYTE, image.tobytes())

    print("| Text (µs a call) | `draw_text` | `glutBitmapString` | Pillow and `glDrawPixels` |")
    for name, make_text in TEXTS.items():
        times_us = (median_us(draw, make_text, gl.glFinish) for draw in (ours, bitmaps, pillow))
        print(f"| {name} |", *(f"{time_us:,.0f} |" for time_us in times_us))


def overlay():
    import glutpace
    from glutpace import GLUT as gl
    from glutpace.hud.overlay import Hud

    costs_us = {"drawn": [], "shown": []}

    def timed(method, costs_us):
        def wrapper(*arguments):
            start_ns = time.thread_time_ns()
            method(*arguments)
            costs_us.append((time.thread_time_ns() - start_ns) / 1000)

        return wrapper

    for name, costs in costs_us.items():
        setattr(Hud, name, timed(getattr(Hud, name), costs))
    frames, cpu_s = itertools.count(), []

    def display():
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glutSwapBuffers()
        frame = next(frames)
        if frame in (60, 360, 1060, 1360):  # by then the overlay has a full history to sort
            cpu_s.append(time.process_time())
        if frame == 360:
            glutpace.show_hud(True)
        if frame == 1360:
            gl.glutLeaveMainLoop()

    open_window(gl)
    gl.glutDisplayFunc(display)
    gl.glutIdleFunc(gl.glutPostRedisplay)
    gl.glutMainLoop()
    for name, meaning in ("shown", "composing"), ("drawn", "putting on the window"):
        costs = costs_us[name][-600:]
        print(f"{meaning}: mean {np.mean(costs):.0f} µs, worst {max(costs):.0f} µs a frame")
    off_us, on_us = (1e6 * (cpu_s[n + 1] - cpu_s[n]) / 300 for n in (0, 2))
    print(f"the whole process: {off_us:.0f} µs a frame without the overlay, {on_us:.0f} with it")


def demo(*arguments):
    return [sys.executable, "-m", "glutpace", "demo", *arguments]


def smoke():
    cases = [], ["--hud"], ["--immediate"], ["--immediate", "--hud"], ["--size", "512"]
    for options, fps in itertools.product(cases, ["60", "0"]):
        command = demo("smoke", *options, "--fps", fps, "--seconds", "4")
        summary = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        print(*options, f"--fps {fps}:", summary.strip())


def grabs(arguments, keys, box, count=300):
    """Screen grabs of a demo, taken on a 60 Hz grid as a monitor would take them."""
    from Xlib import X, display

    with subprocess.Popen(demo(*arguments), stdout=subprocess.DEVNULL) as program:
        time.sleep(3)
        subprocess.run(["xdotool", "mousemove", "100", "100", "key", *keys], check=True)
        time.sleep(1)
        root, start_s, pictures = display.Display().screen().root, time.perf_counter(), []
        for index in range(count):
            time.sleep(max(0, start_s + index / 60 - time.perf_counter()))
            pictures.append(root.get_image(*box, X.ZPixmap, 0xFFFFFF).data)
        program.terminate()
    return np.frombuffer(b"".join(pictures), np.uint8).reshape(count, box[3], box[2], 4)[..., :3]


def flicker():
    last_tiles = grabs(["flicker"], ["Return"], (0, 450, 860, 1))[:, 0]
    for mode, x in ("single", 400), ("double", 820):
        unfinished = np.ptp(last_tiles[:, x], axis=1) < 40
        changes = np.count_nonzero(np.diff(unfinished))
        print(
            f"flicker, {mode}: {unfinished.mean():.0%} unfinished, {changes} changes in 300 grabs"
        )
    for renderer, keys in itertools.product([[], ["--immediate"]], ["sb", "s"]):
        foot = grabs(["smoke", *renderer], keys, (583, 680, 200, 1))
        unfinished = foot.max(axis=(1, 2, 3)) == 0
        mode = "single" if "b" in keys else "double"
        print("smoke", *renderer, f"slow, {mode}: {unfinished.mean():.0%} unfinished")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (text, overlay, smoke, flicker)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    part = parts[parser.parse_args().part]
    start_private_display()
    part()

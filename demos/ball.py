"""A ball that moves one pixel a tick, however often it is drawn.

The tick rate and the frame rate are separate: slow the drawing, and the ball keeps its speed.
"""

import argparse
import math
import sys
import time
from collections import deque

import glutpace
from glutpace.GLUT import *

SIDE = 500
RADIUS = 16
START = 77, 299
UNEVEN_FPS = 47  # divides none of the tick rates
DRAWING_LOADS_MS = 0, 12, 20, 50
PHYSICS_LOADS_MS = 0, 4, 12
TRAIL_FRAMES = 90
MIN_SCALE = 0.7  # of the captions, which grow and shrink with the window
OUTLINE = [(math.cos(math.tau * n / 48), math.sin(math.tau * n / 48)) for n in range(48)]


class Ball:
    def __init__(self) -> None:
        self.position = self.previous = START
        self.velocity = 1, 1
        self.trail: deque[tuple[float, float, int]] = deque(maxlen=TRAIL_FRAMES)

    def move(self) -> None:
        (x, y), (dx, dy) = self.position, self.velocity
        dx = dx if RADIUS <= x + dx <= SIDE - RADIUS else -dx
        dy = dy if RADIUS <= y + dy <= SIDE - RADIUS else -dy
        self.previous, self.position, self.velocity = (x, y), (x + dx, y + dy), (dx, dy)

    def draw(self, fraction: float) -> None:
        """Draws it that fraction of the way from its previous position to its present one."""
        (from_x, from_y), (to_x, to_y) = self.previous, self.position
        x, y = from_x + (to_x - from_x) * fraction, from_y + (to_y - from_y) * fraction
        self.trail.append((x, y, self.velocity[0] * self.velocity[1]))
        self.draw_trail()
        glColor3ub(0, 128, 192)
        glBegin(GL_POLYGON)
        for across, down in OUTLINE:
            glVertex2f(x + RADIUS * across, y + RADIUS * down)
        glEnd()

    def draw_trail(self) -> None:
        """A mark across its path for each recent frame. Uneven gaps are judder."""
        reach = RADIUS / math.sqrt(2)
        glBegin(GL_LINES)
        for age, (x, y, slope) in enumerate(reversed(self.trail)):
            glColor4f(0.85, 0.15, 0.0, 1 - (age / TRAIL_FRAMES) ** 2)
            glVertex2f(x - reach, y + reach * slope)
            glVertex2f(x + reach, y - reach * slope)
        glEnd()


class Demo:
    def __init__(self) -> None:
        self.ball = Ball()
        self.ticker = glutpace.on_tick(self.tick, 120)
        self.counts: deque[tuple[float, int]] = deque()  # a time and the ticks so far, by frame
        self.height, self.scale = SIDE, 1.0
        self.interpolate, self.adaptive = True, False
        self.drawing_ms = self.physics_ms = 0
        self.asked_fps = glutpace.stats().cap_fps  # adaptive pacing lowers the cap itself

    def tick(self, dt: float) -> None:
        self.ball.move()
        work(self.physics_ms)

    def display(self) -> None:
        glClear(GL_COLOR_BUFFER_BIT)
        draw_walls()
        self.ball.draw(glutpace.tick_fraction() if self.interpolate else 1.0)
        work(self.drawing_ms)
        self.draw_labels()
        glutSwapBuffers()

    def draw_labels(self) -> None:
        stats = glutpace.stats()
        figures = {
            "ticks a second": f"{self.measure_tick_rate(stats.ticks):.0f}",
            "frames a second": f"{stats.fps:.0f}",
            "dropped frames": f"{stats.late_frames}",
            "dropped ticks": f"{stats.dropped_ticks}",
        }
        for row, (name, figure) in enumerate(figures.items()):
            self.write_pair(figure, name, 8 + 26 * row, 21)
        cap = f"{self.ticker.rate / stats.cap_fps:.3g}" if stats.cap_fps else "uncapped"
        keys = {
            "Left click": f"ticks a frame: {cap}",
            "Right click": f"ticks a second: {self.ticker.rate:g}",
            "U": f"{UNEVEN_FPS} fps, which does not divide the tick rate",
            "I": f"interpolation: {'on' if self.interpolate else 'off'}",
            "A": f"adaptive pacing: {'on' if self.adaptive else 'off'}",
            "D": f"drawing load: {self.drawing_ms} ms a frame",
            "P": f"physics load: {self.physics_ms} ms a tick",
            "Esc": "quit",
        }
        top = self.height / self.scale - 20 * len(keys) - 8
        for row, (key, action) in enumerate(keys.items()):
            self.write_pair(key, action, top + 20 * row, 16)

    def write_pair(self, left: str, right: str, y: float, size: int) -> None:
        """Lengths are in pixels of a window of the usual size."""
        middle, gap, y, size_px = (length * self.scale for length in (96, 6, y, size))
        glutpace.draw_text(left, middle - gap, y, size=size_px, color="#00244d", align="right")
        glutpace.draw_text(right, middle + gap, y, size=size_px, color="black")

    def reshape(self, width: int, height: int) -> None:
        """Keeps the court square, at the top right, so that spare room goes to the captions."""
        side = max(min(width, height), 1)
        self.height, self.scale = height, max(side / SIDE, MIN_SCALE)
        glViewport(0, 0, width, height)
        glLineWidth(max(side / SIDE, 1))
        glLoadIdentity()
        glOrtho(SIDE - SIDE * width / side, SIDE, SIDE * height / side, 0, -1, 1)

    def measure_tick_rate(self, ticks: int) -> float:
        now_s = time.perf_counter()
        self.counts.append((now_s, ticks))
        while self.counts[0][0] < now_s - 2:
            self.counts.popleft()
        then_s, ticks_then = self.counts[0]
        return (ticks - ticks_then) / (now_s - then_s) if now_s > then_s else 0.0

    def wanted_fps(self) -> float:
        return self.asked_fps if self.adaptive else glutpace.stats().cap_fps

    def set_fps(self, fps: float) -> None:
        self.asked_fps = fps
        glutpace.set_fps(fps, adaptive=self.adaptive)

    def mouse(self, button: int, state: int, x: int, y: int) -> None:
        if state != GLUT_DOWN or button not in (GLUT_LEFT_BUTTON, GLUT_RIGHT_BUTTON):
            return
        fps = self.wanted_fps()
        ticks_a_frame = min(max(round(self.ticker.rate / fps), 1), 8) if fps else 1
        if button == GLUT_LEFT_BUTTON:
            ticks_a_frame = ticks_a_frame % 8 + 1
        else:
            self.ticker.rate = self.ticker.rate % 240 + 30
        self.set_fps(self.ticker.rate / ticks_a_frame)

    def keyboard(self, key: bytes, x: int, y: int) -> None:
        match key.lower():
            case b"\x1b":
                glutLeaveMainLoop()
            case b"u":
                self.set_fps(60 if self.wanted_fps() == UNEVEN_FPS else UNEVEN_FPS)
            case b"i":
                self.interpolate = not self.interpolate
            case b"a":
                fps, self.adaptive = self.wanted_fps(), not self.adaptive
                self.set_fps(fps)
            case b"d":
                self.drawing_ms = after(self.drawing_ms, DRAWING_LOADS_MS)
            case b"p":
                self.physics_ms = after(self.physics_ms, PHYSICS_LOADS_MS)


def draw_walls() -> None:
    """They lie just outside a square window."""
    glColor3ub(128, 128, 128)
    glBegin(GL_LINE_LOOP)
    for corner in (-2, -2), (SIDE + 2, -2), (SIDE + 2, SIDE + 2), (-2, SIDE + 2):
        glVertex2f(*corner)
    glEnd()


def after(value: int, cycle: tuple[int, ...]) -> int:
    return cycle[(cycle.index(value) + 1) % len(cycle)]


def work(milliseconds: int) -> None:
    """Stands for a costly scene or simulation."""
    if milliseconds:
        time.sleep(milliseconds / 1000)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    glutInit(sys.argv)
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE)
    glutInitWindowSize(SIDE, SIDE)
    glutCreateWindow("Ball")
    glClearColor(192 / 255, 192 / 255, 192 / 255, 1.0)
    glEnable(GL_LINE_SMOOTH)  # or the marks would snap to whole pixels, and look uneven
    glEnable(GL_BLEND)
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
    demo = Demo()
    glutDisplayFunc(demo.display)
    glutReshapeFunc(demo.reshape)
    glutMouseFunc(demo.mouse)
    glutKeyboardFunc(demo.keyboard)
    glutMainLoop()


if __name__ == "__main__":
    main()

"""Smoke that steps with the frames: a breeze at 30 fps, and a gale uncapped.

A port of a classic C sample, with its trackball, its pop-up menu and its three ways of animating.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

import glutpace
from glutpace.GLUT import *

WINDOW_SIZE = 1366, 768
MIN_SCALE = 0.6  # of the captions, which grow and shrink with the window
PLUME_WIDTH = 6.2  # 31 quads of 0.2 units; a finer grid has smaller quads
TIMER_MS = 16
# Half a frame on average. It varies, or at the monitor's rate each refresh would look the same.
SLOW_DRAWING_MS = 4, 9, 14
RATES = {"1": 15, "2": 30, "3": 60, "4": 120, "5": 0}
CAPTION = (
    "The smoke takes one step every second frame, so its speed is the frame rate: "
    "a breeze at 30 fps, and a gale uncapped."
)
# The menu's entries, by key. GLUT draws menus in a font with no Chinese, so the caption has it.
KEYS = {
    "W": "Fill 填充 or wireframe 网格",
    "F": "Freeze 冻结",
    "1-5": "Frame rate 帧率",
    "B": "One buffer or two 缓冲模式",
    "S": "Slow drawing 慢速绘制",
    "O": "Overlay 性能面板",
    "R": "Reset view 重置视角",
    "Esc": "Quit 退出",
}
MOUSE = "Left drag: turn. Right drag: pan.\nWheel, Up, Down: zoom.\nMiddle button: menu 菜单"
GREYS = [k / 128 if k < 128 else k / 256 if k < 192 else 1.0 for k in range(256)]
COLORS = np.repeat(np.array(GREYS, np.float32), 3).reshape(256, 3)
WIRE_COLORS = np.minimum(1.5 * COLORS + np.array([0.2, 0.4, 0.75], np.float32), 1)  # never black

Grid = NDArray[np.uint8]  # row 0 is on top
Colors = NDArray[np.float32]  # red, green and blue for each value of a cell


def step(grid: Grid) -> None:
    """Feeds the bottom row, then lets each cell rise and fade."""
    size = len(grid)
    source = range(size // 4, 3 * size // 4)
    grid[-1, source] = [random.randrange(192) for _ in source]
    grid[-1, random.sample(range(size), 5)] = 0
    old = grid.astype(np.int16)
    mean = (old[:-1, 1:-1] + old[1:, :-2] + old[1:, 1:-1] + old[1:, 2:]) // 4
    fade = round(2 * 32 / size)  # less on a finer grid, where the smoke has more rows to climb
    grid[:-1, 1:-1] = np.maximum(mean - fade, 0)


class Mesh:
    """A quad between each four cells. The row that is fed is not shown."""

    def __init__(self, size: int) -> None:
        self.rows, self.columns = size - 2, size - 1
        side = PLUME_WIDTH / self.columns
        self.xs = [(column - self.columns / 2) * side for column in range(size)]
        self.ys = [(self.rows / 2 - row) * side for row in range(size)]
        top, left = np.mgrid[: self.rows, : self.columns][..., np.newaxis]
        row, column = np.add(top, [0, 1, 1, 0]), np.add(left, [0, 0, 1, 1])  # of each corner
        self.cells = row * size + column
        self.corners = np.stack([np.take(self.xs, column), np.take(self.ys, row)], -1, dtype="f4")

    def draw_arrays(self, grid: Grid, colors: Colors) -> None:
        glEnableClientState(GL_VERTEX_ARRAY)
        glEnableClientState(GL_COLOR_ARRAY)
        glVertexPointer(2, GL_FLOAT, 0, self.corners)
        glColorPointer(3, GL_FLOAT, 0, colors.take(grid.take(self.cells), axis=0))
        glDrawArrays(GL_QUADS, 0, self.cells.size)
        glDisableClientState(GL_COLOR_ARRAY)
        glDisableClientState(GL_VERTEX_ARRAY)

    def draw_immediate(self, grid: Grid, colors: Colors) -> None:
        """As the original does it: ten calls a quad."""
        xs, ys = self.xs, self.ys
        for row in range(self.rows):
            above, below = colors[grid[row : row + 2]].tolist()
            top, bottom = ys[row], ys[row + 1]
            for left in range(self.columns):
                right = left + 1
                glBegin(GL_QUADS)
                glColor3f(*above[left])
                glVertex3f(xs[left], top, 0.0)
                glColor3f(*below[left])
                glVertex3f(xs[left], bottom, 0.0)
                glColor3f(*below[right])
                glVertex3f(xs[right], bottom, 0.0)
                glColor3f(*above[right])
                glVertex3f(xs[right], top, 0.0)
                glEnd()


class Smoke:
    def __init__(self, size: int, immediate: bool) -> None:
        self.grid: Grid = np.zeros((size, size), np.uint8)
        self.mesh = Mesh(size)
        self.draw_mesh = self.mesh.draw_immediate if immediate else self.mesh.draw_arrays
        self.camera = glutpace.Trackball(distance=9.0, fov_degrees=45.0)
        self.height, self.scale = WINDOW_SIZE[1], 1.0
        self.frames = 0
        self.polled_at_s = 0.0
        self.wireframe = self.frozen = self.slow = False
        self.commands: dict[str, tuple[str, Callable[[], object]]] = {
            "w": ("Fill or wireframe", partial(self.toggle, "wireframe")),
            "f": ("Freeze", partial(self.toggle, "frozen")),
            "b": ("Single or double buffering", swap_buffering),
            "s": ("Slow drawing", self.toggle_slow_drawing),
            "o": ("Overlay", lambda: glutpace.show_hud(not glutpace.hud_shown())),
            "r": ("Reset view", self.camera.reset),
        }
        for key, fps in RATES.items():
            self.commands[key] = f"{fps} fps" if fps else "Uncapped", partial(glutpace.set_fps, fps)

    def toggle(self, flag: str) -> None:
        setattr(self, flag, not getattr(self, flag))

    def toggle_slow_drawing(self) -> None:
        self.slow = not glutpace.get_draw_ms()
        glutpace.set_draw_ms(SLOW_DRAWING_MS[0] if self.slow else 0)

    def display(self) -> None:
        self.frames += 1
        if self.frames % 2 == 0 and not self.frozen:
            step(self.grid)
        self.slow = self.slow and glutpace.get_draw_ms() in SLOW_DRAWING_MS  # Shift+F4 takes over
        if self.slow:
            glutpace.set_draw_ms(SLOW_DRAWING_MS[self.frames % len(SLOW_DRAWING_MS)])
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
        glLoadIdentity()
        self.camera.apply()
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE if self.wireframe else GL_FILL)
        self.draw_mesh(self.grid, WIRE_COLORS if self.wireframe else COLORS)
        self.draw_labels()
        glutSwapBuffers()

    def draw_labels(self) -> None:
        stats = glutpace.stats()
        cap = f"Cap {stats.cap_fps:g} fps" if stats.cap_fps else "Uncapped"
        notes = ["Frozen"] * self.frozen + ["Slow drawing"] * bool(glutpace.get_draw_ms())
        style = "Wireframe 网格" if self.wireframe else "Fill 填充"
        status = "\n".join([f"{cap}, {glutpace.get_buffering()} buffering", style, *notes])
        y = 14 + self.write(f"{stats.fps:.1f} fps", 20, 14, 44)
        y += self.write(CAPTION, 20, y + 4, 20)
        self.write(status, 20, y + 20, 21, "#7fd4ff")
        y = self.height / self.scale - 28 * len(KEYS) - 100
        y += self.write(MOUSE, 20, y, 19, "#d5dbe3") + 12
        for row, (key, action) in enumerate(KEYS.items()):
            self.write(key, 20, y + 27 * row, 20, "#ffd166")
            self.write(action, 66, y + 27 * row, 20)

    def write(self, text: str, x: float, y: float, size: int, color: str = "white") -> float:
        """Returns the text's height. Lengths are in pixels of a window of the usual size."""
        x, y, size_px, width = (length * self.scale for length in (x, y, size, 335))
        drawn = glutpace.draw_text(text, x, y, size=size_px, color=color, width=width, missing="")
        return drawn[1] / self.scale

    def reshape(self, width: int, height: int) -> None:
        self.height = height
        self.scale = max(min(width / WINDOW_SIZE[0], height / WINDOW_SIZE[1]), MIN_SCALE)
        glViewport(0, 0, width, height)
        glLineWidth(round(2 * self.scale))
        glMatrixMode(GL_PROJECTION)
        glLoadIdentity()
        gluPerspective(self.camera.fov_degrees, width / max(height, 1), 0.05, 1000.0)
        glMatrixMode(GL_MODELVIEW)

    def keyboard(self, key: bytes, x: int, y: int) -> None:
        if key == b"\x1b":
            glutLeaveMainLoop()
        self.obey(ord(key.lower()))

    def special(self, key: int, x: int, y: int) -> None:
        self.camera.zoom({GLUT_KEY_UP: 1, GLUT_KEY_DOWN: -1}.get(key, 0))

    def obey(self, key_code: int) -> None:
        """A menu entry's value is the code of its key."""
        if command := self.commands.get(chr(key_code)):
            command[1]()

    def attach_menu(self) -> None:
        def add_entries(keys: str) -> None:
            for key in keys:
                glutAddMenuEntry(f"{self.commands[key][0]}  ({key.upper()})", ord(key))

        rates = glutCreateMenu(self.obey)
        add_entries("".join(RATES))
        glutCreateMenu(self.obey)
        add_entries("wf")
        glutAddSubMenu("Frame rate", rates)
        add_entries("bsor")
        glutAttachMenu(GLUT_MIDDLE_BUTTON)

    def poll_clock(self) -> None:
        """The original's idle callback, which draws whenever its own clock says so."""
        if time.perf_counter() - self.polled_at_s >= 1 / 120:
            self.polled_at_s = time.perf_counter()
            self.display()


def swap_buffering() -> None:
    glutpace.set_buffering("single" if glutpace.get_buffering() == "double" else "double")


def timer(value: int) -> None:
    glutPostRedisplay()
    glutTimerFunc(TIMER_MS, timer, value)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--loop", choices=["idle", "timer", "both"], default="idle", help="what asks for frames")
    add("--size", type=int, default=32, help="cells a side, from 8 to 512 (default 32)")
    add("--immediate", action="store_true", help="draw each quad with glBegin and glEnd")
    add("--multisample", action="store_true", help="smooth the edges; slow without a GPU")
    options = parser.parse_args()
    if not 8 <= options.size <= 512:
        parser.error(f"--size must be from 8 to 512, not {options.size}")
    return options


def main() -> None:
    options = parse_options()
    glutInit(sys.argv)
    samples = GLUT_MULTISAMPLE if options.multisample else 0
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH | samples)
    screen = glutGet(GLUT_SCREEN_WIDTH), glutGet(GLUT_SCREEN_HEIGHT)
    glutInitWindowSize(*map(min, WINDOW_SIZE, screen))
    glutCreateWindow("Smoke")
    print("OpenGL", glGetString(GL_VERSION).decode(), flush=True)
    glEnable(GL_DEPTH_TEST)

    smoke = Smoke(options.size, options.immediate)
    glutDisplayFunc(smoke.display)
    glutReshapeFunc(smoke.reshape)
    glutKeyboardFunc(smoke.keyboard)
    glutSpecialFunc(smoke.special)
    glutMouseFunc(smoke.camera.mouse)
    glutMotionFunc(smoke.camera.motion)
    smoke.attach_menu()
    if options.loop != "timer":
        glutIdleFunc(glutPostRedisplay if options.loop == "idle" else smoke.poll_clock)
    if options.loop != "idle":
        glutTimerFunc(TIMER_MS, timer, 0)
    glutMainLoop()


if __name__ == "__main__":
    main()

"""Why there are two buffers: the same scene, drawn straight to the screen and drawn behind it.

This is a flashing picture. The flicker is real: both sides run the same drawing code.
"""

import argparse
import colorsys
import math
import sys
from typing import Literal

import glutpace
from glutpace.GLUT import *

# At the monitor's own rate, every refresh would catch the same moment of the drawing.
FIRST_FPS = 47
FIRST_DRAWING_MS = 8
RATES = 5, 12, 23, 30, 47, 60, 85
DRAWING_TIMES_MS = 0, 2, 4, 8, 16, 40, 100
TILES = 10  # a side
# In pixels of a window of the usual size. The layout and the captions grow and shrink with it.
MARGIN, HEADER, FOOTER, PANE = 20, 70, 64, 400
WIDTH, HEIGHT = 2 * PANE + 3 * MARGIN, HEADER + PANE + FOOTER
MIN_SCALE = 0.5
BACKGROUND = 0.40, 0.42, 0.46  # about as bright as the tiles, to keep the flashing mild
WARNING = (
    "One half of this window will flicker rapidly. Flashing pictures can bring on seizures in "
    "people with photosensitive epilepsy."
)
EXPLANATIONS = {
    "single": "The screen shows the drawing as it goes.",
    "double": "The screen shows only finished frames.",
}
KEYS = "Space: swap the modes      Up, Down: rate      Left, Right: drawing time      Esc: quit"

Align = Literal["left", "center", "right"]


def draw_tile(row: int, column: int, seconds: float) -> None:
    wave = seconds - 0.3 * math.hypot(row - TILES / 2 + 0.5, column - TILES / 2 + 0.5)
    glColor3f(*colorsys.hls_to_rgb(0.04 * (row + column) + 0.05 * seconds, 0.58, 0.4))
    glBegin(GL_QUADS)
    for corner in range(4):
        angle = wave + corner * math.tau / 4
        glVertex2f(column + 0.5 + 0.5 * math.cos(angle), row + 0.5 + 0.5 * math.sin(angle))
    glEnd()


class Demo:
    def __init__(self) -> None:
        self.window = glutGetWindow()
        self.panes: list[int] = []
        self.width, self.height, self.scale = float(WIDTH), float(HEIGHT), 1.0
        glClearColor(0.05, 0.06, 0.07, 1.0)
        glutDisplayFunc(self.display_labels)
        glutReshapeFunc(self.reshape)
        self.listen()

    def listen(self) -> None:
        """Keys go to the window under the pointer, so each must listen."""
        glutKeyboardFunc(self.keyboard)
        glutSpecialFunc(self.special)

    def start(self) -> None:
        for mode in "single", "double":
            self.panes.append(glutCreateSubWindow(self.window, *self.pane_box(len(self.panes))))
            glutpace.set_buffering(mode)
            glClearColor(*BACKGROUND, 1.0)
            glOrtho(0, TILES, TILES, 0, -1, 1)
            glutDisplayFunc(self.display_pane)
            self.listen()
        glutIdleFunc(self.animate)
        self.refresh_labels(0)

    def animate(self) -> None:
        for pane in self.panes:
            glutPostWindowRedisplay(pane)

    def refresh_labels(self, value: int) -> None:
        glutPostWindowRedisplay(self.window)
        glutTimerFunc(260, self.refresh_labels, value)

    def display_pane(self) -> None:
        seconds = glutGet(GLUT_ELAPSED_TIME) / 1000
        glClear(GL_COLOR_BUFFER_BIT)
        for row in range(TILES):
            for column in range(TILES):
                draw_tile(row, column, seconds)
        glutSwapBuffers()

    def display_labels(self) -> None:
        glClear(GL_COLOR_BUFFER_BIT)
        if self.panes:
            self.write_labels()
        else:
            x, y = self.width / 2, self.height / 2 - 130
            self.write("Flashing picture", x, y, 48, "#ffd166", "center")
            self.write(WARNING, x, y + 84, 24, align="center")
            self.write("Enter: start      Esc: quit", x, y + 210, 24, "#7fd4ff", "center")
        glutSwapBuffers()

    def write_labels(self) -> None:
        for number, pane in enumerate(self.panes):
            left, _, width, _ = (length / self.scale for length in self.pane_box(number))
            glutSetWindow(pane)
            mode, stats = glutpace.get_buffering(), glutpace.stats()
            glutSetWindow(self.window)
            self.write(f"{mode.title()} buffering", left, 8, 26)
            self.write(EXPLANATIONS[mode], left, 42, 17)
            if stats.fps >= 1:
                self.write(f"{stats.fps:.0f} fps", left + width, 8, 26, "#7fd4ff", "right")
        cap = f"Cap {stats.cap_fps:g} fps" if stats.cap_fps else "Uncapped"
        status = f"{cap}, {glutpace.get_draw_ms():g} ms to draw each side"
        self.write(status, MARGIN, self.height - FOOTER + 7, 19, "#7fd4ff")
        self.write(KEYS, MARGIN, self.height - FOOTER + 34, 17)

    def write(
        self, text: str, x: float, y: float, size: int, color: str = "white", align: Align = "left"
    ) -> None:
        x, y, size_px, width = (length * self.scale for length in (x, y, size, WIDTH - 2 * MARGIN))
        glutpace.draw_text(text, x, y, size=size_px, color=color, width=width, align=align)

    def pane_box(self, number: int) -> list[int]:
        """Its left, top, width and height, in real pixels."""
        width, height = (self.width - 3 * MARGIN) / 2, self.height - HEADER - FOOTER
        box = MARGIN + number * (width + MARGIN), HEADER, width, height
        return [max(round(length * self.scale), 1) for length in box]

    def reshape(self, width: int, height: int) -> None:
        self.scale = max(min(width / WIDTH, height / HEIGHT), MIN_SCALE)
        self.width, self.height = width / self.scale, height / self.scale
        glViewport(0, 0, width, height)
        for number, pane in enumerate(self.panes):
            left, top, pane_width, pane_height = self.pane_box(number)
            glutSetWindow(pane)
            glutPositionWindow(left, top)
            glutReshapeWindow(pane_width, pane_height)

    def keyboard(self, key: bytes, x: int, y: int) -> None:
        if key == b"\x1b":
            glutLeaveMainLoop()
        elif key == b"\r" and not self.panes:
            self.start()
        elif key == b" ":
            for pane in self.panes:
                glutSetWindow(pane)
                glutpace.set_buffering(
                    "double" if glutpace.get_buffering() == "single" else "single"
                )

    def special(self, key: int, x: int, y: int) -> None:
        if key in (GLUT_KEY_UP, GLUT_KEY_DOWN):
            fps = glutpace.stats().cap_fps or math.inf
            glutpace.set_fps(neighbour(fps, RATES, key == GLUT_KEY_UP))
        elif key in (GLUT_KEY_RIGHT, GLUT_KEY_LEFT):
            drawing_ms = glutpace.get_draw_ms()
            glutpace.set_draw_ms(neighbour(drawing_ms, DRAWING_TIMES_MS, key == GLUT_KEY_RIGHT))


def neighbour(value: float, choices: tuple[int, ...], upward: bool) -> int:
    if upward:
        return min((choice for choice in choices if choice > value), default=choices[-1])
    return max((choice for choice in choices if choice < value), default=choices[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", action="store_true", help="start at once, without the warning")
    options = parser.parse_args()
    glutInit(sys.argv)
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE)
    glutInitWindowSize(WIDTH, HEIGHT)
    glutCreateWindow("Flicker")
    glutpace.set_fps(FIRST_FPS)
    glutpace.set_draw_ms(FIRST_DRAWING_MS)  # as a heavy scene would take
    demo = Demo()
    if options.start:
        demo.start()
    glutMainLoop()


if __name__ == "__main__":
    main()

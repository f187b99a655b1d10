"""With `--wine`, pytest stays on Linux and its programs run on Windows Python, under Wine."""

import re

from harness import TESTS, Program, Screen

# By a pattern in the test's name and parameters.
SKIPPED = {
    r"window_that_cannot_be_made.*\[modes": "on Windows, freeglut makes a window for any mode",
    "subwindows_share_one_overlay": "Wine shows no subwindow, for plain PyOpenGL too",
    "runs_again_and_again_and_keeps_nothing": "counts Linux's descriptors and shared memory",
    r"\bfork(ed|server)?]": "Windows cannot fork",
    "time_limit_ends_a_childs_window": "blocks a signal that Windows lacks",
    "a_tk_launcher": "`import tkinter` hangs under Wine 8, without glutpace too",
}


def reason_to_skip(name):
    return next((reason for pattern, reason in SKIPPED.items() if re.search(pattern, name)), None)


class WineProgram(Program):
    python = TESTS.parent / "scripts" / "wine-python"


class WineScreen(Screen):
    """Windows places a window by its frame, so the picture starts below the title bar."""

    LEFT, TOP = 4, 23

    def send(self, *words):
        words = list(words)
        for index, word in enumerate(words):
            if word == "mousemove":
                words[index + 1] = int(words[index + 1]) + self.LEFT
                words[index + 2] = int(words[index + 2]) + self.TOP
        super().send(*words)

    def grab(self, left=0, top=0, width=200, height=200):
        return super().grab(left + self.LEFT, top + self.TOP, width, height)

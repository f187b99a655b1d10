"""With `--wine`, pytest stays on Linux and its programs run on Windows Python, under Wine."""

from harness import TESTS, Program, Screen

# By test, or by test and parameters.
SKIPPED = {
    "test_a_window_that_cannot_be_made_is_an_exception_and_the_next_one_works[modes]": (
        "on Windows, freeglut makes a window for any display mode"
    ),
    "test_subwindows_share_one_overlay": "Wine shows no subwindow, for plain PyOpenGL too",
    "test_the_loop_runs_again_and_again_and_keeps_nothing": "reads Linux's /proc",
}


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

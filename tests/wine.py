"""With `--wine`, pytest stays on Linux and its programs run on Windows Python, under Wine."""

from harness import TESTS, Program, Screen

# By test, or by test and parameters.
SKIPPED = {
    "test_a_window_that_cannot_be_made_is_an_exception_and_the_next_one_works[modes]": (
        "on Windows, freeglut makes a window for any display mode"
    ),
    "test_subwindows_share_one_overlay": "Wine shows subwindows black, for plain PyOpenGL too",
    "test_the_loop_runs_again_and_again_and_keeps_nothing": "reads Linux's /proc",
    "test_a_thousand_switches_leak_nothing": "reads Linux's /proc",
    "test_another_toolkits_context_is_left_alone": "pygame is not installed under Wine",
    "test_on_wayland_each_flush_shows_with_one_swap_and_the_picture_is_kept": "about Wayland",
    "test_a_multisampled_window_is_copied_only_in_its_own_format": (
        "the test takes GL's functions before there is a context, which Windows does not allow"
    ),
    "test_what_glut_would_have_ended_is_cut_short_and_named"
    r"[def view(): endless(); loop()\nin_a_child(view)-0-endless]": (
        "its script has no __main__ guard, so it needs fork"
    ),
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

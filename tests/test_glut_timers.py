"""The warning about timer chains that multiply."""

import pytest

# `press` stands for a key handler, and runs each time that the chains have made five more links.
PROGRAM = """
    class Ball:
        def move(self, value):
            link(self.move, value)

    def tick(value):
        link(tick, value)

    def guarded(generation):
        if generation == presses:
            link(guarded, generation)

    def stoppable(value):
        if stops and stops.pop():
            return
        link(stoppable, value)

    def link(callback, value):
        global links
        links += 1
        glutTimerFunc(2, callback, value)
        if links % 5 == 0:
            glutPostRedisplay()

    def press():
        global presses
        presses += 1
        {start}
        if presses == 4:
            glutLeaveMainLoop()

    links = presses = 0
    stops, ball = [], Ball()
    window(press)
    glutMainLoop()
    say(presses)
"""
START_LINE = 28


@pytest.mark.parametrize("start_chain", ["tick, 0", "ball.move, 0"])
def test_chains_that_multiply_get_one_warning_with_the_line(launch, start_chain):
    program = launch(PROGRAM.format(start=f"glutTimerFunc(2, {start_chain})"))
    assert program.result() == [4]
    assert program.stderr.count("GlutpaceWarning") == 1
    assert f".py:{START_LINE}: GlutpaceWarning: this starts a timer" in program.stderr


@pytest.mark.parametrize(
    "start_chain",
    [
        "glutTimerFunc(2, tick, presses)",
        "glutTimerFunc(2, Ball().move, 0)",
        "glutTimerFunc(2, guarded, presses)",
        "stops.append(presses > 1); glutTimerFunc(2, stoppable, 0)",
        "glutTimerFunc(2, abs, 0); presses > 1 or glutTimerFunc(2, tick, 0)",
    ],
)
def test_honest_programs_get_none(launch, start_chain):
    program = launch(PROGRAM.format(start=start_chain))
    assert (program.result(), program.stderr) == ([4], "")


def test_timers_fire_once_and_a_negative_delay_is_zero(launch):
    program = launch("""
        window()
        for delay in (-50, 0, 1, 2.5):
            glutTimerFunc(delay, say, delay)
        glutTimerFunc(20, glutLeaveMainLoop, "PyOpenGL takes a string too")
        glutMainLoop()
    """)
    assert program.result() == [-50, 0, 1, 2]

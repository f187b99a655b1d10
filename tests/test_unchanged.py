"""What works on plain PyOpenGL works under `glutpace run`. A tiny cap would show any wait."""

from harness import eventually

NEVER_DUE = "--fps", "0.001"


def test_drawing_on_mouse_motion_never_waits(launch, screen):
    source = """
        window(lambda: (draw(), say("shown")))
        glutPassiveMotionFunc(lambda x, y: (draw(), draw(), draw(), say(x)))
        glutMainLoop()
    """
    program = launch(source, *NEVER_DUE)
    assert program.hear() == "shown"
    screen.send("mousemove", 50, 50, "mousemove", 60, 50)
    eventually(lambda: program.hear() == 60)


def test_a_window_that_the_program_hides_draws_a_batch_without_waiting(launch):
    source = """
        window()
        glutHideWindow()
        for _ in range(20):
            draw()
        say(glutpace.stats().frames)
    """
    assert launch(source, *NEVER_DUE).result() == [20]

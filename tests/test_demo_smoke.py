import random

import numpy as np
import pytest
from glutpace.demos import smoke
from harness import eventually

from glutpace.testing import Program

# The demo as it is, but it tells its settings whenever they change.
WATCHED = """
    from glutpace.demos import smoke
    display, told = smoke.Smoke.display, []
    def watch(self):
        display(self)
        now = dict(
            wireframe=self.wireframe, frozen=self.frozen, slow=self.slow,
            cap=glutpace.stats().cap_fps, mode=glutpace.get_buffering(), hud=glutpace.hud_shown(),
        )
        if [now] != told:
            told[:] = [now]
            say(now)
    smoke.Smoke.display = watch
    glutInitWindowPosition(0, 0)
    smoke.main()
"""


def reference_step(grid):
    for column in range(8, 24):
        grid[31][column] = random.randrange(192)
    for column in random.sample(range(32), 5):
        grid[31][column] = 0
    old = [row[:] for row in grid]
    for row in range(31):
        for column in range(1, 31):
            below = old[row + 1]
            total = old[row][column] + below[column - 1] + below[column] + below[column + 1]
            grid[row][column] = max(total // 4 - 2, 0)


def plume(screen):
    return screen.grab(400, 0, 600, 768)[..., 0]


@pytest.fixture
def demo(launch):
    program = launch(WATCHED, way="import")
    assert program.line().startswith("OpenGL ")
    program.hear()
    return program


def test_the_simulation_matches_plain_loops():
    grid, expected = np.zeros((32, 32), np.uint8), [[0] * 32 for _ in range(32)]
    for seed in range(150):
        random.seed(seed)
        smoke.step(grid)
        random.seed(seed)
        reference_step(expected)
        assert grid.tolist() == expected
    assert grid[20].any()


def test_greys():
    assert [smoke.GREYS[k] for k in (0, 64, 128, 191, 192)] == [0, 0.5, 0.5, 191 / 256, 1]


@pytest.mark.parametrize("size", [32, 45])
def test_both_renderers_give_the_same_pixels(launch, size):
    source = f"""
        import random
        from glutpace.demos import smoke
        smoke.Smoke.draw_labels = lambda self: None
        def read_and_swap():
            pictures.append(bytes(glReadPixels(0, 0, 300, 300, GL_RGB, GL_UNSIGNED_BYTE)))
            glutSwapBuffers()
        smoke.glutSwapBuffers, pictures = read_and_swap, []
        window(mode=GLUT_DOUBLE | GLUT_DEPTH, size=300)
        def picture(immediate, wireframe, draw_ms=0):
            random.seed(1)
            scene = smoke.Smoke({size}, immediate)
            scene.wireframe = wireframe
            glutpace.set_draw_ms(draw_ms)
            scene.reshape(300, 300)
            scene.camera.rotate(30, 1, 2, 0)
            for _ in range(60):
                smoke.step(scene.grid)
            scene.display()
            scene.display()  # the first frame is never drawn in pieces
            return pictures[-1]
        for wireframe in False, True:
            arrays = picture(False, wireframe)
            others = picture(True, wireframe), picture(False, wireframe, draw_ms=20)
            say(any(arrays) and set(others) == {{arrays}})
    """
    assert launch(source, way="import").result() == [True, True]


@pytest.mark.parametrize("options", [["--loop", "timer"], ["--loop", "both", "--immediate"]])
def test_smoke_rises_however_it_is_driven_until_escape(start, screen, options):
    program = start("-m", "glutpace", "demo", "smoke", *options)
    eventually(lambda: plume(screen)[500].max() > 30)
    screen.key("Escape")
    assert program.wait() == 0, program.stderr


def test_keys(demo, screen):
    presses = [("w", "wireframe", True), ("F", "frozen", True), ("s", "slow", True)]
    presses += [("2", "cap", 30), ("b", "mode", "single"), ("o", "hud", True)]
    presses += [("shift+F12", "hud", False), ("o", "hud", True), ("shift+F3", "mode", "double")]
    for key, setting, value in presses:
        screen.key(key)
        assert demo.hear()[setting] == value


def test_the_menu(demo, screen):
    screen.send("mousemove", 1100, 300, "click", 2)
    eventually(lambda: screen.windows("freeglut menu"))
    screen.send("mousemove", 1130, 310, "click", 1)
    assert demo.hear()["wireframe"]


def test_the_mouse_and_arrows_move_the_picture_and_r_puts_it_back():
    def plume_after(event):
        program.send(event)
        program.advance()
        return program.picture().crop((400, 0, 1000, 768))

    with Program("smoke") as program:
        program.advance(20)
        first, drag = plume_after("key=f"), "drag=600,400,700,450"
        for gesture in drag, f"{drag},right", "click=9,9,wheeldown", "key=Down":
            assert plume_after(gesture) != first == plume_after("key=r")


def test_a_size_out_of_range_is_refused(start):
    program = start(smoke.__file__, "--size", 513)
    assert program.wait() == 2
    assert "from 8 to 512" in program.stderr

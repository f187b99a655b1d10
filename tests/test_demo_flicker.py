import numpy as np
from glutpace.demos import flicker
from harness import eventually

from glutpace.testing import Program

LEFTS = 20, 440


def tiles(screen):
    """How many of its 100 tiles each side shows, going by the middle of each."""
    picture = screen.grab(0, flicker.HEADER, 860, 400).astype(int)
    middles = [picture[20::40, left + 20 : left + 400 : 40] for left in LEFTS]
    return [int((np.ptp(side, axis=2) > 40).sum()) for side in middles]


def test_it_warns_first_then_only_the_single_side_flickers(start, screen):
    program = start(flicker.__file__)
    warning = eventually(lambda: (picture := screen.grab(0, 0, 860, 534)).max() > 200 and [picture])
    assert np.array_equal(screen.grab(0, 0, 860, 534), *warning)
    screen.key("Return")
    for single, double in (0, 1), (1, 0):
        # Once the single side is seen unfinished, the modes are as they should be.
        eventually(lambda: (n := tiles(screen))[single] < 100 == n[double])  # noqa: B023
        eventually(lambda: tiles(screen) == [100, 100])
        assert {tiles(screen)[double] for _ in range(15)} == {100}
        screen.key("space")
    screen.key("Escape")
    assert program.wait() == 0, program.stderr


def test_arrows_change_the_rate_and_the_drawing_time():
    settings = {"Left": (47, 4), "Down": (30, 4), "Right": (30, 8), "Up": (47, 8)}
    with Program("flicker", "--start") as program:
        for key, expected in settings.items():
            program.press(key)
            assert program.evaluate("glutpace.stats().cap_fps, glutpace.get_draw_ms()") == expected

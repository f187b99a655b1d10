import numpy as np
import pytest
from driving import drive
from glutpace.demos import ball
from harness import eventually

WATCHED = """
    from glutpace.demos import ball
    make, ball.Demo = ball.Demo, lambda: globals().setdefault("demo", make())
    ball.main()
"""


def test_the_ball_moves_a_pixel_a_tick_and_touches_every_wall():
    moving = ball.Ball()
    path = [moving.position]
    for _ in range(2000):
        moving.move()
        path.append(moving.position)
    assert path[:2] == [(77, 299), (78, 300)]
    assert (abs(np.diff(path, axis=0)) == 1).all()
    assert [*np.min(path, axis=0), *np.max(path, axis=0)] == [16, 16, 484, 484]


def test_a_blue_ball_moves_on_grey_until_escape(start, screen):
    program = start(ball.__file__)

    def middle():
        picture = screen.grab(0, 0, 500, 500)
        blue = np.argwhere((picture == (0, 128, 192)).all(axis=2))
        is_whole = abs(len(blue) - np.pi * 16**2) < 20 and (picture[0, 0] == 192).all()
        return is_whole and tuple(blue.mean(axis=0))

    first = eventually(middle)
    eventually(lambda: middle() not in (False, first))
    screen.key("Escape")
    assert program.wait() == 0, program.stderr


def test_clicks_and_keys():
    rates = "demo.ticker.rate, demo.wanted_fps()"
    with drive(WATCHED) as program:
        for every in 3, 4, 5, 6, 7, 8, 1, 2:
            program.click(9, 9)
            assert program.evaluate(rates) == (120, 120 / every)
        for rate in 150, 180, 210, 240, 30:
            program.click(9, 9, "right")
            assert program.evaluate(rates) == (rate, rate / 2)
        program.type("uiadp")
        assert program.evaluate(f"{rates}, demo.interpolate, demo.adaptive") == (
            30,
            47,
            False,
            True,
        )
        assert program.evaluate("demo.drawing_ms, demo.physics_ms") == (12, 4)


@pytest.mark.parametrize(("keys", "judders"), [("u", False), ("ui", True)])
def test_the_trail_has_uneven_gaps_only_without_interpolation(keys, judders):
    with drive(WATCHED) as program:
        program.type(keys)
        program.advance(30)
        gaps = np.diff([x for x, _, _ in program.evaluate("demo.ball.trail")][-20:])
    assert np.ptp(gaps) == pytest.approx(int(judders), abs=0.05)

"""The hot keys, with real key presses."""

import pytest
from harness import eventually

# Steps in display, and also counts idle calls, timers and ticks.
COUNTING = """
    counts = dict(display=0, idle=0, timer=0, tick=0)
    specials = []
    def count(what):
        counts[what] += 1
    def display():
        count("display")
        glClearColor(counts["display"] % 200 / 255, 1, 0, 1)
        draw()
    def timer(_):
        count("timer")
        glutTimerFunc(16, timer, 0)
    def state():
        return counts | {"ms": glutGet(GLUT_ELAPSED_TIME)}
    main = window(display)
    glutIdleFunc(lambda: (count("idle"), glutPostRedisplay()))
    timer(0)
    glutpace.on_tick(lambda dt: count("tick"), 100)
    glutSpecialFunc(lambda key, x, y: specials.append(key))
    glutSpecialUpFunc(lambda key, x, y: specials.append(-key))
"""


def at_rest(ask):
    """The program's state, once its clock has stopped."""
    eventually(lambda: ask("sys.modules['glutpace.api.state'].loop.clock.speed") == 0)
    return ask("state()")


def test_pause_stops_everything_and_a_step_is_one_frame(obedient, screen):
    ask = obedient(COUNTING)
    eventually(lambda: ask("counts['display']") > 5)
    screen.key("shift+F5")
    paused = at_rest(ask)
    screen.send("sleep", 0.2)
    assert ask("state()") == paused

    screen.key("shift+F6")
    stepped = at_rest(ask)
    assert stepped["display"] == paused["display"] + 1
    assert stepped["ms"] > paused["ms"]

    screen.key("shift+F5")
    eventually(lambda: all(now > stepped[name] + 5 for name, now in ask("state()").items()))


def test_a_paused_window_repaints_from_its_saved_frame(obedient, launch, screen):
    ask = obedient(COUNTING)
    screen.key("shift+F5")
    at_rest(ask)
    screen.key("shift+F6")
    paused, colour = at_rest(ask), screen.pixel()
    cover = launch("window(lambda: (glClearColor(0, 0, 1, 1), draw())); glutMainLoop()")
    eventually(lambda: screen.pixel() == (0, 0, 255))
    cover.process.kill()
    eventually(lambda: screen.pixel() == colour)
    assert ask("state()") == paused


def test_slow_motion_slows_the_programs_clock_and_all_that_runs_on_it(obedient, screen):
    ask = obedient(COUNTING)
    screen.key("shift+F7")
    reading = "time.perf_counter() * 1000, state(), time.perf_counter() * 1000"
    start_ms, before, _ = ask(reading)
    eventually(lambda: ask("counts['display']") > before["display"] + 5)
    _, after, end_ms = ask(reading)
    program_ms = after["ms"] - before["ms"]
    assert program_ms <= (end_ms - start_ms) / 4 + 1
    assert after["timer"] - before["timer"] <= program_ms / 16 + 2


def test_the_cap_cycles_and_the_program_does_not_see_hot_keys(obedient, screen):
    ask, caps = obedient(COUNTING), []
    for _ in range(5):
        screen.key("shift+F1")
        caps.append(ask("glutpace.stats().cap_fps"))
    assert caps == [120, 0, 15, 30, 60]
    screen.key("F1", "shift+F2")
    assert ask("[key for key in specials if abs(key) <= 12]") == [1, -1, 2, -2]


@pytest.mark.parametrize(
    ("call", "options"), [("glutpace.set_hotkeys(False)", []), ("", ["--no-hotkeys"])]
)
def test_the_keys_can_be_given_back(obedient, screen, call, options):
    ask = obedient(f"{COUNTING}\n    {call}", *options)
    screen.key("shift+F1")
    assert ask("1 in specials, glutpace.stats().cap_fps") == [True, 60]


def test_a_pause_lets_a_callback_finish_waiting_for_gluts_clock(obedient, screen):
    ask = obedient("""
        def idle():
            start = glutGet(GLUT_ELAPSED_TIME)
            draw()
            while glutGet(GLUT_ELAPSED_TIME) < start + 30:
                pass
        state = lambda: glutpace.stats().frames
        window()
        glutIdleFunc(idle)
    """)
    screen.key("shift+F5")
    frames = at_rest(ask)
    screen.key("shift+F5")
    eventually(lambda: ask("state()") > frames + 2)

import signal
import sys
import textwrap

import pytest
import wine
from harness import Program, Screen
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from glutpace.cli.headless import start_private_display

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis also draws the constants in our modules, and which are loaded depends on test order.
providers.is_local_module_file = lambda path: False
# A shell's background job ignores Ctrl-C, and would hand that on to the programs under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--wine", action="store_true", help="for scripts/wine-test")


def pytest_collection_modifyitems(config, items):
    """Under Wine, only the tests that start a program tell anything new."""
    if config.getoption("--wine"):
        items[:] = [item for item in items if "start" in item.fixturenames]
        for item in items:
            if reason := wine.reason_to_skip(item.name):
                item.add_marker(pytest.mark.skip(reason))


@pytest.fixture(scope="session")
def screen(pytestconfig):
    """A private X server, with real input and screen grabs."""
    if pytestconfig.getoption("--wine"):
        return wine.WineScreen()  # Wine is already running on the script's
    if sys.platform != "linux":
        pytest.skip("needs Xvfb")
    start_private_display()
    return Screen()


@pytest.fixture
def start(screen, tmp_path, pytestconfig):
    """Starts `python ARGUMENTS...` on the test screen, and ends it after the test."""
    programs, kind = [], wine.WineProgram if pytestconfig.getoption("--wine") else Program

    def start(*arguments, env=None):
        programs.append(kind(arguments, tmp_path, env))
        return programs[-1]

    screen.reset()
    yield start
    for program in programs:
        program.kill()


@pytest.fixture
def launch(start, tmp_path):
    """Starts a GLUT program from its source, which may use the names in `prelude.py`.

    `way` is "run" (PyOpenGL imports under `glutpace run`), "import" or "plain" (no glutpace).
    """
    count = iter(range(1000))

    def launch(source, *options, way="run", env=None):
        script = Program.write(tmp_path / f"program{next(count)}.py", source, way)
        runner = ["-m", "glutpace", "run", *options] if way == "run" else []
        return start(*runner, script, env=env)

    return launch


@pytest.fixture
def obedient(launch, screen, tmp_path):
    """Runs a program's set-up and then its loop. Returns `ask`, which has the program evaluate an
    expression in its keyboard callback, and returns the value."""

    def obedient(set_up, *options):
        obey = 'glutKeyboardFunc(lambda *_: say(eval(open("order").read())))'
        run = 'glutTimerFunc(0, lambda _: say("ready"), 0); glutMainLoop()'
        program = launch(f"{textwrap.dedent(set_up)}\n{obey}\n{run}", *options)
        assert program.hear() == "ready"  # so no key comes ahead of the first reshape and display

        def ask(expression):
            (tmp_path / "order").write_text(expression)
            screen.key("a")
            return program.hear()

        ask.program = program
        return ask

    return obedient

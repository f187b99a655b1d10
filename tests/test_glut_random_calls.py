"""No sequence of GLUT calls, valid or not, ends the interpreter or hangs it.

For a longer search: `python tests/test_glut_random_calls.py FIRST_SEED LAST_SEED`, on an X server
of its own, because it moves the pointer and presses keys. `--trace` prints each call. `--racy`
lets the real clock and the X server run free, so that a seed finds more but does not repeat.
"""

import contextlib
import faulthandler
import inspect
import os
import random
import sys
import traceback
import warnings

import pytest
from fake_backend import FakeClock
from harness import PATIENCE_S, Screen
from Xlib import X
from Xlib.error import XError
from Xlib.protocol.event import ClientMessage

from glutpace.backend.freeglut import Freeglut
from glutpace.errors import GlutpaceError
from glutpace.loop.instance import the_loop
from glutpace.system.enums import GLUT
from glutpace.timing.units import MS

CALLS = 400
MAX_WINDOWS = MAX_MENUS = 6
JUNK = [None, 0, -1, 2**31, -(2**63), 10**30, 1.5, float("nan"), float("inf"), 70_000, "", "x"]
JUNK += ["né\0→", b"\xff", [], [1, 2, 3], object(), max]
TEXTS = ["a", b"label", "", "→", "1920x1080", "1x1:3@4", "rgb double depth", "index stereo"]
TEXTS += ["GL_ARB_multitexture", "glClear", "%s%n", None]
ARGUMENTS = [[], ["p", "-geometry", "90x90+0+0"], ["p", "-geometry", "+1+1"], ["p", "-display"]]
ARGUMENTS += [["p", "-geometry", "0x0"], ["p", "-sync", "-gldebug", "-iconic"], ["p", "-indirect"]]


@pytest.mark.parametrize("first_seed", [0, 6])
def test_no_sequence_ends_the_interpreter_or_hangs(start, first_seed):
    seeds = range(first_seed, first_seed + 6)
    survived = [line.split()[0] for line in start(__file__, seeds[0], seeds[-1]).output()]
    assert survived == [str(seed) for seed in seeds]


class Lockstep(Freeglut):
    """Real freeglut on a fake clock, with each event in the same pass on any machine."""

    def __init__(self):
        super().__init__()
        self.clock = FakeClock()
        self.read_ns = self.clock.now_ns

    def open(self, arguments, hooks):
        return super().open([*(arguments[:1] or ["p"]), "-sync", *arguments[1:]], hooks)

    def pump(self):
        self.clock.work(0.3)
        self.glut.glutGet(GLUT.WINDOW_WIDTH)  # a round trip, which brings the user's input
        super().pump()

    def wait(self, timeout_ns):
        self.clock.work((timeout_ns or MS) / MS)


class Monkey:
    def __init__(self, seed, api, user):
        self.random, self.api, self.user = random.Random(seed), api, user
        self.names = sorted(name for name in api if name.startswith("glut"))
        self.constants = [v for n, v in sorted(api.items()) if n.startswith("GLUT_")]
        self.fonts = [value for value in self.constants if not isinstance(value, int)]
        self.windows, self.menus = [1], [1]
        self.left, self.depth, self.callbacks = CALLS, 0, 0

    def act(self):
        self.left -= 1
        choose = self.random.choice
        move = choose([self.any_call] * 8 + [self.set_scene, self.reshuffle, self.give_input] * 2)
        try:
            move()
        except (Exception, SystemExit) as error:
            is_slip = isinstance(error, AssertionError | AttributeError | LookupError | NameError)
            if is_slip or "Menu manipulation" in str(error):
                traceback.print_exc()  # a bug, not a refusal
                os._exit(1)

    def call(self, name, *arguments):
        if "--trace" in sys.argv:
            print("  " * self.depth, name, arguments, file=sys.stderr, flush=True)
        if name == "glutMainLoop":
            self.api["glutTimerFunc"](3, self.api["glutLeaveMainLoop"], 0)
            self.api["glutIdleFunc"](None)
        result = self.api[name](*arguments)
        if name.endswith(("CreateWindow", "CreateSubWindow", "EnterGameMode")):
            self.windows = [*self.windows, result][-MAX_WINDOWS:]
        elif name.startswith("glutCreateMenu"):
            self.menus = [*self.menus, result][-MAX_MENUS:]
        return result

    def callback(self, *_):
        self.callbacks += 1
        if self.left > 0 and self.depth < 4:
            self.depth += 1
            for _ in range(self.random.randrange(4)):
                self.act()
            self.depth -= 1
            if self.random.random() < 0.03:
                raise self.random.choice([ZeroDivisionError, SystemExit])

    def any_call(self):
        name = self.random.choice(self.names)
        self.call(name, *map(self.value, self.parameters(name)))

    def parameters(self, name):
        function = self.api[name.removesuffix("Ucall")]
        if (function.__doc__ or "").endswith(")") and not name.endswith(("Func", "Ucall")):
            words = function.__doc__.partition("(")[2][:-1].split(",")
            return [word.split()[-1] for word in words if word != "void"]
        parameters = [key for key in inspect.signature(function).parameters if key != "ignored"]
        return parameters + ["data"] * name.endswith("Ucall")

    def value(self, parameter):
        if self.random.random() < 0.08:
            return self.random.choice(JUNK)
        choices = {
            "function func": [self.callback],
            "font": self.fonts,
            "window parent": self.windows,
            "menu submenu": self.menus,
            "query option cursor mode": self.constants,
            "label title extension *title *text *name *description": TEXTS,
            "arguments": ARGUMENTS,
            "*axes": [bytearray(64), bytearray(4)],
            "*offset": [(0, 0, 0)],
            "levels item button": range(-1, 4),
            "width height x y": [-50, 0, 1, 40, 150],
        }
        known = (values for names, values in choices.items() if parameter in names.split())
        return self.random.choice(next(known, range(-1, 8)))

    def set_scene(self):
        """Random calls alone would seldom get as far as a window with a menu."""
        if not self.call("glutGetWindow") or self.random.random() < 0.1:
            self.call("glutInitDisplayMode", self.random.choice([0, 2]))
            self.call("glutInitContextVersion", 1, 0)
            self.call("glutInitWindowPosition", self.random.choice([0, 60]), 0)
            self.call("glutInitWindowSize", 150, 150)
            self.call("glutCreateWindow", "test")
        for name in self.random.sample([n for n in self.names if n.endswith("Func")], 12):
            self.call(name, *(self.callback if "func" in p else 1 for p in self.parameters(name)))
        if self.random.random() < 0.4:
            submenu = self.random.choice(self.menus)
            self.call("glutCreateMenu", self.callback)
            self.call("glutAddMenuEntry", "first", 1)
            self.call("glutAttachMenu", 2)
            self.call("glutAddSubMenu", "second", submenu)

    def reshuffle(self):
        """The calls that free something, and those that would trip over it."""
        window, menu = self.random.choice(self.windows), self.random.choice(self.menus)
        calls = [("glutMainLoopEvent",)] * 6 + [("glutSetWindow", window), ("glutSetMenu", menu)]
        calls += [("glutDestroyWindow", window), ("glutDestroyMenu", menu), ("glutAttachMenu", 0)]
        calls += [("glutCreateSubWindow", window, 5, 5, 60, 60), ("glutRemoveMenuItem", 1)]
        calls += [("glClear", 0x4000), ("glFlush",), ("glutSwapBuffers",), ("glutPostRedisplay",)]
        self.call(*self.random.choice(calls))

    def give_input(self):
        for _ in range(self.random.randrange(1, 5)):
            gesture = self.random.choice(
                ["move", "nudge", "click", "menu", "menu", "key"] * 4 + ["close"]
            )
            if "--trace" in sys.argv:
                print("  " * self.depth, gesture, file=sys.stderr, flush=True)
            getattr(self.user, gesture)(self.random)
            if self.random.random() < 0.7:
                self.call("glutMainLoopEvent")


class User:
    def __init__(self):
        self.connection = Screen().connect()
        self.connection.set_error_handler(lambda *_: None)  # a window may go at any moment

    def send(self, *events):
        for kind, detail, *position in events:
            self.connection.xtest_fake_input(
                kind, detail, **dict(zip("xy", position, strict=False))
            )
        self.connection.sync()

    def move(self, random):
        self.send((X.MotionNotify, 0, random.randrange(160), random.randrange(100)))

    def nudge(self, random):
        self.send((X.MotionNotify, 1, random.choice([10, 60]), random.choice([0, 10, 30])))

    def click(self, random, button=None):
        button = button or random.randint(1, 5)
        self.send((X.ButtonPress, button), (X.ButtonRelease, button))

    def menu(self, random):
        self.click(random, 3)
        self.nudge(random)

    def key(self, random):
        code = random.choice([24, 113])  # q and Left
        self.send((X.KeyPress, code), (X.KeyRelease, code))

    def close(self, random):
        kind, delete = map(self.connection.intern_atom, ["WM_PROTOCOLS", "WM_DELETE_WINDOW"])
        for window in self.connection.screen().root.query_tree().children:
            with contextlib.suppress(XError):
                if not window.get_attributes().override_redirect and random.random() < 0.5:
                    data = 32, [delete, X.CurrentTime, 0, 0, 0]
                    window.send_event(ClientMessage(window=window, client_type=kind, data=data))
        self.connection.sync()


def main(first_seed, last_seed):
    if "--racy" not in sys.argv:
        the_loop(Lockstep())
    import glutpace.GLUT

    api, user = {name: getattr(glutpace.GLUT, name) for name in glutpace.GLUT.__all__}, User()
    glutpace.set_fps(0)
    warnings.simplefilter("ignore")
    faulthandler.enable()
    for seed in range(first_seed, last_seed + 1):
        faulthandler.dump_traceback_later(PATIENCE_S - 10, exit=True)
        monkey = Monkey(seed, api, user)
        while monkey.left > 0:
            monkey.act()
        with contextlib.suppress(GlutpaceError, ZeroDivisionError, SystemExit, TypeError):
            api["glutExit"]()
        assert not api["glutGet"](api["GLUT_INIT_STATE"])
        print(seed, "with", monkey.callbacks, "callbacks", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))

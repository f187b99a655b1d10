"""Real programs in real windows: child processes, input and screen grabs."""

import json
import os
import queue
import re
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
from PIL import ImageGrab
from Xlib import X, display, error, protocol

PATIENCE_S = 60  # only a hang takes this long
TESTS = Path(__file__).parent
PYOPENGL = "from OpenGL.GL import *; from OpenGL.GLU import *; from OpenGL.GLUT import *"
IMPORTS = {
    "plain": PYOPENGL,
    "run": f"{PYOPENGL}; import glutpace",
    "import": "from glutpace.GLUT import *; import glutpace",
}


def eventually(condition):
    """Waits until `condition()` is true, and returns its value."""
    give_up = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return value


class Program:
    """A Python child process."""

    python = sys.executable

    @staticmethod
    def write(path, source, way="run"):
        """Line 1 of the file holds the imports, so line n of `source` stays line n."""
        body = textwrap.dedent(source).removeprefix("\n")
        path.write_text(f"{IMPORTS[way]}; from prelude import *\n{body}", encoding="utf-8")
        return path

    def __init__(self, arguments, folder, env=None):
        self._errors = tempfile.NamedTemporaryFile()  # noqa: SIM115  (see kill)
        self._lines = queue.Queue()
        self.process = subprocess.Popen(
            [self.python, *map(str, arguments)],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(TESTS)} | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    @property
    def stderr(self):
        """By its name, as a seek would also move the place where the program writes."""
        return Path(self._errors.name).read_text(errors="replace")

    def line(self):
        line = self._lines.get(timeout=PATIENCE_S)
        assert line is not None, f"ended with status {self.wait()}:\n{self.stderr}"
        return line.rstrip("\n")

    def hear(self):
        """The next value that the program passed to `say`."""
        return json.loads(self.line())

    def wait(self):
        return self.process.wait(PATIENCE_S)

    def output(self, status=0):
        """Waits for the end, and returns the lines not read yet."""
        assert self.wait() == status, self.stderr
        return list(iter(lambda: self._lines.get(timeout=PATIENCE_S), None))

    def result(self, status=0):
        """Waits for the end, and returns the values not heard yet."""
        return [json.loads(line) for line in self.output(status)]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._errors.close()


class Screen:
    """The X server, as a user meets it. With no window manager, keys go where the pointer is."""

    def reset(self):
        with closing(self.connect()) as connection:
            # A program that takes the focus can leave it with no window, and keys are then lost.
            connection.set_input_focus(X.PointerRoot, X.RevertToPointerRoot, X.CurrentTime)
            # A key would repeat if xdotool were held up between its press and its release.
            connection.change_keyboard_control(auto_repeat_mode=X.AutoRepeatModeOff)
            connection.sync()
        self.send("mousemove", 1900, 1000)

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)

    def key(self, *names):
        self.send("mousemove", 100, 100, "key", *names)

    def grab(self, left=0, top=0, width=200, height=200):
        return np.asarray(ImageGrab.grab((left, top, left + width, top + height)).convert("RGB"))

    def pixel(self, x=100, y=100):
        return tuple(self.grab(x, y, 1, 1)[0, 0].tolist())

    def windows(self, title="^test$"):
        """The visible top-level windows whose titles match."""
        found = []
        with closing(self.connect()) as connection:
            names = [connection.intern_atom(name) for name in ("_NET_WM_NAME", "WM_NAME")]
            for window in connection.screen().root.query_tree().children:
                with suppress(error.BadWindow):  # it has gone since it was listed
                    texts = filter(None, (window.get_full_property(name, 0) for name in names))
                    if (
                        window.get_attributes().map_state == X.IsViewable
                        and (text := next(texts, None))
                        and re.search(title, text.value.decode(errors="replace"))
                    ):
                        found.append(window.id)
        return found

    def click_close(self, title="^test$"):
        """Sends what a window manager sends for the close button."""
        connection = self.connect()
        window = connection.create_resource_object("window", self.windows(title)[0])
        kind, delete = map(connection.intern_atom, ["WM_PROTOCOLS", "WM_DELETE_WINDOW"])
        data = 32, [delete, X.CurrentTime, 0, 0, 0]
        window.send_event(protocol.event.ClientMessage(window=window, client_type=kind, data=data))
        connection.sync()
        connection.close()

    def connect(self):
        return display.Display()

"""What `glutpace doctor` tries. Each probe has its own process: a driver may crash or hang.

A probe prints what it finds, and raises if the thing does not work. This module must load on any
install, so each probe does its own imports.
"""

import importlib
import os
import re
import statistics
import sys
import time

from glutpace.errors import SetupError

FINDING = "finding\t"  # sets our lines apart from a driver's chatter


def _found(text: str, topic: str = "") -> None:
    print(f"{FINDING}{topic}\t{text}", flush=True)


def package(name: str, *parts: str) -> None:
    module = importlib.import_module(name)
    for part in parts:  # compiled parts, which can be broken on their own
        importlib.import_module(part)
    _found(module.__version__)


def accelerator() -> None:
    import OpenGL
    import OpenGL_accelerate

    version = OpenGL_accelerate.__version__
    if version != OpenGL.__version__:
        raise SetupError(f"{version} does not match PyOpenGL {OpenGL.__version__}")
    package("OpenGL_accelerate", "OpenGL_accelerate.wrapper")


def library(*names: str) -> None:
    from glutpace.system.native import pyopengl_platform

    libraries = {name: getattr(pyopengl_platform(), name) for name in names}
    for name, loaded in libraries.items():
        if not loaded:
            raise SetupError(f"the {name} library is not installed")
    _found(", ".join(loaded._name for loaded in libraries.values()))


def display() -> None:
    from glutpace.system import desktop

    desktop().connect(None, print)
    name = os.environ["DISPLAY"]
    _found(f"{name}, through XWayland" if os.environ.get("WAYLAND_DISPLAY") else name)


def window() -> None:
    from glutpace.system import desktop, enums, libraries
    from glutpace.system.native import pyopengl_platform

    pyopengl_platform()
    gl, glut = map(importlib.import_module, ("OpenGL.GL", "OpenGL.GLUT"))
    screen = desktop()
    screen.connect(None, print)
    glut.glutInit()
    glut.glutInitDisplayMode(glut.GLUT_DOUBLE | glut.GLUT_DEPTH)
    glut.glutCreateWindow(b"glutpace doctor")
    glut.glutDisplayFunc(lambda: None)
    kind = "the system's GLUT"
    if glut.glutMainLoopEvent:
        glut.glutMainLoopEvent()  # maps the window
        version = glut.glutGet(enums.GLUT.VERSION)  # PyOpenGL lacks this constant
        kind = f"freeglut {version // 10000}.{version // 100 % 100}.{version % 100}"
    _found(f"opens, with {kind}")

    renderer, version = (gl.glGetString(name).decode() for name in (gl.GL_RENDERER, gl.GL_VERSION))
    software = any(word in renderer.encode() for word in libraries.SOFTWARE_RENDERERS)
    _found(f"{renderer}, OpenGL {version}{'; draws on the CPU' * software}", "Renderer")
    screen.attach()
    refresh_hz, interval = screen.refresh_hz(), screen.swap_interval()
    _found(f"{refresh_hz:.2f} Hz" if refresh_hz else "the display does not say", "Refresh rate")
    _found("the driver does not say" if interval is None else "on" if interval else "off", "Vsync")


def driver() -> None:
    from glutpace.doctor.driver import study
    from glutpace.loop.instance import the_loop
    from glutpace.system.enums import GL, GLUT

    loop = the_loop()
    loop.open()
    gl, glut = loop.backend.gl, loop.backend.glut
    glut.glutInitDisplayMode(GLUT.DOUBLE)
    window = loop.open_window(lambda: glut.glutCreateWindow(b"glutpace doctor"))
    assert window

    def draw() -> None:
        gl.glClear(GL.COLOR_BUFFER_BIT)
        loop.presenter.swap(window)
        loop.post(window)

    loop.events.listen(window, "Display", draw)
    for topic, text in study(loop, window):
        _found(text, topic)


def sleep() -> None:
    from glutpace.system import real_clock

    clock, nap_ns = real_clock(), 2_000_000
    ways = {
        "Python's sleep": lambda deadline_ns: time.sleep(nap_ns / 1e9),
        "glutpace's sleep": clock.sleep_until,
    }
    for topic, sleep_until in ways.items():
        late_us = []
        for _ in range(100):
            deadline_ns = clock.now_ns() + nap_ns
            sleep_until(deadline_ns)
            late_us.append((clock.now_ns() - deadline_ns) / 1000)
        deciles = statistics.quantiles(late_us, n=10)
        _found(
            f"ends {deciles[4]:.1f} us late (median), {deciles[8]:.1f} us (90th percentile)", topic
        )


if __name__ == "__main__":
    try:
        globals()[sys.argv[1]](*sys.argv[2:])
    except SetupError as error:
        sys.exit(re.sub(r"[:;] [^:;]*$", "", str(error)))  # without its advice: doctor has its own

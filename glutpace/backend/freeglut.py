"""freeglut, which lets a program make one pass of its loop at a time."""

import ctypes
import os
from functools import partial
from typing import Any

from glutpace import system
from glutpace.backend import Handler, Hooks
from glutpace.errors import GlutpaceError, SetupError
from glutpace.system import libraries, native, spare_context
from glutpace.system.enums import GLUT
from glutpace.system.native import ffi
from glutpace.timing.clock import Clock
from glutpace.timing.units import US


class Freeglut:
    input_gap_ns = 250 * US
    uncapped_fps = 0.0

    def __init__(self, glut: Any = libraries.glut) -> None:
        self.glut, self.gl = glut, libraries.gl
        self.clock: Clock = system.real_clock()
        self.read_ns = self.clock.now_ns
        self.desktop = system.desktop(lambda: self._hooks.step_meanwhile())
        self._callbacks: dict[str, Any] = {}  # by registrar

    def open(self, arguments: list[str], hooks: Hooks) -> list[bytes]:
        self._hooks, glut = hooks, self.glut
        if not glut.has("glutMainLoopEvent"):
            raise SetupError("this GLUT library cannot share its main loop: install freeglut")
        self.desktop.connect(_display_named_in(arguments), hooks.fail)
        if glut.has("glutInitErrorFunc"):
            for kind in "Error", "Warning":
                self.listen(f"glutInit{kind}Func", partial(self._report, kind))
        words = [ffi.new("char[]", os.fsencode(word)) for word in arguments or ["python"]]
        count, vector = ffi.new("int *", len(words)), ffi.new("char *[]", [*words, ffi.NULL])
        try:
            glut.glutInit(count, vector)
        except BaseException:  # A signal came meanwhile. C's exit would call back into Python.
            glut.glutExit()
            raise
        glut.glutSetOption(GLUT.ACTION_ON_WINDOW_CLOSE, GLUT.ACTION_CONTINUE_EXECUTION)
        return [ffi.string(word) for word in vector[0 : count[0]]]

    def close(self) -> None:
        self.desktop.detach()
        self.glut.glutExit()
        spare_context.make_current(self.desktop)

    def callback(self, signature: Any, handler: Handler) -> Any:
        return native.callback(signature, handler, self._hooks.fail)

    def listen(self, registrar: str, handler: Handler | None, *options: int) -> None:
        register = getattr(self.glut, registrar)
        if handler and registrar not in self._callbacks:
            signature = libraries.glut.type_of(registrar).args[0]
            self._callbacks[registrar] = self.callback(signature, handler)
        register(self._callbacks[registrar] if handler else ffi.NULL, *options)

    def attach(self) -> object:
        self.desktop.attach()
        spare_context.give_way()
        return native.pyopengl_platform().GetCurrentContext()

    def destroy(self, number: int, is_game_mode: bool) -> None:
        self.glut.glutLeaveGameMode() if is_game_mode else self.glut.glutDestroyWindow(number)

    def pump(self) -> None:
        self.glut.glutMainLoopEvent()

    def wait(self, timeout_ns: int | None) -> None:
        self.desktop.wait(timeout_ns)

    def wake(self) -> None:
        self.desktop.wake()

    def flip(self, swaps: bool) -> None:
        self.glut.glutSwapBuffers() if swaps else self.gl.glFlush()

    def refresh_hz(self, x: int, y: int) -> float | None:
        return self.desktop.refresh_hz(x, y)

    def set_vsync(self, on: bool) -> bool:
        return self.desktop.set_swap_interval(int(on))

    def _report(self, kind: str, template: Any, arguments: Any) -> None:
        text = ctypes.create_string_buffer(1000)
        va_list = ctypes.c_void_p(int(ffi.cast("uintptr_t", arguments)))
        size = ctypes.c_size_t(len(text))
        ctypes.pythonapi.PyOS_vsnprintf(text, size, ffi.string(template), va_list)
        # freeglut 3.0 says this of any window that is destroyed before its first pass.
        if b"No display callback" not in text.value:
            self._hooks.report(kind, " ".join(text.value.decode(errors="replace").split()))


def _display_named_in(arguments: list[str]) -> str | None:
    """Also refuses the options that freeglut would answer by ending the process."""
    values, words = {}, iter(arguments[1:])
    for word in words:
        values[word] = next(words, None) if word in ("-display", "-geometry") else ""
        if values[word] is None:
            raise GlutpaceError(f"GLUT's option {word} needs a value after it")
    if "-direct" in values and "-indirect" in values:
        raise GlutpaceError("give GLUT either -direct or -indirect, not both")
    return values.get("-display")

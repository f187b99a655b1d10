"""The process in which one program is played."""

import ctypes
import os
import pickle
import resource
import signal
import sys
import time
import traceback
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from glutpace.port.check.player import EPOCH_S, Callback, Player, played_functions
from glutpace.port.check.records import OPENING, Order, Picture, Step, decoded
from glutpace.port.check.sandbox import forbid_writing_outside

HOOK_VARIABLE = "GLUTPACE_CHECK_HOOK"
MAX_FILE_BYTES = 256_000_000
MAX_MEMORY_BYTES = 4_000_000_000

_RGBA, _UNSIGNED_BYTE = 0x1908, 0x1401
_PACKING = {0x0D02: 0, 0x0D03: 0, 0x0D04: 0, 0x0D05: 4}  # row length, two skips, alignment
_libc = ctypes.CDLL(None)


class FileRecorder:
    """Writes each thing at once, since the program may crash."""

    def __init__(self, path: str, patience_s: int) -> None:
        self._file, self._patience_s = open(path, "wb", buffering=0), patience_s  # noqa: SIM115
        self._gl = ctypes.CDLL("libGL.so.1")
        self._last: dict[int, tuple[bytes, bytes]] = {}  # each window's pixels, and packed
        self._requests: set[str] = set()

    def _write(self, thing: Step | Picture | str) -> None:
        self._file.write(pickle.dumps(thing))

    def begin(self, name: str, number: int | None = None) -> None:
        signal.alarm(self._patience_s)
        _flush_output()
        self._requests.clear()
        self._write(Step(name, number, os.fstat(1).st_size, [], []))

    def request(self, words: str) -> None:
        if words not in self._requests:
            self._requests.add(words)
            self._write(words)

    def take_picture(self, window: int, size: tuple[int, int]) -> None:
        signal.alarm(self._patience_s)
        gl, pixels = self._gl, ctypes.create_string_buffer(size[0] * size[1] * 4)
        programs = {name: ctypes.c_int() for name in _PACKING}
        for name, value in programs.items():
            gl.glGetIntegerv(name, ctypes.byref(value))
            gl.glPixelStorei(name, _PACKING[name])
        gl.glReadPixels(0, 0, *size, _RGBA, _UNSIGNED_BYTE, pixels)
        for name, value in programs.items():
            gl.glPixelStorei(name, value)
        if self._last.get(window, (b"",))[0] != (data := pixels.raw):
            self._last[window] = data, zlib.compress(data, 1)
        self._write(Picture(window, size, self._last[window][1]))

    def end_process(self) -> NoReturn:
        _flush_output()
        os._exit(0)


def _flush_output() -> None:
    sys.stdout.flush()
    _libc.fflush(None)


def _play_original(order: Order, recorder: FileRecorder) -> None:
    glut = ctypes.CDLL("libglut.so")
    player = Player(order, recorder, glut, int)
    converters: dict[object, Callable[[int], object]] = {
        int: lambda value: ctypes.c_int(value).value,
        str: lambda at: decoded(ctypes.string_at(at), order.encoding) if at else "",
        Callback: lambda address: ctypes.CFUNCTYPE(None)(address) if address else None,
        float: int,  # a span of time, which needs all 64 bits
    }
    functions = played_functions()
    functions.update(now_us=(Player.now_us, []), sleep_us=(Player.sleep_us, [float]))

    @ctypes.CFUNCTYPE(ctypes.c_longlong, ctypes.c_char_p, *[ctypes.c_long] * 3)  # type: ignore[untyped-decorator]
    def hook(name: bytes, *values: int) -> int:
        function, kinds = functions[name.decode()]
        return (
            function(player, *(converters[k](v) for k, v in zip(kinds, values, strict=False))) or 0
        )

    # The constructors of global objects run as the library loads, and may call the hook.
    os.environ[HOOK_VARIABLE] = str(ctypes.cast(hook, ctypes.c_void_p).value)
    arguments = (ctypes.c_char_p * 2)(b"program", None)
    glut.glutInit(ctypes.byref(ctypes.c_int(1)), arguments)  # Windows lets a program leave it out.
    sys.exit(ctypes.CDLL(order.program).main(1, arguments))


def _play_port(order: Order, recorder: FileRecorder) -> None:
    from glutpace import GLUT
    from glutpace.api.c_values import c_int, c_string
    from glutpace.api.glut.keys import Key

    player = Player(order, recorder, GLUT, lambda code: Key([code]))
    converters: dict[object, Callable[[Any], object]] = {
        int: c_int,
        str: lambda text: decoded(c_string(text), "utf-8"),
        Callback: lambda function: function or None,
    }

    def call(function: Callable[..., object], kinds: list[Any], *values: object) -> object:
        padded = *values, *[0] * len(kinds)  # for a timer's value
        return function(player, *(converters[k](v) for k, v in zip(kinds, padded, strict=False)))

    stand_ins = {name: partial(call, *entry) for name, entry in played_functions().items()}
    for api in "GL", "GLUT":
        module = ModuleType(f"glutpace.{api}")
        vars(module).update(vars(import_module(module.__name__)) | stand_ins)
        sys.modules[module.__name__] = vars(sys.modules["glutpace"])[api] = module
    _replace_clocks(player)
    vars(os)["system"] = lambda command: 0
    sys.argv, sys.path[0] = ["program"], os.path.dirname(order.program)
    # runpy would put the port's path in argv, which many programs show as their title.
    code = compile(Path(order.program).read_bytes(), order.program, "exec")
    sys.excepthook = _print_own_lines
    exec(code, {"__name__": "__main__", "__file__": order.program})


def _print_own_lines(kind: type[BaseException], error: BaseException, _: object) -> None:
    """A traceback without the player's lines, which the port's owner does not know."""
    report = traceback.TracebackException.from_exception(error)
    ours = os.path.dirname(__file__), "<string>"
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    sys.stderr.writelines(report.format())


def _replace_clocks(player: Player) -> None:
    def read_ns(start_s: int) -> int:
        return start_s * 10**9 + player.now_us() * 1000

    starts_s = {"time": EPOCH_S, "monotonic": EPOCH_S, "perf_counter": EPOCH_S, "process_time": 0}
    for name, start_s in starts_s.items():
        vars(time)[name] = lambda start_s=start_s: read_ns(start_s) / 10**9
        vars(time)[f"{name}_ns"] = partial(read_ns, start_s)
    vars(time)["sleep"] = lambda seconds: player.sleep_us(round(seconds * 10**6))


def _keep_display_cookie() -> None:
    """A private display's is among the parent's open files, which the sandbox puts out of reach."""
    with suppress(KeyError, OSError):
        os.environ["XAUTHORITY"] = f"/proc/self/fd/{os.open(os.environ['XAUTHORITY'], os.O_RDONLY)}"


def main(order_path: str, record_path: str) -> None:
    order: Order = pickle.loads(Path(order_path).read_bytes())
    limits = {resource.RLIMIT_FSIZE: MAX_FILE_BYTES, resource.RLIMIT_DATA: MAX_MEMORY_BYTES}
    for kind, limit in (limits | {resource.RLIMIT_CORE: 0}).items():
        if not 0 <= resource.getrlimit(kind)[0] <= limit:
            resource.setrlimit(kind, (limit, limit))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # Python ignores it.
    _keep_display_cookie()
    forbid_writing_outside(os.path.dirname(order.folder))
    recorder = FileRecorder(record_path, order.patience_s)
    recorder.begin(OPENING)
    (_play_original if order.program.endswith(".so") else _play_port)(order, recorder)

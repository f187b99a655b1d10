"""Stands in for GLUT's loop, its menus and the clocks, in the same way for C and for Python.

Two runs then differ only where the programs do. Every window gets two buffers and none is ever
swapped, so a picture is read from where the program drew it.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from functools import partial
from inspect import GEN_RUNNING, getgeneratorstate, signature
from itertools import islice
from typing import Any, NoReturn, Protocol

from glutpace.port.check.inputs import Input, inputs
from glutpace.port.check.records import FINISHED, Order
from glutpace.system.enums import GLUT
from glutpace.system.glut_api import WINDOW_CALLBACKS

Callback = Callable[..., object] | None

EPOCH_S = 1_700_000_000
BEATS_PER_S = 64  # a power of two, so that a time is exact in a float
OPENING_TICKS, CLOSING_TICKS, TICKS_PER_PICTURE = 6, 240, 30
MAX_TIMERS = 32  # in a tick, for programs that arm more than they use
MAX_MENU_ENTRIES = 40
# A step that shows this many pictures is a loop of the program's own, which never returns.
MAX_SWAPS, MAX_FLUSHES = 256, 65_536

# A user would notice these outside the pictures. Each has its C parameters' kinds.
_REQUESTS: dict[str, list[type]] = {
    "glutSetWindowTitle": [str],
    "glutAddSubMenu": [str, int],
    "glutFullScreen": [],
    "glutAttachMenu": [int],
    "glutDetachMenu": [int],
    "glutRemoveMenuItem": [int],
    "glutChangeToMenuEntry": [int, str, int],
    "glutChangeToSubMenu": [int, str, int],
    "glutInitWindowPosition": [int, int],
    **{f"glut{verb}": [int, int] for verb in ("ReshapeWindow", "PositionWindow", "WarpPointer")},
}
_IGNORED = "glutDestroyMenu", "glutMenuStateFunc", "glutMenuStatusFunc", "glutLeaveGameMode"


class Recorder(Protocol):
    def begin(self, name: str, number: int | None = None) -> None: ...
    def request(self, words: str) -> None: ...
    def take_picture(self, window: int, size: tuple[int, int]) -> None: ...
    def end_process(self) -> NoReturn: ...


class Player:
    """A method with a C function's name replaces that function. `glut` has the real ones."""

    def __init__(
        self, order: Order, recorder: Recorder, glut: Any, as_key: Callable[[int], object]
    ):
        self._order, self._recorder, self._glut, self._as_key = order, recorder, glut, as_key
        self._windows: dict[int, dict[str, Callback]] = {}
        self._posted: set[int] = set()
        self._timers: list[Callable[[], object]] = []
        self._idle: Callback = None
        self._menus: list[Callback] = []
        self._entries: list[tuple[str, int, int]] = []
        self._menu = self._modifiers = self._beats = self._flushes = 0
        self._swaps: Counter[int] = Counter()
        self._is_watching = True
        self._script = self._play()

    def now_us(self) -> int:
        """Each reading moves time on, so that a busy-wait ends."""
        self._beats += 1
        return self._beats * 1_000_000 // BEATS_PER_S

    def sleep_us(self, span_us: int) -> None:
        self._beats += span_us * BEATS_PER_S // 1_000_000

    def register(self, function: Callback, kind: str) -> None:
        self._windows.setdefault(self._glut.glutGetWindow(), {})[kind] = function

    def request(self, *arguments: object, name: str) -> None:
        self._recorder.request(f"{name}({', '.join(map(repr, arguments))})")

    def glutInitDisplayMode(self, mode: int) -> None:
        self._glut.glutInitDisplayMode(mode | GLUT.DOUBLE)

    def glutInitDisplayString(self, description: str) -> None:
        self._glut.glutInitDisplayString(f"{description.replace('single', '')} double".encode())

    def glutCreateWindow(self, title: str) -> int:
        self.request(title, name="glutCreateWindow")
        return int(self._glut.glutCreateWindow(b"glutpace port --check"))

    def glutEnterGameMode(self) -> int:
        return self.glutCreateWindow("game mode")

    def glutDestroyWindow(self, window: int) -> None:
        self.request(window, name="glutDestroyWindow")
        self._windows.pop(window, None)

    def glutPostRedisplay(self) -> None:
        self._posted.add(self._glut.glutGetWindow())

    def glutPostWindowRedisplay(self, window: int) -> None:
        self._posted.add(window)

    def glutIdleFunc(self, function: Callback) -> None:
        self._idle = function

    def glutTimerFunc(self, delay_ms: int, function: Callback, value: int) -> None:
        self._recorder.request(f"glutTimerFunc({delay_ms}, ...)")
        if function:
            self._timers.append(partial(function, value))

    def glutCreateMenu(self, function: Callback) -> int:
        self._menus.append(function)
        self._menu = len(self._menus)
        return self._menu

    def glutSetMenu(self, menu: int) -> None:
        self._menu = menu if 0 < menu <= len(self._menus) else self._menu

    def glutGetMenu(self) -> int:
        return self._menu

    def glutAddMenuEntry(self, label: str, value: int) -> None:
        self.request(label, value, name="glutAddMenuEntry")
        if self._menu:
            self._entries.append((label, self._menu, value))

    def glutGetModifiers(self) -> int:
        return self._modifiers

    def glutGet(self, query: int) -> int:
        return self.now_us() // 1000 if query == GLUT.ELAPSED_TIME else self._glut.glutGet(query)

    def glutSwapBuffers(self) -> None:
        window = self._glut.glutGetWindow()
        self._swaps[window] += 1
        self._show(window, self._swaps[window], MAX_SWAPS)

    def glFlush(self) -> None:
        if window := self._glut.glutGetWindow():
            self._flushes += 1
            self._show(window, self._flushes, MAX_FLUSHES)

    def glFinish(self) -> None:
        self.glFlush()

    def glutMainLoop(self) -> None:
        if self._is_playing():  # A callback has started a second loop, and will never return.
            self._recorder.end_process()
        while True:
            next(self._script)

    def glutMainLoopEvent(self) -> None:
        if not self._is_playing():
            next(self._script)

    def glutLeaveMainLoop(self) -> None:
        self._recorder.end_process()

    def _is_playing(self) -> bool:
        return getgeneratorstate(self._script) == GEN_RUNNING

    def _show(self, window: int, count: int, limit: int) -> None:
        """Some programs flush after each point, so only the 1st, 2nd, 4th... are looked at."""
        if self._is_watching and count.bit_count() == 1:
            self._recorder.take_picture(window, self._size())
        if count >= limit:
            self._recorder.end_process()

    def _size(self) -> tuple[int, int]:
        return self._glut.glutGet(GLUT.WINDOW_WIDTH), self._glut.glutGet(GLUT.WINDOW_HEIGHT)

    def _each_window(self) -> Iterator[int]:
        for window in list(self._windows):
            if window in self._windows:
                self._glut.glutSetWindow(window)
                yield window

    def _call(self, window: int, kind: str, *arguments: Any) -> None:
        if function := self._windows.get(window, {}).get(kind):
            if kind.startswith("Keyboard"):
                arguments = self._as_key(arguments[0]), *arguments[1:]
            function(*arguments)

    def _reshape(self, width_share: float, height_share: float) -> None:
        """The window itself keeps its size, and the picture is in its corner."""
        for window in self._each_window():
            width, height = self._size()
            self._call(window, "Reshape", int(width * width_share), int(height * height_share))
            self._posted.add(window)

    def _tick(self) -> None:
        self._beats += 1
        timers, self._timers = self._timers[:MAX_TIMERS], []
        for timer in timers:
            timer()
        if self._idle:
            self._idle()

    def _draw(self) -> None:
        for window in self._each_window():
            if window in self._posted:
                self._posted.remove(window)
                self._call(window, "Display")
            if self._is_watching and not self._swaps[window]:
                self._glut.glutSetWindow(window)
                self._recorder.take_picture(window, self._size())
        self._swaps.clear()
        self._flushes = 0

    def _play(self) -> Generator[None, None, None]:
        """Stops after each frame."""
        self._recorder.begin("the first frame")
        self._reshape(1, 1)
        for window in self._each_window():
            if self._glut.glutGet(GLUT.WINDOW_PARENT):
                place = map(self._glut.glutGet, (GLUT.WINDOW_X, GLUT.WINDOW_Y))
                self._recorder.request("glutCreateSubWindow(..., {}, {}, ...)".format(*place))
            self._call(window, "Visibility", 1)
            self._call(window, "WindowStatus", 1)
        self._draw()
        yield
        for tick in range(1, OPENING_TICKS + 1):
            self._recorder.begin(f"tick {tick}")
            self._tick()
            self._draw()
            yield
        for number, (name, frames) in islice(
            enumerate(self._inputs()), self._order.first_input, None
        ):
            self._recorder.begin(name, number)
            for _ in frames:
                self._tick()
                self._draw()
                yield
        self._recorder.begin(FINISHED)
        self._recorder.end_process()

    def _inputs(self) -> Iterator[tuple[str, Iterator[None]]]:
        """Each has a name, and acts before each of its frames as it is iterated."""
        size = next((self._size() for _ in self._each_window()), (0, 0))
        for each in inputs(self._order.text, *size):
            heard = {kind for kinds in self._windows.values() for kind in kinds if kinds[kind]}
            is_heard = any(event[0] in heard for burst in each.bursts for event in burst)
            yield each.name, self._send(each) if is_heard else iter([])
        for label, menu, value in self._entries[:MAX_MENU_ENTRIES]:
            yield f"the menu entry {label!r}", self._choose(menu, value)
        yield f"{CLOSING_TICKS} more ticks", self._wait()
        yield "a wider and a taller window", map(self._reshape, (1, 0.5), (0.5, 1))

    def _send(self, given: Input) -> Iterator[None]:
        for burst in given.bursts:
            self._modifiers = given.modifiers
            for window in self._each_window():
                for kind, *arguments in burst:
                    self._call(window, str(kind), *arguments)
            self._modifiers = 0
            yield

    def _choose(self, menu: int, value: int) -> Iterator[None]:
        self._menu = menu
        if function := self._menus[menu - 1]:
            function(value)
        yield

    def _wait(self) -> Iterator[None]:
        for tick in range(1, CLOSING_TICKS + 1):
            self._is_watching = tick % TICKS_PER_PICTURE == 0
            yield


def played_functions() -> dict[str, tuple[Callable[..., int | None], list[Any]]]:
    """Each by its C name: what to call with a player and the arguments, and their kinds."""
    found: dict[str, tuple[Callable[..., int | None], list[Any]]] = {
        name: (method, [p.annotation for p in signature(method).parameters.values()][1:])
        for name, method in vars(Player).items()
        if name.startswith("gl")
    }
    for kind in (*WINDOW_CALLBACKS, "Visibility"):
        found[f"glut{kind}Func"] = partial(Player.register, kind=kind), [Callback]
    for name, kinds in _REQUESTS.items():
        found[name] = partial(Player.request, name=name), kinds
    return found | {name: (lambda player: None, []) for name in _IGNORED}

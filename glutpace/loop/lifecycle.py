"""A window's life, from its creation to its destruction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from glutpace.backend import Backend
from glutpace.errors import GlutpaceError
from glutpace.loop.buffers import Buffers, Mode
from glutpace.loop.dispatch import Dispatcher
from glutpace.loop.presenter import Presenter
from glutpace.loop.window import State, Window
from glutpace.system.enums import GLUT

RARE_MODES = "GLUT_INDEX, GLUT_STEREO, GLUT_LUMINANCE or GLUT_AUX"
TRANSITIONS = {
    State.OPEN: {State.CLOSING, State.FAILED},
    State.CLOSING: {State.RELEASED, State.NOTIFYING},
    State.RELEASED: {State.NOTIFYING},
    State.NOTIFYING: {State.GONE, State.PARKED, State.CLOSING, State.RELEASED},
    State.PARKED: {State.NOTIFYING},
    State.FAILED: {State.GONE},
}
_USABLE = State.OPEN, State.NOTIFYING


@contextmanager
def keeping_display_mode(glut: Any) -> Iterator[int]:
    mode = glut.glutGet(GLUT.INIT_DISPLAY_MODE) & 0xFFFFFFFF
    try:
        yield mode
    finally:
        glut.glutInitDisplayMode(mode)


class Windows:
    def __init__(self, backend: Backend, dispatcher: Dispatcher, presenter: Presenter) -> None:
        self.all: dict[int, Window] = {}  # whatever their state
        self.live = presenter.scheduler.surfaces  # the open ones
        self.forced_mode: Mode | None = None  # for new windows
        self._backend, self._glut, self._dispatcher = backend, backend.glut, dispatcher
        self._presenter = presenter
        self._wanted = 0  # the window that is to be current when freeglut does what it put off
        self._timer_callback: object = None

    def current(self) -> Window | None:
        window = self.all.get(self._glut.glutGetWindow()) if self.all else None
        return window if window and window.state in _USABLE else None

    def find(self, number: int) -> Window | None:
        window = self.all.get(number)
        return window if window and window.is_open else None

    def any_visible(self) -> bool:
        return any(window.visible for window in self.live)

    def numbers(self) -> list[int]:
        """Of the windows that can be made current."""
        return [number for number, window in self.all.items() if window.state is not State.FAILED]

    def create(
        self, create: Callable[[], int], parent: Window | None, listen: Callable[[], None]
    ) -> Window | None:
        glut = self._glut
        previous = glut.glutGetWindow()
        with keeping_display_mode(glut) as asked_mode:
            self._ask_for_two_buffers(asked_mode)
            if not (number := create()):
                return None
        failure, self._dispatcher.failure = self._dispatcher.failure, None
        size = glut.glutGet(GLUT.WINDOW_WIDTH), glut.glutGet(GLUT.WINDOW_HEIGHT)
        asked: Mode = "double" if asked_mode & GLUT.DOUBLE else "single"
        buffers = Buffers(self._backend.gl, asked, size)
        governor = self._presenter.scheduler.new_governor()
        window = Window(self._backend, number, parent, buffers, governor, self._presenter.display)
        self.all[number] = window
        self.live.append(window)
        listen()
        if failure:
            self._move(window, State.FAILED)
            if previous:
                glut.glutSetWindow(previous)
            self._dispatcher.ignore_x_errors()
            raise GlutpaceError(
                f"cannot make the window ({failure}): ask for a smaller one, or an older OpenGL"
            )
        buffers.switch(self.forced_mode or buffers.asked, keep_picture=False)
        buffers.retarget()
        window.context = self._backend.attach()
        return window

    def enter_game_mode(self) -> int:
        for old in [window for window in self.all.values() if window.game_mode == "real"]:
            self.close(old)
            if old.state is State.CLOSING:
                self._move(old, State.RELEASED)  # freeglut is about to do so by itself
        return int(self._glut.glutEnterGameMode())

    def close(self, window: Window) -> None:
        for member in [other for other in self.live if window in other.lineage]:
            self._move(member, State.CLOSING)

    def close_all(self) -> None:
        while self.live:
            self._move(self.live[0], State.CLOSING)

    def await_destruction(self) -> list[Window]:
        return [w for w in self.all.values() if w.state in (State.CLOSING, State.FAILED)]

    def tidy_in_next_pass(self, current: int = 0) -> None:
        """Has closing windows destroyed, and `current` made current, in a timer of freeglut's own.

        That is after the pass's events, of which a close button could free a window twice, and
        before its window work, which makes the current window full screen and crashes on none.
        """
        self._wanted = current or self._wanted
        self._timer_callback = self._timer_callback or self._backend.callback(
            "void(*)(int)", lambda _: self._tidy()
        )
        self._glut.glutTimerFunc(0, self._timer_callback, 0)

    def destroyed(self, window: Window) -> None:
        """GLUT is destroying the window, as it was told to or for the close button."""
        self.close(window)
        try:
            if window.state is State.FAILED:
                self._move(window, State.GONE)
            else:
                self._notify(window, then=State.GONE)
        finally:
            self._backend.gl.glFlush()  # or Mesa would do it later, to a window that is gone
            if window.context and all(w.context != window.context for w in self.all.values()):
                from OpenGL import contextdata

                # PyOpenGL keeps data by a context's address, which a later context may have too.
                contextdata.cleanupContext(window.context)

    def notify_all(self) -> None:
        """Runs the close callbacks, subwindows first, while they can still call all of GLUT."""
        for window in sorted(self.all.values(), key=lambda window: -len(window.lineage)):
            if window.state is not State.FAILED:
                self.close(window)
                is_released = window.state is State.RELEASED
                self._notify(window, then=State.RELEASED if is_released else State.CLOSING)

    def destroy_all(self) -> None:
        """glutExit would take the menus first, and count an open one as open for ever."""
        self.close_all()
        self.notify_all()
        if self.all:
            self.tidy_in_next_pass()
            self._glut.glutMainLoopEvent()

    def _move(self, window: Window, state: State) -> None:
        assert state in TRANSITIONS[window.state], (window.state, state)
        if window.is_open:
            window.visible, window.posted_ns = False, None
            self.live.remove(window)
        if state is State.GONE:
            del self.all[window.number]
            window.callbacks.clear()  # or the script's objects would not be closed at exit
        window.state, window.is_open = state, False  # no transition leads back to OPEN

    def _ask_for_two_buffers(self, mode: int) -> None:
        for optional in (0, GLUT.MULTISAMPLE, GLUT.SRGB, GLUT.MULTISAMPLE | GLUT.SRGB):
            self._glut.glutInitDisplayMode(mode & ~optional | GLUT.DOUBLE)
            if self._glut.glutGet(GLUT.DISPLAY_MODE_POSSIBLE):
                return
        raise GlutpaceError(f"no window can have display mode {mode:#x}: leave out {RARE_MODES}")

    def _tidy(self) -> None:
        while waiting := self.await_destruction():
            self._release(waiting[0])  # parents come first
        choices, self._wanted = (self._wanted, self._glut.glutGetWindow(), *self.all), 0
        if number := next(filter(self.all.__contains__, choices), 0):
            self._glut.glutSetWindow(number)

    def _release(self, window: Window) -> None:
        contexts = {other.context for other in self.all.values() if window in other.lineage}
        if any(ancestor.state is State.RELEASED for ancestor in window.lineage):
            self._move(window, State.GONE if window.state is State.FAILED else State.RELEASED)
        elif any(other.context in contexts for other in self.live):
            with window.made_current(), self._dispatcher.locked():
                self._glut.glutHideWindow()  # freeglut would destroy the context that they share
                self._notify(window, then=State.PARKED)
        else:
            self._move(window, State.GONE if window.state is State.FAILED else State.RELEASED)
            self._backend.destroy(window.number, window.game_mode == "real")

    def _notify(self, window: Window, then: State) -> None:
        self._move(window, State.NOTIFYING)
        try:
            if callback := window.callbacks.pop("WMClose", None):
                with window.made_current():
                    self._dispatcher.deliver(callback)
        finally:
            self._move(window, then)

"""Makes and destroys windows, and passes GLUT's events on to the program."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from glutpace.errors import GlutpaceError
from glutpace.loop.buffers import Buffers, Mode
from glutpace.loop.presenter import INPUT, Presenter
from glutpace.loop.session import Session
from glutpace.loop.window import Callback, Window
from glutpace.system.libraries import gl, glut
from glutpace.system.native import callback as c_callback
from glutpace.timing.governor import Governor
from glutpace.timing.scheduler import Scheduler

WINDOW_X, WINDOW_Y, WINDOW_WIDTH, WINDOW_HEIGHT = range(0x64, 0x68)
DISPLAY_MODE_POSSIBLE, INIT_DISPLAY_MODE = 0x190, 0x1F8
DOUBLE, MULTISAMPLE, SRGB = 2, 0x80, 0x1000
HIDDEN, FULLY_COVERED = 0, 3
RARE_MODES = "GLUT_INDEX, GLUT_STEREO, GLUT_LUMINANCE or GLUT_AUX"

# After any other callback freeglut goes on to use a window, which a nested loop might have freed.
REENTRANT = "Keyboard", "Special", "Mouse", "Motion", "PassiveMotion", "Entry", "Multi"


class Windows:
    def __init__(
        self,
        session: Session,
        scheduler: Scheduler[Window],
        presenter: Presenter,
        on_damage: Callable[[Window], None],
        on_close_button: Callable[[], None],
    ) -> None:
        self.all: dict[int, Window] = {}  # those that are closing too
        self.live = scheduler.surfaces
        self._game_number = 0  # of the window that has changed the screen's mode
        self.doomed: list[Window] = []
        self.forced_mode: Mode | None = None  # for new windows
        self.takes_key: Callable[[int, bool], bool] = lambda key, is_down: False
        self.is_held = False  # in a callback from which the loop must not run
        self.is_ending = False
        self._wrecks: set[int] = set()  # windows with no context, still to be destroyed
        self._aim = 0  # the window that is to be current when freeglut does what it put off
        self._overdue: deque[tuple[Window | None, Callback]] = deque()
        self._released: set[Window] = set()  # freeglut will destroy these at the end of its pass
        self._on_events_read = c_callback("void(*)(int)", self._after_events, session.fail)
        self._session, self._scheduler, self._presenter = session, scheduler, presenter
        self._on_damage, self._on_close_button = on_damage, on_close_button
        self._departing: Window | None = None  # in its close callback
        self._own_handlers: dict[str, Callback] = {
            "Display": self._on_display,
            "Reshape": self._on_reshape,
            "WindowStatus": self._on_status,
            "WMClose": self._on_close,
            "Special": partial(self._on_special, "Special"),
            "SpecialUp": partial(self._on_special, "SpecialUp"),
        }

    def current(self) -> Window | None:
        window = self.all.get(glut.glutGetWindow()) if self.all else None
        return None if window and window.closing and window is not self._departing else window

    def create(self, create: Callable[[], int], parent: Window | None = None) -> Window | None:
        asked_mode = glut.glutGet(INIT_DISPLAY_MODE) & 0xFFFFFFFF
        try:
            number = self._create_double_buffered(create, asked_mode)
        finally:
            glut.glutInitDisplayMode(asked_mode)
        if not number:
            return None
        size = glut.glutGet(WINDOW_WIDTH), glut.glutGet(WINDOW_HEIGHT)
        buffers = Buffers("double" if asked_mode & DOUBLE else "single", size)
        governor = Governor(self._scheduler.fps, self._scheduler.adaptive)
        window = Window(number, parent, buffers, governor, self._presenter.display)
        self.all[number] = window
        self.live.append(window)
        self._listen_to_current()
        buffers.switch(self.forced_mode or buffers.asked, keep_picture=False)
        buffers.retarget()
        return window

    def enter_game_mode(self) -> int:
        if old := self.all.get(self._game_number):  # freeglut destroys it
            self._retire(old)
            self._released.add(old)
        self._game_number = int(glut.glutEnterGameMode())
        return self._game_number

    def destroy(self, window: Window) -> None:
        if not window.closing:
            self._retire(window)
            self.doomed.append(window)

    def destroy_doomed(self) -> None:
        """From a timer of freeglut's own: any sooner, a close button could free a window twice."""
        glut.glutTimerFunc(0, self._on_events_read, 0)

    def aim_at(self, number: int) -> None:
        """freeglut makes full screen whichever window is current by then, and crashes on none."""
        self._aim = number
        glut.glutTimerFunc(0, self._on_events_read, 0)

    def retire_all(self) -> None:
        for window in self.live[:]:
            self._retire(window)
        self.doomed.clear()

    @contextmanager
    def ending(self) -> Iterator[None]:
        """Runs the close callbacks while GLUT is still whole, since they may call anything."""
        self.is_ending = True
        try:
            with self.held():
                yield
                for window in sorted(self.all.values(), key=lambda w: -len(_lineage(w))):
                    self._say_goodbye(window)
        finally:
            self.retire_all()
            self._overdue.clear()
            self.doomed += self.all.values()
            for window in self.doomed:
                window.callbacks.clear()
            if self.doomed or self._wrecks:
                # glutExit would take the menus first, and count an open one as open for ever.
                self.destroy_doomed()
                glut.glutMainLoopEvent()
            self.is_ending = False

    @contextmanager
    def held(self) -> Iterator[None]:
        was_held, self.is_held = self.is_held, True
        try:
            yield
        finally:
            self.is_held = was_held

    def listen(self, window: Window, name: str, callback: Callback | None, *options: int) -> None:
        if callback:
            window.callbacks[name] = callback
        else:
            window.callbacks.pop(name, None)
        if name not in self._own_handlers:
            handler = partial(self._dispatch, name, partial(self._tell, name))
            self._session.register(f"glut{name}Func", callback and handler, *options)

    def call(self, callback: Callback, *arguments: object) -> None:
        if not self._session.failure:  # or a bug would be met again for each waiting event
            self._presenter.call(INPUT, callback, *arguments)

    def put_off(self, callback: Callback, *arguments: object) -> None:
        """Has it run, ahead of later events, once freeglut is done with the window and menu."""
        if not self.is_ending:
            window = self.all.get(glut.glutGetWindow())
            self._overdue.append((window, partial(callback, *arguments)))

    def catch_up(self) -> None:
        while self._overdue:
            window, callback = self._overdue.popleft()
            previous = glut.glutGetWindow()
            if window and not window.closing:
                glut.glutSetWindow(window.number)
            callback()
            if previous in self.all:
                glut.glutSetWindow(previous)

    def forget_x_errors(self) -> None:
        """They are the only failures that no Python code has raised."""
        if self._session.failure and not self._session.failure.__traceback__:
            self._session.failure = None

    def rebind(self) -> None:
        """As a menu closes, freeglut makes its window current, but not that window's context."""
        number = glut.glutGetWindow()
        if number in self.all:
            glut.glutSetWindow(next((other for other in self.all if other != number), number))
            glut.glutSetWindow(number)

    def _create_double_buffered(self, create: Callable[[], int], mode: int) -> int:
        for optional in (0, MULTISAMPLE, SRGB, MULTISAMPLE | SRGB):
            glut.glutInitDisplayMode(mode & ~optional | DOUBLE)
            if glut.glutGet(DISPLAY_MODE_POSSIBLE):
                break
        else:
            raise GlutpaceError(
                f"no window can have the display mode {mode:#x}: leave out {RARE_MODES}"
            )
        previous, number = glut.glutGetWindow(), create()
        if failure := self._session.failure:
            self._listen_to_current()
            self._wrecks.add(number)
            self.destroy_doomed()
            if previous:
                glut.glutSetWindow(previous)
            self._session.failure = None
            raise GlutpaceError(
                f"cannot make the window ({failure}): ask for a smaller one, or an older OpenGL"
            )
        return number

    def _listen_to_current(self) -> None:
        for name, handler in self._own_handlers.items():
            self._session.register(f"glut{name}Func", partial(self._dispatch, name, handler))

    def _retire(self, window: Window) -> None:
        if not window.closing:
            window.closing, window.visible, window.posted_ns = True, False, None
            self.live.remove(window)
            for child in [other for other in self.live if other.parent is window]:
                self._retire(child)

    def _after_events(self, _: int) -> None:
        self._release_doomed()
        choices, self._aim = (self._aim, glut.glutGetWindow(), *self.all), 0
        if number := next(filter(self.all.__contains__, choices), 0):
            glut.glutSetWindow(number)

    def _release_doomed(self) -> None:
        while self._wrecks:
            self._destroy_at_end_of_pass(self._wrecks.pop())
        while self.doomed:
            window = self.doomed.pop(0)
            if window.number not in self.all or not self._released.isdisjoint(_lineage(window)):
                continue
            contexts = {other.context for other in self.all.values() if window in _lineage(other)}
            if any(other.context in contexts for other in self.live):
                # freeglut would destroy a context that is shared, so this one waits for the end.
                with window.made_current(), self.held():
                    glut.glutHideWindow()
                    self._say_goodbye(window)
            else:
                self._released.add(window)
                self._destroy_at_end_of_pass(window.number)

    def _destroy_at_end_of_pass(self, number: int) -> None:
        if number == self._game_number:
            self._game_number = 0
            glut.glutLeaveGameMode()
        else:
            glut.glutDestroyWindow(number)

    def _dispatch(self, name: str, handler: Callback, *arguments: int) -> None:
        if not (window := self.all.get(glut.glutGetWindow())):
            self.forget_x_errors()  # from making a wreck current
            if name == "WMClose":
                self._wrecks.discard(glut.glutGetWindow())
        elif name.startswith(REENTRANT):
            if self._overdue:
                self.catch_up()
            handler(window, *arguments)
        elif self._overdue and name != "WMClose":
            self.put_off(handler, window, *arguments)
        else:
            with self.held():
                handler(window, *arguments)

    def _tell(self, name: str, window: Window, *arguments: int) -> None:
        if not window.closing and (callback := window.callbacks.get(name)):
            self.call(callback, *arguments)

    def _on_display(self, window: Window) -> None:
        if not window.closing:
            window.visible = True
            self._on_damage(window)

    def _on_reshape(self, window: Window, width: int, height: int) -> None:
        window.buffers.size = width, height
        if "Reshape" not in window.callbacks:
            gl.glViewport(0, 0, width, height)
        self._tell("Reshape", window, width, height)

    def _on_status(self, window: Window, status: int) -> None:
        window.visible = status not in (HIDDEN, FULLY_COVERED) and not window.closing
        self._tell("WindowStatus", window, status)

    def _on_special(self, name: str, window: Window, key: int, x: int, y: int) -> None:
        if not self.takes_key(key, name == "Special"):
            self._tell(name, window, key, x, y)

    def _on_close(self, window: Window) -> None:
        by_button = not window.closing and not window.parent
        self._retire(window)
        try:
            self._say_goodbye(window)
        finally:
            gl.glFlush()  # or Mesa would do it later, to a window that is gone
            del self.all[window.number]
            self._released.discard(window)
            self._forget_context(window)
        if by_button:
            self.aim_at(self._aim)
            self._on_close_button()

    def _say_goodbye(self, window: Window) -> None:
        if callback := window.callbacks.pop("WMClose", None):
            self._departing = window
            try:
                with window.made_current():
                    self.call(callback)
            finally:
                self._departing = None

    def _forget_context(self, window: Window) -> None:
        """PyOpenGL keeps data by a context's address, which a later context may have too."""
        from OpenGL import contextdata

        if window.context and all(other.context != window.context for other in self.all.values()):
            contextdata.cleanupContext(window.context)


def _lineage(window: Window | None) -> list[Window]:
    return [window, *_lineage(window.parent)] if window else []

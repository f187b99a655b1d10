"""Passes GLUT's events for each window on to the program."""

from collections.abc import Callable
from functools import partial

from glutpace.backend import Backend
from glutpace.loop.dispatch import Dispatcher
from glutpace.loop.lifecycle import Windows
from glutpace.loop.presenter import INPUT, MOTION
from glutpace.loop.window import Callback, State, Window
from glutpace.system.enums import GLUT

# After any other callback freeglut goes on to use a window, which a nested loop might have freed.
REENTRANT = "Keyboard", "Special", "Mouse", "Motion", "PassiveMotion", "Entry", "Multi"
WITH_MODIFIERS = "Keyboard", "Special", "Mouse", "Motion", "PassiveMotion"

KeyFilter = Callable[[int, bool], bool]  # of the key, and whether it is down


class Events:
    def __init__(
        self,
        backend: Backend,
        dispatcher: Dispatcher,
        windows: Windows,
        on_damage: Callable[[Window], None],
        on_close_button: Callable[[], None],
    ) -> None:
        self._backend, self._dispatcher, self._windows = backend, dispatcher, windows
        self._key_filters: list[KeyFilter] = []
        self._current: Window | None = None  # for the program, during a pass
        self.is_in_frame = False
        self.modifiers: int | None = None  # of an event that is delivered late
        self._on_damage, self._on_close_button = on_damage, on_close_button
        self._own_handlers: dict[str, Callback] = {
            "Display": self._on_display,
            "Reshape": self._on_reshape,
            "WindowStatus": self._on_status,
            "WMClose": self._on_close,
            "Special": partial(self._on_special, "Special"),
            "SpecialUp": partial(self._on_special, "SpecialUp"),
        }

    def pump(self) -> None:
        """One pass. As in GLUT, only the program's own callbacks change the current window."""
        windows, glut = self._windows, self._backend.glut
        self._current = windows.current()
        self._dispatcher.run(self._backend.pump)
        self._dispatcher.run_deferred()
        wanted = self._current if self._current and self._current.is_open else windows.current()
        if windows.live and glut.glutGetWindow() != (number := (wanted or windows.live[0]).number):
            glut.glutSetWindow(number)
        self._current = None

    def pump_in_frame(self) -> None:
        """A pass for hot keys and the close button. The program's events wait for their turn."""
        self.is_in_frame = True
        try:
            self._dispatcher.run(self._backend.pump)
        finally:
            self.is_in_frame = False

    def listen_to_new_window(self) -> None:
        for name, handler in self._own_handlers.items():
            self._backend.listen(f"glut{name}Func", partial(self._receive, name, handler))

    def listen(self, window: Window, name: str, callback: Callback | None, *options: int) -> None:
        if callback:
            window.callbacks[name] = callback
        else:
            window.callbacks.pop(name, None)
        if name not in self._own_handlers:
            handler = partial(self._receive, name, partial(self._tell, name))
            self._backend.listen(f"glut{name}Func", callback and handler, *options)

    def _receive(self, name: str, handler: Callback, *arguments: int) -> None:
        dispatcher = self._dispatcher
        window = self._windows.all.get(self._backend.glut.glutGetWindow())
        if not window or (window.state is State.FAILED and name != "WMClose"):
            dispatcher.ignore_x_errors()  # freeglut has tried to make a failed window current
        elif self.is_in_frame and name != "WMClose":
            self._put_off(name, handler, window, *arguments)
        elif name.startswith(REENTRANT):
            dispatcher.run_deferred()
            handler(window, *arguments)
        elif dispatcher.deferred and name != "WMClose":
            dispatcher.defer(window, handler, window, *arguments)
        else:
            with dispatcher.locked():
                handler(window, *arguments)

    def _put_off(self, name: str, handler: Callback, window: Window, *arguments: int) -> None:
        if name.startswith("Special"):
            if self._is_hot_key(name, arguments[0]):
                return
            handler = partial(self._tell, name)
        has_modifiers = name.startswith(WITH_MODIFIERS)
        modifiers = self._backend.glut.glutGetModifiers() if has_modifiers else None

        def deliver() -> None:
            outer, self.modifiers = self.modifiers, modifiers
            try:
                handler(window, *arguments)
            finally:
                self.modifiers = outer

        self._dispatcher.defer(window, deliver)

    def filter_keys(self, takes_key: KeyFilter) -> None:
        """The program does not see a special key, pressed or released, that this one takes."""
        self._key_filters.append(takes_key)

    def _is_hot_key(self, name: str, key: int) -> bool:
        return any(takes_key(key, name == "Special") for takes_key in self._key_filters)

    def _tell(self, name: str, window: Window, *arguments: int) -> None:
        if window.is_open and (callback := window.callbacks.get(name)):
            turn = MOTION if "Motion" in name else INPUT
            self._dispatcher.deliver(callback, *arguments, turn=turn)
            if name != "Reshape":  # after that one, freeglut goes back to the window before
                self._current = self._windows.current()

    def _on_display(self, window: Window) -> None:
        if window.is_open:
            window.visible = True
            self._on_damage(window)

    def _on_reshape(self, window: Window, width: int, height: int) -> None:
        window.buffers.size = width, height
        if "Reshape" not in window.callbacks:
            self._backend.gl.glViewport(0, 0, width, height)
        # On Windows the height can be 0. C survives `w / h` then, and Python does not.
        self._tell("Reshape", window, width, max(height, 1))

    def _on_status(self, window: Window, status: int) -> None:
        window.visible = status not in (GLUT.HIDDEN, GLUT.FULLY_COVERED) and window.is_open
        self._tell("WindowStatus", window, status)

    def _on_special(self, name: str, window: Window, key: int, x: int, y: int) -> None:
        if not self._is_hot_key(name, key):
            self._tell(name, window, key, x, y)

    def _on_close(self, window: Window) -> None:
        by_button = window.is_open and not window.parent
        self._windows.destroyed(window)
        if by_button:
            self._windows.tidy_in_next_pass()
            self._on_close_button()

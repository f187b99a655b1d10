"""A keyboard and a mouse, whose actions reach the program as freeglut on X would pass them on."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from glutpace.backend.virtual import Virtual
from glutpace.capture.actions import (
    BUTTONS,
    CTRL,
    SHIFT,
    WITH_SHIFT,
    Action,
    Button,
    Choose,
    EventError,
    Key,
    Move,
    Resize,
    Stroke,
)
from glutpace.capture.scene import Scene
from glutpace.loop.loop import Loop
from glutpace.loop.window import Window

WHEEL_DIRECTIONS = {BUTTONS["wheelup"]: 1, BUTTONS["wheeldown"]: -1}
CONTROL_BITS = 0x1F
# What Ctrl makes of the keys whose control code is not simply their low bits.
WITH_CTRL = dict(zip(b" 2345678/", b"\0\0\x1b\x1c\x1d\x1e\x1f\x7f\x1f", strict=True))


class _Popup(NamedTuple):
    window: Window
    menu: int


class _Entry(NamedTuple):
    path: list[bytes]  # the labels that lead to it, and its own
    menu: int
    value: int


class User:
    """Points are those of the scene's picture."""

    def __init__(self, loop: Loop, backend: Virtual, scene: Scene) -> None:
        self._loop, self._backend, self._glut, self._scene = loop, backend, backend.glut, scene
        self._point: Move | None = None  # until the pointer first comes in
        self._is_warped = False  # it was the program that put the pointer there
        self._inside: list[Window] = []  # the window under the pointer, and its ancestors
        self._grabbed: Window | None = None  # it gets all input while a button is held
        self._buttons: set[int] = set()
        self._modifiers: list[int] = []  # one for each reason to hold its key
        self._popup: _Popup | None = None

    def perform(self, actions: Iterable[Action]) -> None:
        """Call it while the loop reads its input."""
        for action in actions:
            if not self._loop.windows.live:  # an earlier action has ended the program
                return
            match action:
                case Stroke():
                    self._stroke(*action)
                case Move():
                    self._move(action)
                case Button():
                    self._button(*action)
                case Choose():
                    self._choose(action.label)
                case Resize():
                    self._glut.glutSetWindow(self._focus().lineage[-1].number)
                    self._backend.resize(*action)
                    self._finish_event()

    def follow_warp(self) -> None:
        """glutWarpPointer moves the pointer, which the program then hears of.

        Many programs answer every move with a warp, so one that repeats the last is not heard.
        """
        warp, self._glut.warp = self._glut.warp, None
        if warp and (window := self._loop.windows.find(warp[0])):
            left, top = self._scene.corner_of(window)
            point = Move(left + warp[1], top + warp[2])
            if not (self._is_warped and point == self._point):
                self._move(point)
                self._is_warped = True

    # Delivery

    def _tell(self, window: Window | None, name: str, *arguments: int) -> None:
        if window and window.is_open and (name in window.callbacks or "Special" in name):
            self._glut.glutSetWindow(window.number)
            self._glut.modifiers = sum(set(self._modifiers))
            try:
                self._glut.handlers[f"glut{name}Func"](*arguments)
            finally:
                self._glut.modifiers = None
            self._finish_event()

    def _finish_event(self) -> None:
        """The next action has to meet the program as this one has left it."""
        if not self._loop.events.is_in_frame:
            self._loop.dispatcher.run_deferred()
        self._loop.dispatcher.raise_failure()

    def _target(self) -> Window | None:
        if self._grabbed and self._grabbed.is_open:
            return self._grabbed
        return self._point and self._scene.window_at(*self._point)

    def _focus(self) -> Window:
        windows = self._loop.windows.live
        return self._target() or next((w for w in windows if w.visible), windows[0])

    def _place_in(self, window: Window) -> tuple[int, int]:
        if not (self._point and window.is_open):
            return 0, 0
        left, top = self._scene.corner_of(window)
        return self._point.x - left, self._point.y - top

    # The keyboard

    def _stroke(self, key: Key, is_down: bool) -> None:
        """A modifier key's own event has the modifiers as they were before it."""
        holds = self._modifiers.count(key.modifier)
        if not key.modifier or holds == (not is_down):
            window, up = self._focus(), "" if is_down else "Up"
            name = f"Special{up}" if key.is_special else f"Keyboard{up}"
            code = key.code if key.is_special else self._character(key.code)
            self._tell(window, name, code, *self._place_in(window))
        if key.modifier and is_down:
            self._modifiers.append(key.modifier)
        elif holds:
            self._modifiers.remove(key.modifier)

    def _character(self, code: int) -> int:
        if SHIFT in self._modifiers:
            code = WITH_SHIFT.get(code, code)
        if CTRL in self._modifiers:
            return code & CONTROL_BITS if "@" <= chr(code) <= "~" else WITH_CTRL.get(code, code)
        return code

    # The mouse

    def _move(self, point: Move) -> None:
        self._point, self._is_warped = point, False
        self._cross()
        if (window := self._target()) and not (self._popup and self._popup.window is window):
            name = "Motion" if self._buttons else "PassiveMotion"
            self._tell(window, name, *self._place_in(window))

    def _cross(self) -> None:
        """Tells each window that the pointer leaves or enters, those on the way included."""
        under = self._point and self._scene.window_at(*self._point)
        before, after = self._inside, under.lineage if under else []
        if before == after:
            return
        self._inside = after
        left = [w for w in before if w not in after or w is before[0]]
        entered = [w for w in reversed(after) if w not in before or w is after[0]]
        for windows, state in (left, 0), (entered, 1):
            for window in windows:
                self._tell(window, "Entry", state)

    def _button(self, button: int, is_down: bool, x: int, y: int) -> None:
        if self._point != (x, y):
            self._move(Move(x, y))
        if not (window := self._target()):
            if is_down:
                raise EventError(f"no window is at {x},{y}: {self._scene.describe()}")
        elif self._menu_takes(window, button, is_down):
            pass
        elif button not in WHEEL_DIRECTIONS or "MouseWheel" not in window.callbacks:
            self._tell(window, "Mouse", button, int(not is_down), *self._place_in(window))
        elif is_down:
            self._tell(window, "MouseWheel", 0, WHEEL_DIRECTIONS[button], *self._place_in(window))
        if is_down:
            self._buttons.add(button)
            self._grabbed = window
        else:
            self._buttons.discard(button)
            self._grabbed = self._grabbed if self._buttons else None

    # Menus

    def _menu_takes(self, window: Window, button: int, is_down: bool) -> bool:
        """A menu stays open until a choice, or the next press of a button."""
        is_taken = bool(self._popup and self._popup.window is window)
        if is_down:
            self._close_menu()
            if menu := self._glut.attached.get((window.number, button)):
                self._open_menu(_Popup(window, menu))
                return True
        return is_taken

    def _open_menu(self, popup: _Popup) -> None:
        self._popup = popup
        self._tell_menu_status(popup)
        self._finish_event()

    def _close_menu(self, choice: _Entry | None = None) -> None:
        if popup := self._popup:
            self._popup = None
            on_choice = choice and self._glut.menus[choice.menu].on_choice
            self._tell_menu_status(popup)
            if choice and on_choice:
                on_choice(choice.value)
            self._finish_event()

    def _tell_menu_status(self, popup: _Popup) -> None:
        place = self._place_in(popup.window)
        if popup.window.is_open:
            self._glut.glutSetWindow(popup.window.number)
        self._glut.glutSetMenu(popup.menu)
        self._glut.handlers["glutMenuStatusFunc"](int(self._popup is not None), *place)

    def _choose(self, label: str) -> None:
        """Looks in the open menu, then in those under the pointer, then in all the others."""
        focus, attached = self._focus(), sorted(self._glut.attached.items())
        windows = sorted(self._loop.windows.live, key=lambda window: window is not focus)
        popups = [_Popup(w, menu) for w in windows for (n, _), menu in attached if n == w.number]
        for popup in [self._popup, *popups] if self._popup else popups:
            if entry := _find(label, list(self._entries(popup.menu))):
                if popup != self._popup:
                    self._close_menu()
                    self._open_menu(popup)
                self._close_menu(entry)
                return
        entries = [entry for popup in popups for entry in self._entries(popup.menu)]
        known = f"there are {_names(entries)}" if entries else "no menu is attached to a button"
        raise EventError(f"there is no menu entry {label!r}: {known}")

    def _entries(self, menu: int, *path: bytes) -> Iterator[_Entry]:
        for label, value, submenu in self._glut.menus[menu].items:
            if not submenu:
                yield _Entry([*path, label.strip()], menu, value)
            elif submenu in self._glut.menus:
                yield from self._entries(submenu, *path, label.strip())


def _find(label: str, entries: list[_Entry]) -> _Entry | None:
    """By its whole path, or else by any ending of the path that no other entry has."""
    spellings = {label.strip().encode(code, "replace") for code in ("latin-1", "utf-8")}
    for entry in entries:
        if b"/".join(entry.path) in spellings:
            return entry
    found = [e for e in entries if spellings & {b"/".join(e.path[n:]) for n in range(len(e.path))}]
    if len({(entry.menu, entry.value) for entry in found}) > 1:
        raise EventError(f"several menu entries are called {label!r}: give one of {_names(found)}")
    return found[0] if found else None


def _names(entries: list[_Entry]) -> str:
    return ", ".join(dict.fromkeys(repr(b"/".join(e.path).decode("latin-1")) for e in entries))

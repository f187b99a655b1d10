"""A GLUT that takes its input from a script, so that the real keyboard and mouse change nothing."""

from dataclasses import dataclass, field
from time import perf_counter_ns
from typing import Any, NamedTuple

from glutpace.backend import Handler

INPUT_REGISTRARS = tuple(
    f"glut{name}"
    for name in (
        *("Keyboard", "Special", "Mouse", "Motion", "PassiveMotion", "Entry", "MenuStatus"),
        *("Multi", "Spaceball", "ButtonBox", "Dials", "Tablet", "Joystick"),
    )
)
# The window system answers these in its own, real time.
_WINDOW_CHANGES = {
    *("glutCreateWindow", "glutCreateSubWindow", "glutEnterGameMode", "glutReshapeWindow"),
    *("glutPositionWindow", "glutShowWindow", "glutHideWindow", "glutIconifyWindow"),
    *("glutPushWindow", "glutPopWindow"),
    *("glutFullScreen", "glutLeaveFullScreen", "glutFullScreenToggle"),
}


class Item(NamedTuple):
    label: bytes
    value: int = 0
    submenu: int = 0


@dataclass
class Menu:
    on_choice: Handler
    items: list[Item] = field(default_factory=list)


class ScriptedGlut:
    """Keeps the input handlers and the menus to itself, and passes on every other call."""

    def __init__(self, real: Any) -> None:
        self._real = real
        self.handlers: dict[str, Handler] = {}  # by registrar
        self.modifiers: int | None = None  # while an input callback runs
        self.changed_at_real_ns = 0  # when a window was last made, moved, resized or hidden
        self.clear()

    def clear(self) -> None:
        self.menus: dict[int, Menu] = {}
        self.attached: dict[tuple[int, int], int] = {}  # menus, by window and button
        self.warp: tuple[int, int, int] | None = None  # the window, x and y that were asked for
        self._current_menu = 0

    def __getattr__(self, name: str) -> Any:
        function = getattr(self._real, name)
        if name in _WINDOW_CHANGES:
            self.changed_at_real_ns = perf_counter_ns()
        else:
            setattr(self, name, function)
        return function

    def glutGetModifiers(self) -> int:
        return int(self._real.glutGetModifiers()) if self.modifiers is None else self.modifiers

    def glutWarpPointer(self, x: int, y: int) -> None:
        self.warp = self._real.glutGetWindow(), x, y

    def glutCreateMenu(self, on_choice: Handler) -> int:
        """The real one is never shown. It takes a window's number, as in a live run."""
        self._current_menu = int(self._real.glutCreateMenu(on_choice))
        self.menus[self._current_menu] = Menu(on_choice)
        return self._current_menu

    def glutDestroyMenu(self, menu: int) -> None:
        self._real.glutDestroyMenu(menu)
        del self.menus[menu]
        self.attached = {place: other for place, other in self.attached.items() if other != menu}

    def glutGetMenu(self) -> int:
        return self._current_menu

    def glutSetMenu(self, menu: int) -> None:
        self._current_menu = menu

    def glutSetMenuFont(self, menu: int, font: int) -> None:
        """No menu is ever drawn."""

    def glutAddMenuEntry(self, label: bytes, value: int) -> None:
        self._items().append(Item(label, value))

    def glutAddSubMenu(self, label: bytes, submenu: int) -> None:
        self._items().append(Item(label, submenu=submenu))

    def glutChangeToMenuEntry(self, item: int, label: bytes, value: int) -> None:
        self._items()[item - 1] = Item(label, value)

    def glutChangeToSubMenu(self, item: int, label: bytes, submenu: int) -> None:
        self._items()[item - 1] = Item(label, submenu=submenu)

    def glutRemoveMenuItem(self, item: int) -> None:
        del self._items()[item - 1]

    def glutAttachMenu(self, button: int) -> None:
        self.attached[self._real.glutGetWindow(), button] = self._current_menu

    def glutDetachMenu(self, button: int) -> None:
        self.attached.pop((self._real.glutGetWindow(), button), None)

    def _items(self) -> list[Item]:
        return self.menus[self._current_menu].items

"""Pop-up menus. freeglut ends the process if one changes while any is open, so changes queue."""

from collections import deque
from collections.abc import Callable
from functools import partial

from glutpace.backend import Backend
from glutpace.errors import GlutpaceError
from glutpace.loop.dispatch import Dispatcher
from glutpace.loop.lifecycle import Windows, keeping_display_mode
from glutpace.loop.window import Callback, Window
from glutpace.system.enums import GLUT


class Menu:
    def __init__(self, number: int, on_choice: Callback | None) -> None:
        self.number = number
        self.on_choice = on_choice
        self.handler: object = None  # the C function that reports its choices
        self.on_destroy: Callback | None = None
        self.items: list[Menu | None] = []  # the submenu of each
        self.data: object = None  # the program's, for glutSetMenuData

    def leads_to(self, menu: "Menu") -> bool:
        return self is menu or any(item.leads_to(menu) for item in set(self.items) if item)


class Menus:
    def __init__(self, backend: Backend, dispatcher: Dispatcher, windows: Windows) -> None:
        self._backend, self._dispatcher, self._windows = backend, dispatcher, windows
        self._glut = backend.glut
        self._changes: deque[Callable[[], object]] = deque()
        self._forget()

    def _forget(self) -> None:
        self.all: dict[int, Menu] = {}
        self.current: Menu | None = None
        self.callbacks: dict[str, Callback | None] = {}  # for "MenuState" and "MenuStatus"
        self._changes.clear()
        self._destroyed: list[Menu] = []  # by the program, and not yet by GLUT
        self._created = self._open = 0

    def create(self, on_choice: Callback | None) -> int:
        self._created += 1  # as GLUT will number it
        self.current = self.all[self._created] = Menu(self._created, on_choice)
        self._change(partial(self._create, self.current))
        return self._created

    def destroy(self, menu: Menu) -> None:
        on_destroy, menu.on_destroy = menu.on_destroy, None
        self._call_for(menu, on_destroy)
        if self.all.pop(menu.number, None):
            self.current = None if self.current is menu else self.current
            menu.items.clear()
            self._destroyed.append(menu)
            self.apply_changes()

    def edit(self, menu: Menu, function: str, *arguments: object) -> None:
        edit = getattr(self._glut, function)
        self._change(lambda: (self._glut.glutSetMenu(menu.number), edit(*arguments)))

    def attach(self, menu: Menu, function: str, window: Window, button: int) -> None:
        def change() -> None:
            if window.is_open:
                with window.made_current():
                    self._glut.glutSetMenu(menu.number)
                    getattr(self._glut, function)(button)

        self._change(change)

    def submenu(self, menu: Menu, number: int) -> Menu | None:
        submenu = self.all.get(number)
        if submenu and submenu.leads_to(menu):
            raise GlutpaceError(f"menu {number} would be inside itself: give another submenu")
        return submenu

    def destroy_all(self) -> None:
        self.callbacks.clear()
        for menu in list(self.all.values()):
            self.destroy(menu)

    def clear(self) -> None:
        """Frees every menu without a word to the program. The windows must have gone first."""
        self._destroyed += self.all.values()
        self.apply_changes()
        self._forget()

    def apply_changes(self) -> None:
        if self._dispatcher.is_locked:
            return
        while self._changes and not self._open:
            self._changes.popleft()()
        while self._destroyed and not self._open and not self._dispatcher.is_inside_glut:
            self._glut.glutDestroyMenu(self._destroyed.pop().number)

    def _change(self, change: Callable[[], object]) -> None:
        self._changes.append(change)
        self.apply_changes()

    def _create(self, menu: Menu) -> None:
        self._backend.listen("glutMenuStatusFunc", self._on_status)
        # Each has a handler of its own, because glutGetMenu does not tell which submenu was used.
        on_choice = partial(self._defer, self._call_for, menu, menu.on_choice)
        menu.handler = self._backend.callback("void(*)(int)", on_choice)
        # A menu is a window, and the program's display mode may be one that no window can have.
        with keeping_display_mode(self._glut):
            self._glut.glutInitDisplayMode(GLUT.DOUBLE)
            self._glut.glutCreateMenu(menu.handler)

    def _call_for(self, menu: Menu, callback: Callback | None, *arguments: int) -> None:
        if callback and menu.number in self.all:
            previous, self.current = self.current, menu
            try:
                self._dispatcher.deliver(callback, *arguments)
            finally:
                self.current = previous and self.all.get(previous.number)

    def _on_status(self, in_use: int, x: int, y: int) -> None:
        self._open += 1 if in_use else -1
        # As a menu closes, freeglut makes its window current, but not that window's context.
        if (number := self._glut.glutGetWindow()) in (numbers := self._windows.numbers()):
            self._glut.glutSetWindow(next((other for other in numbers if other != number), number))
            self._glut.glutSetWindow(number)
        self._defer(self._tell_status, self._glut.glutGetMenu(), in_use, x, y)

    def _defer(self, callback: Callback, *arguments: object) -> None:
        self._dispatcher.defer(self._windows.current(), callback, *arguments)

    def _tell_status(self, number: int, *status: int) -> None:
        for name, arguments in (("MenuState", status[:1]), ("MenuStatus", status)):
            if callback := self.callbacks.get(name):
                self.current = self.all.get(number)
                self._dispatcher.deliver(callback, *arguments)

"""Pop-up menus. freeglut ends the process if one changes while any is open, so changes queue."""

from collections import deque
from collections.abc import Callable
from functools import partial

from glutpace.errors import GlutpaceError
from glutpace.loop.lifecycle import DOUBLE, INIT_DISPLAY_MODE, Windows
from glutpace.loop.session import Session
from glutpace.loop.window import Callback, Window
from glutpace.system.libraries import glut
from glutpace.system.native import callback as c_callback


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
    def __init__(self, session: Session, windows: Windows) -> None:
        self._session, self._windows = session, windows
        self._changes: deque[Callable[[], object]] = deque()
        self._forget()

    def _forget(self) -> None:
        self.all: dict[int, Menu] = {}
        self.current: Menu | None = None
        self.callbacks: dict[str, Callback | None] = {}  # for "MenuState" and "MenuStatus"
        self._changes.clear()
        self._doomed: list[Menu] = []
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
            self._doomed.append(menu)
            self._carry_out()

    def edit(self, menu: Menu, function: str, *arguments: object) -> None:
        self._change(lambda: (glut.glutSetMenu(menu.number), getattr(glut, function)(*arguments)))

    def attach(self, menu: Menu, function: str, window: Window, button: int) -> None:
        def change() -> None:
            if not window.closing:
                with window.made_current():
                    glut.glutSetMenu(menu.number)
                    getattr(glut, function)(button)

        self._change(change)

    def submenu(self, menu: Menu, number: int) -> Menu | None:
        submenu = self.all.get(number)
        if submenu and submenu.leads_to(menu):
            raise GlutpaceError(f"menu {number} would be inside itself: give another submenu")
        return submenu

    def settle(self) -> None:
        """For the end of each pass of GLUT's loop."""
        self._windows.catch_up()
        self._carry_out()

    def close(self) -> None:
        try:
            with self._windows.ending():
                for menu in list(self.all.values()):
                    self.destroy(menu)
        finally:
            self._doomed += self.all.values()
            self._carry_out()
            self._forget()
            self._session.desktop.detach()
            self._windows.forget_x_errors()  # about windows that are gone

    def _carry_out(self) -> None:
        if self._windows.is_held:
            return
        while self._changes and not self._open:
            self._changes.popleft()()
        # In the middle of a pass, freeglut may be holding on to a menu's window.
        while self._doomed and not self._open and not self._session.depth:
            glut.glutDestroyMenu(self._doomed.pop().number)

    def _change(self, change: Callable[[], object]) -> None:
        self._changes.append(change)
        self._carry_out()

    def _create(self, menu: Menu) -> None:
        self._session.register("glutMenuStatusFunc", self._on_status)
        # A menu is a window, and the program's display mode may be one that no window can have.
        mode = glut.glutGet(INIT_DISPLAY_MODE)
        glut.glutInitDisplayMode(DOUBLE)
        # Each has a handler of its own, because glutGetMenu does not tell which submenu was used.
        on_choice = partial(self._windows.put_off, self._call_for, menu, menu.on_choice)
        menu.handler = c_callback("void(*)(int)", on_choice, self._session.fail)
        glut.glutCreateMenu(menu.handler)
        glut.glutInitDisplayMode(mode & 0xFFFFFFFF)

    def _call_for(self, menu: Menu, callback: Callback | None, *arguments: int) -> None:
        if callback and menu.number in self.all:
            previous, self.current = self.current, menu
            try:
                self._windows.call(callback, *arguments)
            finally:
                self.current = previous and self.all.get(previous.number)

    def _on_status(self, in_use: int, x: int, y: int) -> None:
        self._open += 1 if in_use else -1
        self._windows.rebind()
        self._windows.put_off(self._tell_status, glut.glutGetMenu(), in_use, x, y)

    def _tell_status(self, number: int, *status: int) -> None:
        for name, arguments in (("MenuState", status[:1]), ("MenuStatus", status)):
            if callback := self.callbacks.get(name):
                self.current = self.all.get(number)
                self._windows.call(callback, *arguments)

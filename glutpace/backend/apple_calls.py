"""Apple's GLUT library, with stand-ins where it lacks freeglut's calls or behaves otherwise."""

import os
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from glutpace.backend import Handler
from glutpace.errors import warn_once
from glutpace.system.enums import GLUT
from glutpace.system.libraries import gl
from glutpace.system.native import ffi

STROKE_HEIGHT = 152.381
BITMAP_HEIGHTS = {
    "8_BY_13": 14,
    "9_BY_15": 16,
    "TIMES_ROMAN_10": 14,
    "TIMES_ROMAN_24": 29,
    "HELVETICA_10": 14,
    "HELVETICA_12": 16,
    "HELVETICA_18": 23,
}
# Apple's GLUT ends the process on text that is not UTF-8. This is what each call is given.
ENCODINGS = {
    **dict.fromkeys(["glutCreateWindow", "glutSetWindowTitle", "glutSetIconTitle"], "utf-8"),
    **dict.fromkeys(["glutAddMenuEntry", "glutChangeToMenuEntry"], "latin-1"),
    **dict.fromkeys(["glutAddSubMenu", "glutChangeToSubMenu"], "latin-1"),
}


class AppleCalls:
    """Of freeglut's own calls it has the commonest. The rest raise an error that names them."""

    def __init__(self, library: Any, callback: Handler, pump: Callable[[], None]) -> None:
        self._apple, self._callback, self.glutMainLoopEvent = library, callback, pump
        self._is_initialised = False
        self._parents: dict[int, int] = {}  # of each window
        self._dead_menus: list[int] = []
        self._attached: dict[tuple[int, int], int] = {}  # menus, by window and button

    def has(self, name: str) -> bool:
        return name == "glutMainLoopEvent" or bool(self._apple.has(name))

    def __getattr__(self, name: str) -> Any:
        if name in ("glutSetMenuFont", "glutMouseWheelFunc"):
            return partial(_do_without, name)
        function = getattr(self._apple, name)
        if name in ("glutBitmapLength", "glutStrokeLength"):
            return lambda font, text: max(function(font, line) for line in text.split(b"\n"))
        return partial(_with_utf8, function, ENCODINGS[name]) if name in ENCODINGS else function

    def glutInit(self, *arguments: object) -> None:
        if not self._is_initialised:  # it stays so for good
            self._is_initialised, folder = True, os.getcwd()
            self._apple.glutInit(*arguments)
            os.chdir(folder)  # it has moved to the application's folder
            self._on_button = self._callback("void(*)(void)", self._close_current)

    def glutExit(self) -> None:
        while self._dead_menus:
            self._apple.glutDestroyMenu(self._dead_menus.pop())
        self.glutMainLoopEvent()  # windows leave the screen only in a pass

    def glutSetOption(self, option: int, value: int) -> None:
        if option != GLUT.ACTION_ON_WINDOW_CLOSE:
            _do_without("glutSetOption")

    def glutWMCloseFunc(self, on_close: Any) -> None:
        """Apple's callback only reports the button, and is not called for a destroyed window."""
        self._on_close = on_close
        self._parents[self.glutGetWindow()] = self.glutGet(GLUT.WINDOW_PARENT)
        self._apple.glutWMCloseFunc(self._on_button)

    def report_closing(self, number: int) -> None:
        """Calls the close handler as freeglut would: for subwindows first."""
        for child in [child for child, parent in self._parents.items() if parent == number]:
            self.report_closing(child)
        if self._parents.pop(number, None) is not None:
            self._in_window(number, self._on_close)
        self._attached = {key: menu for key, menu in self._attached.items() if key[0] != number}

    def glutAttachMenu(self, button: int) -> None:
        self._attached[self.glutGetWindow(), button] = self.glutGetMenu()
        self._apple.glutAttachMenu(button)

    def glutDestroyMenu(self, number: int) -> None:
        """Only detaches it for now, or Apple's GLUT would give its number to the next menu."""
        self._dead_menus.append(number)
        for (window, button), menu in self._attached.items():
            if menu == number:
                self._in_window(window, partial(self.glutDetachMenu, button))

    @staticmethod
    @cache
    def glutBitmapHeight(font: int) -> int:
        from OpenGL.GLUT import fonts

        names = {getattr(fonts, f"GLUT_BITMAP_{name}").value: name for name in BITMAP_HEIGHTS}
        return BITMAP_HEIGHTS[names[font]]

    def glutStrokeHeight(self, font: int) -> float:
        return STROKE_HEIGHT

    def glutBitmapString(self, font: int, text: bytes) -> None:
        *lines, last = text.split(b"\n")
        for line in lines:
            self.glutBitmapString(font, line)
            width, height = self.glutBitmapLength(font, line), self.glutBitmapHeight(font)
            gl.glBitmap(0, 0, 0, 0, -width, -height, ffi.NULL)
        for character in last:
            self.glutBitmapCharacter(font, character)

    def glutStrokeString(self, font: int, text: bytes) -> None:
        *lines, last = text.split(b"\n")
        for line in lines:
            gl.glPushMatrix()
            self.glutStrokeString(font, line)
            gl.glPopMatrix()
            gl.glTranslatef(0, -STROKE_HEIGHT, 0)
        for character in last:
            self.glutStrokeCharacter(font, character)

    def _close_current(self) -> None:
        self.report_closing(number := self.glutGetWindow())
        self.glutDestroyWindow(number)

    def _in_window(self, number: int, action: Callable[[], object]) -> None:
        previous = self.glutGetWindow()
        self.glutSetWindow(number)
        action()
        if previous:
            self.glutSetWindow(previous)


def _do_without(name: str, *_: object) -> None:
    warn_once(name, f"Apple's GLUT has no {name}, so this call does nothing")


def _with_utf8(function: Handler, encoding: str, *arguments: object) -> object:
    return function(
        *(a.decode(encoding, "replace").encode() if isinstance(a, bytes) else a for a in arguments)
    )

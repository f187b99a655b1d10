"""Starting GLUT, its main loop, windows and state."""

import ctypes
import os
import sys
from functools import partial
from typing import Any

from glutpace.api.c_values import Int, Text, c_int, c_string, c_unsigned, window_size
from glutpace.api.state import current_window, loop, needed_window
from glutpace.errors import GlutpaceError, warn_once
from glutpace.loop.lifecycle import WINDOW_X
from glutpace.loop.session import ACTION_ON_WINDOW_CLOSE
from glutpace.loop.window import Window
from glutpace.system.libraries import glut
from glutpace.system.native import ffi

__all__ = [
    "glutCreateSubWindow",
    "glutCreateWindow",
    "glutDestroyWindow",
    "glutDeviceGet",
    "glutEnterGameMode",
    "glutExit",
    "glutExtensionSupported",
    "glutGameModeGet",
    "glutGet",
    "glutGetModeValues",
    "glutGetWindow",
    "glutGetWindowData",
    "glutInit",
    "glutInitDisplayMode",
    "glutInitWindowSize",
    "glutLeaveGameMode",
    "glutLeaveMainLoop",
    "glutMainLoop",
    "glutMainLoopEvent",
    "glutPostRedisplay",
    "glutPostWindowRedisplay",
    "glutReshapeWindow",
    "glutSetCursor",
    "glutSetOption",
    "glutSetWindow",
    "glutSetWindowData",
    "glutSetWindowTitle",
    "glutSwapBuffers",
]

WINDOW_DOUBLEBUFFER, INIT_STATE, MENU_NUM_ITEMS, ELAPSED_TIME = 0x73, 0x7C, 0x12C, 0x2BC
INIT_WINDOW_WIDTH, INIT_WINDOW_HEIGHT, FULL_SCREEN = 0x1F6, 0x1F7, 0x1FF
HAS_JOYSTICK, JOYSTICK_BUTTONS, JOYSTICK_AXES = 0x264, 0x266, 0x267
GAME_MODE_ACTIVE, GAME_MODE_POSSIBLE = 0, 1

_game: Window | None = None


def glutInit(*arguments: Any) -> list[bytes]:
    """Takes `argv`, `argc, argv` or nothing, and returns the arguments that were not GLUT's."""
    words = [
        os.fsdecode(word)
        for argument in arguments
        for word in (argument if isinstance(argument, list | tuple) else [argument])
        if isinstance(word, str | bytes | os.PathLike)
    ]
    for index in range(2, len(words)):
        if words[index - 1] == "-geometry" and "x" not in words[index].lower():
            words[index] = "300x300" + words[index]  # freeglut would leave the size undefined
    return loop.open(words or sys.argv[:1]) or [os.fsencode(word) for word in words]


def glutInitDisplayMode(mode: Int, *ignored: object) -> None:
    if ignored:
        warn_once("commas", "glutInitDisplayMode reads one argument: join the flags with |")
    glut.glutInitDisplayMode(c_unsigned(mode))


def glutInitWindowSize(width: Int, height: Int) -> None:
    size = c_int(width), c_int(height)
    glut.glutInitWindowSize(*(window_size(*size) if min(size) > 0 else size))  # else the default


def glutMainLoop() -> None:
    """Returns when a window is closed, or after glutLeaveMainLoop, with every window gone."""
    if loop.windows.is_held:
        raise GlutpaceError("glutMainLoop cannot run inside this callback: call it from a timer")
    loop.run()


def glutMainLoopEvent() -> None:
    if not loop.windows.is_held:
        loop.run_once()


def glutLeaveMainLoop(*_: object) -> None:
    loop.leave()


def glutExit() -> None:
    if not loop.windows.is_ending:
        loop.close()


def _number(window: Window | None) -> int:
    return window.number if window else 0


def _live(number: Int) -> Window | None:
    window = loop.windows.all.get(c_int(number))
    return None if window and window.closing else window


def glutCreateWindow(title: Text = None) -> int:
    text = c_string(title)
    size = glutGet(INIT_WINDOW_WIDTH), glutGet(INIT_WINDOW_HEIGHT)
    if size != (-1, -1):  # freeglut would wait for ever for a window that X refuses
        window_size(*size)
    window = loop.open_window(partial(glut.glutCreateWindow, text))
    if not text.isascii():
        loop.desktop.set_title(text.decode(errors="replace"))
    return _number(window)


def glutSetWindowTitle(title: Text) -> None:
    needed_window("glutSetWindowTitle")
    glut.glutSetWindowTitle(text := c_string(title))
    loop.desktop.set_title(text.decode(errors="replace"))


def glutCreateSubWindow(parent: Int, x: Int, y: Int, width: Int, height: Int) -> int:
    box = c_int(x), c_int(y), c_int(width), c_int(height)
    window_size(*map(abs, box[2:]))  # a negative side counts from the parent's far edge
    if not (window := _live(parent)):
        return 0
    return _number(loop.open_window(partial(glut.glutCreateSubWindow, window.number, *box), window))


def glutEnterGameMode() -> int:
    """Where the screen's mode cannot be changed, it fills the screen with a window."""
    global _game
    previous = _game
    if glutGameModeGet(GAME_MODE_POSSIBLE):
        _game = loop.open_window(loop.windows.enter_game_mode)
    else:
        warn_once("game mode", "GLUT cannot give the screen that mode, so it keeps the one it has")
        _game = _live(glutCreateWindow(""))
        glut.glutFullScreen()
    loop.windows.aim_at(_number(_game))
    if previous:
        loop.windows.destroy(previous)
    return _number(_game)


def glutLeaveGameMode() -> None:
    if _game:
        loop.windows.destroy(_game)


def glutGameModeGet(query: Int) -> int:
    loop.open()
    if c_unsigned(query) == GAME_MODE_ACTIVE:
        return int(_game is not None and not _game.closing)
    value: int = loop.session.run(glut.glutGameModeGet, c_unsigned(query))
    return value


def glutDestroyWindow(window: Int) -> None:
    if doomed := _live(window):
        loop.windows.destroy(doomed)


def glutGetWindow() -> int:
    return _number(current_window())


def glutSetWindow(window: Int) -> None:
    if c_int(window) in loop.windows.all:
        glut.glutSetWindow(c_int(window))
    else:
        warn_once("no window", f"there is no window {window}: give what glutCreateWindow returned")


def glutSetCursor(cursor: Int) -> None:
    needed_window("glutSetCursor")
    loop.session.run(glut.glutSetCursor, c_int(cursor))
    try:
        glutGet(WINDOW_X)  # waits for the X server's answer
    except GlutpaceError:
        warn_once("cursor", "freeglut lost this cursor when an earlier loop ended: restart Python")


def glutReshapeWindow(width: Int, height: Int) -> None:
    needed_window("glutReshapeWindow")
    glut.glutReshapeWindow(*window_size(width, height))
    loop.expect_work()


def glutPostRedisplay(*_: object) -> None:
    """Safe from any thread. With no window left, there is nothing to redisplay."""
    window = current_window() or next(iter(loop.windows.live), None)
    if window and not window.closing:
        loop.post(window)


def glutPostWindowRedisplay(window: Int) -> None:
    if posted := _live(window):
        loop.post(posted)


def glutGetWindowData() -> Any:
    return needed_window("glutGetWindowData").data


def glutSetWindowData(data: object) -> None:
    needed_window("glutSetWindowData").data = data


def glutGet(query: Int) -> int:
    name = c_unsigned(query)
    if name == ELAPSED_TIME:
        return loop.elapsed_ms()
    if name == INIT_STATE:
        return int(loop.session.is_open)
    if name == ACTION_ON_WINDOW_CLOSE:
        return 1 if loop.close_action is None else loop.close_action
    if name == MENU_NUM_ITEMS:
        return len(loop.menus.current.items) if loop.menus.current else 0
    if name == WINDOW_DOUBLEBUFFER and (window := current_window()):
        return int(window.buffers.mode == "double")
    if name == FULL_SCREEN and not current_window():
        return 0
    loop.open()
    value: int = loop.session.run(glut.glutGet, name)
    return value


def glutDeviceGet(query: Int) -> int:
    loop.open()
    name = c_unsigned(query)
    if name in (JOYSTICK_BUTTONS, JOYSTICK_AXES) and not glutDeviceGet(HAS_JOYSTICK):
        return 0
    value: int = loop.session.run(glut.glutDeviceGet, name)
    return value


def glutExtensionSupported(extension: Text) -> int:
    needed_window("glutExtensionSupported")
    name = c_string(extension).partition(b"\0")[0]
    return glut.glutExtensionSupported(name) if name else 0  # freeglut would search for ever


def glutSetOption(option: Int, value: Int) -> None:
    loop.open()
    if c_unsigned(option) == ACTION_ON_WINDOW_CLOSE:
        loop.close_action = c_int(value)
    else:
        glut.glutSetOption(c_unsigned(option), c_int(value))


def glutGetModeValues(query: Int, size: Any = None) -> list[int]:
    """Returns the values as a list, so the ctypes out-parameter `size` can be left out."""
    loop.open()
    count = ffi.new("int *")
    values = glut.glutGetModeValues(c_unsigned(query), count)
    if size is not None:
        pointer = ctypes.POINTER(ctypes.c_int)
        ctypes.cast(pointer.from_param(size), pointer)[0] = count[0]
    return list(values[0 : count[0]]) if values else []


def glutSwapBuffers(*_: object) -> None:
    """Holds the frame until its deadline. With no window left, there is nothing to show."""
    if window := current_window():
        loop.presenter.swap(window)

"""Starting GLUT, its main loop, windows and state."""

import ctypes
import os
import sys
from functools import partial
from typing import Any

from glutpace.api.c_values import Int, Text, c_int, c_string, c_unsigned, window_size
from glutpace.api.methods import is_given_self
from glutpace.api.state import current_window, glut, loop, needed_window
from glutpace.errors import GlutpaceError, warn_once
from glutpace.loop.window import Window
from glutpace.system.enums import GLUT
from glutpace.system.native import ffi

_OUR_QUERIES = {GLUT.INIT_STATE, GLUT.ACTION_ON_WINDOW_CLOSE, GLUT.MENU_NUM_ITEMS}
_OUR_QUERIES |= {GLUT.WINDOW_DOUBLEBUFFER, GLUT.FULL_SCREEN}

_scheduler, _open = loop.scheduler, loop.windows.live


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
    if loop.dispatcher.is_locked:
        raise GlutpaceError("glutMainLoop cannot run inside this callback: call it from a timer")
    loop.run()


def glutMainLoopEvent() -> None:
    if not loop.dispatcher.is_locked:
        loop.run_once()


def glutLeaveMainLoop(*_: object) -> None:
    loop.leave()


def glutExit() -> None:
    loop.close()


def _number(window: Window | None) -> int:
    return window.number if window else 0


def _live(number: Int) -> Window | None:
    return loop.windows.find(c_int(number))


def glutCreateWindow(title: Text = None) -> int:
    text = c_string(title)
    size = glutGet(GLUT.INIT_WINDOW_WIDTH), glutGet(GLUT.INIT_WINDOW_HEIGHT)
    if size != (-1, -1):  # freeglut would wait for ever for a window that X refuses
        window_size(*size)
    window = loop.open_window(partial(glut.glutCreateWindow, text))
    if not text.isascii():
        loop.backend.desktop.set_title(text.decode(errors="replace"))
    return _number(window)


def glutSetWindowTitle(title: Text) -> None:
    needed_window("glutSetWindowTitle")
    glut.glutSetWindowTitle(text := c_string(title))
    loop.backend.desktop.set_title(text.decode(errors="replace"))


def glutCreateSubWindow(parent: Int, x: Int, y: Int, width: Int, height: Int) -> int:
    box = c_int(x), c_int(y), c_int(width), c_int(height)
    window_size(*map(abs, box[2:]))  # a negative side counts from the parent's far edge
    if not (window := _live(parent)):
        return 0
    return _number(loop.open_window(partial(glut.glutCreateSubWindow, window.number, *box), window))


def glutEnterGameMode() -> int:
    """Where the screen's mode cannot be changed, it fills the screen with a window."""
    previous = _game_window()
    if glutGameModeGet(GLUT.GAME_MODE_POSSIBLE):
        if window := loop.open_window(loop.windows.enter_game_mode):
            window.game_mode = "real"
    else:
        warn_once("game mode", "GLUT cannot give the screen that mode, so it keeps the one it has")
        if window := _live(glutCreateWindow("")):
            window.game_mode = "imitated"
            glut.glutFullScreen()
    loop.windows.tidy_in_next_pass(_number(window))
    if previous:
        loop.close_window(previous)
    return _number(window)


def _game_window() -> Window | None:
    return next((window for window in loop.windows.live if window.game_mode), None)


def glutLeaveGameMode() -> None:
    glutDestroyWindow(_number(_game_window()))


def glutGameModeGet(query: Int) -> int:
    if c_unsigned(query) == GLUT.GAME_MODE_ACTIVE:
        return int(_game_window() is not None)
    return _ask("glutGameModeGet", query)


def glutDestroyWindow(window: Int) -> None:
    if found := _live(window):
        loop.close_window(found)


def glutGetWindow() -> int:
    return _number(current_window())


def glutSetWindow(window: Int) -> None:
    if c_int(window) in loop.windows.numbers():
        glut.glutSetWindow(c_int(window))
    else:
        warn_once("no window", f"there is no window {window}: give what glutCreateWindow returned")


def glutSetCursor(cursor: Int) -> None:
    needed_window("glutSetCursor")
    loop.dispatcher.run(glut.glutSetCursor, c_int(cursor))
    try:
        glutGet(GLUT.WINDOW_X)  # waits for the X server's answer
    except GlutpaceError:
        warn_once("cursor", "freeglut lost this cursor when an earlier loop ended: restart Python")


def glutReshapeWindow(width: Int, height: Int) -> None:
    needed_window("glutReshapeWindow")
    glut.glutReshapeWindow(*window_size(width, height))
    loop.expect_work()


def glutHideWindow(*_: object) -> None:
    needed_window("glutHideWindow").is_offscreen = True
    glut.glutHideWindow()
    loop.expect_work()


def glutShowWindow(*_: object) -> None:
    needed_window("glutShowWindow").is_offscreen = False
    glut.glutShowWindow()
    loop.expect_work()


def glutPostRedisplay(*_: object) -> None:
    """Safe from any thread. With no window left, there is nothing to redisplay."""
    if len(_open) == 1 and _open == _scheduler.asked and _open[0].posted_ns is not None:
        return  # Some programs post once for each thing that moves.
    window = current_window() or next(iter(_open), None)
    if window and window.is_open:
        loop.post(window)


def glutPostWindowRedisplay(window: Int) -> None:
    if posted := _live(window):
        loop.post(posted)


def glutGetWindowData() -> Any:
    return needed_window("glutGetWindowData").data


def glutSetWindowData(data: object) -> None:
    needed_window("glutSetWindowData").data = data


def glutGet(query: Int, *spare: Any) -> int:
    if query == GLUT.ELAPSED_TIME:
        return loop.elapsed_ms()
    if _open and isinstance(query, int) and query not in _OUR_QUERIES and query >= 0:
        answer: int = glut.glutGet(query)
        if loop.dispatcher.failure:
            loop.dispatcher.raise_failure()
        return answer
    name = c_unsigned(spare[0] if is_given_self(glutGet, (query, *spare)) else query)
    if name == GLUT.ELAPSED_TIME:
        return loop.elapsed_ms()
    if name == GLUT.INIT_STATE:
        return int(loop.is_open)
    if name == GLUT.ACTION_ON_WINDOW_CLOSE:
        action = loop.close_action
        return GLUT.ACTION_GLUTMAINLOOP_RETURNS if action is None else action
    if name == GLUT.MENU_NUM_ITEMS:
        return len(loop.menus.current.items) if loop.menus.current else 0
    if name == GLUT.WINDOW_DOUBLEBUFFER and (window := current_window()):
        return int(window.buffers.mode == "double")
    if name == GLUT.FULL_SCREEN and not current_window():
        return 0
    return _ask("glutGet", name)


def glutGetModifiers(*_: object) -> int:
    loop.open()
    held = loop.events.modifiers
    return int(loop.dispatcher.run(glut.glutGetModifiers)) if held is None else held


def glutDeviceGet(query: Int) -> int:
    counts = c_unsigned(query) in (GLUT.JOYSTICK_BUTTONS, GLUT.JOYSTICK_AXES)
    return 0 if counts and not glutDeviceGet(GLUT.HAS_JOYSTICK) else _ask("glutDeviceGet", query)


def _ask(function: str, query: Int) -> int:
    loop.open()
    return int(loop.dispatcher.run(getattr(glut, function), c_unsigned(query)))


def glutExtensionSupported(extension: Text) -> int:
    needed_window("glutExtensionSupported")
    name = c_string(extension).partition(b"\0")[0]
    return glut.glutExtensionSupported(name) if name else 0  # freeglut would search for ever


def glutSetOption(option: Int, value: Int) -> None:
    loop.open()
    if c_unsigned(option) == GLUT.ACTION_ON_WINDOW_CLOSE:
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

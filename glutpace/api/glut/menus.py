"""GLUT's menu functions. As in freeglut, a call on a missing menu or item does nothing."""

from collections.abc import Callable
from typing import Any

from glutpace.api.c_values import BITMAP_FONTS, Font, Int, Text, c_font, c_int, latin1
from glutpace.api.glut.callbacks import Null, checked
from glutpace.api.state import current_window, loop

_menus = loop.menus


def glutCreateMenu(func: Callable[[int], object] | Null) -> int:
    callback = checked(func, "glutCreateMenu", "value")
    loop.open()
    return _menus.create(callback)


def glutDestroyMenu(menu: Int) -> None:
    if doomed := _menus.all.get(c_int(menu)):
        _menus.destroy(doomed)


def glutGetMenu() -> int:
    return _menus.current.number if _menus.current else 0


def glutSetMenu(menu: Int) -> None:
    _menus.current = _menus.all.get(c_int(menu), _menus.current)


def glutSetMenuFont(menu: Int, font: Font) -> None:
    address = c_font(font, BITMAP_FONTS)
    if (target := _menus.all.get(c_int(menu))) and address is not None:
        _menus.edit(target, "glutSetMenuFont", target.number, address)


def glutAddMenuEntry(label: Text, value: Int) -> None:
    if menu := _menus.current:
        _menus.edit(menu, "glutAddMenuEntry", latin1(label), c_int(value))
        menu.items.append(None)


def glutAddSubMenu(label: Text, submenu: Int) -> None:
    if (menu := _menus.current) and (child := _menus.submenu(menu, c_int(submenu))):
        _menus.edit(menu, "glutAddSubMenu", latin1(label), child.number)
        menu.items.append(child)


def glutChangeToMenuEntry(item: Int, label: Text, value: Int) -> None:
    if (menu := _menus.current) and 0 < (number := c_int(item)) <= len(menu.items):
        _menus.edit(menu, "glutChangeToMenuEntry", number, latin1(label), c_int(value))
        menu.items[number - 1] = None


def glutChangeToSubMenu(item: Int, label: Text, submenu: Int) -> None:
    menu, number = _menus.current, c_int(item)
    if menu and 0 < number <= len(menu.items) and (child := _menus.submenu(menu, c_int(submenu))):
        _menus.edit(menu, "glutChangeToSubMenu", number, latin1(label), child.number)
        menu.items[number - 1] = child


def glutRemoveMenuItem(item: Int) -> None:
    if (menu := _menus.current) and 0 < (number := c_int(item)) <= len(menu.items):
        _menus.edit(menu, "glutRemoveMenuItem", number)
        del menu.items[number - 1]


def glutAttachMenu(button: Int) -> None:
    if _menus.current and (window := current_window()):
        _menus.attach(_menus.current, "glutAttachMenu", window, c_int(button))


def glutDetachMenu(button: Int) -> None:
    # freeglut wants some menu to be current, though it does not matter which.
    menu = next(iter(_menus.all.values()), None)
    if menu and (window := current_window()):
        _menus.attach(menu, "glutDetachMenu", window, c_int(button))


def glutGetMenuData() -> Any:
    return _menus.current and _menus.current.data


def glutSetMenuData(data: object) -> None:
    if _menus.current:
        _menus.current.data = data


def glutMenuDestroyFunc(function: Callable[[], object] | Null) -> None:
    if _menus.current:
        _menus.current.on_destroy = checked(function, "glutMenuDestroyFunc", "")


def glutMenuStateFunc(function: Callable[[int], object] | Null) -> None:
    _menus.callbacks["MenuState"] = checked(function, "glutMenuStateFunc", "status")


def glutMenuStatusFunc(function: Callable[[int, int, int], object] | Null) -> None:
    _menus.callbacks["MenuStatus"] = checked(function, "glutMenuStatusFunc", "status, x, y")

"""Reads an event such as `key=ctrl+s` into the single actions that a user would take."""

import string
from collections.abc import Callable
from typing import NamedTuple

SHIFT, CTRL, ALT = 1, 2, 4  # as glutGetModifiers has them
BUTTONS = {"left": 0, "middle": 1, "right": 2, "wheelup": 3, "wheeldown": 4}
MAX_SIDE_PX = 16_383  # WebP's limit
MAX_COORDINATE_PX = 32_767  # X's

# A US keyboard.
_PLAIN = string.ascii_lowercase + "`1234567890-=[]\\;',./"
_SHIFTED = string.ascii_uppercase + '~!@#$%^&*()_+{}|:"<>?'
WITH_SHIFT = dict(zip(_PLAIN.encode(), _SHIFTED.encode(), strict=True))
_WITHOUT_SHIFT = {shifted: plain for plain, shifted in WITH_SHIFT.items()}


class EventError(ValueError):
    """An event is misspelt, or cannot be given to the program as it now is."""


class Key(NamedTuple):
    code: int  # of its character without Shift, or GLUT's for a special key
    is_special: bool = False
    modifier: int = 0


_FUNCTION_KEYS = range(1, 13)
_SPECIAL_NAMES = "left", "up", "right", "down", "pageup", "pagedown", "home", "end", "insert"
_NAMED_KEYS = {
    **{name: Key(code) for name, code in (("backspace", 8), ("tab", 9), ("delete", 127))},
    **{name: Key(code) for name, code in (("return", 13), ("enter", 13), ("space", 32))},
    **dict.fromkeys(["escape", "esc"], Key(27)),
    **{f"f{code}": Key(code, True) for code in _FUNCTION_KEYS},
    **{name: Key(code, True) for code, name in enumerate(_SPECIAL_NAMES, start=100)},
    "shift": Key(112, True, SHIFT),
    "ctrl": Key(114, True, CTRL),
    "alt": Key(116, True, ALT),
}


class Stroke(NamedTuple):
    key: Key
    is_down: bool


class Move(NamedTuple):
    x: int
    y: int


class Button(NamedTuple):
    button: int
    is_down: bool
    x: int
    y: int


class Choose(NamedTuple):
    label: str


class Resize(NamedTuple):
    width: int
    height: int


Action = Stroke | Move | Button | Choose | Resize


def _keys_for(name: str) -> list[Key]:
    """The keys to hold for one character or name: Shift comes first if it is needed."""
    if len(name) == 1 and (code := ord("\r" if name == "\n" else name)) <= 0xFF:
        is_shifted = code in _WITHOUT_SHIFT
        return [_NAMED_KEYS["shift"], Key(_WITHOUT_SHIFT[code])] if is_shifted else [Key(code)]
    if key := _NAMED_KEYS.get(name.lower().replace("_", "")):
        return [key]
    raise EventError(
        f"there is no key {name!r}: give one Latin-1 character, or Space, Return, Escape, Tab,"
        " Backspace, Delete, Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, F1 to F12,"
        " Shift, Ctrl or Alt"
    )


def _chord(text: str) -> list[Key]:
    *others, start = text[:-1].split("+")  # the last character may be a plus itself
    return [*dict.fromkeys(k for name in (*others, start + text[-1:]) for k in _keys_for(name))]


def _down(text: str) -> list[Action]:
    return [Stroke(key, True) for key in _chord(text)]


def _up(text: str) -> list[Action]:
    return [Stroke(key, False) for key in reversed(_chord(text))]


def _press(text: str) -> list[Action]:
    return _down(text) + _up(text)


def _points(text: str, form: str, is_path: bool = False) -> list[Move]:
    try:
        numbers = [int(word) for word in text.split(",")]
    except ValueError:
        numbers = []
    count = len(numbers)
    fits = count >= 4 and count % 2 == 0 if is_path else count == 2
    if not fits or max(map(abs, numbers)) > MAX_COORDINATE_PX:
        raise EventError(f"give whole numbers of pixels, as {form}")
    return list(map(Move, numbers[::2], numbers[1::2]))


def _drag(text: str, is_path: bool = True) -> list[Action]:
    form = "X,Y,X,Y" if is_path else "X,Y"
    numbers, _, last = text.rpartition(",")
    if not (name := last.strip().lower()).isalpha() or "," not in numbers:
        numbers, name = text, "left"
    if name not in BUTTONS:
        raise EventError(f"there is no button {last!r}: give one of {', '.join(BUTTONS)}")
    path = _points(numbers, f"{form} or {form},right", is_path)
    if min(path[0]) < 0:
        raise EventError("that is outside the picture, whose top left corner is 0,0")
    button = BUTTONS[name]
    return [Button(button, True, *path[0]), *path[1:], Button(button, False, *path[-1])]


def _resize(text: str) -> list[Action]:
    (size,) = _points(text, "WIDTH,HEIGHT")
    if not 0 < min(size) <= max(size) <= MAX_SIDE_PX:
        raise EventError(f"give sides from 1 to {MAX_SIDE_PX:,}")
    return [Resize(*size)]


_READERS: dict[str, Callable[[str], list[Action]]] = {
    "key": _press,
    "down": _down,
    "up": _up,
    "type": lambda text: [action for character in text for action in _press(character)],
    "click": lambda text: _drag(text, is_path=False),
    "mousedown": lambda text: _drag(text, is_path=False)[:1],
    "mouseup": lambda text: _drag(text, is_path=False)[1:],
    "drag": _drag,
    "move": lambda text: [*_points(text, "X,Y")],
    "menu": lambda text: [Choose(text)],
    "size": _resize,
}


def read_event(event: str) -> list[Action]:
    kind, _, value = event.partition("=")
    if not (value and (read := _READERS.get(kind.strip().lower()))):
        kinds = ", ".join(_READERS)
        raise EventError(f"{event!r} is not an event: write KIND=VALUE, with a kind from {kinds}")
    try:
        return read(value)
    except EventError as error:
        raise EventError(f"{event}: {error}") from None


def is_hot_key(actions: list[Action]) -> bool:
    return any(actions == _press(f"shift+f{number}") for number in _FUNCTION_KEYS)


def read_timed_event(text: str) -> tuple[int, list[Action]]:
    """Reads `FRAME:EVENT`."""
    frame, colon, event = text.partition(":")
    if not (colon and frame.strip().isdecimal()):
        raise EventError(f"{text!r} has no frame number: write FRAME:EVENT, such as 30:key=w")
    return int(frame), read_event(event)

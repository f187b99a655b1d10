"""The input that both programs get, chosen from what the source mentions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

Event = tuple[str | int, ...]  # the name of a callback, and its arguments

MAX_KEYS = 48
DOWN, UP = 0, 1
SHIFT = 1

_MODIFIERS = {"Shift": SHIFT, "Ctrl": 2, "Alt": 4}
_BUTTONS = {"left": 0, "middle": 1, "right": 2}
_WHEEL = {"up": (3, 1), "down": (4, -1)}  # as a button, and as a direction
_ARROWS = {"Left": 100, "Up": 101, "Right": 102, "Down": 103}
_SPECIAL_KEYS = {f"F{number}": number for number in range(1, 13)} | _ARROWS
_SPECIAL_KEYS |= {"Page_Up": 104, "Page_Down": 105, "Home": 106, "End": 107, "Insert": 108}
_KEY_NAMES = {8: "Backspace", 9: "Tab", 13: "Enter", 27: "Esc", 32: "Space", 127: "Delete"}
_ESCAPES = {r"\b": 8, r"\t": 9, r"\r": 13, r"\n": 13, r"\e": 27, r"\'": 39, "\\\\": 92}
# As fractions of the window's width and height: where each drag starts, passes and ends.
_DRAGS = [
    [(0.2, 0.25), (0.3, 0.3), (0.4, 0.45)],
    [(0.75, 0.35), (0.7, 0.5), (0.6, 0.8)],
    [(0.5, 0.5), (0.35, 0.6), (0.15, 0.85)],
]


class Input(NamedTuple):
    """The program ticks and draws after each burst of events, as it would while a key is held."""

    name: str
    bursts: list[list[Event]]
    modifiers: int = 0


def inputs(text: str, width: int, height: int) -> Iterator[Input]:
    """Keys come both before the mouse and after it, since either may be what starts a game."""
    drags = [[(int(x * width), int(y * height)) for x, y in drag] for drag in _DRAGS]
    modifiers = {n: bit for n, bit in _MODIFIERS.items() if f"GLUT_ACTIVE_{n.upper()}" in text}
    keys = list(_keys(text, *drags[0][0]))
    yield from keys
    for name, button in _BUTTONS.items():
        for points in drags if name == "left" else drags[button : button + 1]:
            yield _drag(f"a {name} drag from {points[0]} to {points[-1]}", button, points)
    for name, bit in modifiers.items():
        yield _drag(f"a left drag with {name}", 0, drags[1])._replace(modifiers=bit)
    for name, (button, direction) in _WHEEL.items():
        turn: list[Event] = [("Mouse", button, state, *drags[0][0]) for state in (DOWN, UP)]
        yield Input(f"the wheel {name}", [[*turn, ("MouseWheel", 0, direction, *drags[0][0])]])
    for key in reversed(keys):
        if key.name not in ("the key Esc", "the key 'q'", "the key 'Q'"):
            yield key._replace(name=f"{key.name}, again")


def _drag(name: str, button: int, points: list[tuple[int, int]]) -> Input:
    press: list[Event] = [("PassiveMotion", *points[0]), ("Mouse", button, DOWN, *points[0])]
    moves: list[Event] = [("Motion", *point) for point in points[1:]]
    return Input(name, [press, moves, [("Mouse", button, UP, *points[-1])]])


def _keys(text: str, x: int, y: int) -> Iterator[Input]:
    def press(name: str, kind: str, code: int, modifiers: int = 0) -> Input:
        bursts: list[list[Event]] = [[(kind, code, x, y)], [(f"{kind}Up", code, x, y)]]
        return Input(f"the key {name}", bursts, modifiers)

    for code in mentioned_keys(text):
        name = _KEY_NAMES.get(code, repr(chr(code)))
        yield press(name, "Keyboard", code, SHIFT * chr(code).isupper())
    for name, code in _SPECIAL_KEYS.items():
        if name in _ARROWS or re.search(rf"GLUT_KEY_{name.upper()}\b", text):
            yield press(name.replace("_", " "), "Special", code)


def mentioned_keys(text: str) -> list[int]:
    """Character constants, and the numbers that stand where a key's code would."""
    codes = []
    for constant in re.findall(r"'(\\.\w{0,2}|[ -~])'", text):
        if escape := re.fullmatch(r"\\([0-7]+)|\\x([\da-fA-F]+)", constant):
            codes.append(int(escape[1], 8) if escape[1] else int(escape[2], 16))
        else:
            codes.append(_ESCAPES.get(constant, ord(constant[0])))
    place = r"\bcase|\b(?:k|c|ch|\w*key\w*)\s*(?:==|\[)|#\s*define\s+\w*(?:key|esc|space|enter)\w*"
    numbers = re.findall(rf"(?i)(?:{place})\s*(0x[\da-f]{{2}}|\d{{1,3}})\b", text)
    codes += [
        int(n, 16 if "x" in n.lower() else 8 if re.match("0[0-7]+$", n) else 10) for n in numbers
    ]
    typeable = (code for code in codes if code in _KEY_NAMES or ord("!") <= code <= ord("~"))
    return list(dict.fromkeys([*typeable, ord(" ")]))[:MAX_KEYS]

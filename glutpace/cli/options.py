"""Options that several commands share, and the readers of their values."""

import argparse
import math
from collections.abc import Callable
from functools import partial
from typing import Literal

from glutpace.timing.units import checked_fps

Options = argparse.Namespace
Parser = argparse.ArgumentParser

C_ENDINGS = ".c", ".cpp", ".cc", ".cxx", ".c++"


def _number(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def checked_by(check: Callable[[object], float]) -> Callable[[str], float]:
    """Reads a number as the function that takes it would, so that both give the same advice."""

    def read(text: str) -> float:
        try:
            return check(_number(text))
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def frame_rate(text: str) -> float | Literal["monitor"]:
    return "monitor" if text.lower() == "monitor" else checked_by(checked_fps)(text)


def checked_drawing_time(ms: object) -> float:
    from glutpace.playback.slow_drawing import checked_draw_ms  # which most runs never load

    return checked_draw_ms(ms)


def positive(kind: Callable[[float], float]) -> Callable[[str], float]:
    def read(text: str) -> float:
        number = _number(text)
        if isinstance(number, str) or not 0 < number < math.inf or kind(number) != number:
            whole = "whole " * (kind is int)
            raise argparse.ArgumentTypeError(f"{text!r} will not do: give a {whole}number above 0")
        return kind(number)

    return read


def add_picture_options(parser: Parser) -> None:
    """Those that change what the window shows, and so mean the same live and in a capture."""
    add = parser.add_argument
    cap = "the cap (default 60), 0 for none, or 'monitor'"
    add("--fps", type=frame_rate, metavar="N", help=cap)
    add("--buffer", type=str.lower, choices=["single", "double"], help="default: as asked for")
    stretch = "stretch each frame's drawing over this long, to watch it"
    add("--draw-ms", type=checked_by(checked_drawing_time), metavar="MS", help=stretch)
    add("--hud", action="store_true", help="show the overlay")


def add_live_options(parser: Parser) -> None:
    add_picture_options(parser)
    add = parser.add_argument
    add("--adaptive", action="store_true", help="step down to a rate that the program can hold")
    vsync = "default: as the driver has it, but off for a cap well above the monitor's rate"
    add("--vsync", type=str.lower, choices=["on", "off"], help=vsync)
    add("--log", metavar="FILE.csv", help="write a row for each frame")
    add("--seconds", type=positive(float), metavar="S", help="end after this long")
    add("--headless", action="store_true", help="use a private X server instead of the screen")
    add("--no-hotkeys", action="store_true", help="leave Shift+F1 to Shift+F12 to the program")


def add_c_options(parser: Parser) -> None:
    add = parser.add_argument_group("for C and C++ sources").add_argument
    add_many = partial(add, action="append", default=[])
    add_many("-I", dest="include_dirs", metavar="DIR", help="look for headers there too")
    add_many("-D", dest="defines", metavar="NAME[=VALUE]", help="define a macro")
    add("--encoding", default="utf-8", help="of the sources (default utf-8)")


def add_script(parser: Parser) -> None:
    add_c_options(parser)
    add = parser.add_argument
    add("-m", dest="is_module", action="store_true", help="SCRIPT names a module or a package")
    what = "a Python file, or all of a program's .c or .cpp files; then its arguments"
    add("script", nargs=argparse.PARSER, metavar="SCRIPT", help=what)

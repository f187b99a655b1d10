"""What C has from the operating system, besides files."""

import os
import sys
import time

_last_error = OSError(0, "Success")


def last_error() -> OSError:
    """Why the last file or image could not be opened."""
    return _last_error


def note_error(error: OSError) -> None:
    global _last_error
    _last_error = error


def clear_console() -> None:
    if sys.stdout.isatty():
        os.system("cls" if sys.platform == "win32" else "clear")


def tm_fields(moment: time.struct_time) -> tuple[int, ...]:
    """In Python's order, but counted as C counts them."""
    year, month, *day_and_time, weekday, day_of_year, is_dst = moment
    return year - 1900, month - 1, *day_and_time, (weekday + 1) % 7, day_of_year - 1, is_dst

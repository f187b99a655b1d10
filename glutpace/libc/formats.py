"""The formats of printf, whose syntax scanf shares."""

import math
import re
from typing import Any

from glutpace.libc.arithmetic import signed
from glutpace.libc.memory import text

CONVERSION = re.compile(
    r"%([-+ #0]*)(\*?\d*)(?:\.(\*|\d*))?([hlLzjt]*|I64)(\[\^?\]?[^\]]*\]|[a-zA-Z%])"
)
INTEGER_BITS = {"hh": 8, "h": 16, "": 32}


def sprintf(template: str, *values: Any) -> str:
    """For a format that is known only when the program runs, or that an f-string cannot follow."""
    rest = iter(values)

    def convert(found: re.Match[str]) -> str:
        flags, width, precision, size, kind = found.groups()
        if kind not in "diuxXofFeEgGacsp":
            return "%" if kind == "%" else found[0]
        # C prints whatever it finds in place of a missing value.
        width = next(rest, 0) if width == "*" else int(width or 0)
        precision = "-1" if precision is None else precision
        digits = next(rest, 0) if precision == "*" else int(precision or 0)
        value: Any = next(rest, "" if kind == "s" else 0)
        if width < 0:
            flags, width = flags + "-", -width
        if kind in "diuxXo":
            return _integer(int(value), flags, width, digits, INTEGER_BITS.get(size, 64), kind)
        if kind == "p":
            value, kind = "(nil)" if value is None else hex(id(value)), "s"
        elif kind == "a":
            value, kind = re.sub(r"\.?0*p", "p", float(value).hex()), "s"
        elif kind == "s":
            value = "(null)" if value is None else text(value)
        elif kind == "c":
            value &= 0xFF
        elif not math.isfinite(value):
            flags = flags.replace("0", "")
        return f"%{flags}{width or ''}{f'.{digits}' * (digits >= 0)}{kind}" % (value,)

    return CONVERSION.sub(convert, template)


def _integer(value: int, flags: str, width: int, digits: int, bits: int, kind: str) -> str:
    """`digits` is the least number of them, or negative where the format gives none."""
    if kind in "di":
        value = signed(value, bits)
        prefix = "-" if value < 0 else "+" if "+" in flags else " " * (" " in flags)
    else:
        value %= 2**bits
        prefix = "0" + kind if value and "#" in flags and kind in "xX" else ""
    body = format(abs(value), kind if kind in "xXo" else "d") if value or digits else ""
    if "#" in flags and kind == "o":
        body = "0" + body.lstrip("0")
    if digits < 0 and "0" in flags and "-" not in flags:
        digits = width - len(prefix)
    whole = prefix + body.zfill(digits)
    return whole.ljust(width) if "-" in flags else whole.rjust(width)

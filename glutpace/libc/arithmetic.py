"""C's arithmetic, where Python's differs or raises."""

import ctypes
import math
import sys
from collections.abc import Callable

C_LIBRARY = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
_single = memoryview(bytearray(4)).cast("f")  # several times as fast as a new c_float


def f32(x: float) -> float:
    """Rounded as a `float` is."""
    _single[0] = x
    return x if type(x) is _NotFinite else _single[0]


def signed(x: int, bits: int) -> int:
    """Wrapped around as a signed integer of that width is."""
    half = 1 << bits - 1
    return (x + half) % (2 * half) - half


def rem(a: int, b: int) -> int:
    """C's `a % b`, which has the sign of `a`."""
    return a % abs(b) if a >= 0 else -(-a % abs(b))


def quotient(a: int, b: int) -> int:
    """C's `a / b` for integers that may be too long for `int(a / b)`."""
    return (a - rem(a, b)) // b


class _NotFinite(float):
    """Infinite or not a number. It spreads as in C, and `int` or `floor` of it does not raise."""

    def _as_integer(self) -> int:
        return -(2**31)

    __int__ = __trunc__ = __floor__ = __ceil__ = _as_integer


def _spreading(result: float) -> float:
    return result if result is NotImplemented or math.isfinite(result) else _NotFinite(result)


def _spreading_method(name: str) -> Callable[..., float]:
    operation = getattr(float, name)
    return lambda *operands: _spreading(operation(*operands))


for _name in "add radd sub rsub mul rmul truediv rtruediv pow mod neg abs".split():  # noqa: SIM905
    setattr(_NotFinite, f"__{_name}__", _spreading_method(f"__{_name}__"))


def fdiv(a: float, b: float) -> float:
    """C's `a / b`, which is infinite or not a number where `b` is 0."""
    return a / b if b else _NotFinite(a * math.copysign(math.inf, b))


def round_away(x: float) -> float:
    """C's `round`, which takes halves away from 0. It is an int, unless `x` is not finite."""
    if not math.isfinite(x):
        return _NotFinite(x)
    whole = math.trunc(x)
    return whole + math.trunc(2 * (x - whole))


def _never_raising(name: str) -> Callable[..., float]:
    """The function of `math`, with the C library's answer where that raises."""
    in_python, in_c = getattr(math, name), C_LIBRARY[name]
    in_c.restype = ctypes.c_double

    def function(*operands: float) -> float:
        try:
            result: float = in_python(*operands)
        except (ValueError, OverflowError):
            result = in_c(*map(ctypes.c_double, operands))
        return result if math.isfinite(result) else _NotFinite(result)

    return function


sin, cos, tan, sinh, cosh = map(_never_raising, ("sin", "cos", "tan", "sinh", "cosh"))
exp, log, log2, log10 = map(_never_raising, ("exp", "log", "log2", "log10"))
pow, fmod, _asin, _acos = map(_never_raising, ("pow", "fmod", "asin", "acos"))


def sqrt(x: float) -> float:
    """Written out, as programs call it for every vertex."""
    return math.sqrt(x) if 0 <= x < math.inf else _NotFinite(x if x > 0 else math.nan)


def asin(x: float) -> float:
    return _asin(_within_one(x))


def acos(x: float) -> float:
    return _acos(_within_one(x))


def _within_one(x: float) -> float:
    """A cosine that C's floats would round to 1 can be a hair over it in doubles."""
    return x if -1 <= x <= 1 else f32(x)

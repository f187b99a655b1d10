"""C's arithmetic, where Python's differs or raises."""

import ctypes
import math
import sys
from collections.abc import Callable

_C = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
RAND_MAX = 0x7FFF if sys.platform == "win32" else 0x7FFF_FFFF
rand: Callable[[], int] = _C.rand
_state48 = 0  # glibc's
_single = memoryview(bytearray(4)).cast("f")  # several times as fast as a new c_float


def srand(seed: int) -> None:
    _C.srand(ctypes.c_uint(seed))


def srand48(seed: int) -> None:
    global _state48
    _state48 = (seed & 0xFFFF_FFFF) << 16 | 0x330E


def drand48() -> float:
    """POSIX fixes this generator's constants. Windows lacks it."""
    global _state48
    _state48 = (_state48 * 0x5_DEEC_E66D + 11) % 2**48
    return _state48 / 2**48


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


def _spreading(operation: Callable[..., float]) -> Callable[..., float]:
    def method(*operands: float) -> float:
        result = operation(*operands)
        return result if result is NotImplemented or math.isfinite(result) else _NotFinite(result)

    return method


for _name in "add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "rtruediv", "neg", "abs":
    setattr(_NotFinite, f"__{_name}__", _spreading(getattr(float, f"__{_name}__")))
_NAN = _NotFinite(math.nan)


def fdiv(a: float, b: float) -> float:
    """C's `a / b`, which is infinite or not a number where `b` is 0."""
    return a / b if b else _NotFinite(a * math.copysign(math.inf, b))


def round_away(x: float) -> int:
    """C's `round`, which takes halves away from 0."""
    whole = math.trunc(x)
    return whole + math.trunc(2 * (x - whole)) if math.isfinite(x) else whole


def sqrt(x: float) -> float:
    return math.sqrt(x) if x >= 0 else _NAN


def asin(x: float) -> float:
    return math.asin(_within_one(x))


def acos(x: float) -> float:
    return math.acos(_within_one(x))


def _within_one(x: float) -> float:
    """A cosine that C's floats would round to 1 can be a hair over it in doubles."""
    return x if -1 <= x <= 1 else f32(x) if abs(f32(x)) == 1 else math.nan


def exp(x: float) -> float:
    try:
        return math.exp(x)
    except OverflowError:
        return math.inf


def log(x: float) -> float:
    return math.log(x) if x > 0 else -math.inf if x == 0 else math.nan


def log10(x: float) -> float:
    return math.log10(x) if x > 0 else log(x)


def fmod(a: float, b: float) -> float:
    return math.fmod(a, b) if b and math.isfinite(a) else math.nan


def pow(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return -math.inf if base < 0 and exponent % 2 == 1 else math.inf
    except ValueError:
        return math.nan if base else math.inf

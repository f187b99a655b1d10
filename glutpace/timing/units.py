"""Times are integer nanoseconds; rates are per second."""

from numbers import Real
from typing import Any

US = 1_000
MS = 1_000_000
SECOND = 1_000_000_000
NEVER = 1 << 62

MIN_RATE = 0.001
MAX_RATE = 10_000


def checked_rate(rate: Any, kind: str, hint: str = "") -> float:
    is_number = isinstance(rate, Real) and not isinstance(rate, bool)
    if is_number and MIN_RATE <= rate <= MAX_RATE:
        return float(rate)
    advice = f"give a number from {MIN_RATE} to {MAX_RATE:,}{hint}"
    raise ValueError(f"{rate!r} is not a {kind} rate: {advice}")


def checked_fps(fps: object) -> float:
    is_uncapped = fps == 0 and fps is not False
    return 0.0 if is_uncapped else checked_rate(fps, "frame", ", or 0 for uncapped")

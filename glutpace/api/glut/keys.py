"""The key that a keyboard callback gets."""

import operator
from collections.abc import Callable
from typing import Any


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[["Key", object], bool]:
    def method(key: "Key", other: object) -> bool:
        if isinstance(other, str):
            return compare(key.decode("latin-1"), other)
        if compare in _EQUALITIES and key._means_a_special_key(other):
            return compare is operator.ne
        return compare(key[0] if hasattr(other, "__index__") else key[:], other)

    return method


_EQUALITIES = operator.eq, operator.ne
_SPECIAL_CODES = {*range(1, 13), *range(100, 120)}


class Key(bytes):
    """PyOpenGL's `b"q"`, which also compares as C's `'q'` and `113` do."""

    __slots__ = ()
    __hash__ = bytes.__hash__
    __eq__ = _comparison(operator.eq)
    __ne__ = _comparison(operator.ne)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def _means_a_special_key(self, other: object) -> bool:
        """GLUT_KEY_LEFT is 100, as `d` is, and programs use one handler for both kinds of key."""
        return str(getattr(other, "name", "")).startswith("GLUT_KEY_")

    def __sub__(self, other: int | str | bytes) -> int:
        """For C's `key - '0'`."""
        return self[0] - (other if isinstance(other, int) else ord(other))

    def lower(self) -> "Key":
        return type(self)(super().lower())

    def upper(self) -> "Key":
        return type(self)(super().upper())


class SharedKey(Key):
    """For a handler that takes special keys too, where a bare 100 means the left arrow."""

    __slots__ = ()

    def _means_a_special_key(self, other: object) -> bool:
        return isinstance(other, int) and other in _SPECIAL_CODES

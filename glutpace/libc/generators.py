"""Random numbers, in the order in which the original got them."""

import ctypes
import math
import random
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import Any

from glutpace.libc.arithmetic import C_LIBRARY

RAND_MAX = 0x7FFF if sys.platform == "win32" else 0x7FFF_FFFF
rand: Callable[[], int] = C_LIBRARY.rand
_state48 = 0  # glibc's


def srand(seed: int) -> None:
    C_LIBRARY.srand(ctypes.c_uint(seed))


def srand48(seed: int) -> None:
    global _state48
    _state48 = (seed & 0xFFFF_FFFF) << 16 | 0x330E


def drand48() -> float:
    """POSIX fixes this generator's constants. Windows lacks it."""
    global _state48
    _state48 = (_state48 * 0x5_DEEC_E66D + 11) % 2**48
    return _state48 / 2**48


class _Engine(ABC):
    """An engine of C++'s <random>. Each library has distributions of its own: these are GCC's."""

    _lowest: int
    _highest: int

    @abstractmethod
    def __call__(self) -> int: ...

    def randint(self, low: int, high: int) -> int:
        return low + self._below(high - low + 1)

    def _below(self, limit: int) -> int:
        count = self._highest - self._lowest + 1
        while limit >= count:
            wide = count * self._below((limit - 1) // count + 1) if limit > count else 0
            if (number := wide + self() - self._lowest) < limit:
                return number
        while count in (2**32, 2**64):  # Lemire's method
            number, fraction = divmod(self() * limit, count)
            if fraction >= count % limit:
                return number
        while True:
            if (number := (self() - self._lowest) // ((count - 1) // limit)) < limit:
                return number

    def uniform(self, low: float, high: float, single: bool = False) -> float:
        """A `float`, which is `single`, takes one 32-bit number, and a `double` two."""
        count = self._highest - self._lowest + 1
        fraction = (self() - self._lowest) / count
        if not single and count < 2**64:
            fraction = (fraction + self() - self._lowest) / count
        return low + fraction * (high - low)

    def shuffled(self, items: list[Any]) -> list[Any]:
        """Where the engine's numbers are wide enough, each decides two swaps."""
        items, count = list(items), len(items)
        if count * count > self._highest - self._lowest:
            partners = [self._below(at + 1) for at in range(1, count)]
        else:
            partners = [self._below(2)] if count and count % 2 == 0 else []
            for at in range(len(partners) + 1, count, 2):
                partners += divmod(self._below((at + 1) * (at + 2)), at + 2)
        for at, other in enumerate(partners, 1):
            items[at], items[other] = items[other], items[at]
        return items


class mt19937(_Engine):
    """Python has the same generator, but spreads a seed in another way."""

    _lowest, _highest = 0, 2**32 - 1

    def __init__(self, seed: int = 5489) -> None:
        self.seed(seed)

    def seed(self, seed: int) -> None:
        words = [seed % 2**32]
        for at in range(1, 624):
            words.append((1_812_433_253 * (words[-1] ^ words[-1] >> 30) + at) % 2**32)
        self._twister = random.Random(0)
        self._twister.setstate((3, (*words, len(words)), None))

    def __call__(self) -> int:
        return self._twister.getrandbits(32)


class mt19937_64(_Engine):
    """The same twister, with wider words."""

    _lowest, _highest = 0, 2**64 - 1

    def __init__(self, seed: int = 5489) -> None:
        self.seed(seed)

    def seed(self, seed: int) -> None:
        words = self._words = deque([seed % 2**64], maxlen=312)
        for at in range(1, 312):
            words.append((6_364_136_223_846_793_005 * (words[-1] ^ words[-1] >> 62) + at) % 2**64)

    def __call__(self) -> int:
        words = self._words
        joined = words[0] >> 31 << 31 | words[1] % 2**31
        words.append(word := words[156] ^ joined >> 1 ^ joined % 2 * 0xB502_6F5A_A966_19E9)
        word ^= word >> 29 & 0x5555_5555_5555_5555
        word ^= word << 17 & 0x71D6_7FFF_EDA6_0000
        word ^= word << 37 & 0xFFF7_EEE0_0000_0000
        return word ^ word >> 43


class default_random_engine(_Engine):
    """Park and Miller's generator."""

    _lowest, _highest, _multiplier = 1, 2**31 - 2, 16_807

    def __init__(self, seed: int = 1) -> None:
        self.seed(seed)

    def seed(self, seed: int) -> None:
        self._state = seed % (2**31 - 1) or 1

    def __call__(self) -> int:
        self._state = self._state * self._multiplier % (2**31 - 1)
        return self._state


class minstd_rand(default_random_engine):
    _multiplier = 48_271


class normal_distribution:
    """Marsaglia's polar method, which makes two numbers at a time."""

    def __init__(self, mean: float = 0, deviation: float = 1, single: bool = False) -> None:
        self._mean, self._deviation, self._single = mean, deviation, single
        self._ready: list[float] = []

    def __call__(self, engine: _Engine) -> float:
        while not self._ready:
            x, y = (engine.uniform(-1, 1, self._single) for _ in range(2))
            if 0 < (square := x * x + y * y) <= 1:
                scale = math.sqrt(-2 * math.log(square) / square)
                self._ready = [x * scale, y * scale]
        return self._mean + self._deviation * self._ready.pop()

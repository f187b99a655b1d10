# Signed arithmetic that is meant to wrap, and indexes that leave their rows and arrays.

from dataclasses import dataclass, field

import glutpace
from glutpace.GLUT import *
from glutpace.libc import chars, pointer, rem, signed

glutpace.set_gl_errors("warn")
sys.setrecursionlimit(200_000)  # C's stack has room for about this many calls


@dataclass
class div_t:
    quot: int = 0
    rem: int = 0


def div(a, b):
    parts = div_t(int(a / b), rem(a, b))
    return parts


multiplier = 214013

seed = 7
wide = 1
grid = [[0] * 4 for _ in range(3)]


@dataclass
class Unnamed:
    before: list = field(default_factory=lambda: [0] * 4)
    row: list = field(default_factory=lambda: [0] * 6)
    after: list = field(default_factory=lambda: [0] * 4)


strip = Unnamed([0] * 4, [1, 2, 3, 4, 0, 0], [0] * 4)


def hash_(text):
    h = 0
    for character in text:
        h = signed(h * 31 + ord(character), 32)
    return h


def shifted(text):
    h = 5381
    for character in text:
        h = signed((h << 5) + h + ord(character), 32)
    return h


def next_():
    global seed
    seed = rem(signed(multiplier * seed + 2531011, 32), 1000003)
    return seed


def factorial(n):
    return 1 if n < 2 else signed(n * factorial(n - 1), 32)


def noise(x):
    n = signed(x * 374761393, 32)
    m = signed(n * n, 32)
    return signed(m + n, 32)


def cell(y, x):
    return grid[y + x // 4][x % 4]


def main():
    global wide
    bits = 0
    total = 0
    word = chars("abc")
    second = pointer(word, 1)
    parts = div(-7, 2)
    print(f"{hash_('a rather long name')} {rem(shifted('a rather long name'), 100)}")
    for i in range(5):
        print(f"{next_()} ", end="")
    for i in range(9):
        wide = signed(wide * 1103515245 + 12345, 64)
    mask = 1
    while mask and bits < 99:
        bits += 1
        mask = signed(mask << 1, 32)
    print(f"{wide >> 16} {bits} {factorial(20)} {noise(12345)}")
    print(f"{parts.quot} {parts.rem} {chr(second[-1] & 0xFF)}")

    for i in range(12):
        grid[i // 4][i % 4] = i * i
    for j in range(4):
        print(f"{grid[1 + (j - 1) // 4][(j - 1) % 4]} {cell(1, j + 1)} ", end="")
    for j in range(4):
        print(f"{strip.row[j - 1] + strip.row[j + 1]} ", end="")
    for j in range(4):
        total += 1
    heap = [0] * 4
    for j in range(4):
        heap[j] = j
    print(f"{total} {heap[2]}")


if __name__ == "__main__":
    main()

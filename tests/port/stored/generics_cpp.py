from dataclasses import dataclass, field
from functools import cmp_to_key

import glutpace
from glutpace.GLUT import *
from glutpace.libc import memcpy

glutpace.set_gl_errors("warn")

score = 1


def add(n=2):
    global score
    score += n


ui_score = 5
Menu, Play = range(2)
Light_Menu = 4
Off = 5
SPEED = 1.5


def half(n):
    return n // 2


def half_2(n):
    return n / 2


def larger(a, b):
    return max(a, b)


def larger_2(a, b):
    return max(a, b)


def exchange(a, b):
    t = a
    a = b
    b = t
    return a, b


@dataclass
class Stack:
    items: list = field(default_factory=lambda: [0.0] * 2)
    size: int = 0

    def push(self, item):
        if self.size < 2:
            old = self.size
            self.size += 1
            self.items[old] = item

    def pop(self):
        self.size -= 1
        return self.items[self.size]


def apply(f):
    return f(3)


def pick(a, b):
    return a if a[0] > b[0] else b


def main():
    global score
    add()
    add(5)
    mode = Play
    if mode == Menu:
        print("menu", end="")
    elif mode == Play:
        print("play", end="")
    print(f"{score}{ui_score}{Light_Menu}{half(5)}{half_2(5.0):g}")
    a = [1]
    b = [2]
    same = a
    a[0], b[0] = exchange(a[0], b[0])
    same[0] += 10
    pick(a, b)[0] = 0
    stack = Stack()
    stack.push(SPEED)
    stack.push(2)
    stack.push(3)
    print(f"{a[0]}{b[0]}{larger(2, 3):d}{larger_2(0.5, 0.25):g}{stack.pop():g}{stack.pop():g}")
    def by_value(n, b=b[:]):
        return n + b[0]
    def by_reference():
        b[0] += 5
    by_reference()
    row = [3, 1, 2]
    for index in range(len(row)):
        row[index] *= 2
    for each_ in row:
        _each = 0
    row[:] = sorted(row, key=cmp_to_key(lambda a, b: -(lambda x, y: x > y)(a, b)))
    print(f"{apply(by_value)}{b[0]}{row[0]}{row[-1]}")
    for x in [1.5, 2.5]:
        print(f"{x:g} ", end="")
    left = b[0] % 4
    if left:
        print(left, end="")
    n = b[0] % 2
    if n == 0:
        print(n, end="")
    cells = (GLint * b[0] * b[0])()
    memcpy(
        cells, bytes([0 & 0xFF]) * (len(cells[0]) * (len(cells) * 4)),
        len(cells[0]) * (len(cells) * 4)
    )
    add()
    value = cells[1][1] + 1
    score += value
    print(score, end="")
    on = True
    on = not on
    on ^= 1
    on = bool(on + 1)
    print(f"{on:d}{3}{7 / 2:g}")


if __name__ == "__main__":
    main()

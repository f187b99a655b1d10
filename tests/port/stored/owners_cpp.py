# Exceptions of the program's own, moves, unions with no name, and what a failed stream leaves.

from bisect import insort
from collections import defaultdict
from dataclasses import dataclass
from functools import cmp_to_key
from math import isnan

import glutpace
from glutpace.GLUT import *
from glutpace.libc import File, cout, fdiv, mt19937, pointer, sin, stdin

glutpace.set_gl_errors("warn")


@dataclass(order=True, unsafe_hash=True)
class pair:
    first: int = 0
    second: int = 0


class Full(Exception):
    def __str__(self):
        return "full"


class Lost(RuntimeError):
    lives: int = 0

    def __init__(self, n):
        super().__init__("lost")
        self.lives = n


class Empty(Exception):
    pass


class Unnamed_2(ctypes.Structure):
    _fields_ = [
        ("x", GLfloat),
        ("y", GLfloat),
    ]

    def copy(self):
        other = Unnamed_2.from_buffer_copy(self)
        vars(other).update(vars(self))
        return other


class Unnamed(ctypes.Union):
    _fields_ = [
        ("unnamed", Unnamed_2),
        ("parts", GLfloat * 2),
    ]

    def copy(self):
        other = Unnamed.from_buffer_copy(self)
        vars(other).update(vars(self))
        return other


class Vec:
    def __init__(self, a, b):
        self.unnamed = Unnamed()
        self.unnamed.unnamed.x = a
        self.unnamed.unnamed.y = b

    def copy(self):
        other = Vec.__new__(Vec)
        vars(other).update(vars(self))
        other.unnamed = self.unnamed.copy()
        return other


@dataclass(eq=False)
class Thing:
    id: int = 0

    def assign(self, other):
        self.id = other.id


class Rock(Thing):
    size: int = 2

    def __init__(self):
        pass


alive = 0


class Counted:
    def __init__(self):
        global alive
        self.id = alive
        alive += 1

    def destroy(self):
        global alive
        alive -= 1
        cout.write(cout.show(self.id))


class Nearer:
    def __call__(self, a, b):
        return a.id > b.id


def exceptions():
    try:
        raise Full()
    except Exception as error:
        cout.write(cout.show(str(error)))
    try:
        raise Lost(3)
    except Lost as error:
        cout.write(f"{cout.show(str(error))}{error.lives}")
    try:
        try:
            raise Empty()
        except Exception:
            raise
    except Empty:
        cout.write(cout.show("empty"))
    try:
        raise RuntimeError("text")
    except RuntimeError as error_2:
        text = str(error_2)
        print(cout.show(text), file=cout)


def owners():
    things = [Rock()]
    kept = []
    first = things[0]
    things[0] = None
    cout.write(f"{cout.show(bool(not things[0]))}{type(first) is Rock:d}{(first if isinstance(first, Rock) else None).size}")
    kept = things[:]
    things = []
    cout.write(f"{cout.show(len(things))}{len(kept)}")
    file = File("missing.txt", "r")
    cout.write(f"{cout.show(bool(file.failed))}{file.is_open:d}")
    counted = [Counted() for _ in range(3)]
    if counted:
        for item in reversed(counted):
            item.destroy()

    rocks = [Rock() for _ in range(2)]
    plain = Thing()
    plain.id = -5
    Thing.assign(rocks[1], plain)
    last = pointer(rocks, 0)
    last += 1
    chosen = [rocks[0], (last or [None])[0]]
    cout.write(f"{cout.show(bool(last == pointer(rocks, len(rocks) - 1)))}{last[0].size}{[*(each is (last or [None])[0] for each in chosen), True].index(True)}")
    queue = []
    insort(queue, plain, key=cmp_to_key(lambda a, b: -Nearer()(a, b)))
    insort(queue, first, key=cmp_to_key(lambda a, b: -Nearer()(a, b)))
    print(f"{cout.show(queue[-1].id)}{alive}", file=cout)


def main():
    exceptions()
    owners()
    engine = mt19937(5)
    cout.write(f"{cout.show(engine.randint(*(0, 99)))}{cout.show(float(engine.uniform(*(0, 1), single=True)))}")
    v = Vec(1, 2)
    w = v.copy()
    w.unnamed.parts[1] += v.unnamed.unnamed.x
    cells = defaultdict(int)
    cells[pair(1, 2)] += 1
    for key in sorted(cells):
        cout.write(cout.show(key.second))
    cout.width = 6
    print(
        f"{cout.show('y')}{cout.show(float(w.unnamed.unnamed.y))}{isnan(sin(fdiv(v.unnamed.unnamed.y, v.unnamed.unnamed.x - w.unnamed.unnamed.x))):d}",
        file=cout
    )

    a = 0
    b = 0
    c = 8
    d = 9
    real = 0.0
    a = stdin.read(int)
    b = stdin.read(int)
    real = stdin.read(float)
    c = stdin.read(int, c)
    d = stdin.read(int, d)
    print(f"{cout.show(a)}{b}{cout.show(float(real))}{c}{d}", file=cout)


if __name__ == "__main__":
    main()

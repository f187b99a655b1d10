# Iterators and pointers into containers that change.

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cmp_to_key

import glutpace
from glutpace.GLUT import *
from glutpace.libc import pointer, signed

glutpace.set_gl_errors("warn")


@dataclass(order=True, unsafe_hash=True)
class triple:
    first: int = 0
    second: float = 0.0
    third: str = ""


@dataclass(eq=False)
class Shot:
    x: int = 0

    def __lt__(self, other):
        return self.x < other.x

    def copy(self):
        return Shot(self.x)


@dataclass(order=True, unsafe_hash=True)
class pair_2:
    first: int = 0
    second: Shot = field(default_factory=Shot)

    def copy(self):
        return pair_2(self.first, self.second.copy())


@dataclass(order=True, unsafe_hash=True)
class pair_3:
    first: int = 0
    second: int = 0


shots = [Shot(3), Shot(1), Shot(2)]
chosen = None


def show(items):
    for n in items:
        print(f"{n} ", end="")
    print()


def three():
    return triple(1, 2.5, "c")


def lists():
    a = [1, 2, 3, 4, 5, 6]
    b = [7, 8, 9]
    it = 0
    while it != len(a):
        if a[it] % 3 == 0:
            a.insert(0, -a[it])
            it += 1
        it += 1
    it = 0
    end = len(a)
    while it != end:
        old = pointer(a, it)
        it += 1
        if old[0] == 2:
            del a[pointer(old) - pointer(a, 0)]
            if pointer(a, it) >= pointer(old):
                it -= 1
            if pointer(a, end) >= pointer(old):
                end -= 1
        elif old[0] == 4:
            a.insert(pointer(old) - pointer(a, 0), 40)
            if pointer(a, it) >= pointer(old):
                it += 1
            if pointer(a, end) >= pointer(old):
                end += 1
    it = 0
    while it != len(a):
        if a[it] == 5:
            del a[it]
        elif a[it] == 1:
            a.insert(it, 10)
            it += 1
            it += 1
        else:
            it += 1
    show(a)
    a.insert(0 - (a is b and 1 < 0), b.pop(1))
    a.insert(0 - (a is a and (len(a) - 1) < 0), a.pop(len(a) - 1))
    a[len(a):len(a)] = b
    b.clear()
    a[:] = [each for each in a if not (lambda n: n < 0)(each)]
    show(a)
    show(b)
    back = 0
    while back != len(a):
        a[len(a) - 1 - back] = signed(a[len(a) - 1 - back] + len(a), 32)
        back += 1
    back = 0
    while back != len(a):
        print(a[len(a) - 1 - back] - a[len(a) - 1], end="")
        back += 1


def maps():
    m = defaultdict(int, {"a": 1, "b": 2, "c": 3, "d": 4, "e": 5})
    m["z"]
    it = min(m, default=None)
    while it is not None:
        if m[it] == 2:
            m.pop(it)
            it = min((each for each in m if each > it), default=None)
        elif m[it] == 4:
            m.pop(it)
            it = min((each for each in m if each > it), default=None)
        else:
            m[it] *= 10
            it = min((each for each in m if each > it), default=None)
    key = "c"
    if key in m:
        m.pop(key)
    print(f"{min(m, default=None)}{len(m)}", end="")
    m.pop(min(m, default=None))
    for key_2 in sorted(m):
        print(f"{key_2}{m[key_2]}", end="")
    s = {0, 1, 2, 3}
    it = min(s, default=None)
    while it is not None:
        if it % 2:
            s.remove(it)
            it = min((each for each in s if each > it), default=None)
        else:
            it = min((each for each in s if each > it), default=None)
    print(f"{len(s)}{min(s, default=None):d}")
    try:
        if "y" not in m:
            raise IndexError("y")
        m["y"]
    except IndexError:
        print(f"no key {len(m)}", end="")
    try:
        if len(s) - 3 not in range(len(shots)):
            raise IndexError(len(s) - 3)
        print(shots[len(s) - 3].x, end="")
    except IndexError:
        print(" no shot")


def main():
    global chosen
    lists()
    maps()
    chosen = pointer(shots, 0)
    shots[:] = sorted(shots, key=cmp_to_key(lambda a, b: -(lambda a, b: a.x < b.x)(a, b)))
    least = 1
    def above(shot):
        return shot.x > least
    print(f"{chosen[0].x}{above(shots[0]):d}{sum(map(above, shots)):d}")

    sizes = [1, 3, 2]
    sizes[:] = sorted(
        sizes,
        key=cmp_to_key(lambda a, b: -(lambda a, b: (lambda a, b: a[0] > b[0])([a], [b]))(a, b))
    )
    named = defaultdict(lambda: Shot(), {1: Shot(5)})
    for entry in (pair_2(*each) for each in sorted(named.items())):
        entry = entry.copy()
        entry.second.x = 0
    value = len(sizes) - 1
    del sizes[value]
    after = pointer(sizes, value)
    print(f"{sizes[0]}{named[1].x}{pointer(after) == pointer(sizes, len(sizes)):d}", end="")
    for shot in shots[:]:
        shots.append(shot.copy())
    print(len(shots), end="")
    other = 4
    name = ""
    values = three()
    whole = values.first
    name = values.third
    values_2 = pair_3(other, whole)
    whole = values_2.first
    other = values_2.second
    print(f"{whole}{other}{name}{pair_3(whole, other) < pair_3(whole, whole):d}")


if __name__ == "__main__":
    main()

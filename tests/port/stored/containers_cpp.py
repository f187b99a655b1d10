from collections import defaultdict
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import groupby

import glutpace
from glutpace.GLUT import *
from glutpace.libc import pointer

glutpace.set_gl_errors("warn")


@dataclass(order=True, unsafe_hash=True)
class pair:
    first: int = 0
    second: int = 0


@dataclass(order=True, unsafe_hash=True)
class pair_4:
    first: str = ""
    second: int = 0


@dataclass(eq=False)
class Bullet:
    x: float = 0.0
    alive: bool = False

    def copy(self):
        return Bullet(self.x, self.alive)


class Edge:
    y: int = 0

    def __init__(self, y):
        self.y = y

    def __lt__(self, o):
        return self.y < o.y


bullets = []


def by_second(a, b):
    return a.second < b.second


def show(v):
    v = v[:]
    v.append(0)
    for i in range(len(v)):
        print(f"{v[i]} ", end="")
    print()


def main():
    b = Bullet(0, True)
    for i in range(6):
        b.x = i
        bullets.append(b.copy())
    it = pointer(bullets, 0)
    while it != pointer(bullets, len(bullets)):
        if it[0].x == 1:
            del bullets[it - pointer(bullets, 0)]
        else:
            it += 1
    i = 0
    while (i & 0xFFFFFFFFFFFFFFFF) < len(bullets):
        if bullets[i].x == 2:
            del bullets[i]
            i -= 1
        i += 1
    bullets[1].alive = False
    bullets[:] = [each for each in bullets if not (lambda e: not e.alive)(each)]
    for it in bullets:
        print(f"{it.x:g}", end="")
    for i in range(len(bullets) - 1, -1, -1):
        print(f"{bullets[i].x:g}", end="")
    grid = [[1] * 3 for _ in range(2)]
    grid[0][1] = 5
    v = grid[0][:]
    _none = []
    v.insert(0, 9)
    v[5:] = [0] * (5 - len(v))
    v[:] = sorted(v, reverse=True)
    show(v)
    show(grid[1])
    print(f"{sum(v, 0)}{v[v.index(max(v))]}{4 not in v:d}")
    for it in reversed(v):
        print(it, end="")
    v[:] = sorted(v, reverse=True)
    v[:] = [each for each, _ in groupby(v)]
    show(v)
    points = [pair(1, 9), pair(2, 3)]
    points.append(pair(0, 5))
    points.append(pair(4, 4))
    points.append(pair(7, 1))
    points[:] = sorted(points, key=cmp_to_key(lambda a, b: -by_second(a, b)))
    for x_y in points:
        x = x_y.first
        y = x_y.second
        print(f"{x}{y} ", end="")
    edges = []
    edges.append(Edge(4))
    edges.append(Edge(2))
    edges[:] = sorted(edges)
    ages = defaultdict(int, {"bo": 3})
    ages["al"] += 2
    ages.setdefault("cy", 7)
    ages.setdefault("di", 8)
    for key in sorted(ages):
        ages[key] += 1
    for it in (pair_4(*each) for each in sorted(ages.items())):
        print(f"{it.first}{it.second}", end="")
    key_2 = "bo"
    if key_2 in ages:
        ages[key_2] = 0
    for key_3 in sorted(ages):
        name = key_3
        age = ages[key_3]
        print(f"{name}{age}", end="")
    by_id = defaultdict(lambda: Bullet())
    by_id.setdefault(1, b.copy())
    by_id[1].x = 9
    print(f"{b.x:g}", end="")
    seen = defaultdict(bool)
    seen[pair(1, 2)] = True
    keys = defaultdict(list)
    keys[ord("a")].append(1)
    print(f"{'x' in ages:d}{seen[pair(1, 2)]:d}{len(keys[ord('a')])}{edges[0].y}")
    chain = [2, 3]
    chain.insert(0, 1)
    chain[:] = [each for each in chain if each != 2]
    it = pointer(chain, 0)
    while it != pointer(chain, len(chain)):
        if it[0] == 1:
            del chain[it - pointer(chain, 0)]
        else:
            chain.insert(it - pointer(chain, 0), 7)
            it += 1
            it += 1
    for each_ in chain:
        print(each_, end="")
    assert chain
    waiting = []
    todo = []
    both = []
    waiting.append(1)
    waiting.append(2)
    waiting.pop(0)
    todo.append(pair(3, 4))
    both.insert(0, 5)
    fixed = [3, 2, 1]
    plain = [5, 4, 6]
    plain[:3] = sorted(plain[:3])
    fixed[:] = fixed[::-1]
    plain[0], fixed[0] = fixed[0], plain[0]
    print(f"{chain[-1]}{waiting[0]}{todo[-1].second}{both[0]}{plain[0]}{fixed[0]}{min([3, 1, 2]):d}")
    held = {5, 1}
    held.add(3)
    held.add(3)
    held.discard(5)
    for each_ in sorted(held):
        print(each_, end="")
    print(f"{len(held)}{3 in held:d}{9 not in held:d}")


if __name__ == "__main__":
    main()

from dataclasses import dataclass, field
from functools import cmp_to_key

import glutpace
from glutpace.GLUT import *
from glutpace.libc import chars, field_pointer, pointer, signed, text

glutpace.set_gl_errors("warn")


@dataclass
class Point:
    x: float = 0.0
    y: float = 0.0

    def copy(self):
        return Point(self.x, self.y)

    def assign(self, other):
        self.x = other.x
        self.y = other.y


@dataclass
class Line:
    ends: list = field(default_factory=lambda: [Point() for _ in range(2)])
    name: ctypes.Array = field(default_factory=lambda: (GLbyte * 8)())
    in_: int = 0

    def copy(self):
        return Line(
            [each.copy() for each in self.ends], (GLbyte * 8).from_buffer_copy(self.name), self.in_
        )


@dataclass
class Node:
    value: int = 0
    next: "Node | None" = None


class word(ctypes.Union):
    _fields_ = [
        ("whole", GLuint),
        ("bytes", GLubyte * 4),
        ("real", GLfloat),
    ]


@dataclass
class flags:
    low: int = 0
    signed_bits: int = 0


@dataclass
class Unnamed:
    count: int = 0
    at: Point = field(default_factory=Point)


nameless = Unnamed(0, Point(1, 2))


def moved(p):
    p = p.copy()
    p.x += 1
    return p.copy()


def shift(p, count):
    p_index = 0
    while (count := count - 1) + 1:
        old = p_index
        p_index += 1
        p[old].y += 10


def push(head, value):
    made = Node()
    made.value = value
    made.next = head
    head = made
    return head


def by_x(a, b):
    return int(a.x - b.x)


def main():
    a = Point(1, 2)
    b = a.copy()
    alias = a
    many = [Point(3, 0), Point(1, 1), Point(2, 2)]
    spare = Point()
    one = Line([Point(0, 0), Point(5, 5)], chars("one", 8))
    two = Line()
    head = [None]
    w = word()
    f = flags(0 & 7)
    b.x = 9
    a.assign(moved(b))
    two = one.copy()
    two.ends[1].x = 6
    two.name[0] = ord("O")
    print(f"{a.x:g} {b.x:g} {alias.x:g} {one.ends[1].x:g} {text(one.name)} {text(two.name)}")
    spare = many[0].copy()
    many[0] = many[1].copy()
    many[1] = spare.copy()
    spare.x = 99
    shift(pointer(many, 1), 2)
    many[:3] = sorted(many[:3], key=cmp_to_key(by_x))
    for i in range(3):
        print(f"{many[i].x:g},{many[i].y:g} ", end="")
    i = 0
    while i < 5:
        head[0] = push(head[0], i)
        i += 1
    link = head
    while link[0]:
        if link[0].value % 2:
            link[0] = link[0].next
        else:
            link = field_pointer(link[0], "next")
    each_ = head[0]
    while each_:
        print(f"{each_.value} ", end="")
        each_ = each_.next
    w.real = 1
    f.low = 9 & 7
    f.signed_bits = signed(i + 4, 4)
    print(f"{w.whole:x} {w.bytes[3]} {f.low} {f.signed_bits}")
    a.assign(Point())
    b = Point(4, nameless.at.y)
    print(f"{alias.x:g} {b.y:g} {28}")


if __name__ == "__main__":
    main()

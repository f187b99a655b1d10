from math import sqrt

import glutpace
from glutpace.GLUT import *
from glutpace.libc import field_pointer

glutpace.set_gl_errors("warn")


class Vec:
    x: float = 0.0
    y: float = 0.0

    def __init__(self, *arguments):
        match arguments:
            case []:
                self.x = 0
                self.y = 0
            case [x, y]:
                self.x = x
                self.y = y

    def __eq__(self, o):
        return self.x == o.x and self.y == o.y

    def __add__(self, o):
        return Vec(self.x + o.x, self.y + o.y)

    def __mul__(self, k):
        return Vec(self.x * k, self.y * k)

    def mul(self, o):
        return self.x * o.x + self.y * o.y

    def __neg__(self):
        return Vec(-self.x, -self.y)

    def __iadd__(self, o):
        self.x += o.x
        self.y += o.y
        return self

    def __getitem__(self, i):
        return field_pointer(self, "y") if i else field_pointer(self, "x")

    def length(self):
        return sqrt(self.x * self.x + self.y * self.y)

    def copy(self):
        other = Vec.__new__(Vec)
        vars(other).update(vars(self))
        return other

    def assign(self, other):
        self.x = other.x
        self.y = other.y


def write(out, v):
    out.write(f"({v.x:g}, {v.y:g})")
    return out


def mul(k, v):
    return v * k


class Shape:
    name: str = ""

    def __init__(self, name, at):
        global count
        self.name = name
        self.at = at.copy()
        count += 1

    def destroy(self):
        print(f"gone {self.name}")

    def area(self):
        pass

    def show(self):
        print(self.name, end="")
        stream = write(sys.stdout, self.at)
        print(f"{self.area():g}", file=stream)

    def position(self):
        return self.at.copy()

    def place(self):
        return self.at

    def move(self, by):
        by = by.copy()
        self.at += by
        return self

    @staticmethod
    def made():
        return count


LIMIT = 3
FLAT, ROUND = range(2)
count = 0


class Circle(Shape):
    radius: float = 2

    def __init__(self, at):
        super().__init__("circle", at)

    def area(self):
        return 3 * self.radius * self.radius

    def show(self):
        print("round ", end="")
        super().show()


class Square(Shape):
    side: int = 0

    def __init__(self, *arguments):
        match arguments:
            case []:
                Square.__init__(self, 1)
            case [side]:
                super().__init__("square", Vec())
                self.side = side

    def area(self):
        return self.side * self.side


def by_value(v):
    v = v.copy()
    v.x = 100


def by_reference(v, n):
    v.assign(Vec(7, 7))
    n += 1
    return n


def main():
    a = Vec(3, 4)
    b = a.copy()
    row = [Vec() for _ in range(2)]
    n = 0
    b += a
    by_value(a)
    a[1][0] = 5
    n = by_reference(row[1], n)
    stream = write(write(write(write(write(sys.stdout, a), b), row[0]), row[1]), -a + mul(2, b))
    print(f"{a.mul(b):g}{a == b:d}{n}", file=stream)
    shapes = [Circle(a), Square(3), Square()]
    a.x = 0
    shapes[0].position().__iadd__(a)
    shapes[1].place().y = 8
    shapes[2].move(b).move(b)
    for each_ in shapes:
        each_.show()
    print(f"{Shape.made()}{LIMIT}{ROUND}{not (shapes[1] if isinstance(shapes[1], Circle) else None):d}")
    for each_ in shapes:
        if each_:
            each_.destroy()
    local = Square(2)
    try:
        print(f"{Vec(3, 4).length():g}")
    finally:
        local.destroy()
    many = [Vec() for _ in range(3)]
    many[1].x = 2
    stream_2 = write(write(sys.stdout, many[0]), many[1])
    print(file=stream_2)


if __name__ == "__main__":
    main()

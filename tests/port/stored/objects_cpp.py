from dataclasses import dataclass, field

import glutpace
from glutpace.GLUT import *
from glutpace.libc import pointer, text

glutpace.set_gl_errors("warn")


class Point:
    x: float = 0.0
    y: float = 0.0

    def __init__(self, x=0, y=0):
        self.x = x
        self.y = y

    def to_float(self):
        return self.x + self.y

    def increment(self):
        self.x += 1
        return self

    def increment_2(self, _=0):
        old = self.copy()
        self.y += 1
        return old

    def copy(self):
        other = Point.__new__(Point)
        vars(other).update(vars(self))
        return other


ORIGIN = Point(-1, -1)


@dataclass
class Colour:
    r: float = 0.0
    g: float = 0.0
    b: float = 0.0


@dataclass
class Button:
    at: Point = field(default_factory=Point)
    text: str = ""
    colour: Colour = field(default_factory=Colour)
    action: object = None
    held: bool = False


class Unnamed(ctypes.Structure):
    _fields_ = [
        ("x", GLfloat),
        ("y", GLfloat),
    ]


class Vector(ctypes.Union):
    _fields_ = [
        ("unnamed", Unnamed),
        ("all", GLfloat * 2),
    ]


class Matrix:
    cells: object = None
    count: int = 0

    def __init__(self, *arguments):
        match arguments:
            case ["from count (2)", count]:
                self.cells = [0.0] * count
                self.count = count
            case [o]:
                Matrix.__init__(self, "from count (2)", o.count)
                for index in range(self.count):
                    self.cells[index] = o.cells[index]

    def assign_(self, o):
        if self is not o:
            for i in range(self.count):
                self.cells[i] = o.cells[i]
        return self

    def __call__(self, i):
        return pointer(self.cells, i)

    def __getitem__(self, row):
        return pointer(self.cells, 2 * row)

    def copy(self):
        return Matrix(self)


@dataclass
class Tile:
    kind: int = 1


class Game:
    lives: int = 0
    target: "Point | None" = None

    def __init__(self, target):
        global only
        self.tiles = [[Tile() for _ in range(2)] for _ in range(2)]
        self.title = ""
        self.lives = 3
        self.target = target
        self.title = "game"
        only = self

    @staticmethod
    def tick():
        only.tiles[1][1].kind += only.lives
        only.target.x = 8

    def show(self):
        print(f"{self.title} {self.tiles[0][0].kind} {self.tiles[1][1].kind}")


only = None


def clicked():
    print("clicked")


corners = [Point(1, 2), Point(3, 4), Point(5)]
origin = Point()
shapes = [[Point(1, 1), Point(2, 2)], [Point()]]
buttons = [Button(Point(6, 7), "play", Colour(1, 0, 0), clicked), Button()]
words = ["a", "b"]


def main():
    moved = ORIGIN.copy()
    moved.increment()
    moved.increment_2()
    for each_ in corners:
        print(f"{each_.to_float():g} ", end="")
    buttons[0].action()
    buttons[1].at = Point(9, 9)
    buttons[1].colour = Colour(0, 1, 0)
    print(f"{moved.x:g} {shapes[0][1].y:g} {buttons[0].at.y:g} {buttons[0].text + words[1]} {buttons[1].colour.g:g} {buttons[1].held:d}")
    twin = moved.copy()
    x = [moved.x]
    twin.y = x[0] = 50
    moved.copy().increment()
    print(f"{moved.x:g} {moved.y:g} {twin.y:g} {x[0]:g}")
    a = Matrix("from count (2)", 4)
    b = a.copy()
    a(1)[0] = 2
    a[1][1] = 3
    b.assign_(a)
    value = a(1)
    value[0] += 5
    game = Game(origin)
    Game.tick()
    game.show()
    v = Vector()
    v.unnamed.x = 1
    v.all[1] = 2
    print(f"{a(1)[0]:g} {b(1)[0]:g} {b(3)[0]:g} {origin.x:g} {v.all[0] + v.unnamed.y:g}")


if __name__ == "__main__":
    main()

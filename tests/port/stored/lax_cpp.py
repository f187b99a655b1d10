# What g++ takes with -fpermissive, as Microsoft's compiler and old ones do.

from dataclasses import dataclass

import glutpace
from glutpace.GLUT import *
from glutpace.libc import char_at, text

glutpace.set_gl_errors("warn")

LEFT, RIGHT = range(2)
LIMIT = 3


def spell(s):
    print(s)


def bytes_(s):
    print(ord(char_at(s, 0)))


def call(f):
    f(ord("a"))


def key(c):
    print(chr(c & 0xFF))


def step(by=2):
    return by


def twice(n):
    if n < 0:
        return
    return 2 * n


def done():
    pass


class Ball:
    w: int = 1

    def __init__(self):
        self.half = self.w + 1

    def draw(self):
        print(f"ball {self.w}")


@dataclass
class Bat:
    w_2: int = 2

    def draw(self):
        print(f"bat {self.w_2}")


class Game(Ball, Bat):
    w_3: int = 3

    def __init__(self):
        Ball.__init__(self)

    def all(self):
        self.w += 10
        Ball.draw(self)
        Bat.draw(self)


def main():
    n = 2
    cells = [0] * 2
    sized = [0] * n
    name = "name"
    first = name
    side = 1
    narrow = (GLbyte * 2)(n + ord("a"), 0)
    i = 1
    cells = [0] * 3
    cells[2] = 4
    spell(name)
    spell("literal")
    bytes_("A")
    call(key)
    done()
    print(f"{twice(LIMIT) + step()} {cells[2] + sized[i]} {first} {side} {text(narrow)}")
    game = Game()
    game.all()
    print(f"{game.w_3} {game.half}")


if __name__ == "__main__":
    main()

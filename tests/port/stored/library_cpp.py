# Strings as ranges, copies of ranges, queues, whole files, and copies of objects.

from bisect import insort
from dataclasses import dataclass

import glutpace
from glutpace.GLUT import *
from glutpace.libc import File, StringStream, char_at, pointer, signed

glutpace.set_gl_errors("warn")


def accumulate(first, last, total):
    first_index = 0
    while pointer(first, first_index) != pointer(last):
        total = int(total + first[first_index])
        first_index += 1
    return total


@dataclass(order=True, unsafe_hash=True)
class pair:
    first: int = 0
    second: int = 0


@dataclass
class Point:
    x: int = 0

    def copy(self):
        return Point(self.x)


def strings():
    word = "d c,ba"
    word = word.replace(" ", "")
    print(f"{word.count(','):d}{(word[:2] > 'dc') - (word[:2] < 'dc')}")
    word = word.replace(",", "e")
    word = "".join(sorted(word))
    kept = char_at(word, 0)
    word = word[:0] + char_at(word, 1) + word[0 + 1:]
    word = word[:1] + kept + word[1 + 1:]
    word = word[:len(word) - 1] + word[len(word) - 1 + 1:]
    word = word[:0] + "z" + word[0:]
    for index in range(len(word)):
        if word[index] == "d":
            break
        word = word[:index] + word[index].upper() + word[index + 1:]
    dot = word.find(".")
    print(f"{word[:dot % 2**64]}{dot % 2**64 < len(word):d}{word[:word.find('A') % 2**64]}")


def ranges():
    points = [Point(1), Point(2)]
    more = []
    more[len(more):len(more)] = [each.copy() for each in points]
    more[len(more):len(more)] = [each.copy() for each in points]
    more[0].x = more[3].x = 9
    print(f"{points[0].x}{points[1].x}{len(more)}")

    sizes = [1.5, 2.5]
    sizes[0:0] = [0.75] * 2
    sizes[len(sizes):len(sizes)] = [4, 5]
    sizes[:] = sizes[1:] + sizes[:1]
    for index in range(len(sizes)):
        sizes[index] *= 3
    print(f"{sizes[1]:g} {accumulate(pointer(sizes, 0), pointer(sizes, len(sizes)), 0)}")

    highest = []
    lowest = []
    for n in [2, 7, 1, 5]:
        insort(highest, n)
        insort(lowest, pair(n, -n))
    highest.pop()
    lowest.pop(0)
    print(f"{highest[-1]}{lowest[0].second}")


def files():
    out = File("data", "wb")
    out.write("  a b\nc")
    out.write(bytes([signed(200, 8) & 0xFF]).decode(errors="surrogateescape"))
    out.close()
    in_ = File("data", "rb", at_end=True)
    print(in_.tell())
    in_.seek(-1, os.SEEK_END)
    print(in_.get())

    stream = File("text", "w")
    stream.write("  a b\nc")
    one = File("text", "r")
    other = File("text", "r")
    all_ = StringStream()
    one.scan(" ")
    all_.write(one.read_until(""))
    print(f"{all_.getvalue()}{other.read_until('')}")


@dataclass
class Score:
    n: int = 0

    def __add__(self, other):
        return Score(signed(self.n + other.n, 32))

    def __iadd__(self, other):
        other = other.copy()
        self.n = signed(self.n + 2 * other.n, 32)
        return self

    def copy(self):
        return Score(self.n)


def updates():
    one = Score(1)
    other = Score(2)
    one = one + other
    kept = one.__iadd__(other).copy()
    kept.n = signed(kept.n + 1, 32)
    twin = one.copy()
    n = [one.n]
    other.n = signed(other.n + 1, 32)
    last = one.copy()
    twin.n = last.n = n[0] = 0
    kept = one.copy().__iadd__(other).copy()
    print(f"{one.n}{kept.n}")


def main():
    updates()
    strings()
    ranges()
    files()


if __name__ == "__main__":
    main()

import glutpace
from glutpace.GLUT import *
from glutpace.libc import memcpy, pointer, realloc, signed, sprintf, view

glutpace.set_gl_errors("warn")

total = (GLint * 1)(0)

grid = (GLint * 4 * 3)()

chosen = total


def swap(a, b):
    t = a[0]
    a[0] = b[0]
    b[0] = t


def bump(n):
    return (n := n + 1), n


def sum_(first, last):
    first_index = 0
    s = 0
    while pointer(first, first_index) < pointer(last):
        s += first[first_index]
        first_index += 1
    return s


def identity(m):
    m[0][0] = m[1][1] = 1
    m[0][1] = m[1][0] = 0


def add(a, b):
    return a + b


def times(a, b):
    return a * b


operations = [add, times]


def mean(count, *arguments):
    s = 0
    rest = iter(arguments)
    for i in range(count):
        s += next(rest)
    return s / count


def say(format_, *arguments):
    line = ""
    rest = iter(arguments)
    line = sprintf(format_, *rest)
    print(line)


def main():
    global chosen
    a = (GLint * 1)(1)
    b = (GLint * 1)(2)
    n = 3
    values = (GLint * 5)(1, 2, 3, 4, 5)
    p = pointer(values, 2)
    flat = view(grid, GLint)
    rows = [None] * 2
    grown = [0] * 2
    sized = [[0] * 2 for _ in range(n)]
    m = [[0.0] * 2 for _ in range(2)]
    copy = [[0.0] * 2 for _ in range(2)]
    swap(a, b)
    swap(values, pointer(values, 4))
    swap(a, a)
    chosen[0] += 3
    chosen = b
    chosen[0] *= 7
    print(f"{a[0]} {b[0]} {total[0]} {p[-2]} {sum_(p, pointer(values, 5))} {signed(pointer(p) - pointer(values), 32)}")
    for i in range(12):
        flat[i] = i
    for i in range(2):
        rows[i] = [0] * 3
        rows[i][2] = i + 5
    grown[1] = 8
    grown = realloc(grown, [0] * 4)
    grown[3] = 9
    identity(m)
    for index in range(2):
        copy[index][:] = m[index]
    m[0][0] = 5
    sized[2][1] = 4
    print(f"{grid[2][1]} {rows[1][2]} {grown[1] + grown[3]} {copy[0][0]:g} {sized[2][1]}")
    i = 0
    values[i] = 7
    i += 1
    old = i
    i += 1
    values[old] += 2
    value = (i := i + 1)
    values[value] -= 1
    holds = i > 9
    if holds:
        result, i = bump(i)
        holds = result
    if holds:
        print("never")
    while True:
        result_3, n = bump(n)
        if not (result_3 < 6):
            break
        print(f"{n} ", end="")
    memcpy(pointer(values, 1), values, 3 * 4)
    say("%d %d %d %s %5.1f", values[2], i, operations[1](3, 4), "mean", mean(2, 1.0, 2.0))
    row = copy[1]
    for index_2 in range(2):
        copy[index_2][:] = [0.0] * 2
    copy[1][0] = 3
    print(f"{row[0]:g} {row[1]:g}")


if __name__ == "__main__":
    main()

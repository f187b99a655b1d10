from math import ceil, floor, fmod, isnan, pow

import glutpace
from glutpace.GLUT import *
from glutpace.libc import f32, fdiv, quotient, rand, rem, round_away, signed, sqrt, srand

glutpace.set_gl_errors("warn")


def hash_(s):
    h = 5381
    for character in s:
        h = ((h * 33) & 0xFFFFFFFF) ^ ord(character)
    return h


def half(n):
    return int(n / 2)


def ratio(a, b):
    return fdiv(a, b)


def nearest(x):
    return int(x + 0.5)


def slope(dy, dx):
    if dx != 0:
        print("leans")
    return fdiv(dy, dx)


def main():
    a = -7
    steps = 0
    flag = 5
    byte = 250
    small = 32767
    u = 0
    big = 1 << 62
    sum_ = 0
    byte = (byte + 10) & 0xFF
    small = signed(small + 1, 16)
    u = (u - 1) & 0xFFFFFFFF
    print(f"{half(a)} {rem(a, 3)} {rem(7, -3)} {a >> 1} {int(-a / -2)}")
    print(f"{byte} {small} {u} {hash_('glutpace')} {quotient(1 - big, 3)} {(a & 0xFFFFFFFF) < u:d}")
    print(f"{int(-2.7)} {nearest(-2.7)} {signed(200, 8)} {(not flag) + bool(flag and 2) + bool(0 or flag)}")
    x = 0
    while x <= 1:
        steps += 1
        x = f32(x + 0.1)
    x = 0
    while x < f32(6.28):
        steps += 1
        x = f32(x + f32(0.01))
    d = 0
    while d <= 1:
        steps += 1
        d += 0.1
    a = 0
    while a < 2.5:
        sum_ += 0.25
        a += 1
    a = int(a * 1.5)
    a = int(a / 0.3)
    print(f"{steps} {a} {sum_:.2f}")
    print(f"{ratio(1, 0):f} {isnan(sqrt(-sum_)) != 0:d} {slope(-1, 0):f}")
    print(f"{round_away(2.5):.1f} {floor(-0.5):.1f} {fmod(-7, 2):.1f} {pow(2, -1):.1f} {7 // 2 * 1.0:.1f}")
    print(f"{abs(-3)} {2147483647} {(~0 << 4) & 0xFFFFFFFF:x} {15 + ord('a')}")
    x = 3
    d = 2
    print(f"{fdiv(x, d):f} {fdiv(floor(x), ceil(d)):g} {rem(int(10 ** 2), 7)}")
    steps = 0
    x = 0
    while not (abs(f32(x - 1)) < f32(0.3)):
        steps += 1
        x = f32(x + f32(0.1))
    x = f32(0.29)
    for d in range(0, ceil(4.5), 2):
        steps = int(steps + (int(f32(x * 100)) + d / 4))
    a = int(ratio(0, 0) * 2 + 1)
    print(steps)
    srand(7)
    print(rand() % 100)


if __name__ == "__main__":
    main()

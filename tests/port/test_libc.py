"""glutpace.libc beside the system's C and C++ libraries."""

import ctypes
import math
import random
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from glutpace import libc

needs_glibc = pytest.mark.skipif(sys.platform != "linux", reason="compares with glibc")


@pytest.fixture(scope="module")
def c():
    library = ctypes.CDLL(None)
    library.fopen.restype = ctypes.c_void_p
    library.fgets.restype = ctypes.c_char_p
    return library


@needs_glibc
def test_sprintf_writes_what_c_does(c):
    choose = random.Random(1).choice
    integers = 0, 1, -1, 8, 300, -70_000, 2**31 - 1
    reals = 0.0, -0.0, 0.5, 2.5, -1e-5, 123_456_789.0, math.inf, math.nan
    sizes = "", "h", "hh", "l"
    kinds = [
        *((size + kind, integers, ctypes.c_long) for kind in "diuxXo" for size in sizes),
        *((kind, reals, ctypes.c_double) for kind in "feEgG"),
        ("s", ("", "word"), str.encode),
        ("c", (65,), int),
    ]
    written = ctypes.create_string_buffer(99)
    for _ in range(5000):
        kind, values, to_c = choose(kinds)
        flags = "".join(choose(("", "", flag)) for flag in "-+ #0")
        template = f"<%{flags}{choose(('', '7', '*'))}{choose(('', '.', '.3', '.*'))}{kind}%%>"
        stars, value = [choose((-6, 0, 5)) for _ in range(template.count("*"))], choose(values)
        c.snprintf(written, 99, template.encode(), *stars, to_c(value))
        assert libc.sprintf(template, *stars, value) == written.value.decode(), (template, value)


# Each format, and the C types of what it stores.
WORD, INT = ctypes.c_char * 99, ctypes.c_int
SCANS = {
    "%d": [INT], "%2d ": [INT], "%d/%d": [INT, INT], "%*2s%d": [INT], "%d%%": [INT],
    "%x%n": [ctypes.c_uint, INT], "%lf": [ctypes.c_double], " %c": [ctypes.c_ubyte],
    "%s": [WORD], "%3c": [WORD], "%[^,\n],": [WORD],
}  # fmt: skip


def take_a_step(c, theirs, ours, step, count):
    memory, own_memory = WORD(), WORD()
    if step in ("get", "unget"):
        code = ours.get()
        assert code == c.fgetc(theirs)
        if step == "unget":
            ours.unget(code)
            c.ungetc(code, theirs)
    elif step == "line":
        assert ours.readline(count) == (c.fgets(memory, count + 1, theirs) or b"").decode()
    elif step == "read":
        assert ours.read_into(own_memory, 2, count) == c.fread(memory, 2, count, theirs)
        assert own_memory.raw == memory.raw
    elif step == "seek":
        assert ours.seek(-count, 1) == c.fseek(theirs, ctypes.c_long(-count), 1)
    else:
        places, found = [kind() for kind in SCANS[step]], ours.scan(step)
        assert ours.matched == c.fscanf(theirs, step.encode(), *map(ctypes.byref, places))
        stored = [each.value.decode() if type(each) is WORD else each.value for each in places]
        assert found == (stored if places[1:] else stored[0]) or not (found or any(stored))


@needs_glibc
def test_a_file_is_read_as_c_reads_it(c, tmp_path):
    chance, path = random.Random(1), tmp_path / "data"
    words = "12", "7", "ab", "3.5", "1/2", " ", " ", "\n", "\n", ",", "%"
    for _ in range(300):
        path.write_text("".join(chance.choices(words, k=chance.randrange(12))))
        theirs, ours = ctypes.c_void_p(c.fopen(bytes(path), b"r")), libc.fopen(str(path), "r")
        for step in chance.choices(("get", "unget", "line", "read", "seek", *SCANS), k=12):
            take_a_step(c, theirs, ours, step, chance.randrange(1, 5))
            assert (ours.tell(), ours.at_end) == (c.ftell(theirs), c.feof(theirs)), step
        c.fclose(theirs)


def test_a_file_fails_without_raising_and_writes_where_reading_stopped(tmp_path):
    path = tmp_path / "data"
    written = libc.fopen(str(path), "w")
    written.write("abc")
    assert written.get() == -1
    read = libc.fopen(str(path), "r")
    read.write("x")
    assert read.failed
    both = libc.fopen(str(path), "r+")
    both.get()
    both.write("X")
    assert path.read_text() == "aXc"
    assert libc.fopen(str(tmp_path / "none"), "r") is None
    assert isinstance(libc.last_error(), FileNotFoundError)


def test_what_is_not_finite_spreads_and_never_raises():
    infinite = libc.fdiv(1, 0), libc.exp(1000), -libc.log(0), libc.pow(0, -1), libc.cosh(1000)
    undefined = libc.fdiv(0, 0), libc.sqrt(-1), libc.acos(2), libc.sin(math.inf), libc.fmod(1, 0)
    assert set(infinite) == {math.inf}
    assert all(map(math.isnan, undefined))
    for value in *infinite, *undefined:
        assert int(libc.round_away(2 * libc.sqrt(value**2) + 1)) == -(2**31)
    assert libc.acos(1 + 1e-9) == 0


ENGINES = """
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
template <class Engine> void show(Engine engine) {
    for (long high : {0L, 5L, 999L, 2147483645L, 4294967295L, 1L << 40})
        for (int i = 0; i < 9; i++)
            printf("%ld ", std::uniform_int_distribution<long>(0, high)(engine));
    printf("%.9f ", std::uniform_real_distribution<float>(1, 3)(engine));
    printf("%.9f ", std::uniform_real_distribution<double>(1, 3)(engine));
    std::normal_distribution<double> normal(5, 2);
    for (int i = 0; i < 9; i++) printf("%.9f ", normal(engine));
    for (int count : {0, 1, 2, 7, 8, 70000}) {
        std::vector<int> items(count);
        std::iota(items.begin(), items.end(), 0);
        std::shuffle(items.begin(), items.end(), engine);
        for (int item : items) printf("%d ", item);
    }
}
int main() {
    show(std::mt19937()), show(std::mt19937(7)), show(std::mt19937_64(7));
    show(std::default_random_engine(7)), show(std::minstd_rand(7));
}
"""


@needs_glibc
@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_the_engines_give_the_numbers_of_gcc(tmp_path):
    subprocess.run(
        ["g++", "-xc++", "-", "-o", tmp_path / "a"], input=ENGINES, text=True, check=True
    )
    numbers = []
    kinds = libc.mt19937, libc.mt19937_64, libc.default_random_engine, libc.minstd_rand
    for engine in libc.mt19937(), *(kind(7) for kind in kinds):
        for high in 0, 5, 999, 2**31 - 3, 2**32 - 1, 2**40:
            numbers += [engine.randint(0, high) for _ in range(9)]
        numbers += [engine.uniform(1, 3, single=True), engine.uniform(1, 3)]
        normal = libc.normal_distribution(5, 2)
        numbers += [normal(engine) for _ in range(9)]
        for count in 0, 1, 2, 7, 8, 70_000:
            numbers += engine.shuffled(range(count))
    theirs = map(float, subprocess.check_output([tmp_path / "a"]).split())
    assert max(abs(one - other) for one, other in zip(numbers, theirs, strict=True)) < 1e-6


def test_a_texture_is_stretched_and_flipped_as_soil_does_it(start, tmp_path):
    Image.frombytes("L", (3, 2), bytes([0, 90, 180, 30, 30, 30])).save(tmp_path / "tile.png")
    program = """
from glutpace.GLUT import *
from glutpace.libc import load_texture
glutCreateWindow("")
print(load_texture("none.png"), load_texture("tile.png", flags=1 | 16), end=" ")
print(*glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_UNSIGNED_BYTE))
"""
    numbers = [int(word) for word in start("-c", program).output()[0].split()]
    assert numbers == pytest.approx([0, 1, 30, 30, 30, 30, 0, 60, 120, 180], rel=0.02)

import glutpace
from glutpace.GLUT import *
from glutpace.libc import File, StringStream, atoi, cout, stdin

glutpace.set_gl_errors("warn")


def shown(value):
    out = StringStream()
    out.write(out.show(float(value)))
    return out.getvalue()


def spell(s):
    for c in s:
        cout.write(f"{c}.")
    for character in s:
        cout.write(character)


def main():
    a = 0
    b = 0
    x = 0.0
    letter = 0
    word = ""
    line = ""
    a = stdin.read(int, a)
    b = stdin.read(int)
    x = stdin.read(float, x)
    letter = stdin.read(bytes)
    word = stdin.read(str, word)
    print(
        f"{cout.show(int(a / b))} {cout.show(float(x))}{chr(letter & 0xFF)}{word}{cout.show(float(1e7))} {cout.show(float(1.0 / 3))}{cout.show(bool(True))}",
        file=cout
    )
    s = "Score: " + str(a) + "!"
    copy = s
    s += shown(2.5)
    s = s[:0] + "s" + s[0 + 1:]
    s = s[:0] + "> " + s[0:]
    s = s[:-1]
    spell(s[2:][:5])
    value = f"{x:f}"
    print(
        f"{copy}{cout.show(bool(s.find('zz') == -1))}{cout.show(s.find(':'))}{cout.show(bool(s < copy))}{cout.show(atoi('12', strict=True))}{value}",
        file=cout
    )
    copy = copy[::-1]
    copy = copy.upper()
    for character in copy:
        cout.write(character)
    for character in s:
        cout.write(character)
    value_2 = cout.show(min({*map(s.find, ":!")} - {-1}, default=-1))
    print(f"{cout.show(bool(s >= 'a'))}{value_2}{'-' * 3}", file=cout)
    out = File("data.txt", "w")
    print("v 1 2\nf 1/2/3", file=out)
    in_ = File("data.txt", "r")
    if not in_.is_open:
        return 1
    while True:
        line = in_.read_until()
        if not not in_.failed:
            break
        words = StringStream(line)
        word = words.read(str, word)
        if word == "v":
            while True:
                x = words.read(float, x)
                if not not words.failed:
                    break
                cout.write(f"{cout.show(float(x))};")
        else:
            while True:
                word = words.read_until("/")
                if not not words.failed:
                    break
                cout.write(f"[{word}]")
    both = StringStream()
    both.write(f"{both.show(12)} {both.show(float(3.5))}")
    a = both.read(int, a)
    x = both.read(float, x)
    both.setvalue("")
    both.clear()
    both.write(both.show(float(a + x)))
    cout.write(both.getvalue())
    cout.notation = "f"
    cout.precision = 2
    cout.write(f"{cout.show(float(x))}{cout.show(a, 6)}")
    cout.fill = "0"
    print(cout.show(7, 3), file=cout)
    cout.align = "<"
    cout.write(cout.show(1, 4))
    cout.align = ">"
    cout.base = "x"
    cout.write(cout.show(255))
    cout.base = "d"
    cout.write(cout.show(255))
    cout.names_bools = True
    print(cout.show(bool(True)), file=cout)


if __name__ == "__main__":
    sys.exit(main())

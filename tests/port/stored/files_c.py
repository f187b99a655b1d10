import glutpace
from glutpace.GLUT import *
from glutpace.libc import StringStream, char_at, fopen, last_error, pointer, scanf, view

glutpace.set_gl_errors("warn")


class Header(ctypes.Structure):
    _pack_, _layout_ = 2, "ms"
    _fields_ = [
        ("magic", GLbyte * 2),
        ("width", GLint),
        ("depth", GLshort),
    ]


def main():
    out = Header((GLbyte * 2)(ord("B"), ord("M")), 300, 24)
    in_ = Header()
    raw = (GLubyte * 8)()
    pixels = (GLubyte * 3)()
    line = ""
    word = ""
    letter = 0
    width = 0
    c = 0
    count = 0
    a = 0
    b = 0
    x = 0.0
    y = 0.0
    file = fopen("data.bin", "wb")
    file.write_from(out, 8, 1)
    file.write(bytes([200 & 0xFF]).decode(errors="surrogateescape"))
    file.write("ab")
    file.close()
    file = fopen("data.bin", "rb")
    file.read_into(in_, 8, 1)
    file.read_into(pixels, 1, 3)
    file.seek(0)
    file.read_into(raw, 1, 8)
    file.seek(2, os.SEEK_SET)
    width = file.read_number(GLint)
    file.seek(0, os.SEEK_END)
    print(f"{in_.width} {in_.depth} {pixels[0]} {view(pointer(raw, 2), GLint)[0]} {width} {file.tell()}")
    file.close()
    if (file := fopen("data.txt", "w")) is not None:
        print(f"v 1.5 2\n# note\nv {3} 4", file=file)
        file.close()
    file = fopen("data.txt", "r")
    while True:
        line = file.readline(40 - 1) or line
        if (None if file.failed else line) is None:
            break
        holds = char_at(line, 0) == "v"
        if holds:
            words = StringStream(line)
            word, x, y = words.scan("%s %f %lf", word, x, y)
            holds = words.matched == 3
        if holds:
            print(f"{x:g} {y:g}")
    file.seek(0)
    while (c := file.get()) != -1:
        count += c == 10
    file.seek(0)
    while True:
        word = file.scan("%s", word)
        if file.matched == -1:
            break
        count += 1
    print(f"{count} {file.at_end != 0:d}")
    if not fopen("missing", "r"):
        print(os.strerror(last_error().errno))
    a, b = scanf("%d%d")
    x, letter = scanf("%f %c", x, letter)
    word = scanf("%s", word)
    print(f"{a} {b} {x:g} {chr(letter & 0xFF)} {word}")


if __name__ == "__main__":
    main()

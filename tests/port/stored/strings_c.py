import glutpace
from glutpace.GLUT import *
from glutpace.libc import (
    StringStream, atof, atoi, chars, memcpy, pointer, rem, signed, sprintf, sscanf, strcpy, strstr,
    strtok, text
)

glutpace.set_gl_errors("warn")

names = ["one", "two"]

board = (GLbyte * 4 * 2)(chars("x.o", 4), chars("..x", 4))

typed = (GLbyte * 16)()
length = 0


def spell(s):
    for character in s:
        print(character, end="")
    print("\n", end="")


def third(s):
    return s[2] if len(text(s)) else ord("?")


def shout(s):
    s = pointer(s)
    while s[0]:
        s[0] = ord(chr(s[0] & 0xFF).upper())
        s += 1


def label(to, n):
    strcpy(to, f"n={n}")


def reverse(s):
    i = 0
    j = len(text(s)) - 1
    while i < j:
        c = s[i]
        s[i] = s[j]
        s[j] = c
        i += 1
        j -= 1


def main():
    global length
    text_ = (GLbyte * 64)()
    other = chars("abc", 32)
    list_ = chars("a,bb,,c", 8)
    grade = ord("A")
    digit = (GLbyte * 2)()
    n = 0
    f = 0
    strcpy(text_, f"{7:3d}|{'ab':<4}|{2.5:05.1f}|{'z'}|%|{3:+d}|{255:x}|{1.5:e}")
    spell(text(text_))
    spell(names[1])
    strcpy(text_, names[0])
    strcpy(text_, text(text_) + "!")
    shout(other)
    reverse(other)
    print(f"{text(text_)} {text(other)} {len(text(text_))} {text(text_) > 'one':d}")
    label(text_, 4)
    spell(text(text_))
    strcpy(text_, str(123456)[:4 - 1])
    spell(text(text_))
    strcpy(pointer(text_, len(text(text_))), f"+{1}")
    spell(text(text_))
    word = strtok(list_, ",")
    while word:
        print(text(word))
        word = strtok(None, ",")
    words = StringStream("12 3.5 rest")
    n, f, word_2 = words.scan("%d %f %s", n, f, text(text_))
    strcpy(text_, word_2)
    print(f"{words.matched} ", end="")
    print(f"{n} {f:g} {text(text_)} {atoi('42x')} {atof('1e2'):g}")
    board[0][1] = ord("o")
    grade = signed(grade + 2, 8)
    digit[0] = ord("0") + rem(n, 10)
    typed[length] = ord("h")
    length += 1
    typed[length] = ord("i")
    length += 1
    typed[(length := length - 1)] = 0
    print(f"{text(board[0])} {chr(grade & 0xFF)} {grade - ord('A')} {text(digit)} {text(typed)} {strstr('a.b', '.')[1:]}")
    memcpy(text_, "abcdef".encode().ljust(3, b"\0"), 3)
    text_[3] = 0
    print(f"{text(text_)} {sprintf('%*d', 4, n)} {'xyz':.2} {5} {99.5:5.2f}%")
    value = signed(sscanf("ff", {0: "%li", 8: "%lo", 10: "%ld", 16: "%lx"}[16]), 32)
    print(f"{'5'.isdigit() != 0:d} {('!' <= '!' <= '~' and not '!'.isalnum()) != 0:d} {value}")
    print(f"it's \"{'yes' if n else 'no'}\" {{{chr(text_[0] & 0xFF)}}} \\ {names[n > 3]}")
    word = chars(b'a\x00b')
    print(f"{text(word)} {chr(third(word) & 0xFF)}")


if __name__ == "__main__":
    main()

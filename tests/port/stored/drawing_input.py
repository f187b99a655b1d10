# Each way of handling keys, fonts and callbacks.

from collections import defaultdict

import glutpace
from glutpace.GLUT import *
from glutpace.libc import rem, signed, strstr, text

glutpace.set_gl_errors("warn")

held = [False] * 256
presses = defaultdict(int)
last = " "
typed = (GLbyte * 32)()
count_typed = 0
chosen = 0
level = 1
name = ""
fonts = [GLUT_BITMAP_9_BY_15, GLUT_BITMAP_HELVETICA_18]
font = GLUT_BITMAP_8_BY_13
ESCAPE = 27
JUMP = ord("j")


class Game:
    @staticmethod
    def tick(_):
        global chosen
        chosen = not chosen
        glutTimerFunc(int(1000 / 60.0), Game.tick, 0)

    def steer(self, key):
        global level
        if ord(key) == ord("w"):
            level += 1
        elif ord(key) == JUMP:
            level += 2


game = Game()


def write(y, font, text_):
    glRasterPos2f(-0.9, y)
    for character in text_:
        glutBitmapCharacter(font, character)


def display():
    glClear(GL_COLOR_BUFFER_BIT)
    write(0.7, fonts[chosen], name + last)
    write(0.4, font, text(typed))
    glRasterPos2f(-0.9, 0.1)
    glutBitmapCharacter(font, ord("0") + rem(level, 10))
    glutBitmapCharacter(font, last)
    glutBitmapString(font, str(presses[ord("a")] + held[ord("w")]))
    glRectf(0, 0, glutBitmapLength(font, text(typed)) / 100.0, -0.5 if font is fonts[0] else -0.2)
    glutSwapBuffers()


def keyboard(key, x, y):
    global last, level, count_typed, name, font
    held[ord(key)] = True
    presses[ord(key)] += 1
    last = chr(ord(key))
    game.steer(chr(ord(key)))
    print(f"{chr(ord(key))} {ord(key)}")
    if ord(key) == ESCAPE:
        sys.exit(0)
    if key.isdigit() or key == "5":
        level = ord(key) - ord("0")
    if "a" <= key <= "z" and count_typed < 30:
        typed[count_typed] = signed(ord(key) - 32, 8)
        count_typed += 1
    if key == "\x08" and name:
        name = name[:-1]
    else:
        name += chr(ord(key))
    key = chr(ord(key.upper()))
    if key == "A" or strstr("XY", chr(ord(key))) is not None:
        font = fonts[0]
    if ord(key) in (ord("B"), 67):
        print(chr((ord(key) + 1) & 0xFF))
    elif ord(key) == GLUT_KEY_LEFT:
        level -= 1
    if last == "a" or last == "b" or last == "w" or last == "j":
        glutPostRedisplay()


def main():
    _none = 0
    glutInit(sys.argv)
    glutInitDisplayMode(GLUT_DOUBLE)
    glutCreateWindow("input")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    def action(key, _, _2):
        held[ord(key)] = False
    glutKeyboardUpFunc(action)
    def action_2(key, _, _3):
        global level
        level += key == GLUT_KEY_UP
    glutSpecialFunc(action_2)
    glutIdleFunc(glutPostRedisplay)
    glutMouseFunc(None)
    def action_3(choice):
        keyboard(chr(choice & 0xFF), 0, 0)
    glutCreateMenu(action_3)
    glutAddMenuEntry("Jump", JUMP)
    glutAttachMenu(GLUT_RIGHT_BUTTON)
    Game.tick(0)
    glutMainLoop()


if __name__ == "__main__":
    main()

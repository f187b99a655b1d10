// Each way of handling keys, fonts and callbacks.
#include <GL/freeglut.h>
#include <cctype>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <map>
#include <string>
using namespace std;

bool held[256];
map<unsigned char, int> presses;
char last = ' ', typed[32];
int count_typed, chosen, level = 1;
string name;
void *fonts[] = {GLUT_BITMAP_9_BY_15, GLUT_BITMAP_HELVETICA_18}, *font = GLUT_BITMAP_8_BY_13;
enum Keys { ESCAPE = 27, JUMP = 'j' };

struct Game {
    static void tick(int) { chosen = !chosen; glutTimerFunc(1000 / 60.0, tick, 0); }
    void steer(char key) { switch (key) { case 'w': level++; break; case JUMP: level += 2; } }
} game;

void write(float y, void *font, const string &text) {
    glRasterPos2f(-.9f, y);
    for (unsigned i = 0; i < text.size(); i++) glutBitmapCharacter(font, text[i]);
}

void display() {
    glClear(GL_COLOR_BUFFER_BIT);
    write(.7f, fonts[chosen], name + last);
    write(.4f, font, typed);
    glRasterPos2f(-.9f, .1f);
    glutBitmapCharacter(font, '0' + level % 10);
    glutBitmapCharacter(font, last);
    glutBitmapString(font, (const unsigned char *)to_string(presses['a'] + held['w']).c_str());
    glRectf(0, 0, glutBitmapLength(font, (unsigned char *)typed) / 100.f, font == fonts[0] ? -.5f : -.2f);
    glutSwapBuffers();
}

void keyboard(unsigned char key, int x, int y) {
    held[key] = true;
    presses[key]++;
    last = key;
    game.steer(key);
    cout << key << ' ' << (int)key << endl;
    if (key == ESCAPE) exit(0);
    if (isdigit(key) || key == '5') level = key - '0';
    if (key >= 'a' && key <= 'z' && count_typed < 30) typed[count_typed++] = key - 32;
    if (key == 8 && !name.empty()) name.pop_back(); else name += key;
    key = toupper(key);
    if (key == 'A' || strchr("XY", key)) font = fonts[0];
    switch (key) { case 'B': case 67: printf("%c\n", key + 1); break; case GLUT_KEY_LEFT: level--; }
    if (last == 'a' || last == 'b' || last == 'w' || last == 'j') glutPostRedisplay();
}

int main(int argc, char *argv[]) {
    int none = 0;
    glutInit(&none, NULL);
    glutInitDisplayMode(GLUT_DOUBLE);
    glutCreateWindow(string("input").c_str());
    glutDisplayFunc(&display);
    glutKeyboardFunc(keyboard);
    glutKeyboardUpFunc([](unsigned char key, int, int) { held[key] = false; });
    glutSpecialFunc([](int key, int, int) { level += key == GLUT_KEY_UP; });
    glutIdleFunc(glutPostRedisplay);
    glutMouseFunc(nullptr);
    glutCreateMenu([](int choice) { keyboard(choice, 0, 0); });
    glutAddMenuEntry("Jump", JUMP);
    glutAttachMenu(GLUT_RIGHT_BUTTON);
    Game::tick(0);
    glutMainLoop();
}

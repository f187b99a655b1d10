// What g++ takes with -fpermissive, as Microsoft's compiler and old ones do.
#include <stdio.h>
#include <stdlib.h>
#include <string>

enum Side { LEFT, RIGHT };
const int LIMIT = 3;
void spell(char *s) { puts(s); }
void bytes(const unsigned char *s) { printf("%d\n", s[0]); }
void call(void (*f)(unsigned char)) { f('a'); }
void key(char c) { printf("%c\n", c); }
int step(int by = 2);
int step(int by = 2) { return by; }
twice(int n) { if (n < 0) return; return 2 * n; }
void done() { return 0; }

struct Ball { int w = 1, half = w + 1; void draw() { printf("ball %d\n", w); } };
struct Bat { int w = 2; void Bat::draw() { printf("bat %d\n", w); } };
struct Game : Ball, Bat { int w = 3; void all() { Ball::w += 10; Ball::draw(); Bat::draw(); } };

main() {
    int n = 2, *cells = malloc(2 * sizeof(int)), sized[n] = {0};
    std::string name = "name";
    char *first = name.c_str();
    Side side = 1;
    char narrow[] = {n + 'a', 0};
    register int i = 1;
    cells = malloc(3 * sizeof(int));
    cells[2] = 4;
    spell(name.c_str()); spell("literal"); bytes("A"); call(key); done();
    printf("%d %d %s %d %s\n", twice(LIMIT) + step(), cells[2] + sized[i], first, side, narrow);
    Game game;
    game.all();
    printf("%d %d\n", game.w, game.half);
}

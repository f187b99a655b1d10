#include <cstdio>
#include <cstring>
#include <string>
#include <vector>
using namespace std;

class Game;
struct Point {
    float x, y;
    Point(float x = 0, float y = 0) : x(x), y(y) {}
    operator float() const { return x + y; }
    Point &operator++() { x++; return *this; }
    Point operator++(int) { Point old = *this; y++; return old; }
    static const Point ORIGIN;
};
const Point Point::ORIGIN(-1, -1);
struct Colour { float r, g, b; };
struct Button { Point at; string text; Colour colour; void (*action)(); bool held; };
union Vector { struct { float x, y; }; float all[2]; };

class Matrix {
    float *cells;
    int count;
public:
    Matrix(int count) : cells(new float[count]()), count(count) {}
    Matrix(const Matrix &o) : Matrix(o.count) { memcpy(cells, o.cells, count * sizeof(float)); }
    Matrix &operator=(const Matrix &o) { if (this != &o) for (int i = 0; i < count; i++) cells[i] = o.cells[i]; return *this; }
    ~Matrix() { delete[] cells; }
    float &operator()(int i) { return cells[i]; }
    float *operator[](int row) { return cells + 2 * row; }
};

class Game {
    static Game *only;
    struct Tile { int kind = 1; } tiles[2][2];
    char title[16];
    const int lives;
    Point &target;
public:
    Game(Point &target) : lives(3), target(target) { strcpy(title, "game"); only = this; }
    static void tick() { only->tiles[1][1].kind += only->lives; only->target.x = 8; }
    void show() const { printf("%s %d %d\n", title, tiles[0][0].kind, tiles[1][1].kind); }
};
Game *Game::only = nullptr;

void clicked() { puts("clicked"); }
Point corners[] = {{1, 2}, Point(3, 4), 5}, origin;
vector<vector<Point>> shapes = {{{1, 1}, {2, 2}}, {Point()}};
Button buttons[2] = {{{6, 7}, "play", {1, 0, 0}, clicked}};
string words[] = {"a", "b"};

int main() {
    Point moved = Point::ORIGIN;
    ++moved; moved++;
    for (const Point &each : corners) printf("%g ", float(each));
    buttons[0].action();
    buttons[1].at = {9, 9};
    buttons[1].colour = {0, 1, 0};
    printf("%g %g %g %s %g %d\n", moved.x, shapes[0][1].y, buttons[0].at.y, (buttons[0].text + words[1]).c_str(), buttons[1].colour.g, buttons[1].held);
    Point *twin = new Point(moved);
    float *x = new float(moved.x);
    twin->y = *x = 50;
    ++Point(moved);
    printf("%g %g %g %g\n", moved.x, moved.y, twin->y, *x);
    Matrix a(4), b = a;
    a(1) = 2; a[1][1] = 3; b = a; a(1) += 5;
    Game game(origin);
    Game::tick(); game.show();
    Vector v; v.x = 1; v.all[1] = 2;
    printf("%g %g %g %g %g\n", a(1), b(1), b(3), origin.x, v.all[0] + v.y);
}

// Operators outside their classes, tables of functions, and slips that C++ lets through.
#include <algorithm>
#include <iostream>
#include <map>
#include <vector>
using namespace std;

struct Vec { int x, y; };
Vec operator+(const Vec &a, const Vec &b) { return {a.x + b.x, a.y + b.y}; }
Vec operator-(const Vec &a) { return {-a.x, -a.y}; }
Vec operator*(Vec a, int k) { a.x *= k; a.y *= k; return a; }
Vec operator*(int k, Vec a) { return a * k; }
Vec &operator+=(Vec &a, Vec b) { a = a + b; return a; }
bool operator==(Vec a, Vec b) { return a.x == b.x; }
bool operator<(const Vec &a, const Vec &b) { return a.y < b.y; }

struct Shape {
    vector<int> sides;
    bool is_shown;
    Shape() : is_shown(is_shown) {}
    virtual int area() { return 1; }
    int size() { return 2; }
    virtual ~Shape() {}
};
struct Square : Shape { int size = 3; int area() const { return 4; } };
struct Loud { ~Loud() { cout << '~'; } };
struct Keys { static bool held[]; };
bool Keys::held[256];

int made = 0;
Loud *make() { made++; return new Loud; }
void jump(int height) { cout << "jump" << height; }

int main() {
    Vec a = {1, 2}, b;
    b = 2 * a + -a * 3;
    b += a + a;
    vector<Vec> path = {{5, 9}, a, {7, 0}};
    sort(path.begin(), path.end());
    cout << a.x << b.y << path[0].x << count(path.begin(), path.end(), Vec{5, 0});
    vector<Vec *> both = {&a, &b};
    cout << find(both.begin(), both.end(), &b) - both.begin() << count(both.begin(), both.end(), &b);
    both.erase(remove(both.begin(), both.end(), &a), both.end());
    cout << both.size() << -a.y / 3 << '\n';

    map<char, void (*)(int)> keys = {{'j', jump}};
    keys['j'](2);
    Keys::held[200] = true;
    Square square;
    Shape &shape = square;
    delete make();
    cout << shape.area() << square.area() << shape.size() << square.size << made << '\n';
}

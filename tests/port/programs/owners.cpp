// Exceptions of the program's own, moves, unions with no name, and what a failed stream leaves.
#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <queue>
#include <random>
#include <stdexcept>
#include <typeinfo>
#include <vector>
using namespace std;

struct Full : exception { const char *what() const noexcept override { return "full"; } };
struct Lost : runtime_error { int lives; Lost(int n) : runtime_error("lost"), lives(n) {} };
struct Empty {};

struct Vec {
    union { struct { float x, y; }; float parts[2]; };
    Vec(float a, float b) : x(a), y(b) {}
};

struct Thing { int id = 0; virtual ~Thing() {} };
struct Rock : Thing { int size = 2; };
int alive = 0;
struct Counted { int id = alive++; ~Counted() { alive--; cout << id; } };
struct Nearer { bool operator()(const Thing *a, const Thing *b) const { return a->id > b->id; } };

void exceptions() {
    try { throw Full(); } catch (const exception &error) { cout << error.what(); }
    try { throw Lost(3); } catch (Lost &error) { cout << error.what() << error.lives; }
    try { try { throw Empty(); } catch (...) { throw; } } catch (Empty) { cout << "empty"; }
    try { throw "text"; } catch (const char *text) { cout << text << '\n'; }
}

void owners() {
    vector<shared_ptr<Thing>> things = {make_shared<Rock>()}, kept;
    shared_ptr<Thing> first = move(things[0]);
    cout << !things[0] << (typeid(*first) == typeid(Rock)) << dynamic_pointer_cast<Rock>(first)->size;
    kept = move(things);
    cout << things.size() << kept.size();
    ifstream *file = new ifstream("missing.txt");
    cout << !*file << file->is_open();
    delete file;
    Counted *counted = new Counted[3];
    delete[] counted;

    vector<Rock> rocks(2);
    Thing plain;
    plain.id = -5;
    static_cast<Thing &>(rocks[1]) = plain;
    Rock *last = &rocks[0];
    last++;
    vector<Rock *> chosen = {&rocks[0], last};
    cout << (last == &rocks.back()) << last->size << find(chosen.begin(), chosen.end(), last) - chosen.begin();
    priority_queue<Thing *, vector<Thing *>, Nearer> queue;
    queue.push(&plain);
    queue.push(first.get());
    cout << queue.top()->id << alive << '\n';
}

int main() {
    exceptions();
    owners();
    mt19937 engine(5);
    cout << uniform_int_distribution<int>(0, 99)(engine) << uniform_real_distribution<float>(0, 1)(engine);
    Vec v(1, 2), w = v;
    w.parts[1] += v.x;
    map<pair<int, int>, int> cells;
    cells[{1, 2}]++;
    for (pair<const pair<int, int>, int> &cell : cells) cout << cell.first.second;
    cout.width(6);
    cout << "y" << w.y << isnan(sin(v.y / (v.x - w.x))) << '\n';

    int a, b, c = 8, d = 9;
    float real;
    cin >> a >> b >> real >> c >> d;
    cout << a << b << real << c << d << '\n';
}

// Objects and pointers as the keys of maps and sets.
#include <iostream>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>
using namespace std;

struct Cell {
    int x, y;
    bool operator<(const Cell &other) const { return tie(x, y) < tie(other.x, other.y); }
};
struct Step {
    int place, cost;
    int getPlace() const { return place; }
};
bool operator<(const Step &a, const Step &b) { return a.getPlace() > b.getPlace(); }
struct Brick {
    int x, y;
    bool operator==(const Brick &other) const { return x == other.x && y == other.y; }
};
struct Spread { size_t operator()(const Brick &brick) const { return hash<int>()(brick.x); } };
struct Enemy { int lives; };

int main() {
    map<Cell, int> visits;
    Cell at = {2, 1};
    visits[at]++;
    at.x--;
    visits.emplace(at, 5);
    at.y++;
    visits[{2, 1}]++;
    for (auto &visit : visits) cout << visit.first.x << visit.first.y << visit.second << ' ';
    cout << visits.count(at) << (visits.find({1, 1}) != visits.end()) << '\n';

    set<Step> open = {{1, 7}, {2, 8}};
    open.insert({1, 9});
    auto found = open.find({1, 0});
    cout << open.size() << open.begin()->cost << found->cost << '\n';

    unordered_set<Brick, Spread> wall = {{1, 2}, {3, 4}, {1, 2}};
    wall.erase({3, 4});
    for (Brick brick : wall) cout << brick.x << brick.y << '\n';

    Enemy one = {1}, twin = {1};
    set<Enemy *> alive = {&one, &twin, &one};
    for (Enemy *enemy : alive) cout << enemy->lives;
}

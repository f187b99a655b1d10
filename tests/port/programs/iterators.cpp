// Iterators and pointers into containers that change.
#include <algorithm>
#include <iostream>
#include <list>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

struct Shot { int x; bool operator<(const Shot &other) const { return x < other.x; } };
vector<Shot> shots = {{3}, {1}, {2}};
Shot *chosen;

void show(const list<int> &items) { for (int n : items) cout << n << ' '; cout << '\n'; }
tuple<int, float, string> three() { return make_tuple(1, 2.5f, "c"); }

void lists() {
    list<int> a = {1, 2, 3, 4, 5, 6}, b = {7, 8, 9};
    for (auto it = a.begin(); it != a.end(); ++it)
        if (*it % 3 == 0) a.push_front(-*it);
    for (auto it = a.begin(), end = a.end(); it != end;) {
        auto old = it++;
        if (*old == 2) a.erase(old);
        else if (*old == 4) a.insert(old, 40);
    }
    for (auto it = a.begin(); it != a.end();)
        if (*it == 5) a.erase(it++);
        else if (*it == 1) { a.insert(it, 10); ++it; }
        else ++it;
    show(a);
    a.splice(a.begin(), b, next(b.begin()));
    a.splice(a.begin(), a, prev(a.end()));
    a.splice(a.end(), b);
    a.remove_if([](auto n) { return n < 0; });
    show(a);
    show(b);
    list<int>::reverse_iterator back;
    for (back = a.rbegin(); back != a.rend(); ++back) *back += a.size();
    for (back = a.rbegin(); back != a.rend(); back++) cout << *back - *a.rbegin();
}

void maps() {
    map<string, int> m = {{"a", 1}, {"b", 2}, {"c", 3}, {"d", 4}, {"e", 5}};
    m["z"];
    for (auto it = m.begin(); it != m.end();)
        if (it->second == 2) it = m.erase(it);
        else if (it->second == 4) m.erase(it++);
        else { it->second *= 10; ++it; }
    auto found = m.find("c");
    if (found != m.end()) m.erase(found);
    cout << m.begin()->first << m.size();
    m.erase(m.begin());
    for (auto &entry : m) cout << entry.first << entry.second;
    set<int> s = {0, 1, 2, 3};
    set<int>::iterator it;
    for (it = s.begin(); it != s.end();)
        if (*it % 2) it = s.erase(it);
        else it++;
    cout << s.size() << *s.begin() << '\n';
    try { m.at("y"); } catch (out_of_range &) { cout << "no key " << m.size(); }
    try { cout << shots.at(s.size() - 3).x; } catch (out_of_range &) { cout << " no shot\n"; }
}

int main() {
    lists();
    maps();
    chosen = &shots[0];
    sort(shots.begin(), shots.end(), [](const auto &a, const auto &b) { return a.x < b.x; });
    int least = 1;
    auto above = [&](const auto &shot) { return shot.x > least; };
    cout << chosen->x << above(shots[0]) << count_if(shots.begin(), shots.end(), above) << '\n';

    vector<int> sizes = {1, 3, 2};
    sort(sizes.begin(), sizes.end(), [](auto &a, auto &b) { return a > b; });
    map<int, Shot> named = {{1, {5}}};
    for (auto entry : named) entry.second.x = 0;
    auto after = sizes.erase(sizes.end() - 1);
    cout << sizes[0] << named[1].x << (after == sizes.end());

    shots.reserve(9);
    for (Shot &shot : shots) shots.push_back(shot);
    cout << shots.size();

    int whole, other = 4;
    string name;
    tie(whole, ignore, name) = three();
    tie(whole, other) = make_pair(other, whole);
    cout << whole << other << name << (tie(whole, other) < tie(whole, whole)) << '\n';
}

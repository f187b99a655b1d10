#include <bits/stdc++.h>
using namespace std;

struct Bullet { float x; bool alive; };
struct Edge { int y; Edge(int y) : y(y) {} bool operator<(const Edge &o) const { return y < o.y; } };
vector<Bullet> bullets;
bool by_second(pair<int, int> a, pair<int, int> b) { return a.second < b.second; }
void show(vector<int> v) { v.push_back(0); for (size_t i = 0; i < v.size(); i++) cout << v[i] << ' '; cout << '\n'; }

int main() {
    Bullet b = {0, true};
    for (int i = 0; i < 6; i++) { b.x = i; bullets.push_back(b); }
    for (auto it = bullets.begin(); it != bullets.end();) if (it->x == 1) it = bullets.erase(it); else ++it;
    for (int i = 0; i < bullets.size(); i++) if (bullets[i].x == 2) bullets.erase(bullets.begin() + i--);
    bullets[1].alive = false;
    bullets.erase(remove_if(bullets.begin(), bullets.end(), [](const Bullet &e) { return !e.alive; }), bullets.end());
    for (vector<Bullet>::iterator it = bullets.begin(); it != bullets.end(); it++) cout << (*it).x;
    for (int i = bullets.size() - 1; i >= 0; i--) cout << bullets.at(i).x;
    vector<vector<int>> grid(2, vector<int>(3, 1));
    grid[0][1] = 5;
    vector<int> v = grid[0], none;
    v.insert(v.begin(), 9); v.resize(5); sort(v.begin(), v.end(), greater<int>()); show(v); show(grid[1]);
    cout << accumulate(v.begin(), v.end(), 0) << *max_element(v.begin(), v.end()) << (find(v.begin(), v.end(), 4) == v.end()) << endl;
    for (auto it = v.rbegin(); it != v.rend(); ++it) cout << *it;
    sort(v.rbegin(), v.rend()); v.erase(unique(v.begin(), v.end()), v.end()); show(v);
    vector<pair<int, int>> points = {{1, 9}, {2, 3}};
    points.push_back(make_pair(0, 5)); points.emplace_back(4, 4); points.push_back({7, 1});
    sort(points.begin(), points.end(), by_second);
    for (auto [x, y] : points) cout << x << y << ' ';
    vector<Edge> edges; edges.emplace_back(4); edges.push_back(Edge(2)); sort(edges.begin(), edges.end());
    map<string, int> ages = {{"bo", 3}};
    ages["al"] += 2; ages.insert({"cy", 7}); ages.insert(make_pair("di", 8));
    for (auto &entry : ages) entry.second++;
    for (map<string, int>::iterator it = ages.begin(); it != ages.end(); ++it) cout << it->first << it->second;
    auto found = ages.find("bo");
    if (found != ages.end()) found->second = 0;
    for (const auto &[name, age] : ages) cout << name << age;
    map<int, Bullet> by_id; by_id.insert({1, b}); by_id[1].x = 9; cout << b.x;
    map<pair<int, int>, bool> seen; seen[{1, 2}] = true;
    map<char, vector<int>> keys; keys['a'].push_back(1);
    cout << ages.count("x") << seen[make_pair(1, 2)] << keys['a'].size() << edges[0].y << endl;
    list<int> chain = {2, 3}; chain.push_front(1); chain.remove(2);
    for (auto it = chain.begin(); it != chain.end();) if (*it == 1) chain.erase(it++); else chain.insert(it, 7), ++it;
    for (int each : chain) cout << each;
    assert(!chain.empty() && "seven");
    queue<int> waiting; stack<pair<int, int>> todo; deque<int> both;
    waiting.push(1); waiting.push(2); waiting.pop(); todo.push({3, 4}); both.push_front(5);
    array<int, 3> fixed = {3, 2, 1}; int plain[] = {5, 4, 6};
    sort(plain, plain + 3); reverse(begin(fixed), end(fixed)); swap(plain[0], fixed[0]);
    cout << chain.back() << waiting.front() << todo.top().second << both[0] << plain[0] << fixed[0] << min({3, 1, 2}) << endl;
    set<int> held = {5, 1}; held.insert(3); held.insert(3); held.erase(5);
    for (int each : held) cout << each;
    cout << held.size() << held.count(3) << (held.find(9) == held.end()) << endl;
}

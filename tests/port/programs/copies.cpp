// Copies that run the program's own code, and algorithms on objects.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

struct Card {
    int rank;
    Card(int number = 0) : rank(number) {}
    Card(const Card &other) : rank(other.rank + 10) {}
    Card &operator=(const Card &other) { rank = other.rank + 100; return *this; }
};
struct Hand { Card best; };
void show(Card card) { cout << card.rank << ' '; }

struct Tile { int id; };
struct Star { int x = rand() % 100; Star() {} };
struct Joker : Card { using Card::Card; int wild = 1; };
bool lower(const Tile &a, const Tile &b) { return a.id < b.id; }

int main() {
    Hand mine, yours;
    mine = yours;
    show(mine.best);
    show(Card(1));

    vector<Star> alike(2, Star()), unlike(2);
    cout << alike[1].x << ' ' << unlike[1].x << ' ';

    vector<Tile> tiles = {{1}, {4}, {2}, {3}};
    for (Tile tile : tiles) { tiles[0].id = 0; cout << tile.id; }
    vector<pair<int, Tile *>> depths = {{1, &tiles[0]}, {0, &tiles[1]}, {1, &tiles[2]}};
    sort(depths.begin(), depths.end());
    float reals[] = {1.5, 2.5};
    cout << vector<int>(reals, reals + 2).back();
    Joker joker(7), plain;
    for (int whole : vector<float>{1.5, 2.5}) cout << whole << joker.rank << plain.wild;
    cout << depths[0].second->id << max_element(tiles.begin(), tiles.end(), lower) - tiles.begin();
    for (Tile &tile : tiles) swap(tile, tiles[rand() % 4]);
    cout << accumulate(tiles.begin(), tiles.end(), 0, [](int all, Tile t) { return all * 10 + t.id; });
}

// Destructors that do more than free memory, wherever their objects end.
#include <cstdlib>
#include <iostream>
#include <vector>
using namespace std;

struct Loud {
    int id;
    Loud(int number = 0) : id(number) {}
    ~Loud() { cout << id << ' '; }
};
struct Shape {
    virtual void name() { cout << "shape "; }
    virtual ~Shape() = default;
};
struct Named : Shape { ~Named() { name(); } };
struct Ship : Named {
    Loud hull{1}, wings[2];
    Loud *cargo = new Loud(2);
    void name() override { cout << "ship "; }
    ~Ship() { delete cargo; }
};
struct Fleet { Ship first; };

int taken[3] = {1, 1, 1};
struct Seat { int row; ~Seat() { taken[row] = 0; } };

// It only frees memory, so a vector may hold it.
struct Node { Node *next; };
struct Chain {
    Node *head = nullptr;
    int length = 0;
    void drop() { Node *old = head; head = head->next; old->next = nullptr; delete old; length--; }
    ~Chain() { while (head) drop(); }
};

Loud first(10), second(11);

Loud made() { Loud result(3); return result; }
void given(Loud copy) { copy.id++; }
void early(bool leaves) {
    static Loud lasting(12);
    Loud local(4);
    if (leaves) return;
    cout << "stays ";
}

void play() {
    Loud kept = made(), pair[2] = {Loud(5), Loud(6)};
    kept = Loud(7);
    given(kept);
    early(true);
    early(false);
    Shape *shape = new Ship;
    delete shape;
    { Fleet fleet; }
    delete new Seat{1};
    vector<Chain> chains(2);
    cout << taken[1] << chains[1].length << '\n';
}

int main() {
    play();
    Loud abandoned(9);
    exit(0);
}

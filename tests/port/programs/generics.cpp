#include <algorithm>
#include <cstring>
#include <functional>
#include <iostream>
#include <vector>

namespace game { int score = 1; void add(int n = 2) { score += n; } namespace ui { int score = 5; } }
enum class Mode { Menu, Play };
enum class Light { Menu = 4, Off };
constexpr float SPEED = 1.5f;
using Row = std::vector<int>;

int half(int n) { return n / 2; }
double half(double n) { return n / 2; }
template <class T> T larger(T a, T b) { return a > b ? a : b; }
template <class T> void exchange(T &a, T &b) { T t = a; a = b; b = t; }
template <class T, int N> struct Stack {
    T items[N];
    int size = 0;
    void push(T item) { if (size < N) items[size++] = item; }
    T pop() { return items[--size]; }
};
int apply(std::function<int(int)> f) { return f(3); }
int &pick(int &a, int &b) { return a > b ? a : b; }

int main() {
    using std::cout; using std::endl;
    game::add(); game::add(5);
    Mode mode = Mode::Play;
    switch (mode) { case Mode::Menu: cout << "menu"; break; case Mode::Play: cout << "play"; break; }
    cout << game::score << game::ui::score << static_cast<int>(Light::Menu) << half(5) << half(5.0) << endl;
    int a = 1, b = 2, &same = a;
    exchange(a, b); same += 10; pick(a, b) = 0;
    Stack<float, 2> stack; stack.push(SPEED); stack.push(2); stack.push(3);
    cout << a << b << larger(2, 3) << larger(.5, .25) << stack.pop() << stack.pop() << endl;
    auto by_value = [=](int n) { return n + b; };
    auto by_reference = [&]() { b += 5; };
    by_reference();
    Row row = {3, 1, 2};
    for (auto &each : row) each *= 2;
    for (int each : row) each = 0;
    std::sort(row.begin(), row.end(), [](int x, int y) { return x > y; });
    cout << apply(by_value) << b << row[0] << row.back() << endl;
    for (float x : {1.5f, 2.5f}) cout << x << ' ';
    if (int left = b % 4) cout << left;
    switch (int n = b % 2) { case 0: cout << n; }
    int cells[b][b];
    memset(cells, 0, sizeof cells);
    game::score += (game::add(), cells[1][1] + 1);
    cout << game::score;
    bool on = 5; on = !on; on ^= 1; on += 1;
    cout << on << int{3} << float(7) / 2 << endl;
}

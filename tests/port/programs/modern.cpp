#include <chrono>
#include <complex>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <thread>
#include <tuple>
#include <vector>
using namespace std;

struct Actor { int health{3}; virtual int hit() { return --health; } virtual ~Actor() = default; };
struct Boss : Actor { Boss(int extra) { health += extra; } int hit() override { return health; } };
tuple<int, float> both() { return make_tuple(1, 2.5f); }
int checked(int n) { if (n < 0) throw runtime_error("negative"); return n; }

int main() {
    vector<unique_ptr<Actor>> actors;
    actors.push_back(make_unique<Actor>());
    actors.push_back(make_unique<Boss>(4));
    shared_ptr<Actor> one = make_shared<Actor>(), same = one, none;
    same->hit();
    for (auto &each : actors) cout << each->hit();
    cout << one->health << !none << (none == nullptr) << endl;
    auto [n, x] = both();
    cout << n << x << get<1>(both()) << endl;
    try { checked(1); checked(-1); cout << "never"; } catch (const exception &error) { cout << error.what() << endl; }
    complex<double> z, c(0.25, 0.5);
    for (int i = 0; i < 3 && abs(z) < 2; i++) z = z * z + c;
    z += 1;
    cout << z.real() << ' ' << norm(2.0 * z) << endl;
    auto start = chrono::steady_clock::now();
    this_thread::sleep_for(chrono::milliseconds(2));
    auto end = chrono::steady_clock::now();
    chrono::duration<double> seconds = end - start;
    cout << (chrono::duration_cast<chrono::milliseconds>(end - start).count() >= 1) << (seconds.count() < 1000) << endl;
}

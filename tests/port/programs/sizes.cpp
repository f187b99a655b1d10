// Sizes that go below zero, and other values at the edge of what the library takes.
#include <cctype>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <list>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

namespace game {
    void main(int level);
}
void game::main(int level) { throw level; }

int scores[10];
int claimed(int items[10]) { return sizeof(items) / sizeof(items[0]); }

int main() {
    vector<int> none;
    int chosen = 0, last = none.size() - 1;
    if (chosen < none.size() - 1) chosen++;
    unsigned narrow = none.size() - 2;
    cout << chosen << ' ' << last / 2 << ' ' << narrow << ' ' << none.size() - 1 << '\n';
    string empty;
    for (int i = 0; i < empty.length() - 1; i++)
        if (++chosen == 4) break;

    string path = "a/bc.png";
    size_t start = path.find('/') + 1, end = path.find('/', start);
    cout << path.substr(start, end - start) << path.substr(path.rfind('.'), string::npos);
    char names[2][4] = {"Ann", "Bob"};
    vector<char> label(9);
    sprintf(label.data(), "%s!", names[0]);
    char line[] = "abc";
    vector<char *> lines;
    lines.push_back(line);
    line[0]++;
    cout << names[1] << &label[1] << lines[0];
    cout << path.substr(0, path.size() - 10) << claimed(scores) << '\n';

    int code;
    while ((code = toupper(getchar())) != EOF) putchar(code);
    if (puts("") >= 0) cout << chosen << sinh(1000) << '\n';
    try { game::main(3); } catch (int level) { cout << level; }

    list<int> shots = {1, 1, 2, 1, 3};
    for (auto it = ++shots.begin(); it != shots.end(); ++it)
        if (*it == 2) shots.remove(1); else cout << *it;
    for (auto it = shots.rbegin(); it != shots.rend(); ++it) *it += chosen++;
    (chosen > last ? chosen : last) += *--shots.end();
    istringstream words("ff 10");
    words >> hex >> code >> dec >> last;
    cout << chosen << last << hex << uppercase << code << setiosflags(ios::fixed) << 0.5 << '\n';
}

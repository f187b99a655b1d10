// Strings as ranges, copies of ranges, queues, whole files, and copies of objects.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <numeric>
#include <queue>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

struct Point { int x; };

void strings() {
    string word = "d c,ba";
    word.erase(remove(word.begin(), word.end(), ' '), word.end());
    cout << count(word.begin(), word.end(), ',') << word.compare(0, 2, "dc") << endl;
    replace(word.begin(), word.end(), ',', 'e');
    sort(word.begin(), word.end());
    swap(word[0], word[1]);
    word.erase(word.end() - 1);
    word.insert(word.begin(), 'z');
    for (char &letter : word) {
        if (letter == 'd') break;
        letter = toupper(letter);
    }
    size_t dot = word.find('.');
    cout << word.substr(0, dot) << (dot < word.size()) << word.substr(0, word.find('A')) << endl;
}

void ranges() {
    vector<Point> points = {{1}, {2}}, more;
    more.insert(more.end(), points.begin(), points.end());
    copy(points.begin(), points.end(), back_inserter(more));
    more[0].x = more[3].x = 9;
    cout << points[0].x << points[1].x << more.size() << endl;

    vector<float> sizes = {1.5, 2.5};
    sizes.insert(sizes.begin(), 2, 0.75);
    sizes.insert(sizes.end(), {4, 5});
    rotate(sizes.begin(), sizes.begin() + 1, sizes.end());
    for (float &size : sizes) size *= 3;
    cout << sizes[1] << " " << accumulate(sizes.begin(), sizes.end(), 0) << endl;

    priority_queue<int> highest;
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<pair<int, int>>> lowest;
    for (int n : {2, 7, 1, 5}) {
        highest.push(n);
        lowest.push({n, -n});
    }
    highest.pop();
    lowest.pop();
    cout << highest.top() << lowest.top().second << endl;
}

void files() {
    ofstream out("data", ios::binary);
    out << "  a b\nc";
    out.put(200);
    out.close();
    ifstream in("data", ios::binary | ios::ate);
    cout << in.tellg() << endl;
    in.seekg(-1, ios::end);
    cout << in.get() << endl;

    ofstream("text") << "  a b\nc";
    ifstream one("text"), other("text");
    stringstream all;
    one >> ws;
    all << one.rdbuf();
    cout << all.str() << string(istreambuf_iterator<char>(other), istreambuf_iterator<char>()) << endl;
}

struct Score {
    int n;
    Score operator+(Score other) { return {n + other.n}; }
    Score operator+=(Score other) { n += 2 * other.n; return *this; }
};

void updates() {
    Score one = {1}, other = {2};
    one = one + other;
    Score kept = one += other;
    kept.n++;
    Score *twin = new Score(one);
    int *n = new int(one.n);
    Score last = (other.n++, one);
    twin->n = last.n = *n = 0;
    kept = Score(one) += other;
    cout << one.n << kept.n << endl;
}

int main() {
    updates();
    strings();
    ranges();
    files();
}

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

template <class T> string shown(T value) { ostringstream out; out << value; return out.str(); }
void spell(const string &s) { for (char c : s) cout << c << '.'; for (size_t i = 0; i < s.length(); i++) cout << s[i]; }

int main() {
    int a, b; float x; char letter; string word, line;
    cin >> a >> b >> x >> letter >> word;
    cout << a / b << ' ' << x << letter << word << 1e7 << ' ' << 1.0 / 3 << true << endl;
    string s = "Score: " + to_string(a) + '!', copy = s;
    s += shown(2.5); s[0] = 's'; s.insert(0, "> "); s.pop_back();
    spell(s.substr(2, 5));
    cout << copy << (s.find("zz") == string::npos) << s.find(':') << (s < copy) << stoi("12") << to_string(x) << endl;
    reverse(copy.begin(), copy.end());
    transform(copy.begin(), copy.end(), copy.begin(), ::toupper);
    for (string::iterator it = copy.begin(); it != copy.end(); ++it) cout << *it;
    for (const char *c = s.c_str(); *c; c++) cout << *c;
    cout << (s >= "a") << s.find_first_of(":!") << string(3, '-') << endl;
    { ofstream out("data.txt"); out << "v 1 2\nf 1/2/3\n"; }
    ifstream in("data.txt");
    if (!in.is_open()) return 1;
    while (getline(in, line)) {
        istringstream words(line);
        words >> word;
        if (word == "v") { while (words >> x) cout << x << ';'; }
        else while (getline(words, word, '/')) cout << '[' << word << ']';
    }
    stringstream both; both << 12 << " " << 3.5; both >> a >> x; both.str(""); both.clear(); both << a + x;
    cout << both.str() << fixed << setprecision(2) << x << setw(6) << a << setfill('0') << setw(3) << 7 << endl;
    cout << left << setw(4) << 1 << right << hex << 255 << dec << 255 << boolalpha << true << endl;
}

#include <cmath>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Vec {
    float x, y;
    Vec() : x(0), y(0) {}
    Vec(float x, float y = 1) : x(x), y(y) {}
    Vec operator+(const Vec &o) const { return Vec(x + o.x, y + o.y); }
    Vec operator*(float k) const { return {x * k, y * k}; }
    float operator*(const Vec &o) const { return x * o.x + y * o.y; }
    Vec operator-() const { return Vec(-x, -y); }
    Vec &operator+=(const Vec &o) { x += o.x; y += o.y; return *this; }
    bool operator==(const Vec &o) const { return x == o.x && y == o.y; }
    float &operator[](int i) { return i ? y : x; }
    float length() const { return sqrt(x * x + y * y); }
    friend ostream &operator<<(ostream &out, const Vec &v) { return out << "(" << v.x << ", " << v.y << ")"; }
};
Vec operator*(float k, Vec v) { return v * k; }

class Shape {
protected:
    string name;
    Vec at;
public:
    static int count;
    static const int LIMIT = 3;
    enum Kind { FLAT, ROUND };
    Shape(string name, Vec at) : name(name), at(at) { count++; }
    virtual ~Shape() { cout << "gone " << name << endl; }
    virtual double area() const = 0;
    virtual void show() { cout << name << at << area() << endl; }
    Vec position() { return at; }
    Vec &place() { return at; }
    Shape &move(Vec by) { at += by; return *this; }
    static int made() { return count; }
};
int Shape::count = 0;

class Circle : public Shape {
    double radius = 2;
public:
    Circle(Vec at);
    double area() const override { return 3 * radius * radius; }
    void show() override { cout << "round "; Shape::show(); }
};
Circle::Circle(Vec at) : Shape("circle", at) {}

struct Square : Shape {
    int side;
    Square(int side) : Shape("square", Vec()) { this->side = side; }
    Square() : Square(1) {}
    double area() const { return side * side; }
};

void by_value(Vec v) { v.x = 100; }
void by_reference(Vec &v, int &n) { v = Vec(7, 7); n++; }

int main() {
    Vec a(3, 4), b = a, row[2];
    int n = 0;
    b += a; by_value(a); a[1] = 5; by_reference(row[1], n);
    cout << a << b << row[0] << row[1] << -a + 2 * b << a * b << (a == b) << n << endl;
    vector<Shape *> shapes = {new Circle(a), new Square(3), new Square};
    a.x = 0;
    shapes[0]->position() += a;
    shapes[1]->place().y = 8;
    shapes[2]->move(b).move(b);
    for (Shape *each : shapes) each->show();
    cout << Shape::made() << Shape::LIMIT << Shape::ROUND << !dynamic_cast<Circle *>(shapes[1]) << endl;
    for (auto each : shapes) delete each;
    { Square local(2); cout << Vec(3, 4).length() << endl; }
    Vec *many = new Vec[3];
    many[1].x = 2;
    cout << many[0] << many[1] << endl;
    delete[] many;
}

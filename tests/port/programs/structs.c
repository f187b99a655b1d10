#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { float x, y; } Point;
typedef struct { Point ends[2]; char name[8]; int in; } Line;
typedef struct node Node;
struct node { int value; Node *next; };
union word { unsigned whole; unsigned char bytes[4]; float real; };
struct flags { unsigned low : 3; int signed_bits : 4; };
struct { int count; Point at; } nameless = {.at = {1, 2}};

Point moved(Point p) { p.x += 1; return p; }
void shift(Point *p, int count) { while (count--) p++->y += 10; }
void push(Node **head, int value) {
    Node *made = malloc(sizeof *made);
    made->value = value; made->next = *head; *head = made;
}
int by_x(const void *a, const void *b) { return ((Point *)a)->x - ((Point *)b)->x; }

int main(void) {
    Point a = {1, 2}, b = a, *alias = &a, many[3] = {{3, 0}, {1, 1}, 2, 2}, spare;
    Line one = {{{0, 0}, {5, 5}}, "one"}, two;
    Node *head = NULL, *each, **link;
    union word w;
    struct flags f = {0};
    int i;
    b.x = 9; a = moved(b);
    two = one; two.ends[1].x = 6; two.name[0] = 'O';
    printf("%g %g %g %g %s %s\n", a.x, b.x, alias->x, one.ends[1].x, one.name, two.name);
    spare = many[0]; many[0] = many[1]; many[1] = spare; spare.x = 99;
    shift(many + 1, 2);
    qsort(many, 3, sizeof(Point), by_x);
    for (i = 0; i < 3; i++) printf("%g,%g ", many[i].x, many[i].y);
    for (i = 0; i < 5; i++) push(&head, i);
    for (link = &head; *link;) if ((*link)->value % 2) *link = (*link)->next; else link = &(*link)->next;
    for (each = head; each; each = each->next) printf("%d ", each->value);
    w.real = 1; f.low = 9; f.signed_bits = i + 4;
    printf("%x %d %d %d\n", w.whole, w.bytes[3], f.low, f.signed_bits);
    memset(&a, 0, sizeof a);
    b = (Point){4, nameless.at.y};
    printf("%g %g %d\n", alias->x, b.y, (int)sizeof(Line));
    return 0;
}

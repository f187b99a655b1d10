#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int total, grid[3][4], *chosen = &total;
void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
int bump(int *n) { return ++*n; }
int sum(const int *first, const int *last) { int s = 0; while (first < last) s += *first++; return s; }
void identity(float m[][2]) { m[0][0] = m[1][1] = 1; m[0][1] = m[1][0] = 0; }
int add(int a, int b) { return a + b; }
int times(int a, int b) { return a * b; }
int (*operations[])(int, int) = {add, times};
double mean(int count, ...) {
    va_list rest; double s = 0; int i;
    va_start(rest, count);
    for (i = 0; i < count; i++) s += va_arg(rest, double);
    va_end(rest);
    return s / count;
}
void say(const char *format, ...) {
    char line[80]; va_list rest;
    va_start(rest, format); vsprintf(line, format, rest); va_end(rest);
    puts(line);
}

int main(void) {
    int a = 1, b = 2, i, n = 3, values[] = {1, 2, 3, 4, 5}, *p = values + 2, *flat = &grid[0][0];
    int **rows = malloc(2 * sizeof(int *)), *grown = calloc(2, sizeof(int)), sized[n][2];
    float m[2][2], copy[2][2], *row;
    swap(&a, &b); swap(&values[0], &values[4]); swap(&a, &a);
    *chosen += 3; chosen = &b; *chosen *= 7;
    printf("%d %d %d %d %d %d\n", a, b, total, p[-2], sum(p, values + 5), (int)(p - values));
    for (i = 0; i < 12; i++) flat[i] = i;
    for (i = 0; i < 2; i++) { rows[i] = malloc(3 * sizeof(int)); rows[i][2] = i + 5; }
    grown[1] = 8; grown = realloc(grown, 4 * sizeof(int)); grown[3] = 9;
    identity(m); memcpy(copy, m, sizeof m); m[0][0] = 5; sized[2][1] = 4;
    printf("%d %d %d %g %d\n", grid[2][1], *(*(rows + 1) + 2), grown[1] + grown[3], copy[0][0], sized[2][1]);
    i = 0; values[i++] = 7; values[i++] += 2; values[++i]--;
    if (i > 9 && bump(&i)) puts("never");
    while (bump(&n) < 6) printf("%d ", n);
    memmove(values + 1, values, 3 * sizeof(int));
    say("%d %d %d %s %5.1f", values[2], i, (*operations[1])(3, 4), "mean", mean(2, 1.0, 2.0));
    row = copy[1]; memset(copy, 0, sizeof copy); copy[1][0] = 3;
    printf("%g %g\n", row[0], row[1]);
    free(grown);
    return 0;
}

/* Signed arithmetic that is meant to wrap, and indexes that leave their rows and arrays. */
#include <stdio.h>
#include <stdlib.h>

int multiplier = 214013, seed = 7;
long wide = 1;
int grid[3][4];
struct { int before[4], row[4], after[4]; } strip = {{0}, {1, 2, 3, 4}, {0}};

int hash(const char *text) { int h = 0; while (*text) h = h * 31 + *text++; return h; }
int shifted(const char *text) { int h = 5381; for (; *text; text++) h = (h << 5) + h + *text; return h; }
int next(void) { seed = (multiplier * seed + 2531011) % 1000003; return seed; }
int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
int noise(int x) { int n = x * 374761393; int m = n * n; return m + n; }
int cell(int y, int x) { return grid[y][x]; }

int main(void) {
    int i, j, bits = 0, mask, total = 0, *heap;
    const char *word = "abc", *second = word + 1;
    div_t parts = div(-7, 2);
    printf("%d %d\n", hash("a rather long name"), shifted("a rather long name") % 100);
    for (i = 0; i < 5; i++) printf("%d ", next());
    for (i = 0; i < 9; i++) wide = wide * 1103515245 + 12345;
    for (mask = 1; mask && bits < 99; mask <<= 1) bits++;
    printf("%ld %d %d %d\n", wide >> 16, bits, factorial(20), noise(12345));
    printf("%d %d %c\n", parts.quot, parts.rem, second[-1]);

    for (i = 0; i < 12; i++) grid[0][i] = i * i;
    for (j = 0; j < 4; j++) printf("%d %d ", grid[1][j - 1], cell(1, j + 1));
    for (j = 0; j < 4; j++) printf("%d ", strip.row[j - 1] + strip.row[j + 1]);
    for (j = 0; j < sizeof strip.row / sizeof strip.row[0]; j++) total++;
    heap = malloc(3 * sizeof(int));
    for (j = 0; j <= 3; j++) heap[j] = j;
    printf("%d %d\n", total, heap[2]);
    return 0;
}

#include <stdio.h>

int next_id(void) { static int id = 10; return id++; }
int depth(int n) { return n ? 1 + depth(n - 1) : 0; }
int forgets_to_return(int n) { if (n) return n; }

void falls(int n) {
    switch (n) {
    case 0: printf("zero ");
    case 1: case 2: printf("small "); if (n == 2) break; printf("tiny ");
    default: printf("other "); break;
    case 9: printf("nine ");
    }
    puts("");
}

void gotos(void) {
    int i = 0, j;
again:
    if (++i < 3) goto again;
    for (i = 0; i < 5; i++)
        for (j = 0; j < 5; j++)
            if (i * j == 6) goto found;
    puts("none");
found:
    printf("%d %d\n", i, j);
    if (i) goto second;
first:
    puts("first");
    return;
second:
    puts("second");
    goto first;
}

int main(void) {
    int i, j, n = 3;
    for (i = 0; i < 10; i += 3) falls(i);
    falls(1); falls(2); gotos();
    printf("%d\n", i);
    for (i = 0; i < n; i++) if (n < 6) n++;
    for (i = 0, j = 9; i < j; i++, j--) { if (i == 1) continue; printf("%d%d ", i, j); }
    for (i = 0; i < 9; i++) { if (i == 2) i += 3; printf("%d ", i); }
    do { if (--n == 4) continue; printf("%d ", n); } while (n > 2);
    while (n--) switch (n) { case 1: continue; default: printf("n%d ", n); }
    for (i = 5; i--;) { int n = i * 2; printf("%d ", n); }
    for (;;) if (next_id() > 12) break;
    switch (n + 'c') { case 'a' ... 'c': puts("letter"); }
    forgets_to_return(0);
    printf("%d %d %d\n", n, next_id(), depth(20000));
    return 0;
}

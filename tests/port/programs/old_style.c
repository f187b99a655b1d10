#include <stdio.h>

int list, None, os = 2, range = 3, print;
static lambda = 4;

twice(n) int n; { return 2 * n; }
void len(int in) { int sys = in; { int sys = 5; list = sys; } printf("%d\n", sys + list); }

main() {
    int i, max = 0, int_ = 1, str = 2;
    for (i = 0; i < range; i++) max += later(i);
    len(twice(os + lambda + None + print));
    printf("%d %d\n", max, int_ + str / os);
    show();
    return 0;
}

int later(int n) { return n + 1; }
void show() { puts("shown"); }

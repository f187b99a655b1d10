#include <stdio.h>
#define COUNT 12
#define HALF (COUNT / 2)
#define LOOSE 1 + 2
#define TITLE "say \"hi\" \\ {now}"
#define SQUARE(x) ((x) * (x))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(a, b) do { int t = a; a = b; b = t; } while (0)
#define SHOW(x) printf(#x " = %d\n", x)
#define NAMED(n) value_##n
#define SCALE 2
enum colour { RED, GREEN = 5, BLUE };
typedef enum { OFF, ON } State;

int scaled(void) { return SCALE * 10; }
#undef SCALE
#define SCALE 3

int main(void) {
    int a = 1, b = 2, NAMED(1) = 7;
    State state = ON;
    SWAP(a, b);
    SHOW(a); SHOW(HALF); SHOW(LOOSE * 3); SHOW(SQUARE(a + 1)); SHOW(value_1);
    SHOW(MAX(a++, b)); SHOW(a); SHOW(scaled() + SCALE); SHOW(BLUE + RED + state);
#if COUNT > 10 && defined(HALF)
    puts(TITLE);
#else
    puts("never");
#endif
    printf("%s %d\n", __func__, __LINE__);
    return 0;
}

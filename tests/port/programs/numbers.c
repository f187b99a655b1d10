#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

unsigned hash(const char *s) { unsigned h = 5381; while (*s) h = h * 33 ^ *s++; return h; }
int half(int n) { return n / 2; }
float ratio(float a, float b) { return a / b; }
int nearest(float x) { return x + 0.5; }
float slope(int dy, int dx) { if (dx != 0) puts("leans"); return (float)dy / dx; }

int main(void) {
    int a = -7, steps = 0, flag = 5;
    unsigned char byte = 250;
    short small = 32767;
    unsigned u = 0;
    long long big = 1LL << 62;
    float x, sum = 0;
    double d;
    byte += 10; small++; u--;
    printf("%d %d %d %d %d\n", half(a), a % 3, 7 % -3, a >> 1, -a / -2);
    printf("%d %d %u %u %lld %d\n", byte, small, u, hash("glutpace"), (1 - big) / 3, a < u);
    printf("%d %d %d %d\n", (int)-2.7, nearest(-2.7f), (char)200, !flag + (flag && 2) + (0 || flag));
    for (x = 0; x <= 1; x += 0.1) steps++;
    for (x = 0; x < 6.28f; x += 0.01f) steps++;
    for (d = 0; d <= 1; d += 0.1) steps++;
    for (a = 0; a < 2.5; a++) sum += 0.25f;
    a *= 1.5; a /= 0.3;
    printf("%d %d %.2f\n", steps, a, sum);
    printf("%f %d %f\n", ratio(1, 0), isnan(sqrt(-sum)) != 0, slope(-1, 0));
    printf("%.1f %.1f %.1f %.1f %.1f\n", round(2.5), floor(-0.5), fmod(-7, 2), pow(2, -1), 7 / 2 * 1.0);
    printf("%d %d %x %d\n", abs(-3), INT_MAX, ~0u << 4, 017 + 'a');
    x = 3; d = 2;
    printf("%f %g %d\n", x / d, floor(x) / ceil(d), (int)pow(10, 2) % 7);
    for (steps = 0, x = 0; !(fabs(x - 1) < 0.3f); x += 0.1f) steps++;
    for (x = 0.29f, d = 0; d < 4.5; d += 2) steps += (int)(x * 100) + d / 4;
    a = ratio(0, 0) * 2 + 1;
    printf("%d\n", steps);
    srand(7);
    printf("%d\n", rand() % 100);
    return 0;
}

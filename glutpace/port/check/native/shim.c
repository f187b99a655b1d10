/* Linked into the original, this hands its clocks and its GLUT loop to the player.
   Everything is weak, since a program may have a function of the same name. */
#define WEAK __attribute__((weak))

char *getenv(const char *name);
unsigned long strtoul(const char *text, char **end, int base);
int sprintf(char *to, const char *format, ...);
int getchar(void);

static long long ask(const char *name, long a, long b, long c) {
    typedef long long (*Hook)(const char *, long, long, long);
    return ((Hook)strtoul(getenv("GLUTPACE_CHECK_HOOK"), 0, 10))(name, a, b, c);
}

#define PLAYED(name) WEAK long name(long a, long b, long c) { return ask(#name, a, b, c); }
PLAYED_FUNCTIONS

static long long now_us(void) { return EPOCH_S * 1000000LL + ask("now_us", 0, 0, 0); }
static int sleep_us(long span) { return ask("sleep_us", span, 0, 0); }

static int split_now(long *parts, long per_us) {
    long long now = now_us();
    parts[0] = now / 1000000;
    parts[1] = now % 1000000 * per_us;
    return 0;
}

WEAK long time(long *also) {
    long now = now_us() / 1000000;
    return also ? *also = now : now;
}

WEAK int ftime(struct { long seconds; unsigned short milliseconds; } *parts) {
    long long now = now_us();
    parts->seconds = now / 1000000;
    parts->milliseconds = now / 1000 % 1000;
    return 0;
}

WEAK long clock(void) { return ask("now_us", 0, 0, 0); }
WEAK int gettimeofday(long *parts) { return split_now(parts, 1); }
WEAK int clock_gettime(int which, long *parts) { return split_now(parts, 1000); }
WEAK int usleep(unsigned span) { return sleep_us(span); }
WEAK int sleep(unsigned span) { return sleep_us(span * 1000000L); }
WEAK int nanosleep(long *span) { return sleep_us(span[0] * 1000000 + span[1] / 1000); }
WEAK void glutInit(void) {}
WEAK int system(void) { return 0; }

/* Windows. */
WEAK unsigned GetTickCount(void) { return now_us() / 1000 % 0x80000000; }
WEAK void Sleep(unsigned span) { sleep_us(span * 1000L); }
WEAK int getch(void) { return getchar(); }
WEAK void clrscr(void) {}

WEAK char *itoa(int value, char *to, int base) {
    unsigned rest = value < 0 && base == 10 ? -value : value;
    char digits[33] = "", *first = digits + 32;
    do *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    sprintf(to, "%s%s", value < 0 && base == 10 ? "-" : "", first);
    return to;
}

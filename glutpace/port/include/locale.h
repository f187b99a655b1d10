BEGIN_C
#define LC_CTYPE 0
#define LC_ALL 6
// Programs call this to print accents, which Python does by itself.
PURE char *setlocale(int category, const char *name); //= "C"
END_C

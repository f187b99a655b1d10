BEGIN_C
#ifdef NDEBUG
#define assert(test) ((void)0)
#else
#define assert(test) __assert((test) ? 1 : 0)
#endif
void __assert(int test); //= assert {0}
END_C

BEGIN_C
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647 //= RAND_MAX
#define alloca malloc
#define _itoa itoa
#define _itoa_s(x, to, ...) itoa(x, to, (__VA_ARGS__))
typedef unsigned uint;
typedef unsigned short ushort;
void exit(int status); //= sys.exit({0})
void _exit(int status); //= os._exit({0})
void abort(void); //= os.abort()
int atexit(void (*function)(void)); //= atexit.register({0})
int system(const char *command); //= @system
PURE char *getenv(const char *name); //= os.environ.get({0})
PURE void *malloc(size_t size); //= @malloc
PURE void *calloc(size_t count, size_t size); //= @malloc
void *realloc(void *memory, size_t size); //= @unknown
PURE void free(void *memory); //= None
__natural rand(void);
void srand(unsigned seed);
__natural random(void); //= rand()
void srandom(unsigned seed); //= srand({0})
double drand48(void);
void srand48(long seed);
PURE __natural abs(int x); //= abs({0})
PURE long labs(long x); //= abs({0})
typedef struct { int quot, rem; } div_t;
static div_t div(int a, int b);
static div_t div(int a, int b) { div_t parts = {a / b, a % b}; return parts; }
PURE int atoi(const char *text);
PURE long atol(const char *text); //= atoi({0})
PURE double atof(const char *text);
PURE long strtol(const char *text, char **null, int base); //= sscanf({0}, {0: "%li", 8: "%lo", 10: "%ld", 16: "%lx"}[{2}])
#define strtoul(...) ((unsigned long)strtol(__VA_ARGS__))
PURE double strtod(const char *text, char **null); //= atof({0})
PURE float strtof(const char *text, char **null); //= atof({0})
char *itoa(int x, char *to, int base); //= {1} = format({0}, {2: "b", 8: "o", 10: "d", 16: "x"}[{2}]); {1}
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)); //= @unknown
END_C
#ifdef __cplusplus
PURE long abs(long x); //= abs({0})
PURE long long abs(long long x); //= abs({0})
PURE float abs(float x); //= abs({0})
PURE double abs(double x); //= abs({0})
#endif

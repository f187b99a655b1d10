BEGIN_C
#define stricmp strcasecmp
#define _stricmp strcasecmp
#define _strdup strdup
#define bzero(to, size) memset(to, 0, size)
#define bcopy(from, to, size) memmove(to, from, size)
PURE size_t strlen(const char *text); //= len({0})
PURE int strcmp(const char *a, const char *b); //= ({0} > {1}) - ({0} < {1})
PURE int strncmp(const char *a, const char *b, size_t n); //= ({0}[:{2}] > {1}[:{2}]) - ({0}[:{2}] < {1}[:{2}])
PURE int strcasecmp(const char *a, const char *b); //= ({0}.lower() > {1}.lower()) - ({0}.lower() < {1}.lower())
PURE char *strchr(const char *within, int character); //= strstr({0}, {1})
PURE char *strrchr(const char *within, int character); //= {0}[{0}.rindex({1}):] if {1} in {0} else None
PURE char *strstr(const char *within, const char *part);
PURE size_t strcspn(const char *text, const char *stops); //= [*map({1}.__contains__, {0}), True].index(True)
PURE size_t strspn(const char *text, const char *kept); //= len({0}) - len({0}.lstrip({1}))
PURE char *strdup(const char *text); //= {0}
PURE char *strerror(int number); //= os.strerror({0})
char *strcpy(char *to, const char *from); //= {0} = {1}; {0}
char *strcat(char *to, const char *from); //= {0} += {1}; {0}
char *strncat(char *to, const char *from, size_t n); //= {0} += {1}[:{2}]; {0}
char *strncpy(void *to, const char *from, size_t n); //= memcpy({0}, {1}.encode().ljust({2}, b"\0"), {2})
char *strtok(void *text, const char *separators);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size); //= memcpy({0}, {1}, {2})
void *memset(void *to, int byte, size_t size); //= memcpy({0}, bytes([{1} & 0xFF]) * {2}, {2})
PURE int memcmp(const void *a, const void *b, size_t size);
#define strcpy_s(to, ...) strcpy(to, (__VA_ARGS__))
#define strcat_s(to, ...) strcat(to, (__VA_ARGS__))
END_C

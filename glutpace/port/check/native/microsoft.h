/* What Microsoft's headers give a program, for one that does not build without it. */
#pragma once
/* These are functions of glibc's, and favourite names for variables. */
#define y0 glibc_y0
#define y1 glibc_y1
#define index glibc_index
#define random glibc_random
#include <math.h>
#include <stdlib.h>
#include <string.h>
#undef y0
#undef y1
#undef index
#undef random
#include <ctype.h>
#include <stdio.h>
#include <time.h>

typedef char _TCHAR, TCHAR;
#define _tmain main
#define _T(text) text
#define TEXT(text) text
#define CALLBACK
#define WINAPI
#define CLK_TCK CLOCKS_PER_SEC
#define _itoa itoa
#define _snprintf snprintf
#define stricmp strcasecmp
#define _stricmp strcasecmp
#define _strdup strdup
#define printf_s printf
#define scanf_s scanf
#define fscanf_s fscanf
#define sscanf_s sscanf
#define fopen_s(file, ...) (!(*(file) = fopen(__VA_ARGS__)))

#ifdef __cplusplus
/* There, one header of the library brings in many others. */
#include <algorithm>
#include <cfloat>
#include <climits>
#include <cstdint>
#include <memory>
#include <string>
extern "C" char *itoa(int value, char *to, int base);
/* C++ may leave out the size of an array. */
#define SIZED_OR_NOT(name, result)                                                              \
    template <class... T> int name(char *to, const char *text, T... rest) { return result; }    \
    template <class... T> int name(char *to, size_t, const char *text, T... rest) { return result; }
SIZED_OR_NOT(sprintf_s, sprintf(to, text, rest...))
SIZED_OR_NOT(vsprintf_s, vsprintf(to, text, rest...))
SIZED_OR_NOT(strcpy_s, !strcpy(to, text))
SIZED_OR_NOT(strcat_s, !strcat(to, text))
#else
char *itoa(int value, char *to, int base);
#define sprintf_s snprintf
#define vsprintf_s vsnprintf
#define strcpy_s(to, size, text) !strcpy(to, text)
#define strcat_s(to, size, text) !strcat(to, text)
#endif

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long long uint64_t;
typedef ptrdiff_t intptr_t;
typedef size_t uintptr_t;
#define INT32_MAX 2147483647
#define UINT32_MAX 0xFFFFFFFFu
#ifdef __cplusplus
namespace std { using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t; }
#endif

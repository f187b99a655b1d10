// Comes before every file.
#define PURE
typedef int __natural;
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t, ssize_t;
typedef char _TCHAR, TCHAR;
#define _tmain main
#define _T(text) text
#define TEXT(text) text
#define offsetof __builtin_offsetof
#define CALLBACK
#define APIENTRY
#define WINAPI
#define GLAPIENTRY
#define GLUTCALLBACK
#ifdef __cplusplus
#define NULL __null
#define BEGIN_C extern "C" {
#define END_C }
struct __loose { //= None
    template <class T> operator T() const; //= @convert
};
template <class T> __loose __loosely(T value); //= @same
namespace std {
using ::ptrdiff_t;
using ::size_t;
struct type_info { //= None
    bool operator==(const type_info &) const; //= {0} is {1}
    bool operator!=(const type_info &) const; //= {0} is not {1}
};
template <class T> class initializer_list { //= list
    const T *first;
    size_t count;
public:
    const T *begin() const; //= @begin
    const T *end() const; //= @end
    size_t size() const; //= len({0})
};
}
#else
#define NULL ((void *)0)
#define BEGIN_C
#define END_C
#endif

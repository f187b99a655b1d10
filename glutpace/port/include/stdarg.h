BEGIN_C
typedef struct __arguments *va_list;
#define va_start(list, last) ((list) = __first_argument())
#define va_arg(list, type) (*(type *)__next_argument(list))
#define va_end(list) ((void)0)
PURE va_list __first_argument(void); //= iter(arguments)
void *__next_argument(va_list list); //= next({0})
END_C

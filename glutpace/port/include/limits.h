#define CHAR_BIT 8
#define CHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define UINT_MAX 0xFFFFFFFFu
#define LONG_MIN (-__LONG_MAX__ - 1)
#define LONG_MAX __LONG_MAX__
#define LLONG_MAX 9223372036854775807LL
#define PATH_MAX 4096
#define FLT_MIN 1.1754943508222875e-38f
#define FLT_MAX 3.4028234663852886e38f
#define FLT_EPSILON 1.1920928955078125e-7f
#define DBL_MIN 2.2250738585072014e-308 //= sys.float_info.min
#define DBL_MAX 1.7976931348623157e308 //= sys.float_info.max
#define DBL_EPSILON 2.220446049250313e-16 //= sys.float_info.epsilon
#ifdef __cplusplus
namespace std {
template <class T> struct numeric_limits { //= None
    PURE static T max(); //= @greatest
    PURE static T min(); //= @least
    PURE static T lowest(); //= @lowest
    PURE static T epsilon(); //= @epsilon
    PURE static T infinity(); //= inf
};
}
#endif

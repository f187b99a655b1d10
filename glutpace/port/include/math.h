#include "stdlib.h"
BEGIN_C
#define M_PI 3.141592653589793 //= pi
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI (1 / M_PI)
#define M_2_PI (2 / M_PI)
#define M_E 2.718281828459045
#define M_LN10 2.302585092994046
#define M_LN2 0.6931471805599453
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476
#define INFINITY 1e999 //= inf
#define HUGE_VAL 1e999 //= inf
#define MAXFLOAT 3.4028234663852886e38f
extern const float NAN; //= nan
PURE double sin(double x);
PURE double cos(double x);
PURE double tan(double x);
PURE double asin(double x);
PURE double acos(double x);
PURE double atan(double x);
PURE double sinh(double x);
PURE double cosh(double x);
PURE double tanh(double x);
PURE double exp(double x);
PURE double exp2(double x); //= 2.0 ** {0}
PURE double log(double x);
PURE double log2(double x);
PURE double log10(double x);
PURE double sqrt(double x);
PURE double floor(double x);
PURE double ceil(double x);
PURE double trunc(double x);
PURE double atan2(double x, double y);
PURE double fmod(double x, double y);
PURE double hypot(double x, double y);
PURE double pow(double x, double y);
PURE double copysign(double x, double y);
PURE double fabs(double x); //= abs({0})
PURE double cbrt(double x); //= copysign(abs({0}) ** (1 / 3), {0})
PURE double round(double x); //= round_away({0})
PURE long lround(double x); //= round_away({0})
PURE long lrint(double x); //= round({0})
PURE double nearbyint(double x); //= round({0})
PURE double rint(double x); //= round({0})
PURE double fmin(double x, double y); //= min({0}, {1})
PURE double fmax(double x, double y); //= max({0}, {1})
PURE double ldexp(double x, int exponent);
PURE int isnan(double x);
PURE int isinf(double x);
PURE int isfinite(double x);
double modf(double x, double *whole); //= {1}[0] = trunc({0}); {0} - trunc({0})
PURE float sinf(float x); //= sin({0})
PURE float cosf(float x); //= cos({0})
PURE float tanf(float x); //= tan({0})
PURE float asinf(float x); //= asin({0})
PURE float acosf(float x); //= acos({0})
PURE float atanf(float x); //= atan({0})
PURE float expf(float x); //= exp({0})
PURE float logf(float x); //= log({0})
PURE float log10f(float x); //= log10({0})
PURE float sqrtf(float x); //= sqrt({0})
PURE float floorf(float x); //= floor({0})
PURE float ceilf(float x); //= ceil({0})
PURE float truncf(float x); //= trunc({0})
PURE float atan2f(float x, float y); //= atan2({0}, {1})
PURE float fmodf(float x, float y); //= fmod({0}, {1})
PURE float hypotf(float x, float y); //= hypot({0}, {1})
PURE float powf(float x, float y); //= pow({0}, {1})
PURE float fabsf(float x); //= abs({0})
PURE float roundf(float x); //= round_away({0})
PURE float fminf(float x, float y); //= min({0}, {1})
PURE float fmaxf(float x, float y); //= max({0}, {1})
END_C

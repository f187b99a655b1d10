// Windows has these two whatever a program includes.
#ifdef __cplusplus
#include "utility"
using std::max, std::min;
#else
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif

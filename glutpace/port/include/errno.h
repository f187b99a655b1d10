#include "string.h"
extern int errno; //= last_error().errno
#define ENOENT 2

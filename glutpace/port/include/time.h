BEGIN_C
typedef long long time_t;
typedef long clock_t;
#define CLOCKS_PER_SEC 1000000L
#define CLK_TCK CLOCKS_PER_SEC
#define localtime_s(to, when) (*(to) = *localtime(when))
#define localtime_r(when, to) (*(to) = *localtime(when))
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
struct tm { int tm_year, tm_mon, tm_mday, tm_hour, tm_min, tm_sec, tm_wday, tm_yday, tm_isdst; };
struct timeval { long tv_sec, tv_usec; };
struct timespec { long tv_sec, tv_nsec; };
struct timezone { int tz_minuteswest, tz_dsttime; };
struct timeb { time_t time; unsigned short millitm; };
time_t time(time_t *also); //= int(time.time())
clock_t clock(void); //= int(time.process_time() * 1_000_000)
PURE double difftime(time_t end, time_t start); //= {0} - {1}
PURE struct tm *localtime(const time_t *when); //= tm(*tm_fields(time.localtime({0}[0])))
PURE struct tm *gmtime(const time_t *when); //= tm(*tm_fields(time.gmtime({0}[0])))
size_t strftime(char *to, size_t size, const char *pattern, const struct tm *when); //= {0} = time.strftime({2}, ({3}.tm_year + 1900, {3}.tm_mon + 1, {3}.tm_mday, {3}.tm_hour, {3}.tm_min, {3}.tm_sec, {3}.tm_wday - 1, {3}.tm_yday + 1, {3}.tm_isdst)); len({0})
PURE char *asctime(const struct tm *when); //= time.asctime(({0}.tm_year + 1900, {0}.tm_mon + 1, {0}.tm_mday, {0}.tm_hour, {0}.tm_min, {0}.tm_sec, {0}.tm_wday - 1, {0}.tm_yday + 1, {0}.tm_isdst)) + "\n"
PURE char *ctime(const time_t *when); //= time.ctime({0}[0]) + "\n"
int gettimeofday(struct timeval *now, struct timezone *zone); //= {0}.tv_sec, {0}.tv_usec = divmod(time.time_ns() // 1000, 10**6); 0
int clock_gettime(int clock, struct timespec *now); //= {1}.tv_sec, {1}.tv_nsec = divmod(time.time_ns(), 10**9); 0
int ftime(struct timeb *now); //= {0}.time, {0}.millitm = divmod(time.time_ns() // 10**6, 1000); 0
int nanosleep(const struct timespec *span, struct timespec *left); //= time.sleep({0}.tv_sec + {0}.tv_nsec / 1e9); 0
END_C
#ifdef __cplusplus
namespace std { using ::time_t, ::clock_t, ::tm; }
#endif

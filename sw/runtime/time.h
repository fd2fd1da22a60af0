// Adds time.c's clock_gettime to the C library's header, since older picolibc hides it.
#pragma GCC system_header
#include_next <time.h>

#if __POSIX_VISIBLE && defined(CLOCK_REALTIME) && !defined(CLOCK_MONOTONIC)
#define CLOCK_MONOTONIC ((clockid_t)4)
#ifdef __cplusplus
extern "C"
#endif
    int clock_gettime(clockid_t, struct timespec *);
#endif

#if __POSIX_VISIBLE && defined(CLOCK_REALTIME) && !defined(CLOCK_PROCESS_CPUTIME_ID)
#define CLOCK_PROCESS_CPUTIME_ID ((clockid_t)2)
#endif

// The time since the start, as if the core ran at 1 MHz: a tick of clock() is a cycle, and so is a
// microsecond. Each function is weak, since a program may bring its own.
#define _GNU_SOURCE
#include <stdint.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

#define CYCLES_PER_SECOND 1000000
_Static_assert(CLOCKS_PER_SEC == CYCLES_PER_SECOND, "a tick is a cycle");

#define READ_COUNTER(name, into) __asm__ volatile("csrr %0, " name : "=r"(into) : : "memory")

static uint64_t cycles(void) {
  uint32_t high, low, high_after;
  do {
    READ_COUNTER("mcycleh", high);
    READ_COUNTER("mcycle", low);
    READ_COUNTER("mcycleh", high_after);
  } while (high != high_after);
  return (uint64_t)high << 32 | low;
}

// By long division. A call to libgcc would change the order of the library's code, and with it
// the cycles of programs that never ask for the time.
static struct timeval seconds_so_far(void) {
  const uint64_t count = cycles();
  uint64_t seconds = 0;
  uint32_t rest = 0;
#pragma GCC unroll 8
  for (int shift = 56; shift >= 0; shift -= 8) {
    rest = rest << 8 | (uint8_t)(count >> shift);
    seconds = seconds << 8 | rest / CYCLES_PER_SECOND;
    rest %= CYCLES_PER_SECOND;
  }
  return (struct timeval){seconds, rest};
}

// picolibc's would call `times`, which a program may well use as the name of an array.
__attribute__((weak)) clock_t clock(void) { return (clock_t)cycles(); }

__attribute__((weak)) clock_t times(struct tms *spent) {
  const clock_t now = (clock_t)cycles();
  if (spent) *spent = (struct tms){.tms_utime = now};
  return now;
}

// picolibc's `time` calls this.
__attribute__((weak)) int gettimeofday(struct timeval *restrict now, void *restrict zone) {
  if (now) *now = seconds_so_far();
  if (zone) *(struct timezone *)zone = (struct timezone){0};
  return 0;
}

__attribute__((weak)) int clock_gettime(clockid_t any_clock, struct timespec *now) {
  (void)any_clock;
  const struct timeval so_far = seconds_so_far();
  *now = (struct timespec){so_far.tv_sec, so_far.tv_usec * 1000};
  return 0;
}

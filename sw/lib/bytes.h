// Moving and clearing memory a word at a time, which the C library's small routines do not.
#ifndef CSLIB_BYTES_H
#define CSLIB_BYTES_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CSLIB_INLINE static inline __attribute__((always_inline))
#define CSLIB_WORD_ALIGNED __attribute__((aligned(4)))
#define CSLIB_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The core takes a word at any address in at most two cycles. Given the same access in C, GCC
// would go byte by byte.
static inline uint32_t cslib_load32(const void *from) {
  uint32_t word;
  __asm__("lw %0, %1" : "=r"(word) : "m"(*(const uint8_t (*)[4])from));
  return word;
}

static inline void cslib_store32(void *to, uint32_t word) {
  __asm__("sw %z1, %0" : "=m"(*(uint8_t (*)[4])to) : "rJ"(word));
}

// Copies any number of bytes between buffers of any alignment that do not overlap.
void cslib_copy(void *to, const void *from, size_t length);

// Zeroes `length` bytes, a multiple of 4, at any alignment, even if nothing reads them again.
void cslib_wipe(void *buffer, size_t length);

#ifdef __cplusplus
}
#endif

#endif

// Moving and clearing memory a word at a time, which the C library's small routines do not.
#ifndef FRODO_BYTES_H
#define FRODO_BYTES_H

#include <stddef.h>
#include <stdint.h>

#define FRODO_WORD_ALIGNED __attribute__((aligned(4)))
#define FRODO_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The core takes a word at any address in at most two cycles. Given the same access in C, GCC
// would go byte by byte.
static inline uint32_t frodo_load32(const void *from) {
  uint32_t word;
  __asm__("lw %0, %1" : "=r"(word) : "m"(*(const uint8_t (*)[4])from));
  return word;
}

static inline void frodo_store32(void *to, uint32_t word) {
  __asm__("sw %z1, %0" : "=m"(*(uint8_t (*)[4])to) : "rJ"(word));
}

// Copies `length` bytes between buffers that do not overlap.
void frodo_copy(void *to, const void *from, size_t length);

// Zeroes `length` bytes, a multiple of 4, even if nothing reads them again.
void frodo_wipe(void *buffer, size_t length);

// Zeroes the dead stack below the caller, and the registers that a call may leave changed.
void frodo_wipe_stack_and_registers(void);

#endif

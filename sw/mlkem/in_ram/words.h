// Copying and zeroing for lengths that are known when compiling: no loop, at any alignment.
#ifndef MLKEM_IN_RAM_WORDS_H
#define MLKEM_IN_RAM_WORDS_H

#include "forms.h"

// `length` is a multiple of 16. Four loads in a row share their wait for the C-SRAM.
CSLIB_INLINE void copy_words(void *to, const void *from, size_t length) {
  uint8_t *const out = OPAQUE((uint8_t *)to);
  const uint8_t *const in = OPAQUE((const uint8_t *)from);
  UNROLLED for (size_t at = 0; at < length; at += 16) {
    uint32_t words[4];
    UNROLLED for (unsigned i = 0; i < 4; i++) words[i] = cslib_load32(in + at + 4 * i);
    UNROLLED for (unsigned i = 0; i < 4; i++) cslib_store32(out + at + 4 * i, words[i]);
  }
}

// Zeroes `length` bytes, a multiple of 4, even if nothing reads them again.
CSLIB_INLINE void zero_words(void *words, size_t length) {
  uint8_t *const out = OPAQUE((uint8_t *)words);
  UNROLLED for (size_t at = 0; at < length; at += 4) cslib_store32(out + at, 0);
  __asm__ volatile("" : : "r"(out) : "memory");
}

#endif

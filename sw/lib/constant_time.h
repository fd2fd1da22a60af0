// Decisions on secrets, taken without a branch or an address that depends on them.
#ifndef CSLIB_CONSTANT_TIME_H
#define CSLIB_CONSTANT_TIME_H

#include <stddef.h>
#include <stdint.h>

// Returns `value`, but the compiler no longer knows what it can be, and so cannot turn arithmetic
// on a mask back into a branch.
static inline uint32_t cslib_opaque(uint32_t value) {
  __asm__("" : "+r"(value));
  return value;
}

// All ones if any bit of `difference` is set, else zero: x or -x has its top bit set unless x = 0.
static inline uint32_t cslib_nonzero_mask(uint32_t difference) {
  return cslib_opaque(-(cslib_opaque(difference | -difference) >> 31));
}

// Replaces `kept` by `other` if `mask` is all ones, and not if it is zero; it must be one or the
// other. Reads both in full.
static inline void cslib_replace_if(uint32_t mask, uint8_t *kept, const uint8_t *other,
                                    size_t length) {
  for (size_t i = 0; i < length; i++) kept[i] ^= (kept[i] ^ other[i]) & mask;
}

#endif

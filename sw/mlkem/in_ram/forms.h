// How the CPU holds each form of poly.h. Every number is an unsigned half of a word.
//
//   entry      in order
//   noise      eta more than each coefficient, eight nibbles to a word, in every fourth word
//   transform  by slot, from 4,096 to 9q + 5,987 eta1 + 6,660, which is at most 54,582
//   plain      by slot; each function gives its own range
#ifndef MLKEM_IN_RAM_FORMS_H
#define MLKEM_IN_RAM_FORMS_H

#include "../../lib/bytes.h"
#include "csram.h"
#include "poly.h"

// There is no cache to outgrow, and unrolled arrays live in registers.
#define UNROLLED _Pragma("GCC unroll 512")

enum { Q = MLKEM_Q, POLY_WORDS = MLKEM_N / 2 };

// A group is eight coefficients, which take four words.
enum { GROUP = 8, GROUP_WORDS = 4, GROUPS = MLKEM_N / GROUP };

typedef uint32_t __attribute__((may_alias)) pair;

#define BOTH(number) ((uint32_t)(number) * 0x10001u)

CSLIB_INLINE uint16_t *numbers_of(const mlkem_poly *f) { return (uint16_t *)f->coefficients; }
CSLIB_INLINE pair *pairs_of(const mlkem_poly *f) { return (pair *)f->coefficients; }

// Word k of a group holds its coefficients k and k + 4, since one shift and one mask take those two
// from a word of noise.
CSLIB_INLINE unsigned slot(unsigned i) { return i / GROUP * GROUP + i % 4 * 2 + i / 4 % 2; }
CSLIB_INLINE uint32_t noise_pair(uint32_t nibbles, unsigned k) {
  return nibbles >> 4 * k & BOTH(15);
}

// What mlkem_decompress adds, so that a transform's numbers stay above 4,096.
enum { DECOMPRESSED_OFFSET = 5 * Q };

// Keeps a constant or a pointer in a register, where GCC would build it again or look through it.
#define OPAQUE(value)              \
  ({                               \
    __auto_type opaque_ = (value); \
    __asm__("" : "+r"(opaque_));   \
    opaque_;                       \
  })

// The same, and each use counts as a new value, so that what was loaded through it is not kept.
#define FRESH(value)                     \
  ({                                     \
    __auto_type fresh_ = (value);        \
    __asm__ volatile("" : "+r"(fresh_)); \
    fresh_;                              \
  })

// mlkem_end zeroes each polynomial that was last said to be secret.
void mlkem_mark_secret(const mlkem_poly *f, unsigned count);
void mlkem_mark_wiped(const mlkem_poly *f, unsigned count);

#endif

// SamplePolyCBD (FIPS 203, Algorithm 8), eight coefficients at a time.
//
// With the bits that it subtracts complemented, a coefficient plus eta is a count of set bits.
#ifndef MLKEM_IN_RAM_BINOMIAL_H
#define MLKEM_IN_RAM_BINOMIAL_H

#include "forms.h"

#define PRF_BYTES(eta) (64 * (eta))

CSLIB_INLINE uint32_t counts_of_4_bits(uint32_t word) {
  word ^= 0xCCCCCCCC;
  word -= word >> 1 & 0x55555555;
  return (word & 0x33333333) + (word >> 2 & 0x33333333);
}

// From the low 24 bits, to four nibbles.
CSLIB_INLINE uint32_t counts_of_6_bits(uint32_t word) {
  word ^= 070707070;
  word = (word & 011111111) + (word >> 1 & 011111111) + (word >> 2 & 011111111);
  word = (word + (word >> 3)) & 007070707;
  word = (word & 0x7007) | (word >> 2 & 0x70070);
  return (word & 0xFF) | (word >> 12) << 8;
}

// Noise from PRF_BYTES(eta) bytes. Loads come four in a row, which suits the C-SRAM.
CSLIB_INLINE void sample_binomial(mlkem_poly *f, const pair *from, unsigned eta) {
  pair *to = pairs_of(f);
  if (eta == 2) {
    UNROLLED for (unsigned group = 0; group < GROUPS; group += 4) {
      uint32_t words[4];
      UNROLLED for (unsigned i = 0; i < 4; i++) words[i] = from[group + i];
      UNROLLED for (unsigned i = 0; i < 4; i++) {
        to[GROUP_WORDS * (group + i)] = counts_of_4_bits(words[i]);
      }
    }
    return;
  }
  UNROLLED for (unsigned group = 0; group < GROUPS; group += 2, from += 3) {
    const uint32_t a = from[0], b = from[1], c = from[2];
    to[GROUP_WORDS * group] = counts_of_6_bits(a) | counts_of_6_bits(a >> 24 | b << 8) << 16;
    to[GROUP_WORDS * (group + 1)] = counts_of_6_bits(b >> 16 | c << 16) | counts_of_6_bits(c >> 8)
                                                                              << 16;
  }
}

#endif

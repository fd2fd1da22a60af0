// Sums of plain polynomials, two coefficients to a word. No half carries into the other.
#include "forms.h"

enum { BURST = 32 };  // words between two branches

// Takes numbers from 0 to q, and leaves eta2 more than each sum, which mlkem_compress allows for.
void mlkem_add_noise(mlkem_poly *f, mlkem_poly *noise, unsigned count) {
  csram_phase("noise");
  mlkem_mark_wiped(noise, count);
  pair *from = pairs_of(noise);
  for (pair *to = pairs_of(f), *end = pairs_of(f + count); to != end; to += BURST, from += BURST) {
    UNROLLED for (unsigned at = 0; at < BURST; at += GROUP_WORDS) {
      const uint32_t nibbles = from[at];
      uint32_t x[GROUP_WORDS];
      UNROLLED for (unsigned k = 0; k < GROUP_WORDS; k++) x[k] = to[at + k];
      from[at] = 0;
      UNROLLED for (unsigned k = 0; k < GROUP_WORDS; k++) {
        to[at + k] = x[k] + noise_pair(nibbles, k);
      }
    }
  }
}

CSLIB_INLINE void combine(mlkem_poly *f, const mlkem_poly *g, bool subtracts) {
  const pair *from = pairs_of(g);
  for (pair *to = pairs_of(f), *end = to + POLY_WORDS; to != end; to += BURST, from += BURST) {
    UNROLLED for (unsigned at = 0; at < BURST; at += 2) {
      const uint32_t a0 = from[at], b0 = to[at], a1 = from[at + 1], b1 = to[at + 1];
      to[at] = subtracts ? a0 - b0 : a0 + b0;
      to[at + 1] = subtracts ? a1 - b1 : a1 + b1;
    }
  }
}

// Both take f up to q + 4, and leave it below 8q.
void mlkem_add(mlkem_poly *f, const mlkem_poly *g) { combine(f, g, false); }
void mlkem_subtract_from(mlkem_poly *f, const mlkem_poly *g) { combine(f, g, true); }

// Multiplication modulo q with no mulh, after Plantard.
//
// A word can stand for a fraction of a turn: r mod q is r * 2^32 / q. Then the word's own overflow
// reduces, so a number times the fraction of a constant is the fraction of their product, and
// fractions add. Each is too large by its "excess", the number times the constant's rounding error.
// Multiplying a fraction's top bits by q gives back r, if the excess is within the range that the
// instruction set's header states.
#ifndef MLKEM_IN_RAM_FRACTIONS_H
#define MLKEM_IN_RAM_FRACTIONS_H

#include "forms.h"

// For z from 0 to q - 1: with an error above 1 and at most 2, and with one of at most a half.
#define FRACTION_ABOVE(z) ((uint32_t)(((uint64_t)(z) << 32) / Q + 2))
#define FRACTION_NEAREST(z) ((uint32_t)((((uint64_t)(z) << 32) + Q / 2) / Q))

// Any n times this is the fraction of -n / 2^32, with an excess of n / q.
#define Q_INVERSE 0x6BA8F301u
_Static_assert(Q_INVERSE *Q == 1, "the inverse of q modulo 2^32");

#ifdef MLKEM_COREV
#include "instructions_corev.h"
#else
#include "instructions_rv32.h"
#endif

// 17 is the 256th root of unity of FIPS 203. These are its powers 2, 4, ..., 64.
enum {
  ZETA_1 = 17,
  ZETA_2 = ZETA_1 * ZETA_1 % Q,
  ZETA_4 = ZETA_2 * ZETA_2 % Q,
  ZETA_8 = ZETA_4 * ZETA_4 % Q,
  ZETA_16 = ZETA_8 * ZETA_8 % Q,
  ZETA_32 = ZETA_16 * ZETA_16 % Q,
  ZETA_64 = ZETA_32 * ZETA_32 % Q,
  ZETA_128 = Q - 1,
  MINUS = 128,  // as an exponent
};

// 17^e mod q, for any e, as a constant expression.
#define ZETA_BIT(e, bit) ((e) & (bit) ? ZETA_##bit : 1ull)
#define ZETA_LOW(e) (ZETA_BIT(e, 1) * ZETA_BIT(e, 2) * ZETA_BIT(e, 4) * ZETA_BIT(e, 8) % Q)
#define ZETA(e) \
  (ZETA_LOW(e) * ZETA_BIT(e, 16) * ZETA_BIT(e, 32) * ZETA_BIT(e, 64) * ZETA_BIT(e, 128) % Q)

#define BIT_REV_7(n)                                                                \
  (((n) & 1) << 6 | ((n) & 2) << 4 | ((n) & 4) << 2 | ((n) & 8) | ((n) & 16) >> 2 | \
   ((n) & 32) >> 4 | ((n) & 64) >> 6)

// A table's entries for n, n + 1, and so on.
#define EACH_OF_4(entry, n) entry(n), entry((n) + 1), entry((n) + 2), entry((n) + 3)
#define EACH_OF_8(entry, n) EACH_OF_4(entry, n), EACH_OF_4(entry, (n) + 4)
#define EACH_OF_32(entry, n)                                                  \
  EACH_OF_8(entry, n), EACH_OF_8(entry, (n) + 8), EACH_OF_8(entry, (n) + 16), \
      EACH_OF_8(entry, (n) + 24)

#endif

// The steps of the arithmetic, in RV32IM. instructions_corev.h has the same names.
#ifndef MLKEM_IN_RAM_INSTRUCTIONS_RV32_H
#define MLKEM_IN_RAM_INSTRUCTIONS_RV32_H

// These reductions round down, which saves an addition but needs an excess from 2^12 to 2^32 / q,
// or 1,290,167. So constants err upwards, and multiples of q keep what they multiply above 4,096.
#define FRACTION(z) FRACTION_ABOVE(z)
CSLIB_INLINE uint32_t lift_of(unsigned multiples) { return OPAQUE(multiples * Q); }

// From 0 to q - 1.
CSLIB_INLINE uint32_t residue(uint32_t fraction, uint32_t q) { return (fraction >> 12) * q >> 20; }

// From -1,665 to 1,664.
CSLIB_INLINE uint32_t signed_residue(uint32_t fraction, uint32_t q) {
  return (int32_t)(((int32_t)fraction >> 12) * q) >> 20;
}

// What those two take as q.
CSLIB_INLINE uint32_t reducer(void) { return OPAQUE((uint32_t)Q); }

CSLIB_INLINE uint32_t add_product(uint32_t sum, uint32_t a, uint32_t b) { return sum + a * b; }
CSLIB_INLINE uint32_t subtract_product(uint32_t sum, uint32_t a, uint32_t b) { return sum - a * b; }

CSLIB_INLINE uint32_t add_and_shift(uint32_t a, uint32_t b, unsigned shift) {
  return (a + b) >> shift;
}

CSLIB_INLINE uint32_t bits_at(uint32_t word, unsigned at, unsigned bits) {
  return word >> at & ((1u << bits) - 1);
}

// The same, where they run on into the next word.
CSLIB_INLINE uint32_t bits_across(uint32_t word, uint32_t next, unsigned at, unsigned bits) {
  return bits_at(word >> at | next << (32 - at), 0, bits);
}

// The two numbers of 12 bits from `at` up, each in a half.
CSLIB_INLINE uint32_t twelves_apart(uint32_t word, unsigned at) {
  return (word >> at & 0xFFF) | (word >> at << 4 & 0xFFF0000);
}

// `word` is zero from `at` up, and `value` has no more than `bits` bits.
CSLIB_INLINE uint32_t with_bits_at(uint32_t word, uint32_t value, unsigned at, unsigned bits) {
  (void)bits;
  return word | value << at;
}

// b0 + b1 X, ready to multiply modulo X^2 - gamma in three products, of which the first is shared:
// c0 = (a0 + a1) b0 + a1 (b1 gamma - b0), and c1 = (a0 + a1) b0 + a0 (b1 - b0).
typedef struct {
  uint32_t shared, own[2];
} multiplier;

CSLIB_INLINE multiplier multiplier_of(uint32_t b0, uint32_t b1, uint32_t b1_gamma) {
  return (multiplier){b0, {OPAQUE(b1_gamma - b0), OPAQUE(b1 - b0)}};
}

// c = k products, each of a multiplier and a[0] + a[1] X of the next polynomial, plus c itself if
// `adds`. Otherwise it adds `lift`.
CSLIB_INLINE void sum_of_products(uint32_t c[2], bool adds, uint32_t lift, const uint16_t *a,
                                  const multiplier b[MLKEM_K]) {
  uint32_t shared = adds ? 0 : lift;
  if (!adds) c[0] = c[1] = 0;
  UNROLLED for (unsigned k = 0; k < MLKEM_K; k++, a += MLKEM_N) {
    const uint32_t a1 = a[1], a0 = a[0];
    c[0] = OPAQUE(c[0] + a1 * b[k].own[0]);
    c[1] = OPAQUE(c[1] + a0 * b[k].own[1]);
    shared = OPAQUE(shared + (a0 + a1) * b[k].shared);
  }
  c[0] += shared;
  c[1] += shared;
}

#endif

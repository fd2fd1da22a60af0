// The NTT and its inverse (FIPS 203, Algorithms 9 and 10), each in two passes over the memory.
//
// A column is the 8 coefficients that lie 32 apart, which the three outer layers mix. A block is 32
// in a row, whose even and whose odd ones the four inner layers mix. Either fits the registers.
// Two layers at once need three reductions for four butterflies, since fractions add.
//
// The butterflies form a tree: node n multiplies by 17^BitRev7(n), and has children 2n and 2n + 1.
#include "ntt.h"

#include "fractions.h"

enum { COLUMNS = 32, BLOCKS = MLKEM_N / COLUMNS };

// The fractions for a node and its children: one for a product that is reduced alone, and two pairs
// for products that are added first.
typedef struct {
  uint32_t alone, first[2], second[2];
} twiddles;

#define OWN(n) BIT_REV_7(n)
#define LEFT(n) BIT_REV_7(2 * (n))
#define RIGHT(n) BIT_REV_7(2 * (n) + 1)
#define POWER(e) FRACTION(ZETA(e))

// clang-format off
#define FORWARD(n) {POWER(OWN(n)),                                        \
                    {POWER(LEFT(n)), POWER(LEFT(n) + OWN(n))},            \
                    {POWER(RIGHT(n)), POWER(RIGHT(n) + OWN(n) + MINUS)}}

// Each times a scale s. A pair's first factor is lifted, but its second has either sign, and so
// takes the constant that errs the least.
#define OVER(s, e) ((s) * ZETA(-(e)) % Q)
#define INVERSE_TIMES(s, n)                                                                     \
  {FRACTION(OVER(s, OWN(n))),                                                                   \
   {FRACTION(OVER(s, LEFT(n))), FRACTION_NEAREST(OVER(s, RIGHT(n)))},                           \
   {FRACTION(OVER(s, LEFT(n) + OWN(n))), FRACTION_NEAREST(OVER(s, RIGHT(n) + OWN(n) + MINUS))}}
#define INVERSE(n) INVERSE_TIMES(1, n)

// Of each block: layers 4 and 5, then layers 6 and 7 of each of its quarters.
typedef struct {
  twiddles whole, quarters[4];
} block_twiddles;

#define OF_BLOCK(of, b) \
  {of(8 + (b)), {of(32 + 4 * (b)), of(33 + 4 * (b)), of(34 + 4 * (b)), of(35 + 4 * (b))}}
// clang-format on
#define FORWARD_BLOCK(b) OF_BLOCK(FORWARD, b)
#define INVERSE_BLOCK(b) OF_BLOCK(INVERSE, b)
static const block_twiddles kForward[BLOCKS] = {EACH_OF_8(FORWARD_BLOCK, 0)};
static const block_twiddles kInverse[BLOCKS] = {EACH_OF_8(INVERSE_BLOCK, 0)};

CSLIB_INLINE twiddles in_registers(twiddles w) {
  return (twiddles){OPAQUE(w.alone),
                    {OPAQUE(w.first[0]), OPAQUE(w.first[1])},
                    {OPAQUE(w.second[0]), OPAQUE(w.second[1])}};
}

CSLIB_INLINE uint32_t weighted(uint32_t a, uint32_t b, const uint32_t weights[2]) {
  return add_product(a * weights[0], b, weights[1]);
}

// (a, b) = (a + t, a - t).
CSLIB_INLINE void spread(uint32_t *a, uint32_t *b, uint32_t t) {
  *b = OPAQUE(*a - t);
  *a = OPAQUE(*a + t);
}

// Two layers on x[0], x[step], x[2 step] and x[3 step], each from 4,096 to 2^16. Each result is
// within q + 1 of x[0].
CSLIB_INLINE void forward_4(uint32_t *x, unsigned step, twiddles w, uint32_t q) {
  uint32_t *x1 = x + step, *x2 = x1 + step, *x3 = x2 + step;
  const uint32_t first = signed_residue(weighted(*x1, *x3, w.first), q);
  const uint32_t second = signed_residue(weighted(*x1, *x3, w.second), q);
  spread(x, x2, signed_residue(*x2 * w.alone, q));
  spread(x, x1, first);
  spread(x2, x3, second);
}

// Layers 4 to 7, which move each number by at most 6,660.
static void forward_blocks(mlkem_poly *f) {
  const uint32_t q = reducer();
  uint16_t *block = numbers_of(f);
  for (const block_twiddles *next = kForward; next != kForward + BLOCKS; next++, block += COLUMNS) {
    const twiddles whole = next->whole;
    UNROLLED for (unsigned odd = 0; odd < 2; odd++) {
      const block_twiddles *w = next = FRESH(next);
      uint32_t x[16];
      UNROLLED for (unsigned i = 0; i < 4; i++) {
        UNROLLED for (unsigned j = i; j < 16; j += 4) x[j] = block[slot(2 * j + odd)];
        forward_4(x + i, 4, whole, q);
      }
      UNROLLED for (unsigned i = 0; i < 16; i += 4) {
        forward_4(x + i, 1, w->quarters[i / 4], q);
        UNROLLED for (unsigned j = i; j < i + 4; j++) block[slot(2 * j + odd)] = x[j];
      }
    }
  }
}

// Layers 1 to 3 of what was decompressed, from 5q to 6q. They move a number by at most 4,995.
static void forward_columns(mlkem_poly *f) {
  const uint32_t q = reducer(), root = OPAQUE(POWER(OWN(1)));
  const twiddles left = in_registers((twiddles)FORWARD(2));
  const twiddles right = in_registers((twiddles)FORWARD(3));
  for (uint16_t *at = numbers_of(f), *end = at + COLUMNS; at != end; at += 8) {
    UNROLLED for (unsigned column = 0; column < 8; column++) {
      uint32_t x[8];
      UNROLLED for (unsigned i = 0; i < 8; i++) x[i] = at[column + COLUMNS * i];
      UNROLLED for (unsigned i = 0; i < 4; i++) {
        spread(x + i, x + i + 4, signed_residue(x[i + 4] * root, q));
      }
      forward_4(x, 1, left, q);
      forward_4(x + 4, 1, right, q);
      UNROLLED for (unsigned i = 0; i < 8; i++) at[column + COLUMNS * i] = x[i];
    }
  }
}

// The 16th roots of unity as the integers nearest to 0. Eight in a row add up to 5,987 in size.
#define SMALL(z) ((int32_t)(z) - ((z) > Q / 2 ? Q : 0))
#define SMALL_ROOT(k) SMALL(ZETA(16 * (k)))

// sum + x * (16th root of unity)^k, given the first eight powers.
CSLIB_INLINE uint32_t add_term(uint32_t sum, uint32_t x, const uint32_t roots[8], unsigned k) {
  return k & 8 ? subtract_product(sum, x, roots[k % 8]) : add_product(sum, x, roots[k % 8]);
}

// Layers 1 to 3 of noise, which is so small that they need no reduction and take two columns in a
// word: block b gets its column's value at the root of node 4 + b / 2, or at minus that root. The
// results are within 3 * 5,987 of 9q.
static void forward_columns_of_noise(mlkem_poly *f) {
  uint32_t roots[8] = {EACH_OF_8(SMALL_ROOT, 0)};
  UNROLLED for (unsigned k = 1; k < 8; k++) roots[k] = OPAQUE(roots[k]);
  const uint32_t eta = OPAQUE(BOTH(MLKEM_ETA1)), lift = OPAQUE(BOTH(9 * Q - MLKEM_ETA1));

  for (pair *at = pairs_of(f), *end = at + COLUMNS / 2; at != end; at += GROUP_WORDS) {
    uint32_t nibbles[8];
    UNROLLED for (unsigned i = 0; i < 8; i++) nibbles[i] = at[COLUMNS / 2 * i];
    UNROLLED for (unsigned k = 0; k < GROUP_WORDS; k++) {
      uint32_t x[8];
      UNROLLED for (unsigned i = 0; i < 8; i++) {
        x[i] = OPAQUE(i ? noise_pair(nibbles[i], k) - eta : noise_pair(nibbles[i], k) + lift);
      }
      spread(x, x + 4, x[4] * roots[4]);
      const uint32_t first = add_term(x[2] * roots[2], x[6], roots, 6);
      const uint32_t second = add_term(x[2] * roots[6], x[6], roots, 2);
      spread(x, x + 2, first);
      spread(x + 4, x + 6, second);
      UNROLLED for (unsigned b = 0; b < BLOCKS; b += 2) {
        const unsigned e = OWN(4 + b / 2) / 16;
        uint32_t odd = x[1] * roots[e];
        UNROLLED for (unsigned i = 3; i < 8; i += 2) {
          odd = OPAQUE(add_term(odd, x[i], roots, e * i));
        }
        at[k + COLUMNS / 2 * b] = x[b] + odd;
        at[k + COLUMNS / 2 * (b + 1)] = x[b] - odd;
      }
    }
  }
}

void mlkem_ntt_of_noise(mlkem_poly *f, unsigned count) {
  csram_phase("ntt");
  for (; count; count--, f++) {
    forward_columns_of_noise(f);
    forward_blocks(f);
  }
}

void mlkem_ntt(mlkem_poly *f, unsigned count) {
  csram_phase("ntt");
  for (; count; count--, f++) {
    forward_columns(f);
    forward_blocks(f);
  }
}

// Two layers back, on four numbers that differ by at most d, with a lift of 2d + 2q.
// Leaves the lift plus their sum in x[0], and residues in the rest.
CSLIB_INLINE void inverse_4(uint32_t *x, unsigned step, twiddles w, uint32_t lift, uint32_t q) {
  uint32_t *x1 = x + step, *x2 = x1 + step, *x3 = x2 + step;
  *x += lift;
  spread(x, x1, *x1);
  spread(x2, x3, *x3);
  spread(x, x2, *x2);
  const uint32_t first = weighted(*x1, *x3, w.first), second = weighted(*x1, *x3, w.second);
  *x1 = OPAQUE(residue(first, q));
  *x2 = OPAQUE(residue(*x2 * w.alone, q));
  *x3 = OPAQUE(residue(second, q));
}

// Layers 7 to 4, from residues to numbers of at most 16q.
static void inverse_blocks(mlkem_poly *f) {
  const uint32_t q = reducer();
  const uint32_t lift = lift_of(10);
  uint16_t *block = numbers_of(f);
  for (const block_twiddles *next = kInverse; next != kInverse + BLOCKS; next++, block += COLUMNS) {
    UNROLLED for (unsigned odd = 0; odd < 2; odd++) {
      const block_twiddles *w = next = FRESH(next);
      uint32_t x[16];
      UNROLLED for (unsigned i = 0; i < 16; i += 4) {
        UNROLLED for (unsigned j = i; j < i + 4; j++) x[j] = block[slot(2 * j + odd)];
        inverse_4(x + i, 1, w->quarters[i / 4], lift, q);
      }
      const twiddles whole = w->whole;
      UNROLLED for (unsigned i = 0; i < 4; i++) {
        inverse_4(x + i, 4, whole, lift, q);
        if (i == 0) x[0] -= 5 * lift;  // its own, and those of the four sums in it
        UNROLLED for (unsigned j = i; j < 16; j += 4) block[slot(2 * j + odd)] = x[j];
      }
    }
  }
}

// Undoes the -1 / 2^32 of the products, and the 2^7 of the layers.
enum { SCALE = Q - (1 << 25) % Q };

// Layers 3 to 1, and the scale. The largest excess is that of the sum, 194q times SCALE's error.
static void inverse_columns(mlkem_poly *f) {
  const uint32_t q = reducer(), scale = OPAQUE(FRACTION(SCALE));
  const uint32_t lift = lift_of(66);
  const twiddles w = in_registers((twiddles)INVERSE_TIMES(SCALE, 1));
  uint32_t roots[4];
  UNROLLED for (unsigned i = 0; i < 4; i++) roots[i] = OPAQUE(POWER(-OWN(4 + i)));

  for (uint16_t *at = numbers_of(f), *end = at + COLUMNS; at != end; at += 8) {
    UNROLLED for (unsigned column = 0; column < 8; column++) {
      uint32_t x[8];
      UNROLLED for (unsigned i = 0; i < 8; i++) x[i] = at[column + COLUMNS * i];
      UNROLLED for (unsigned i = 0; i < 8; i += 2) {
        spread(x + i, x + i + 1, x[i + 1]);
        x[i + 1] = OPAQUE(residue((x[i + 1] + lift) * roots[i / 2], q));
      }
      UNROLLED for (unsigned i = 0; i < 2; i++) {
        inverse_4(x + i, 2, w, lift, q);
        x[i] = residue(x[i] * scale, q);
        UNROLLED for (unsigned j = i; j < 8; j += 2) at[column + COLUMNS * j] = x[j];
      }
    }
  }
}

void mlkem_inverse_ntt(mlkem_poly *f, unsigned count) {
  csram_phase("ntt");
  for (; count; count--, f++) {
    inverse_blocks(f);
    inverse_columns(f);
  }
}

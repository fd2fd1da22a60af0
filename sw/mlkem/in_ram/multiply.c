// Products in the NTT domain (FIPS 203, Algorithms 11 and 12).
//
// One pair of coefficients at a time, the vector stays in registers while every row passes by. A
// row's 2k products add up in a word, to under 1.6 * 10^9, and are reduced once.
#include "fractions.h"
#include "ntt.h"

enum { K = MLKEM_K };

#define GAMMA(i) FRACTION(ZETA(2 * BIT_REV_7(i) + 1))
static const uint32_t kGammas[POLY_WORDS] = {EACH_OF_32(GAMMA, 0), EACH_OF_32(GAMMA, 32),
                                             EACH_OF_32(GAMMA, 64), EACH_OF_32(GAMMA, 96)};

// Barrett's reduction, roughly: from under 1.7 * 10^9 to between 5,000 and 29,000.
CSLIB_INLINE uint32_t shrunk(uint32_t n, uint32_t q, uint32_t reciprocal) {
  return subtract_product(n, ((n >> 13) * reciprocal >> 13) - 5, q);
}

// With an addend, leaves transforms. Without, leaves residues of the product over -2^32.
CSLIB_INLINE void multiply(mlkem_poly *out, const mlkem_poly *matrix, unsigned rows,
                           const mlkem_poly *vector, const mlkem_poly *addend, bool adds) {
  const uint32_t q = reducer(), modulus = OPAQUE((uint32_t)Q);
  const uint32_t factor = OPAQUE(adds ? (1u << 26) / Q + 1 : Q_INVERSE);
  const uint32_t lift = lift_of(8192);  // times Q_INVERSE, that is an excess of 8,192

  // A load reaches four polynomials each way, so a pointer serves two rows.
  const uint16_t *between[K / 2 + 1];
  UNROLLED for (unsigned row = 0; row < rows; row += 2) {
    between[row / 2] = numbers_of(matrix + K * (row + 1));
  }
  const uint16_t *b = numbers_of(vector), *e = adds ? numbers_of(addend) : NULL;
  uint16_t *to = numbers_of(out + 1);

  for (const uint32_t *gamma = kGammas; gamma != kGammas + POLY_WORDS; gamma += GROUP_WORDS) {
    UNROLLED for (unsigned row = 0; row < rows; row += 2) {
      between[row / 2] = FRESH(between[row / 2]);
    }
    to = FRESH(to);
    UNROLLED for (int i = 0; i < GROUP; i += 2) {
      multiplier by[K];
      const uint32_t twist = gamma[i / 2];
      UNROLLED for (int k = 0; k < K; k++) {
        const uint32_t b1 = b[MLKEM_N * k + slot(i + 1)], b0 = b[MLKEM_N * k + slot(i)];
        by[k] = multiplier_of(b0, b1, residue(b1 * twist, q));
      }
      UNROLLED for (int row = 0; row < (int)rows; row++) {
        const uint16_t *a = between[row / 2] + MLKEM_N * K * (row % 2 - 1) + i;
        uint32_t c[2];
        UNROLLED for (int j = 0; j < 2; j++) {
          c[j] = adds ? FRESH((uint32_t)e[MLKEM_N * row + slot(i + j)]) : 0;
        }
        sum_of_products(c, adds, lift, a, by);
        UNROLLED for (int j = 0; j < 2; j++) {
          to[MLKEM_N * (row - 1) + (int)slot(i + j)] =
              adds ? shrunk(c[j], modulus, factor) : residue(c[j] * factor, q);
        }
      }
    }
    UNROLLED for (unsigned row = 0; row < rows; row += 2) between[row / 2] += GROUP;
    b += GROUP;
    to += GROUP;
    if (adds) e += GROUP;
  }
}

void mlkem_multiply_add(mlkem_poly *out, const mlkem_poly *matrix, const mlkem_poly *vector,
                        const mlkem_poly *addend) {
  csram_phase("multiply");
  mlkem_mark_secret(out, K);
  multiply(out, matrix, K, vector, addend, true);
}

static __attribute__((noinline)) void multiply_all_rows(mlkem_poly *out, const mlkem_poly *matrix,
                                                        const mlkem_poly *vector) {
  multiply(out, matrix, K + 1, vector, NULL, false);
}

static __attribute__((noinline)) void multiply_row(mlkem_poly *out, const mlkem_poly *row,
                                                   const mlkem_poly *vector) {
  multiply(out, row, 1, vector, NULL, false);
}

// Leaves numbers from 0 to q.
void mlkem_multiply_and_invert(mlkem_poly *out, const mlkem_poly *matrix, unsigned count,
                               const mlkem_poly *vector) {
  csram_phase("multiply");
  mlkem_mark_secret(out, count);
  if (count == K + 1) {
    multiply_all_rows(out, matrix, vector);
  } else {
    for (unsigned row = 0; row < count; row++) multiply_row(out + row, matrix + K * row, vector);
  }
  mlkem_inverse_ntt(out, count);
}

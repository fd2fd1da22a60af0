// A is sampled in one go when it is due, so the steps before that cost the CPU nothing.
#include "symmetric.h"

static const uint8_t *seed;
static bool is_transposed;

void mlkem_matrix_begin(const uint8_t *rho, bool transposed) {
  seed = rho;
  is_transposed = transposed;
}

const mlkem_poly *mlkem_matrix_end(void) {
  csram_phase("matrix");
  mlkem_poly *rows = mlkem_polys(MLKEM_MATRIX);
  // The row of t may be in use already.
  pair *beyond = pairs_of(rows + MLKEM_K * MLKEM_K), kept[SIFT_OVERRUN / 2];
  UNROLLED for (unsigned i = 0; i < CSLIB_COUNT(kept); i++) kept[i] = beyond[i];
  mlkem_sample_rows(rows, seed, is_transposed);
  UNROLLED for (unsigned i = 0; i < CSLIB_COUNT(kept); i++) beyond[i] = kept[i];
  return rows;
}

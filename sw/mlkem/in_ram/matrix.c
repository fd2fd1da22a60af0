// The steps that make A. The CPU has no background, so sampling does all the work.
#include "symmetric.h"

static const uint8_t *seed;
static bool is_transposed;

void mlkem_matrix_begin(const uint8_t *rho, bool transposed) {
  seed = rho;
  is_transposed = transposed;
}

void mlkem_matrix_sample(unsigned first_row, unsigned count) {
  csram_phase("matrix");
  mlkem_poly *rows = mlkem_polys(MLKEM_MATRIX) + MLKEM_K * first_row;
  // The next row may be in use already.
  pair *beyond = pairs_of(rows + MLKEM_K * count), kept[SIFT_OVERRUN / 2];
  UNROLLED for (unsigned i = 0; i < CSLIB_COUNT(kept); i++) kept[i] = beyond[i];
  mlkem_sample_rows(rows, seed, is_transposed, first_row, count);
  UNROLLED for (unsigned i = 0; i < CSLIB_COUNT(kept); i++) beyond[i] = kept[i];
}

const mlkem_poly *mlkem_matrix_end(void) { return mlkem_polys(MLKEM_MATRIX); }

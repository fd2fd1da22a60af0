// The thesis's second implementation (its appendix C): the errors wait in the C-SRAM, where ADD16
// adds each row of sums to them.
#include "lines.h"
#include "products/nmc_errors.h"

enum { LINES = CSRAM_LINES_FOR(2 * FRODO_NBAR) };  // two with 64-bit lines, else one

CSRAM_DATA static struct {
  csram_line_t sums[LINES], result[LINES], errors[FRODO_N][LINES];
} secret;

static int loaded_rows;

static void write_entries(csram_line_t *lines, const uint16_t *entries) {
  for (unsigned k = 0; k < FRODO_NBAR; k++) {
    csram_write16(&lines[k / CSRAM_LANES16], k % CSRAM_LANES16, entries[k]);
  }
}

void frodo_errors_load(const uint16_t *errors, int rows) {
  for (int i = 0; i < rows; i++) write_entries(secret.errors[i], &errors[i * FRODO_NBAR]);
  if (rows > loaded_rows) loaded_rows = rows;
}

void frodo_errors_add(uint16_t *errors, int row, const uint16_t sums[FRODO_NBAR]) {
  write_entries(secret.sums, sums);
  for (int j = 0; j < LINES; j++) {
    _cm_add16_mmm(&secret.result[j], &secret.errors[row][j], &secret.sums[j]);
  }
  for (unsigned k = 0; k < FRODO_NBAR; k++) {
    errors[row * FRODO_NBAR + k] =
        csram_read16(&secret.result[k / CSRAM_LANES16], k % CSRAM_LANES16);
  }
}

void frodo_errors_wipe(void) {
  cslib_wipe_lines(&secret, sizeof secret - (FRODO_N - loaded_rows) * sizeof secret.errors[0]);
  loaded_rows = 0;
}

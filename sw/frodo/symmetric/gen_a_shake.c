// A by SHAKE128 on the CPU: row i is the hash of i, as two bytes, and the seed.
#include "../../lib/bytes.h"
#include "../../lib/fips202.h"
#include "gen_a.h"

static struct {
  uint16_t row;
  uint8_t seed_a[FRODO_SEED_A_BYTES];
} input CSLIB_WORD_ALIGNED;

void frodo_gen_a_begin(const uint8_t *seed_a) {
  cslib_copy(input.seed_a, seed_a, sizeof input.seed_a);
}

void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    input.row = first + i;
    cslib_fips202(CSRAM_SHAKE128, rows + i * pitch, 2 * FRODO_N, &input, sizeof input);
  }
}

// A by the xoshiro128** engine, which is not FrodoKEM: one command fills a block of rows.
#include "../../lib/bytes.h"
#include "gen_a.h"

CSRAM_BANK(CSRAM_QUARTER3) static uint8_t state[FRODO_SEED_A_BYTES];

void frodo_gen_a_begin(const uint8_t *seed_a) {
  cslib_copy(state, seed_a, sizeof state);
  _cm_xoseed_m(state);
}

void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  (void)first;
  csram_loop(0, count, 2 * pitch / 8, 0, 0);
  csram_repeat(1);
  _cm_xoshiro_m(rows, 2 * FRODO_N);
}

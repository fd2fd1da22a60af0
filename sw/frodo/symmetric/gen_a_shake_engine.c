// A by the Keccak engine: one command hashes a block of rows while the CPU goes on.
#include "gen_a.h"
#include "symmetric/row_inputs.h"

void frodo_gen_a_begin(const uint8_t *seed_a) {
  frodo_row_inputs_begin(seed_a, FRODO_SEED_A_BYTES);
}

void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  // Nothing else is hashed between the first row and the last.
  if (first == 0) _cm_sponge(CSRAM_SHAKE128);
  const frodo_row_input *inputs = frodo_repeat_for_rows(pitch, first, count);
  _cm_hash_mm(rows, 2 * FRODO_N, inputs, sizeof inputs->row + FRODO_SEED_A_BYTES);
}

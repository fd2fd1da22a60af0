// A by SHAKE128 on the CPU: row i is the hash of i, as two bytes, and the seed.
#include "bytes.h"
#include "gen_a.h"
#include "symmetric/keccak.h"

static struct {
  uint16_t row;
  uint8_t seed_a[FRODO_SEED_A_BYTES];
} input FRODO_WORD_ALIGNED;

void frodo_gen_a_begin(const uint8_t *seed_a) {
  frodo_copy(input.seed_a, seed_a, sizeof input.seed_a);
}

void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  const frodo_piece piece = {&input, sizeof input};
  for (unsigned i = 0; i < count; i++) {
    input.row = first + i;
    shake(SHAKE128_RATE, rows + i * pitch, 2 * FRODO_N, &piece, 1);
  }
}

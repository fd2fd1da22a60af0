// A by the AES engine: a row is one run of a counter, whose second 16 bits are the column.
#include "../../lib/bytes.h"
#include "gen_a.h"
#include "symmetric/row_inputs.h"

enum { ENTRIES_PER_BLOCK = 8 };

CSRAM_BANK(CSRAM_QUARTER3) static uint8_t key[FRODO_SEED_A_BYTES];

void frodo_gen_a_begin(const uint8_t *seed_a) {
  cslib_copy(key, seed_a, sizeof key);
  _cm_aeskey_m(key);
  frodo_row_inputs_begin(seed_a, 0);
}

void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  const frodo_row_input *counters = frodo_repeat_for_rows(pitch, first, count);
  _cm_aesctr_mm(rows, 2 * FRODO_N, counters,
                CSRAM_COUNT_LITTLE_ENDIAN(ENTRIES_PER_BLOCK, sizeof counters->row));
}

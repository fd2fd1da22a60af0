// Computes B'S once for each trace of the leakage test, in three marked steps. Every S comes from
// the host, so the code cannot tell a fixed key from a random one.
#include "../../lib/bytes.h"
#include "csram.h"
#include "masking/shares.h"

uint8_t frodo_c1[2 * FRODO_LARGE_ENTRIES] CSLIB_WORD_ALIGNED;
uint8_t frodo_keys[FRODO_TRACES][2 * FRODO_LARGE_ENTRIES] CSLIB_WORD_ALIGNED;
uint16_t frodo_products[FRODO_TRACES][FRODO_SMALL_ENTRIES] CSLIB_WORD_ALIGNED;

#define STEP(...)               \
  do {                          \
    csram_region_begin("step"); \
    __VA_ARGS__;                \
    csram_region_end();         \
  } while (0)

int main(void) {
  static uint16_t of_mask[FRODO_SMALL_ENTRIES] CSLIB_WORD_ALIGNED;
  frodo_import(&frodo_received_c1, frodo_c1);
  for (uint32_t trace = 0; trace < FRODO_TRACES; trace++) {
    STEP(frodo_import(&frodo_s, frodo_keys[trace]), frodo_split(&frodo_s));
    STEP(frodo_multiply_shares(&frodo_c, of_mask, &frodo_received_c1, &frodo_s));
    STEP(frodo_add_entries(&frodo_c, of_mask), frodo_get_entries(frodo_products[trace], &frodo_c));
  }
  return 0;
}

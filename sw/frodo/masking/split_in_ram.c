// Shares in RAM. Every bit of the mask is one of the host's.
#include "../../lib/bytes.h"
#include "api.h"
#include "csram.h"
#include "masking/shares.h"
#include "matrix/in_ram.h"
#include "products.h"
#include "wipe_stack.h"

void frodo_split(frodo_matrix *st) {
  csram_phase("matmul");
  uint16_t *const share = st->entries, *const mask = FRODO_MASK.entries;
  randombytes((uint8_t *)mask, 2 * FRODO_LARGE_ENTRIES);
  for (size_t i = 0; i < FRODO_LARGE_ENTRIES; i++) share[i] -= mask[i];
  frodo_wipe_stack_and_registers();
}

void frodo_forget_share(frodo_matrix *w) {
  cslib_wipe(w->entries, 2 * w->count);
  frodo_products_wipe();
}

// The ordinary product in the steps of shares.h: what the leakage test compares masking with.
#include "../../lib/bytes.h"
#include "masking/shares.h"

void frodo_split(frodo_matrix *st) { (void)st; }

void frodo_multiply_shares(frodo_matrix *w, uint16_t of_mask[FRODO_SMALL_ENTRIES], frodo_matrix *b,
                           frodo_matrix *st) {
  frodo_set_bs(w, b, st);
  cslib_wipe(of_mask, 2 * FRODO_SMALL_ENTRIES);
}

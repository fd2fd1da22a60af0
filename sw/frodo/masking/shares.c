// The masked product. The linker's --wrap puts it in the place of the back end's frodo_set_bs.
#include "masking/shares.h"

#include "../../lib/bytes.h"
#include "csram.h"

void __real_frodo_set_bs(frodo_matrix *w, frodo_matrix *b, frodo_matrix *st);

// One whole product after the other: were a share to follow its partner through a register, the
// bits that flipped would depend on S.
__attribute__((noinline)) void frodo_multiply_shares(frodo_matrix *w,
                                                     uint16_t of_mask[FRODO_SMALL_ENTRIES],
                                                     frodo_matrix *b, frodo_matrix *st) {
  __real_frodo_set_bs(w, b, &FRODO_MASK);
  frodo_get_entries(of_mask, w);
  csram_phase("matmul");
  frodo_forget_share(w);
  __real_frodo_set_bs(w, b, st);
#if CSRAM_HAS_QUEUE
  _cm_sync();
#endif
}

void __wrap_frodo_set_bs(frodo_matrix *w, frodo_matrix *b, frodo_matrix *st) {
  uint16_t of_mask[FRODO_SMALL_ENTRIES] CSLIB_WORD_ALIGNED;
  frodo_split(st);
  frodo_multiply_shares(w, of_mask, b, st);
  frodo_add_entries(w, of_mask);
}

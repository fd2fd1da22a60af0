// Shares in the C-SRAM. The Keccak engine expands the mask from a seed of the host's, because the
// CPU would take longer to fetch a whole mask than the ALU takes to multiply by it.
#include "../../lib/bytes.h"
#include "api.h"
#include "in_csram/layout.h"
#include "masking/shares.h"
#include "symmetric/sponge.h"
#include "wipe_stack.h"

enum { SEED_BYTES = 32 };

// The shares of a row's padding are not zero, but the padding of B' is.
void frodo_split(frodo_matrix *st) {
  csram_phase("matmul");
  uint8_t seed[SEED_BYTES] CSLIB_WORD_ALIGNED;
  randombytes(seed, sizeof seed);
  frodo_sponge_begin();
  cslib_fips202_absorb(seed, sizeof seed);
  _cm_squeeze_m(FRODO_MASK.lines, WIDE_LINES * CSRAM_LINE_BYTES);
  for_each_line(WIDE_LINES);
  _cm_sub16_mmm(st->lines, st->lines, FRODO_MASK.lines);
  frodo_wipe_stack_and_registers();
  csram_scrub();
}

void frodo_forget_share(frodo_matrix *w) { zero_lines(w->lines, w->line_count); }

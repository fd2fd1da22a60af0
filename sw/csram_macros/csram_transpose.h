// A matrix transpose in the memory. It needs the extensions `interleave` and `sequencer`.
#ifndef CSRAM_TRANSPOSE_H
#define CSRAM_TRANSPOSE_H

#include "csram.h"

// Queues the transpose of a matrix of 16-bit entries, and returns without waiting for it. `from`
// has `bands` x CSRAM_LANES16 rows of `width` lines each, and is overwritten. `to` gets `width` x
// CSRAM_LANES16 rows of `bands` lines each. The two do not overlap, and neither size is zero.
//
// Interleaving the two halves of a band rotates the bits of each entry's index by one. After
// log2(lanes) rounds the row's bits are the lowest, so that each line holds one column of the band.
static inline void csram_transpose16(csram_line_t *to, csram_line_t *from, uint32_t bands,
                                     uint32_t width) {
  const int rounds = __builtin_ctz(CSRAM_LANES16);
  const uint32_t band = CSRAM_LANES16 * width;
  if (rounds % 2 == 0) {  // the rounds go back and forth, and must end in `to`
    csram_loop(0, bands * band, 1, 1, 0);
    csram_repeat(1);
    _cm_copy_mm(to, from);
  }
  for (int left = rounds; left > 0; left--) {
    csram_line_t *const in = left % 2 ? from : to, *const out = left % 2 ? to : from;
    // The last round also deals each band's lines out to the rows of the result.
    const uint32_t line_step = left == 1 ? bands : 1, band_step = left == 1 ? 1 : band;
    csram_loop(0, band / 2, 2 * line_step, 1, 1);
    csram_loop(1, bands, band_step, band, band);
    csram_repeat(2);
    _cm_ziplo16_mmm(out, in, in + band / 2);
    csram_repeat(2);
    _cm_ziphi16_mmm(out + line_step, in, in + band / 2);
  }
}

#endif

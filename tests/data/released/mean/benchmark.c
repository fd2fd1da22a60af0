// One job, with and without the extension. `csram ext check` builds this file for both kinds of
// hardware and compares the regions of the same name. It returns zero if its results are right.
#include "csram.h"

#define LINES 64

// Operands in different banks can be read in the same cycle.
CSRAM_BANK(0) static csram_line_t a[LINES];
CSRAM_BANK(1) static csram_line_t b[LINES];
CSRAM_BANK(2) static csram_line_t result[LINES];

static void average_lines(void) {
  // A _raw macro takes line numbers, and so saves turning addresses into them.
  uint32_t dest = CSRAM_LINE_INDEX(result);
  uint32_t sources = CSRAM_SOURCES(CSRAM_LINE_INDEX(a), CSRAM_LINE_INDEX(b));
#pragma GCC unroll 64
  for (int i = 0; i < LINES; i++, dest++, sources += CSRAM_SOURCES(1, 1)) {
    __asm__("" : "+r"(sources));  // keeps the step a single addition
#if CSRAM_HAS_MEAN
    _cm_average16_mmm_raw(dest, sources);
#else
    // (a | b) - ((a ^ b) >> 1)
    CSRAM_BANK(3) static csram_line_t either;
    _cm_xor_rmm_raw(sources);
    _cm_or_mmm_raw(CSRAM_LINE_INDEX(&either), sources);
    _cm_srli16_rr(1);
    _cm_sub16_mmr_raw(dest, CSRAM_LINE_INDEX(&either));
#endif
  }
}

int main(void) {
  uint32_t state = 1;
  for (int i = 0; i < LINES * CSRAM_LANES16; i++) {
    state = state * 1664525 + 1013904223;
    csram_write16(a, i, state >> 16);
    csram_write16(b, i, state >> 8);
  }

  csram_region_begin("average");
  average_lines();
  csram_region_end();

  for (int i = 0; i < LINES * CSRAM_LANES16; i++) {
    if (csram_read16(result, i) != (csram_read16(a, i) + csram_read16(b, i) + 1) / 2) return 1;
  }
  return 0;
}

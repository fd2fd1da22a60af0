// The coefficient-wise Montgomery product of two vectors of ML-KEM-768: three polynomials each.
#include "csram.h"

enum { Q = 3329, Q_INVERSE = -3327, COEFFICIENTS = 3 * 256, LINES = COEFFICIENTS / CSRAM_LANES16 };

CSRAM_BANK(0) static csram_line_t a[LINES];
CSRAM_BANK(1) static csram_line_t b[LINES];
CSRAM_BANK(2) static csram_line_t q, q_inverse;
CSRAM_BANK(3) static csram_line_t product[LINES], high;

static void multiply(void) {
  uint32_t dest = CSRAM_LINE_INDEX(product);
  uint32_t sources = CSRAM_SOURCES(CSRAM_LINE_INDEX(a), CSRAM_LINE_INDEX(b));
#pragma GCC unroll 192
  for (int i = 0; i < LINES; i++, dest++, sources += CSRAM_SOURCES(1, 1)) {
    __asm__("" : "+r"(sources));  // keeps the step a single addition
#if CSRAM_HAS_MONTGOMERY
    _cm_montmul16_mmm_raw(dest, sources);
#else
    _cm_mullo16_rmm_raw(sources);
    _cm_mulhi16_mmm_raw(CSRAM_LINE_INDEX(&high), sources);
    _cm_mullo16_rrm(&q_inverse);
    _cm_mulhi16_rrm(&q);
    _cm_sub16_mmr_raw(dest, CSRAM_LINE_INDEX(&high));
#endif
  }
}

int main(void) {
  _cm_bcast16_m(&q, Q);
  _cm_bcast16_m(&q_inverse, Q_INVERSE);
  uint32_t state = 1;
  for (int i = 0; i < COEFFICIENTS; i++) {
    state = state * 1664525 + 1013904223;
    csram_write16(a, i, (state >> 16) % (2 * Q - 1) - (Q - 1));
    csram_write16(b, i, (state >> 4) % (2 * Q - 1) - (Q - 1));
  }

  csram_region_begin("pointwise");
  multiply();
  csram_region_end();

  for (int i = 0; i < COEFFICIENTS; i++) {
    int16_t x = csram_read16(a, i), y = csram_read16(b, i), r = csram_read16(product, i);
    if (r <= -Q || r >= Q || (r * 65536 - x * y) % Q != 0) return 1;
  }
  return 0;
}

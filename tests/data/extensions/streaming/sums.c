// Sums with a bias at a line a cycle, in reverse order, and state that a scrub clears.
#include <stdio.h>

#include "csram.h"

#define LINES 200

CSRAM_BANK(0) static csram_line_t x[LINES];
CSRAM_BANK(1) static csram_line_t y[LINES];
CSRAM_BANK(2) static csram_line_t sum[LINES], old[2];

int main(void) {
  for (int i = 0; i < LINES; i++) x[i].u16[0] = i, y[i].u16[0] = 1000;

  csram_region_begin("sums");
  _cm_param(CSRAM_PARAM_BOUND, 7);
  csram_loop_signed(0, LINES, 1, -1, 1);
  csram_repeat(1);
  _cm_biased16_mmm(sum, &x[LINES - 1], y);
  csram_region_end();
  printf("%u %u\n", sum[0].u16[0], sum[LINES - 1].u16[0]);

  _cm_remember_m(&x[5]);
  _cm_exchange_mm(&old[0], &x[6]);
  csram_scrub();
  _cm_exchange_mm(&old[1], &x[7]);
  printf("%u %u\n", old[0].u16[0], old[1].u16[0]);

  _cm_lane_xor8_mmm(&old[1].u8[3], &old[1], &x[9].u8[0]);
  _cm_lane_xor32_mmm(&old[1].u32[1], &old[1], &y[0].u32[0]);
  printf("%lx %lu\n", old[1].u32[0], old[1].u32[1]);
  return 0;
}

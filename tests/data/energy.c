// One region in which only the core works, and one that repeats an addition in the C-SRAM.
#include "csram.h"

CSRAM_BANK(0) static csram_line_t a;
CSRAM_BANK(1) static csram_line_t b;
CSRAM_BANK(2) static csram_line_t sum;

int main(void) {
  uint32_t x = 1;
  csram_region_begin("both");

  csram_region_begin("cpu");
  for (int i = 0; i < 1500; i++) x = (x ^ x >> 7) * 2654435761u + (uint32_t)i;
  __asm__ volatile("" : "+r"(x));
  csram_region_end();

  csram_phase("adding");
  csram_region_begin("vector");
  for (int i = 0; i < 1000; i++) _cm_add16_mmm(&sum, &a, &b);
  csram_region_end();

  csram_region_end();
  return 0;
}

// Calls, stalls and C-SRAM work of known amounts, for profiles, traces and waveforms.
#include "csram.h"

CSRAM_BANK(0) csram_line_t left = {.u16 = {1, 2, 3, 4, 5, 6, 7, 8}};
CSRAM_BANK(0) csram_line_t right[2] = {[1] = {.u16 = {16, 16, 16, 16, 16, 16, 16, 0xFFFF}}};
CSRAM_BANK(1) csram_line_t sum;
CSRAM_BANK(2) csram_line_t copies[3];
CSRAM_BANK(3) csram_line_t digest[2];

volatile unsigned divisor = 7;

__attribute__((noipa)) unsigned divide(unsigned x) { return x / divisor; }

__attribute__((noipa)) unsigned descend(unsigned depth) {
  volatile unsigned below = depth ? descend(depth - 1) : divide(1000);
  return below;
}

__attribute__((noipa)) void add(void) {
  _cm_add16_mmm(&sum, &left, &right[1]);  // one bank holds both sources
}

int main(void) {
  csram_region_begin("cpu");
  for (int i = 0; i < 5; i++) descend(3);
  csram_region_end();

  csram_region_begin("csram");
  add();
#if CSRAM_HAS_KECCAK
  csram_loop(0, 3, 1, 0, 0);
  csram_repeat(1);
  _cm_add16_mmm(copies, &sum, &left);
  _cm_sponge(CSRAM_SHA3(256));
  _cm_absorb_m(&left, 16);
  _cm_squeeze_m(digest, 32);
#endif
  csram_region_end();
#ifdef FAULT
  *(volatile int *)0x1000 = 1;
#endif
  return 0;
}

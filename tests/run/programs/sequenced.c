// Loops, reductions, lanes and engines on small numbers, a region for each.
#include "csram.h"

CSRAM_BANK(0) uint16_t x[3][8] = {{1, 2, 3, 4, 5, 6, 7, 8}, {1, 1, 1, 1, 1, 1, 1, 1}, {16}};
CSRAM_BANK(1) uint16_t y[3][8] = {{2, 2, 2, 2, 2, 2, 2, 2}, {3, 0, 0, 0, 0, 0, 0, 5}, {16}};
CSRAM_BANK(2) uint16_t out[6][8];
CSRAM_BANK(2) uint16_t total[8] = {0x100, 0x200};
CSRAM_BANK(3) uint16_t dots[3];
CSRAM_BANK(3) uint8_t digests[64];

int main(void) {
  csram_region_begin("nested");
  csram_loop(0, 3, 1, 1, 0);
  csram_loop(1, 2, 3, 0, 1);
  csram_repeat(2);
  _cm_add16_mmm(out, x, y);
  csram_region_end();

  csram_region_begin("zero");
  _cm_bcast16_r(0x7000);
  csram_loop(0, 3, 1, 1, 1);
  csram_reduce(1, CSRAM_REDUCE_FROM_ZERO);
  _cm_dot16_mmm(&dots[2], x, y);
  csram_region_end();

  csram_region_begin("dest");
  csram_loop(0, 2, 0, 1, 7);
  csram_reduce(1, CSRAM_REDUCE_FROM_DEST);
  _cm_lmac16_mmm(total, x, &y[1][0]);
  csram_region_end();

  csram_region_begin("register");
  _cm_bcast16_r(0x1000);
  csram_loop(0, 2, 0, 1, 1);
  csram_reduce(1, CSRAM_REDUCE_FROM_REGISTER);
  _cm_ffmac16_mmm(total, x, y);
  _cm_ffmac16_rmm(x[2], y[2]);
  csram_region_end();

  csram_region_begin("engine");
  _cm_sponge(CSRAM_SHAKE128);
  csram_loop(0, 2, 3, 2, 0);
  csram_repeat(1);
  _cm_hash_mm(&digests[8], 11, x, 4);
  csram_region_end();
  return 0;
}

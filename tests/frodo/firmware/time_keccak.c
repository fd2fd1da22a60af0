// Times the permutation alone, and with the sponge's conversion of its output.
#include "csram.h"
#include "symmetric/keccak.h"

int main(void) {
  static keccak_lane state[KECCAK_LANES];
  csram_region_begin("permutation");
  keccak_f1600(state);
  csram_region_end();

  static uint8_t blocks[8 * SHAKE128_RATE];
  csram_region_begin("eight blocks");
  shake(SHAKE128_RATE, blocks, sizeof blocks, NULL, 0);
  csram_region_end();
  return 0;
}

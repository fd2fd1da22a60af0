// Times the permutation alone, and with the sponge's conversion of its output.
#include "csram.h"
#include "lib/fips202.h"
#include "lib/keccak_f1600.h"

int main(void) {
  static cslib_keccak_lane state[CSLIB_KECCAK_LANES];
  csram_region_begin("permutation");
  cslib_keccak_f1600(state);
  csram_region_end();

  static uint8_t blocks[8 * 168];
  csram_region_begin("eight blocks");
  cslib_fips202(CSRAM_SHAKE128, blocks, sizeof blocks, NULL, 0);
  csram_region_end();
  return 0;
}

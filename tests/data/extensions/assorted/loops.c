// New instructions through their macros: one inside the sequencer's loop, and an engine's.
#include <stdio.h>

#include "csram.h"

CSRAM_DATA static csram_line_t ramp, mirrored[20], masked;

int main(void) {
  _cm_ramp32_m(&ramp, 100);
  csram_loop(0, 20, 1, 0, 0);
  csram_repeat(1);
  _cm_mirror32_mm(mirrored, &ramp);
  const uint32_t *last = mirrored[19].u32;
  printf("%lu %lu %lu %lu\n", last[0], last[1], last[2], last[3]);

  _cm_mask_mm(&masked, 4, &mirrored[19], 0xF0);
  const uint8_t *bytes = masked.u8;
  printf("%02x %02x %02x %02x %02x\n", bytes[0], bytes[1], bytes[2], bytes[3], bytes[4]);
  return 0;
}

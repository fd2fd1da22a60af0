// Samples until 10 values below the bound have been kept, with no wait but for the count.
#include <stdio.h>

#include "csram.h"

CSRAM_DATA static uint64_t values[64], kept[16];

int main(void) {
  for (int i = 0; i < 64; i++) values[i] = i * 1237 % 4096;

  _cm_param(CSRAM_PARAM_BOUND, 1000);
  uint32_t count = 0, used = 0;
  for (; count < 10; used += 8) {
    _cm_sieve_mm(&kept[count], 8 * (10 - count), &values[used], 8 * 8);
    count = csram_status(CSRAM_STATUS_SIEVE);
  }
  csram_scrub();
  printf("%lu of %lu, the last %lu; then %lu\n", count, used, (uint32_t)kept[9],
         csram_status(CSRAM_STATUS_SIEVE));
  return 0;
}

// Runs and measures one product. The host loads its shape and matrices, and reads the result.
#include "csram.h"
#include "lwe.h"

struct {
  uint32_t m, n, l;
  uint32_t a, s, b;  // where each matrix starts in lwe_entries
} lwe_layout;

uint16_t lwe_entries[LWE_ENTRIES] __attribute__((aligned(4)));

int main(void) {
  // These markers do not wait for the C-SRAM: the product must leave it idle by itself.
  csram_mark_begin("matmul");
  lwe_mul_add(&lwe_entries[lwe_layout.b], &lwe_entries[lwe_layout.a], &lwe_entries[lwe_layout.s],
              lwe_layout.m, lwe_layout.n, lwe_layout.l);
  csram_mark_end();
  return 0;
}

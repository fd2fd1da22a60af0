// Faulty stand-ins, of which the linker's --wrap chooses one.
#include "csram.h"
#include "matrix/in_ram.h"

uint32_t __wrap_frodo_difference(frodo_matrix *left, frodo_matrix *right) {
  for (size_t i = 0; i < left->count; i++) {
    if ((left->entries[i] ^ right->entries[i]) & FRODO_Q_MASK) return 1;
  }
  return 0;
}

void __wrap_frodo_wipe_stack_and_registers(void) {}
void __wrap_frodo_products_wipe(void) { csram_scrub(); }
void __wrap_frodo_noise_wipe(void) {}
void __wrap_cslib_fips202_wipe(void) { _cm_sync(); }

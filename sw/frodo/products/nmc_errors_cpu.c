// The thesis's first implementation (its appendix B): the CPU adds the errors.
#include "products/nmc_errors.h"

void frodo_errors_load(const uint16_t *errors, int rows) {
  (void)errors;  // they stay in RAM
  (void)rows;
}

void frodo_errors_add(uint16_t *errors, int row, const uint16_t sums[FRODO_NBAR]) {
  for (int k = 0; k < FRODO_NBAR; k++) errors[row * FRODO_NBAR + k] += sums[k];
}

void frodo_errors_wipe(void) {}

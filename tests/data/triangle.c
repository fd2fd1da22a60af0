// Returns TIMES * (1 + ... + N), by the method that a macro names.
#include "csram.h"

int main(void) {
  volatile int n = N, sum = 0;
  csram_region_begin("sum");
  csram_phase("add");
#if defined(loop)
  for (int i = 1; i <= n; i++) sum += TIMES * i;
#elif defined(formula)
  sum = TIMES * n * (n + 1) >> 1;
#endif
  csram_region_end();
  return sum;
}

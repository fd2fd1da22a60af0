// Ends each kernel's program: measures every version, and checks it against the plain loop.
#include <stdio.h>
#include <string.h>

// Runs the function `name` as the region of that name.
#define MEASURE(name)          \
  ({                           \
    csram_region_begin(#name); \
    name();                    \
    csram_region_end();        \
  })

static int differs(const char *name, const void *result) {
  const int wrong = memcmp(result, out_plain, sizeof out_plain) != 0;
  if (wrong) printf("%s differs from out_plain\n", name);
  return wrong;
}

int main(void) {
  MEASURE(plain);
  MEASURE(cpu);
  int wrong = differs("out_cpu", out_cpu);
#if CSRAM_HAS_ALU
  place_operands();
  MEASURE(csram);
  fetch_result();
  csram_dma_wait();
  wrong |= differs("out_csram", out_csram);

  MEASURE(csram_copies);
  wrong |= differs("out_csram_copies", out_csram_copies);
#endif
  return wrong;
}

// A generator that leaves A as it finds it. Results are wrong, but the products take their true
// time, since that does not depend on data, and a full-size run takes a fraction of the host time.
#include "gen_a.h"

void frodo_gen_a_begin(const uint8_t *seed_a) { (void)seed_a; }

void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  (void)rows, (void)pitch, (void)first, (void)count;
}

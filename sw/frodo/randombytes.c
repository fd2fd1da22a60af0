// The coins of every operation: random words that the host supplies.
#include "../lib/bytes.h"
#include "api.h"
#include "csram.h"

void randombytes(uint8_t *out, size_t length) {
  for (size_t i = 0; i < length; i += 4) cslib_store32(out + i, csram_random_word());
}

// The hash H, computed by the CPU.
#include "hash.h"

void frodo_hash(void *out, size_t length, const frodo_piece *pieces, size_t piece_count) {
  csram_phase("hash");
  cslib_fips202_begin(FRODO_HASH_FUNCTION);
  for (size_t i = 0; i < piece_count; i++) cslib_fips202_absorb(pieces[i].bytes, pieces[i].length);
  cslib_fips202_squeeze(out, length);
}

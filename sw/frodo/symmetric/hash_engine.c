// The hash H by the Keccak engine, for a back end whose data is in RAM.
#include "hash.h"
#include "symmetric/sponge.h"

void frodo_hash(void *out, size_t length, const frodo_piece *pieces, size_t piece_count) {
  csram_phase("hash");
  frodo_sponge_begin();
  for (size_t i = 0; i < piece_count; i++) cslib_fips202_absorb(pieces[i].bytes, pieces[i].length);
  cslib_fips202_squeeze(out, length);
}

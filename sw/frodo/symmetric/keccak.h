// For programs written against earlier releases: their interface to sw/lib/fips202.h.
#ifndef FRODO_KECCAK_H
#define FRODO_KECCAK_H

#include "../../lib/keccak_f1600.h"
#include "hash.h"

#define KECCAK_LANES CSLIB_KECCAK_LANES
#define keccak_lane cslib_keccak_lane
#define keccak_f1600 cslib_keccak_f1600

enum { SHAKE128_RATE = 168 };

// The padding's first byte; 0x06 makes this SHA-3.
#ifndef KECCAK_PADDING
#define KECCAK_PADDING 0x1F
#endif

static inline void shake(size_t rate, void *out, size_t length, const frodo_piece *pieces,
                         size_t piece_count) {
  cslib_fips202_begin(CSRAM_SPONGE(rate, KECCAK_PADDING));
  for (size_t i = 0; i < piece_count; i++) cslib_fips202_absorb(pieces[i].bytes, pieces[i].length);
  cslib_fips202_squeeze(out, length);
}

#endif

// The hash H by the Keccak engine, which reads pk and ct from their images.
#include "hash.h"

#include "in_csram/images.h"
#include "symmetric/sponge.h"

// The engine absorbs one chunk while the CPU fetches the next. A chunk is whole lines, so that the
// two never work on the same line.
enum { CHUNK_BYTES = 2048 };

static void absorb(const uint8_t *bytes, size_t length) {
  if (!frodo_image_of(bytes)) return cslib_fips202_absorb(bytes, length);
  for (size_t at = 0; at < length; at += CHUNK_BYTES) {
    const size_t chunk = length - at < CHUNK_BYTES ? length - at : CHUNK_BYTES;
    _cm_absorb_m(frodo_image_fetch(bytes + at, chunk), chunk);
  }
}

void frodo_hash(void *out, size_t length, const frodo_piece *pieces, size_t piece_count) {
  csram_phase("hash");
  frodo_sponge_begin();
  for (size_t i = 0; i < piece_count; i++) absorb(pieces[i].bytes, pieces[i].length);
  cslib_fips202_squeeze(out, length);
}

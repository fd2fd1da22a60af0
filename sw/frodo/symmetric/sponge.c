// The staging area has two halves, so that the CPU copies one while the engine works on the other.
#include "symmetric/sponge.h"

#include "bytes.h"
#include "hash.h"

enum { HALF_BYTES = 128 };

CSRAM_BANK(CSRAM_QUARTER3) static uint8_t staging[2][HALF_BYTES];

static size_t next_chunk(size_t length) { return length < HALF_BYTES ? length : HALF_BYTES; }

void frodo_sponge_absorb(const void *bytes, size_t length) {
  const uint8_t *in = bytes;
  for (int half = 0; length; half ^= 1) {
    const size_t chunk = next_chunk(length);
    frodo_copy(staging[half], in, chunk);
    _cm_absorb_m(staging[half], chunk);
    in += chunk;
    length -= chunk;
  }
}

void frodo_sponge_squeeze(void *bytes, size_t length) {
  uint8_t *out = bytes;
  _cm_squeeze_m(staging[0], next_chunk(length));
  for (int half = 0; length; half ^= 1) {
    const size_t chunk = next_chunk(length);
    length -= chunk;
    if (length) _cm_squeeze_m(staging[half ^ 1], next_chunk(length));
    frodo_copy(out, staging[half], chunk);
    out += chunk;
  }
}

void frodo_hash_wipe(void) {
  frodo_sponge_begin();
  frodo_wipe(staging, sizeof staging);
  csram_scrub();
}

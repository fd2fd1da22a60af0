// FIPS 202 in the C-SRAM's Keccak engine. All its state is the engine's, so these calls mix with
// _cm_sponge, and with _cm_absorb_m and _cm_squeeze_m on data that is in the C-SRAM already.
#include "bytes.h"
#include "fips202.h"

#if !CSRAM_HAS_KECCAK
#error "this back end of FIPS 202 needs the extension keccak"
#endif

enum { HALF_BYTES = 128 };

// Two halves, so that the CPU copies one while the engine works on the other.
CSRAM_BANK(CSRAM_QUARTER3) static uint8_t staging[2][HALF_BYTES];

static size_t next_chunk(size_t length) { return length < HALF_BYTES ? length : HALF_BYTES; }

void cslib_fips202_begin(uint32_t function) { _cm_sponge(function); }

void cslib_fips202_absorb(const void *bytes, size_t length) {
  const uint8_t *in = bytes;
  for (int half = 0; length; half ^= 1) {
    const size_t chunk = next_chunk(length);
    cslib_copy(staging[half], in, chunk);
    _cm_absorb_m(staging[half], chunk);
    in += chunk;
    length -= chunk;
  }
}

void cslib_fips202_squeeze(void *bytes, size_t length) {
  uint8_t *out = bytes;
  _cm_squeeze_m(staging[0], next_chunk(length));
  for (int half = 0; length; half ^= 1) {
    const size_t chunk = next_chunk(length);
    length -= chunk;
    if (length) _cm_squeeze_m(staging[half ^ 1], next_chunk(length));
    cslib_copy(out, staging[half], chunk);
    out += chunk;
  }
}

void cslib_fips202_wipe(void) {
  _cm_sponge(CSRAM_SHAKE128);
  cslib_wipe(staging, sizeof staging);
  csram_scrub();
}

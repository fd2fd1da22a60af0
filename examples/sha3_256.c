// SHA3-256 of a buffer in RAM: by commands to the Keccak engine, and by the library on the CPU.
//
//   csram run examples/sha3_256.c --cflags '-lcslib_cpu -fno-schedule-insns'
#include <stdio.h>
#include <string.h>

#include "csram.h"
#include "lib/bytes.h"
#include "lib/fips202.h"

enum { LENGTH = 10001, CHUNK = 512, DIGEST_BYTES = 32 };

uint8_t message[LENGTH] CSLIB_WORD_ALIGNED;
uint8_t digest[DIGEST_BYTES] CSLIB_WORD_ALIGNED;

// In different banks, so that the CPU fills one while the engine absorbs the other.
CSRAM_BANK(0) static uint8_t even_chunk[CHUNK];
CSRAM_BANK(1) static uint8_t odd_chunk[CHUNK];

static void sha3_in_memory(uint8_t *out) {
  _cm_sponge(CSRAM_SHA3(256));
  for (size_t at = 0; at < LENGTH; at += CHUNK) {
    uint8_t *chunk = at / CHUNK % 2 ? odd_chunk : even_chunk;
    const size_t length = LENGTH - at < CHUNK ? LENGTH - at : CHUNK;
    cslib_copy(chunk, message + at, length);
    _cm_absorb_m(chunk, length);
  }
  _cm_squeeze_m(even_chunk, DIGEST_BYTES);
  cslib_copy(out, even_chunk, DIGEST_BYTES);
}

int main(void) {
  for (int i = 0; i < LENGTH; i++) message[i] = (uint8_t)(i * i >> 3);
  uint8_t expected[DIGEST_BYTES] CSLIB_WORD_ALIGNED;

  csram_region_begin("cpu");
  cslib_fips202(CSRAM_SHA3(256), expected, sizeof expected, message, LENGTH);
  csram_region_end();

  csram_region_begin("csram");
  sha3_in_memory(digest);
  csram_region_end();

  for (int i = 0; i < DIGEST_BYTES; i++) printf("%02x", digest[i]);
  printf("\n");
  return memcmp(digest, expected, DIGEST_BYTES) != 0;
}

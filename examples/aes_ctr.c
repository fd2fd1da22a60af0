// AES-128 in counter mode over a buffer in RAM: by the AES engine, and by the CPU with tables.
//
//   csram run examples/aes_ctr.c --cflags '-lcslib_cpu -fno-schedule-insns'
#include <string.h>

#include "csram.h"
#include "lib/aes.h"
#include "lib/bytes.h"

enum { LENGTH = 8192, BLOCK = 16, LINES = LENGTH / CSRAM_LINE_BYTES };

uint8_t key[BLOCK] CSLIB_WORD_ALIGNED = "a key, 16 bytes";
uint8_t counter[BLOCK] CSLIB_WORD_ALIGNED = "12-byte IV: \0\0\xff\xf0";
uint32_t plain[LENGTH / 4], encrypted[LENGTH / 4];
static uint32_t expected[LENGTH / 4];

static void encrypt_on_cpu(uint32_t *out) {
  cslib_aes_expand_key(key);
  cslib_aes_block start;
  cslib_copy(&start, counter, BLOCK);
  uint32_t count = __builtin_bswap32(start.column[3]);
  for (const uint32_t *in = plain; in != plain + LENGTH / 4; in += 4, out += 4, count++) {
    cslib_aes_block state = start;
    state.column[3] = count << 24 | (count & 0xFF00) << 8 | (count >> 8 & 0xFF00) | count >> 24;
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) state.column[c] ^= cslib_aes_round_keys[0].column[c];
#pragma GCC unroll 9
    for (int i = 1; i < CSLIB_AES_ROUNDS; i++) state = cslib_aes_middle_round(state, i);
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) out[c] = in[c] ^ cslib_aes_last_round_column(state, c);
  }
}

CSRAM_BANK(0) static csram_line_t text[LINES];
CSRAM_BANK(1) static csram_line_t keystream[LINES];
CSRAM_BANK(2) static csram_line_t sum[LINES];
CSRAM_BANK(3) static uint8_t staged[2][BLOCK];

static void encrypt_in_memory(uint32_t *out) {
  cslib_copy(staged[0], key, BLOCK);
  cslib_copy(staged[1], counter, BLOCK);
  _cm_aeskey_m(staged[0]);
  _cm_aesctr_mm(keystream, LENGTH, staged[1], CSRAM_COUNT_BIG_ENDIAN(1, 0));
  cslib_copy(text, plain, LENGTH);  // while the engine works
  csram_loop(0, LINES, 1, 1, 1);
  csram_repeat(1);
  _cm_xor_mmm(sum, text, keystream);
  cslib_copy(out, sum, LENGTH);
}

int main(void) {
  for (uint32_t i = 0; i < LENGTH / 4; i++) plain[i] = i * 2654435761u;
  cslib_aes_build_tables();  // constants, so not timed

  csram_region_begin("cpu");
  encrypt_on_cpu(expected);
  csram_region_end();

  csram_region_begin("csram");
  encrypt_in_memory(encrypted);
  csram_region_end();

  return memcmp(encrypted, expected, LENGTH) != 0;
}

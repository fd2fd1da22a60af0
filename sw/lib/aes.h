// AES-128 encryption by table look-up. Addresses depend on key and data, so both must be public.
//
// A header, so that a caller's loop over blocks holds the rounds inline. Each file that includes it
// has its own tables and round keys. Link bytes.c.
#ifndef CSLIB_AES_H
#define CSLIB_AES_H

#include "bytes.h"

enum { CSLIB_AES_ROUNDS = 10 };

typedef struct {
  uint32_t column[4];  // row 0 in the low byte
} cslib_aes_block;

// [r][x]: what byte x in row r adds to its column, S-box included.
static uint32_t cslib_aes_mixed[4][256];
static uint8_t cslib_aes_sbox[256];
static cslib_aes_block cslib_aes_round_keys[CSLIB_AES_ROUNDS + 1];

static inline uint32_t cslib_aes_times_two(uint32_t x) { return (x << 1) ^ (x >> 7) * 0x11B; }
static inline uint32_t cslib_aes_rotate_left(uint32_t x, int bits) {
  return x << bits | x >> (-bits & 31);
}
static inline uint32_t cslib_aes_row_byte(uint32_t column, int row) {
  return column >> 8 * row & 0xFF;
}

static void cslib_aes_set_table_entry(uint32_t x, uint32_t inverse) {
  const uint32_t spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
  const uint32_t s = ((spread ^ spread >> 8) & 0xFF) ^ 0x63;
  const uint32_t column = s * 0x01010100 ^ cslib_aes_times_two(s) * 0x01000001;  // 2s, s, s, 3s
  cslib_aes_sbox[x] = s;
#pragma GCC unroll 4
  for (int row = 0; row < 4; row++) {
    cslib_aes_mixed[row][x] = cslib_aes_rotate_left(column, 8 * row);
  }
}

// Call this once, before anything below.
static inline void cslib_aes_build_tables(void) {
  // 3 generates the field's 255 units, so the inverse of 3^k is 3^(255 - k).
  uint8_t powers[256] = {1};
  for (int k = 0; k < 255; k++) powers[k + 1] = powers[k] ^ cslib_aes_times_two(powers[k]);
  for (int k = 0; k < 255; k++) cslib_aes_set_table_entry(powers[k], powers[255 - k]);
  cslib_aes_set_table_entry(0, 0);
}

// Sets the key for the calls below, from 16 bytes of any alignment.
static inline void cslib_aes_expand_key(const uint8_t *key) {
  cslib_copy(&cslib_aes_round_keys[0], key, sizeof cslib_aes_round_keys[0]);
  for (uint32_t round = 1, constant = 1; round <= CSLIB_AES_ROUNDS;
       round++, constant = cslib_aes_times_two(constant)) {
    const cslib_aes_block *before = &cslib_aes_round_keys[round - 1];
    uint32_t word = constant;
    for (int row = 0; row < 4; row++) {
      word ^= (uint32_t)cslib_aes_sbox[cslib_aes_row_byte(before->column[3], (row + 1) % 4)]
              << 8 * row;
    }
    for (int c = 0; c < 4; c++) cslib_aes_round_keys[round].column[c] = word ^= before->column[c];
  }
}

// One shift and one mask both pick the row's byte and scale it to an offset.
CSLIB_INLINE uint32_t cslib_aes_look_up(int row, uint32_t column) {
  const uint32_t offset = (row ? column >> (8 * row - 2) : column << 2) & 0x3FC;
  return *(const uint32_t *)((const uint8_t *)cslib_aes_mixed[row] + offset);
}

// `round` is from 1 to 9.
CSLIB_INLINE cslib_aes_block cslib_aes_middle_round(cslib_aes_block in, int round) {
  cslib_aes_block out;
#pragma GCC unroll 4
  for (int c = 0; c < 4; c++) {
    out.column[c] = cslib_aes_round_keys[round].column[c] ^ cslib_aes_look_up(0, in.column[c]) ^
                    cslib_aes_look_up(1, in.column[(c + 1) % 4]) ^
                    cslib_aes_look_up(2, in.column[(c + 2) % 4]) ^
                    cslib_aes_look_up(3, in.column[(c + 3) % 4]);
  }
  return out;
}

// Column `c`, from 0 to 3, of the ciphertext, given the state after round 9.
CSLIB_INLINE uint32_t cslib_aes_last_round_column(cslib_aes_block in, int c) {
  uint32_t column = cslib_aes_round_keys[CSLIB_AES_ROUNDS].column[c];
#pragma GCC unroll 4
  for (int row = 0; row < 4; row++) {
    column ^= (uint32_t)cslib_aes_sbox[cslib_aes_row_byte(in.column[(c + row) % 4], row)]
              << 8 * row;
  }
  return column;
}

CSLIB_INLINE cslib_aes_block cslib_aes_encrypt(cslib_aes_block state) {
#pragma GCC unroll 4
  for (int c = 0; c < 4; c++) state.column[c] ^= cslib_aes_round_keys[0].column[c];
#pragma GCC unroll 9
  for (int round = 1; round < CSLIB_AES_ROUNDS; round++) {
    state = cslib_aes_middle_round(state, round);
  }
  cslib_aes_block out;
#pragma GCC unroll 4
  for (int c = 0; c < 4; c++) out.column[c] = cslib_aes_last_round_column(state, c);
  return out;
}

#endif

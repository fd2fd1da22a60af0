// The rounds of AES-128 by table look-up, for a public key. A header, so that a caller's loop over
// blocks holds them inline; each file that includes it has its own tables and round keys.
#ifndef FRODO_AES_H
#define FRODO_AES_H

#include "bytes.h"

enum { ROUNDS = 10 };

typedef struct {
  uint32_t column[4];  // row 0 in the low byte
} aes_block;

static uint32_t mixed[4][256];  // [r][x]: what byte x in row r adds to its column, S-box included
static uint8_t sbox[256];
static aes_block round_keys[ROUNDS + 1];

static inline uint32_t times_two(uint32_t x) { return (x << 1) ^ (x >> 7) * 0x11B; }
static inline uint32_t rotate_left(uint32_t x, int bits) { return x << bits | x >> (-bits & 31); }
static inline uint32_t row_byte(uint32_t column, int row) { return column >> 8 * row & 0xFF; }

static void set_table_entry(uint32_t x, uint32_t inverse) {
  const uint32_t spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
  const uint32_t s = ((spread ^ spread >> 8) & 0xFF) ^ 0x63;
  const uint32_t column = s * 0x01010100 ^ times_two(s) * 0x01000001;  // 2s, s, s, 3s
  sbox[x] = s;
#pragma GCC unroll 4
  for (int row = 0; row < 4; row++) mixed[row][x] = rotate_left(column, 8 * row);
}

// 3 generates the field's 255 units, so the inverse of 3^k is 3^(255 - k).
static void build_tables(void) {
  uint8_t powers[256] = {1};
  for (int k = 0; k < 255; k++) powers[k + 1] = powers[k] ^ times_two(powers[k]);
  for (int k = 0; k < 255; k++) set_table_entry(powers[k], powers[255 - k]);
  set_table_entry(0, 0);
}

static void expand_key(const uint8_t *key) {
  frodo_copy(&round_keys[0], key, sizeof round_keys[0]);
  for (uint32_t round = 1, constant = 1; round <= ROUNDS; round++, constant = times_two(constant)) {
    const aes_block *before = &round_keys[round - 1];
    uint32_t word = constant;
    for (int row = 0; row < 4; row++) {
      word ^= (uint32_t)sbox[row_byte(before->column[3], (row + 1) % 4)] << 8 * row;
    }
    for (int c = 0; c < 4; c++) round_keys[round].column[c] = word ^= before->column[c];
  }
}

// One shift and one mask both pick the row's byte and scale it to an offset.
static inline __attribute__((always_inline)) uint32_t look_up(int row, uint32_t column) {
  const uint32_t offset = (row ? column >> (8 * row - 2) : column << 2) & 0x3FC;
  return *(const uint32_t *)((const uint8_t *)mixed[row] + offset);
}

static inline __attribute__((always_inline)) aes_block middle_round(aes_block in, int round) {
  aes_block out;
#pragma GCC unroll 4
  for (int c = 0; c < 4; c++) {
    out.column[c] = round_keys[round].column[c] ^ look_up(0, in.column[c]) ^
                    look_up(1, in.column[(c + 1) % 4]) ^ look_up(2, in.column[(c + 2) % 4]) ^
                    look_up(3, in.column[(c + 3) % 4]);
  }
  return out;
}

static inline __attribute__((always_inline)) uint32_t last_round_column(aes_block in, int c) {
  uint32_t column = round_keys[ROUNDS].column[c];
#pragma GCC unroll 4
  for (int row = 0; row < 4; row++) {
    column ^= (uint32_t)sbox[row_byte(in.column[(c + row) % 4], row)] << 8 * row;
  }
  return column;
}

#endif

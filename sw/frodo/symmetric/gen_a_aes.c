// A by AES-128 on the CPU: entries j to j + 7 of row i are the encryption of (i, j, 0, ..., 0).
//
// The key is the public seed, so table look-ups leak nothing. The first two rounds are not computed
// for each block: i and j each reach two columns in round 1, and those stay apart until round 2
// adds its look-ups up. Its result is therefore f(i, 0) ^ f(0, j) ^ f(0, 0).
#include "../../lib/aes.h"
#include "../../lib/bytes.h"
#include "gen_a.h"

enum { SHARED_ROUNDS = 2, BLOCK_ENTRIES = 8, ROW_BLOCKS = FRODO_N / BLOCK_ENTRIES };

static cslib_aes_block column_terms[ROW_BLOCKS];  // f(0, j) ^ f(0, 0)

static inline __attribute__((always_inline)) cslib_aes_block add_blocks(cslib_aes_block a,
                                                                        cslib_aes_block b) {
#pragma GCC unroll 4
  for (int c = 0; c < 4; c++) a.column[c] ^= b.column[c];
  return a;
}

// f(i, j): the state after the shared rounds.
static cslib_aes_block first_rounds(uint32_t i, uint32_t j) {
  cslib_aes_block state = cslib_aes_round_keys[0];
  state.column[0] ^= i | j << 16;
  for (int round = 1; round <= SHARED_ROUNDS; round++) state = cslib_aes_middle_round(state, round);
  return state;
}

void frodo_gen_a_begin(const uint8_t *seed_a) {
  cslib_aes_build_tables();
  cslib_aes_expand_key(seed_a);
  const cslib_aes_block origin = first_rounds(0, 0);
  for (int block = 0; block < ROW_BLOCKS; block++) {
    column_terms[block] = add_blocks(first_rounds(0, BLOCK_ENTRIES * block), origin);
  }
}

static void generate_row(uint16_t *out, unsigned i) {
  const cslib_aes_block row_term = first_rounds(i, 0);
  for (int block = 0; block < ROW_BLOCKS; block++, out += BLOCK_ENTRIES) {
    cslib_aes_block state = add_blocks(row_term, column_terms[block]);
#pragma GCC unroll 7
    for (int round = SHARED_ROUNDS + 1; round < CSLIB_AES_ROUNDS; round++)
      state = cslib_aes_middle_round(state, round);
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) cslib_store32(out + 2 * c, cslib_aes_last_round_column(state, c));
  }
}

void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  for (unsigned i = 0; i < count; i++) generate_row(rows + i * pitch, first + i);
}

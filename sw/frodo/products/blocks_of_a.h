// The blocks of A that a CPU's products work on. Define BLOCK_ROWS, the longest, before this file.
//
// A generator in the C-SRAM needs the blocks there, and fills one while the CPU works on the other.
// A load from there costs one more cycle, but two in a row share that cycle, so kernels pair them.
#ifndef FRODO_BLOCKS_OF_A_H
#define FRODO_BLOCKS_OF_A_H

#include "../../lib/bytes.h"
#include "gen_a.h"

#ifdef FRODO_A_PLACEMENT
enum { AHEAD = 1 };
#else
enum { AHEAD = 0 };
#define FRODO_A_PLACEMENT CSLIB_WORD_ALIGNED
#endif

FRODO_A_PLACEMENT static uint16_t a_blocks[1 + AHEAD][BLOCK_ROWS][FRODO_N];

// The length of the block that starts at row `first`, if blocks have `rows` rows.
static inline unsigned rows_from(unsigned first, unsigned rows) {
  return FRODO_N % rows != 0 && FRODO_N - first < rows ? FRODO_N - first : rows;
}

// Returns the block that starts at row `first`, having asked for those AHEAD of it.
static inline const uint16_t *next_block(unsigned first, unsigned rows) {
  const unsigned turn = first / rows % (1 + AHEAD), wanted = first + AHEAD * rows;
  if (AHEAD && first == 0) frodo_fetch_a(a_blocks[0][0], FRODO_N, 0, rows);
  if (wanted < FRODO_N) {
    frodo_fetch_a(a_blocks[turn ^ AHEAD][0], FRODO_N, wanted, rows_from(wanted, rows));
  }
  return a_blocks[turn][0];
}

#endif

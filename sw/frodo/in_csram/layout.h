// Where the back end of `nmc-full` keeps everything. Each quarter of the array has its own banks,
// and what one command reads and writes is in different quarters wherever the time would show:
//
//   0  a block of A     the received c1
//   1  a block of A     ct
//   2  S                B, the noise table and the generator's inputs
//   3  B'               pk, B transposed, the 8 x 8 matrices, and the noise table of `ranking`
#ifndef FRODO_LAYOUT_H
#define FRODO_LAYOUT_H

#include "gen_a.h"
#include "hardware.h"
#include "lines.h"
#include "matrix.h"

#define ROW_BYTES (2 * FRODO_N)
#define ROW_HAS_PADDING (ROW_BYTES % CSRAM_LINE_BYTES != 0)
#define WIDE_LINES (FRODO_NBAR * FRODO_ROW_LINES)                 // 8 x n
#define TALL_LINES (2 * FRODO_LARGE_ENTRIES / CSRAM_LINE_BYTES)   // n x 8
#define SMALL_LINES (2 * FRODO_SMALL_ENTRIES / CSRAM_LINE_BYTES)  // 8 x 8

// A matrix is `parts` runs of entries, each `pitch` bytes after the one before. The parts of an
// 8 x n matrix are its rows, padded with zeros to whole lines.
struct frodo_matrix {
  csram_line_t *lines;
  uint32_t line_count, parts, part_bytes, pitch;
};

// Longer blocks spread the cost of reloading B' over more rows, and these fit beside 8 rows more.
#define ROWS_THAT_FIT (64 * 1024 / (FRODO_ROW_LINES * CSRAM_LINE_BYTES) - FRODO_NBAR)
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define ROWS_AT_ONCE (FRODO_HAS_TILE ? 8 : 1)
#define BLOCK_ROWS (LESSER(ROWS_THAT_FIT, LESSER(40, FRODO_N / 2)) / ROWS_AT_ONCE * ROWS_AT_ONCE)
#define BLOCK_LINES (BLOCK_ROWS * FRODO_ROW_LINES)

// Block k of A is in buffer k % 2. Until block 1 comes, the odd buffer holds the words that noise
// is drawn from. A overwrites those, except for the last SMALL_LINES, which are wiped. The tile
// reads one line beyond a block, so each buffer has room for that line.
extern csram_line_t frodo_even_block[], frodo_odd_block[BLOCK_LINES + SMALL_LINES];
_Static_assert(BLOCK_ROWS >= 2 * FRODO_NBAR, "a block of A must cover two matrices of noise");

// What the tile and the sampler work on at once: 128 bits, or all of a shorter line.
#define GROUP_LANES LESSER(8, CSRAM_LANES16)

// The tile's room for a block's share of S or of AS, in the quarters of B and, if it fits, of B'.
#define SCRATCH_LINES (BLOCK_ROWS * FRODO_NBAR / GROUP_LANES)
extern csram_line_t frodo_scratch_by_b[], frodo_scratch_by_b_prime[];

static inline unsigned rows_from(unsigned first_row) {
  return LESSER(FRODO_N - first_row, BLOCK_ROWS);
}

static inline csram_line_t *block_buffer(unsigned first_row) {
  return first_row / BLOCK_ROWS % 2 ? frodo_odd_block : frodo_even_block;
}

// Queues the generation of the block of A that starts at this row, if there is one.
void frodo_queue_block(unsigned first_row);

// Packs these rows of B, whole eights of them, into pk.
void frodo_pack_rows_of_b(unsigned first, unsigned count);

// The next instruction runs on `count` lines, stepping through each operand that is a line.
static inline void for_each_line(uint32_t count) {
  csram_loop(0, count, 1, 1, 1);
  csram_repeat(1);
}

static inline void zero_lines(csram_line_t *lines, uint32_t count) {
  for_each_line(count);
  _cm_bcast8_m(lines, 0);
}

// Zeroes the last line of each row, before the rows are filled.
static inline void zero_padding(csram_line_t *rows, uint32_t count) {
  if (!ROW_HAS_PADDING) return;
  csram_loop(0, count, FRODO_ROW_LINES, 0, 0);
  csram_repeat(1);
  _cm_bcast8_m(rows + FRODO_ROW_LINES - 1, 0);
}

#endif

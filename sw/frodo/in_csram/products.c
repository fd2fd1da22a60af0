// The four products. While the ALU works on one block of A, an engine fills the other.
#include <stdbool.h>

#include "gen_a.h"
#include "in_csram/by_lanes.h"
#include "in_csram/layout.h"
#if FRODO_HAS_TILE
#include "in_csram/by_tile.h"
#endif

CSRAM_BANK(CSRAM_QUARTER0) csram_line_t frodo_even_block[BLOCK_LINES + FRODO_HAS_TILE];
CSRAM_BANK(CSRAM_QUARTER1) csram_line_t frodo_odd_block[BLOCK_LINES + SMALL_LINES];

void frodo_choose_a(const uint8_t *seed_a) {
  csram_phase("gen_a");
  frodo_gen_a_begin(seed_a);
}

void frodo_queue_block(unsigned first_row) {
  if (first_row >= N) return;
  frodo_gen_a_rows(entry(block_buffer(first_row), 0), PITCH, first_row, rows_from(first_row));
}

void frodo_set_bs(frodo_matrix *w, frodo_matrix *b, frodo_matrix *st) {
  csram_phase("matmul");
  // With a DMA the packer is still at work on B', and a command for each row can follow it.
  enum { ROWS = FRODO_USES_DMA ? 1 : NBAR };
  for (unsigned i = 0; i < NBAR; i += ROWS) {
    dot_rows(entry(w->lines, i * NBAR), b->lines + i * ROW, ROWS, st->lines);
  }
}

#if FRODO_HAS_TILE

CSRAM_BANK(CSRAM_QUARTER2) csram_line_t frodo_scratch_by_b[SCRATCH_LINES];
#if CSRAM_LANES16 == GROUP_LANES
CSRAM_BANK(CSRAM_QUARTER3) csram_line_t frodo_scratch_by_b_prime[SCRATCH_LINES];
#else  // at n = 1344, B transposed leaves no room beside B'
CSRAM_BANK(CSRAM_QUARTER2) csram_line_t frodo_scratch_by_b_prime[SCRATCH_LINES];
#endif

void frodo_add_as(frodo_matrix *b, frodo_matrix *st) {
  csram_phase("matmul");
  csram_line_t *const s = frodo_b_prime.lines;  // key generation has no B'
  transpose_each_square(s, st->lines);
  frodo_queue_block(BLOCK_ROWS);
  for (unsigned i = 0; i < N; i += BLOCK_ROWS) {
    add_rows_times_s(b->lines + i * NBAR / CSRAM_LANES16, block_buffer(i), rows_from(i), s);
    frodo_pack_rows_of_b(i, rows_from(i));
    csram_phase("matmul");
    frodo_queue_block(i + 2 * BLOCK_ROWS);
  }
}

// A bank cannot be read while it is written. So the sums go back and forth between B' and the place
// of B, which is spent by then, and the columns of S' lie beside the sums that are being read.
void frodo_add_sa_sb(frodo_matrix *b_prime, frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  csram_phase("matmul");
  add_sb_by_tile(v, s, b);
  frodo_queue_block(BLOCK_ROWS);
  const csram_line_t *in = b_prime->lines;
  for (unsigned i = 0; i < N; i += BLOCK_ROWS) {
    const bool to_b = (N - 1 - i) / BLOCK_ROWS % 2;
    csram_line_t *const out = to_b ? b->lines : b_prime->lines;
    csram_line_t *const columns = to_b ? frodo_scratch_by_b_prime : frodo_scratch_by_b;
    add_outer_products(out, in, s->lines, i, columns, block_buffer(i), ROW);
    in = out;
    frodo_queue_block(i + 2 * BLOCK_ROWS);
  }
}

#else

void frodo_add_as(frodo_matrix *b, frodo_matrix *st) {
  csram_phase("matmul");
  csram_line_t *const as = frodo_b_prime.lines;  // key generation has no B'
  for (unsigned i = 0; i < N; i += BLOCK_ROWS) {
    dot_rows(entry(as, i * NBAR), block_buffer(i), rows_from(i), st->lines);
    frodo_queue_block(i + 2 * BLOCK_ROWS);
  }
  add_into(b, as);
}

void frodo_add_sa_sb(frodo_matrix *b_prime, frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  csram_phase("matmul");
  for (unsigned i = 0; i < N; i += BLOCK_ROWS) {
    add_scaled_rows(b_prime->lines, entry(s->lines, i), rows_from(i), block_buffer(i), ROW);
    prepare_b(b, i);
    frodo_queue_block(i + 2 * BLOCK_ROWS);
  }
  add_sb(v, s, b);
}

#endif

// Products by the 16-bit multipliers, at a line of multiply-accumulates a cycle.
#ifndef FRODO_BY_LANES_H
#define FRODO_BY_LANES_H

#include "in_csram/layout.h"

enum { N = FRODO_N, NBAR = FRODO_NBAR, ROW = FRODO_ROW_LINES, PITCH = FRODO_ROW_PITCH };

static inline uint16_t *entry(csram_line_t *lines, unsigned index) {
  return (uint16_t *)lines + index;
}

// out (rows x 8) = x (rows x n) times the transpose of y (8 x n).
static inline void dot_rows(uint16_t *out, const csram_line_t *x, unsigned rows,
                            const csram_line_t *y) {
  //         level count dest  x    y
  csram_loop(0, ROW, 0, 1, 1);
  csram_loop(1, NBAR, 1, 0, ROW);
  csram_loop(2, rows, NBAR, ROW, 0);
  csram_reduce(3, CSRAM_REDUCE_FROM_ZERO);
  _cm_dot16_mmm(out, x, y);
}

// out (8 x width) += s (8 x rows, of an 8 x n matrix) times y (rows x width). Widths are in lines.
static inline void add_scaled_rows(csram_line_t *out, const uint16_t *s, unsigned rows,
                                   const csram_line_t *y, unsigned width) {
  csram_loop(0, rows, 0, width, 1);
  csram_loop(1, width, 1, 1, 0);
  csram_loop(2, NBAR, width, 0, PITCH);
  csram_reduce(3, CSRAM_REDUCE_FROM_DEST);
  _cm_lmac16_mmm(out, y, s);
}

static inline void add_into(frodo_matrix *sum, const csram_line_t *term) {
  for_each_line(sum->line_count);
  _cm_add16_mmm(sum->lines, sum->lines, term);
}

#if CSRAM_LANES16 <= FRODO_NBAR

// A row of B fills whole lines, so S'B is a product like S'A.
static inline void prepare_b(frodo_matrix *b, unsigned first_row) { (void)b, (void)first_row; }

static inline void add_sb(frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  add_scaled_rows(v->lines, entry(s->lines, 0), N, b->lines, NBAR / CSRAM_LANES16);
}

#else

// A row of B would leave most of a line idle. So B is transposed, a block's rows at a time, while
// the ALU would be waiting for A.
CSRAM_BANK(CSRAM_QUARTER3) static csram_line_t b_transposed[WIDE_LINES];

static inline void prepare_b(frodo_matrix *b, unsigned first_row) {
  csram_loop(0, NBAR, PITCH, 0, 1);
  csram_loop(1, rows_from(first_row), 1, 0, NBAR);
  csram_repeat(2);
  _cm_move16_mm(entry(b_transposed, first_row), entry(b->lines, first_row * NBAR));
}

static inline void add_sb(frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  (void)b;
  csram_line_t *const sb = frodo_odd_block + BLOCK_LINES;
  dot_rows(entry(sb, 0), s->lines, NBAR, b_transposed);
  add_into(v, sb);
}

#endif

#endif

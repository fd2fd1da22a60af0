// Products by the tile, which takes each line of A once. Its short factors are the entries of S,
// which the sampler keeps within a signed byte.
#ifndef FRODO_BY_TILE_H
#define FRODO_BY_TILE_H

#include "in_csram/by_lanes.h"

// A square is SIDE lines. At 64 bits it covers half of the 8 rows of S', or columns of S.
enum { SIDE = GROUP_LANES, HALVES = NBAR / SIDE };

// Transposes `count` squares, whose lines are `pitch` apart and which start `step` apart.
static inline void transpose_squares(csram_line_t *to, const csram_line_t *from, unsigned pitch,
                                     unsigned count, unsigned step) {
  csram_loop(0, SIDE, pitch, pitch, 0);
  csram_repeat(1);
  _cm_transpose16_rm(from);
  if (count > 1) {
    csram_loop(1, count - 1, step, step, 0);
    csram_repeat(2);
    _cm_transpose16_mm(to, from + step);
  }
  csram_repeat(1);
  _cm_transpose16_mr(to + (count - 1) * step);
}

// Transposes each square of an 8 x n matrix where it lies. `to` may be `from`.
static inline void transpose_wide(csram_line_t *to, const csram_line_t *from) {
  for (unsigned top = 0; top < NBAR; top += SIDE) {
    transpose_squares(to + top * ROW, from + top * ROW, ROW, ROW, 1);
  }
}

// Columns of S', a line each: `pitch` lines apart within a square, and `step` from square to
// square.
typedef struct {
  const csram_line_t *first;
  unsigned pitch, step;
} columns;

// out (SIDE x width) += y (SIDE x rows) times x (rows x width). Widths are in lines. Each square
// of `out` shifts into the tile as the one before leaves it.
static inline void add_outer_products(csram_line_t *out, columns y, const csram_line_t *x,
                                      unsigned rows, unsigned width) {
  csram_loop(1, rows / SIDE, 0, y.step, SIDE * width);
  csram_loop(0, SIDE, width, width, width);
  csram_repeat(1);
  _cm_tile_shift_rm(out);
  for (unsigned j = 0; j < width; j++) {
    if (y.pitch != width) csram_loop(0, SIDE, width, y.pitch, width);
    csram_repeat(2);
    _cm_outer16_mm(y.first, x + j);
    if (y.pitch != width) csram_loop(0, SIDE, width, width, width);
    csram_repeat(1);
    if (j + 1 < width) {
      _cm_tile_shift_mm(out + j, out + j + 1);
    } else {
      _cm_tile_shift_mr(out + j);
    }
  }
}

// Sets `out`, in which each row of a square is followed by the same row of the other half, to
// squares of (x S) transposed. Each group has the sum over its own lanes of x. The tile must be
// zero, and stays so. One line past the end of x is read.
static inline void multiply_transposed(csram_line_t *out, const csram_line_t *x, unsigned rows,
                                       const csram_line_t *s) {
  csram_loop(0, SIDE, HALVES, ROW, ROW);
  csram_loop(1, ROW, 0, 1, 1);
  for (unsigned i = 0; i < rows; i += SIDE) {
    for (unsigned half = 0; half < HALVES; half++) {
      csram_repeat(1);
      _cm_transpose16_rm(x + i * ROW);
      csram_repeat(2);
      _cm_touter16_mm(s + half * SIDE * ROW, x + i * ROW + 1);
      _cm_bcast8_r(0);
      csram_repeat(1);
      _cm_tile_shift_mr(out + i * HALVES + half);
    }
  }
}

#if CSRAM_LANES16 == GROUP_LANES

static inline void untangle(csram_line_t *rows, csram_line_t *squares, unsigned count) {
  for (unsigned half = 0; half < HALVES; half++) {
    transpose_squares(rows + half, squares + half, HALVES, count / SIDE, NBAR);
  }
}

static inline void add_columns_times(csram_line_t *out, const csram_line_t *s, unsigned first_row,
                                     const csram_line_t *x, unsigned rows, unsigned width) {
  for (unsigned top = 0; top < NBAR; top += SIDE) {
    const columns y = {s + top * ROW + first_row / SIDE, ROW, 1};
    add_outer_products(out + top * width, y, x, rows, width);
  }
}

static inline void add_sb_and_prepare_s(frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  transpose_wide(s->lines, s->lines);
  add_columns_times(v->lines, s->lines, 0, b->lines, N, HALVES);
}

static inline void add_s_times_block(csram_line_t *out, csram_line_t *s, unsigned first_row,
                                     const csram_line_t *block) {
  add_columns_times(out, s, first_row, block, rows_from(first_row), ROW);
}

#else

// A line has several groups, so entries cross between them one by one.

static inline void untangle(csram_line_t *rows, csram_line_t *squares, unsigned count) {
  for (unsigned bits = 4 * CSRAM_LINE_BYTES; bits >= 16 * SIDE; bits /= 2) {
    for_each_line(count);
    _cm_srli_mm(rows, squares, bits);
    for_each_line(count);
    _cm_add16_mmm(squares, squares, rows);
  }
  csram_loop(0, NBAR, 1, 0, CSRAM_LANES16);
  csram_loop(1, SIDE, NBAR, 0, 1);
  csram_loop(2, count / SIDE, SIDE * NBAR, 0, NBAR * CSRAM_LANES16);
  csram_repeat(3);
  _cm_move16_mm(entry(rows, 0), entry(squares, 0));
}

static inline void add_sb_and_prepare_s(frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  for (unsigned i = 0; i < N; i += BLOCK_ROWS) prepare_b(b, i);
  add_sb(v, s, b);
}

static inline void add_s_times_block(csram_line_t *out, csram_line_t *s, unsigned first_row,
                                     const csram_line_t *block) {
  const unsigned rows = rows_from(first_row);
  csram_loop(0, CSRAM_LANES16 / SIDE, SIDE, 0, 0);
  csram_loop(1, NBAR, 1, 0, PITCH);
  csram_loop(2, rows, CSRAM_LANES16, 0, 1);
  csram_repeat(3);
  _cm_move16_mm(entry(frodo_tile_scratch, 0), entry(s, first_row));
  add_outer_products(out, (columns){frodo_tile_scratch, 1, SIDE}, block, rows, ROW);
}

#endif

// out (rows x 8) += block (rows x n) times S, whose squares are transposed.
static inline void add_block_times_s(csram_line_t *out, const csram_line_t *block, unsigned rows,
                                     const csram_line_t *s) {
  csram_line_t *const squares = frodo_tile_scratch, *const product =
                                                        squares + TILE_SCRATCH_LINES / 2;
  multiply_transposed(squares, block, rows, s);
  untangle(product, squares, rows);
  for_each_line(rows * NBAR / CSRAM_LANES16);
  _cm_add16_mmm(out, out, product);
}

#endif

// Products by the tile, which takes each line of A once. Its short factors are the entries of a
// sampled S, which always fit a signed byte.
#ifndef FRODO_BY_TILE_H
#define FRODO_BY_TILE_H

#include "in_csram/by_lanes.h"

// A square is SIDE lines. At 64 bits, the 8 rows of S' or columns of S make two halves.
enum { SIDE = GROUP_LANES, HALVES = NBAR / SIDE, GROUPS = CSRAM_LANES16 / SIDE };

// Squares whose lines are `pitch` apart, and which start `step` apart.
typedef struct {
  csram_line_t *first;
  unsigned pitch, step;
} squares;

static inline void transpose(squares to, squares from, unsigned count) {
  csram_loop(0, SIDE, to.pitch, from.pitch, 0);
  csram_repeat(1);
  _cm_transpose16_rm(from.first);
  if (count > 1) {
    csram_loop(1, count - 1, to.step, from.step, 0);
    csram_repeat(2);
    _cm_transpose16_mm(to.first, from.first + from.step);
  }
  csram_repeat(1);
  _cm_transpose16_mr(to.first + (count - 1) * to.step);
}

// ---------------------------------------------------------------- S' times a matrix

// Gives a line to each of `count` columns of SIDE rows of S', the same in every group.
static inline void gather_columns(csram_line_t *to, csram_line_t *s, unsigned first,
                                  unsigned count) {
  if (GROUPS == 1) {
    transpose((squares){to, 1, SIDE}, (squares){s + first / SIDE, ROW, 1}, count / SIDE);
    return;
  }
  csram_loop(0, GROUPS, SIDE, 0, 0);
  csram_loop(1, SIDE, 1, 0, PITCH);
  csram_loop(2, count, CSRAM_LANES16, 0, 1);
  csram_repeat(3);
  _cm_move16_mm(entry(to, 0), entry(s, first));
}

static inline void for_each_line_of_square(unsigned pitch) {
  csram_loop(0, SIDE, pitch, pitch, 0);
  csram_repeat(1);
}

// out = in + (a block's columns of S') x, where x is rows x width, and `out` and `in` are 8 x
// width. Widths are in lines. Each square shifts into the tile as the one before leaves it.
static inline void add_outer_products(csram_line_t *out, const csram_line_t *in, csram_line_t *s,
                                      unsigned first_row, csram_line_t *columns,
                                      const csram_line_t *x, unsigned width) {
  const unsigned rows = rows_from(first_row);
  for (unsigned half = 0; half < HALVES; half++, out += SIDE * width, in += SIDE * width) {
    gather_columns(columns, s + half * SIDE * ROW, first_row, rows);
    for_each_line_of_square(width);
    _cm_tile_shift_rm(in);
    // With 16 rows the CPU has 24 cycles for a turn, and no time to turn addresses into lines.
    const uint32_t out_line = CSRAM_LINE_INDEX(out), in_line = CSRAM_LINE_INDEX(in);
    const uint32_t factors = CSRAM_SOURCES(CSRAM_LINE_INDEX(columns), CSRAM_LINE_INDEX(x));
    for (uint32_t j = 0;; j++) {
      csram_loop(0, rows, 0, 1, width);
      csram_repeat(1);
      _cm_outer16_mm_raw(factors + CSRAM_SOURCES(0, j));
      for_each_line_of_square(width);
      if (j == width - 1) break;
      _cm_tile_shift_mm_raw(out_line + j, in_line + j + 1);
    }
    _cm_tile_shift_mr(out + width - 1);
  }
}

static inline void add_sb_by_tile(frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  for (unsigned i = 0; i < N; i += BLOCK_ROWS) {
    if (GROUPS > 1) {
      prepare_b(b, i);
    } else {
      add_outer_products(v->lines, v->lines, s->lines, i, frodo_scratch_by_b_prime,
                         b->lines + i * HALVES, HALVES);
    }
  }
  if (GROUPS > 1) add_sb(v, s, b);
}

// ---------------------------------------------------------------- A times S

// Transposes each square of an 8 x n matrix, and keeps its place.
static inline void transpose_each_square(csram_line_t *to, csram_line_t *from) {
  for (unsigned top = 0; top < WIDE_LINES; top += SIDE * ROW) {
    transpose((squares){to + top, ROW, 1}, (squares){from + top, ROW, 1}, ROW);
  }
}

// Makes the squares of x S, each transposed, where each group sums over its own lanes of x. The
// tile must be zero, and stays so. The transposer runs a square ahead, and so reads a line beyond
// x.
static inline void multiply_transposed(csram_line_t *out, const csram_line_t *x, unsigned rows,
                                       const csram_line_t *s) {
  csram_loop(0, SIDE, 1, ROW, ROW);
  csram_loop(1, ROW, 0, 1, 1);
  for (unsigned i = 0; i < rows; i += SIDE) {
    for (unsigned half = 0; half < HALVES; half++, out += SIDE) {
      csram_repeat(1);
      _cm_transpose16_rm(x + i * ROW);
      csram_repeat(2);
      _cm_touter16_mm(s + half * SIDE * ROW, x + i * ROW + 1);
      _cm_bcast8_r(0);
      csram_repeat(1);
      _cm_tile_shift_mr(out);
    }
  }
}

// Turns what multiply_transposed made into rows of 8 entries.
static inline void make_rows(csram_line_t *out, csram_line_t *sums, unsigned rows) {
  if (GROUPS == 1) {
    for (unsigned half = 0; half < HALVES; half++) {
      transpose((squares){out + half, HALVES, NBAR}, (squares){sums + half * SIDE, 1, NBAR},
                rows / SIDE);
    }
    return;
  }
  for (unsigned groups = GROUPS / 2; groups; groups /= 2) {
    for_each_line(rows);
    _cm_srli_mm(out, sums, 16 * SIDE * groups);
    for_each_line(rows);
    _cm_add16_mmm(sums, sums, out);
  }
  csram_loop(0, NBAR, 1, 0, CSRAM_LANES16);
  csram_loop(1, SIDE, NBAR, 0, 1);
  csram_loop(2, rows / SIDE, SIDE * NBAR, 0, NBAR * CSRAM_LANES16);
  csram_repeat(3);
  _cm_move16_mm(entry(out, 0), entry(sums, 0));
}

// out (rows x 8) += x (rows x n) S, where `s` is from transpose_each_square.
static inline void add_rows_times_s(csram_line_t *out, const csram_line_t *x, unsigned rows,
                                    const csram_line_t *s) {
  multiply_transposed(frodo_scratch_by_b, x, rows, s);
  make_rows(frodo_scratch_by_b_prime, frodo_scratch_by_b, rows);
  for_each_line(rows * NBAR / CSRAM_LANES16);
  _cm_add16_mmm(out, out, frodo_scratch_by_b_prime);
}

#endif

// The products as the thesis computes them, untuned on purpose: tuning belongs in nmc_opt.c.
//
// A S follows its appendices B and C loop for loop. Each row of A is made in RAM and written to the
// C-SRAM lane by lane; FFMAC16 multiplies it with a column of S; the CPU sums the lanes. The thesis
// has no other product, so the other three are written here in the same manner.
#include "../../lib/bytes.h"
#include "lines.h"
#include "products.h"
#include "products/nmc_errors.h"

enum { LAST_LINE = FRODO_ROW_LINES - 1 };

static uint16_t a_row[FRODO_N] CSLIB_WORD_ALIGNED;

CSRAM_DATA static struct {
  csram_line_t row[FRODO_ROW_LINES];
  csram_line_t matrix[FRODO_NBAR][FRODO_ROW_LINES];  // the columns of S or B, or the rows of B'
  csram_line_t lane_sums, factor;
} lines;

// Writes n entries that lie `stride` apart, and zeroes the rest of the last line.
static inline __attribute__((always_inline)) void write_row(csram_line_t *row,
                                                            const uint16_t *entries, int stride) {
  for (int j = 0; j < FRODO_ROW_LINES; j++) {
    for (int lane = 0; lane < CSRAM_LANES16; lane++) {
      const int i = j * CSRAM_LANES16 + lane;
      const int inside = FRODO_ROW_PITCH == FRODO_N || i < FRODO_N;
      csram_write16(&row[j], lane, inside ? entries[i * stride] : 0);
    }
  }
}

static void write_matrix(const uint16_t *matrix) {
  for (int k = 0; k < FRODO_NBAR; k++) write_row(lines.matrix[k], &matrix[k * FRODO_N], 1);
}

// Adds the dot products of `entries` with each of the eight rows of lines.matrix to row i of `out`.
static void add_dot_products(uint16_t *out, int i, const uint16_t *entries) {
  write_row(lines.row, entries, 1);
  uint16_t sums[FRODO_NBAR];
  for (int k = 0; k < FRODO_NBAR; k++) {
    _cm_bcast8_r(0);
    for (int j = 0; j < LAST_LINE; j++) _cm_ffmac16_rmm(&lines.matrix[k][j], &lines.row[j]);
    _cm_ffmac16_mmm(&lines.lane_sums, &lines.matrix[k][LAST_LINE], &lines.row[LAST_LINE]);
    sums[k] = 0;
    for (int lane = 0; lane < CSRAM_LANES16; lane++)
      sums[k] += csram_read16(&lines.lane_sums, lane);
  }
  frodo_errors_add(out, i, sums);
}

void frodo_mul_add_as(uint16_t *b, const uint16_t *st) {
  write_matrix(st);
  frodo_errors_load(b, FRODO_N);
  for (int i = 0; i < FRODO_N; i++) {
    frodo_fetch_a(a_row, FRODO_N, i, 1);
    add_dot_products(b, i, a_row);
  }
}

// Each row of A, times one entry of S' in every lane, is added to a row of B'. Those start as E'.
void frodo_mul_add_sa(uint16_t *b, const uint16_t *s) {
  write_matrix(b);
  for (int i = 0; i < FRODO_N; i++) {
    frodo_fetch_a(a_row, FRODO_N, i, 1);
    write_row(lines.row, a_row, 1);
    for (int k = 0; k < FRODO_NBAR; k++) {
      _cm_bcast16_m(&lines.factor, s[k * FRODO_N + i]);
      for (int j = 0; j < FRODO_ROW_LINES; j++) {
        _cm_copy_rm(&lines.matrix[k][j]);
        _cm_ffmac16_mmm(&lines.matrix[k][j], &lines.factor, &lines.row[j]);
      }
    }
  }
  for (int k = 0; k < FRODO_NBAR; k++) {
    for (unsigned i = 0; i < FRODO_N; i++) {
      b[k * FRODO_N + i] = csram_read16(&lines.matrix[k][i / CSRAM_LANES16], i % CSRAM_LANES16);
    }
  }
}

// out (8 x 8) += x (8 x n) times the columns in lines.matrix.
static void add_small_product(uint16_t *out, const uint16_t *x) {
  frodo_errors_load(out, FRODO_NBAR);
  for (int i = 0; i < FRODO_NBAR; i++) add_dot_products(out, i, &x[i * FRODO_N]);
}

void frodo_mul_add_sb(uint16_t *v, const uint16_t *s, const uint16_t *b) {
  for (int k = 0; k < FRODO_NBAR; k++) write_row(lines.matrix[k], &b[k], FRODO_NBAR);
  add_small_product(v, s);
}

void frodo_mul_add_bs(uint16_t *w, const uint16_t *b, const uint16_t *st) {
  write_matrix(st);
  add_small_product(w, b);
}

void frodo_products_wipe(void) {
  frodo_errors_wipe();
  cslib_wipe_lines(&lines, sizeof lines);
  csram_scrub();
}

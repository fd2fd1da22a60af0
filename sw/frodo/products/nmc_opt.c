// The products at their fastest on the thesis's hardware.
//
// The CPU is the limit: no two multiply-accumulates have the same operand word, so each costs an
// add and a store. Everything else is kept out of their way. A is generated straight into the
// C-SRAM, the loops are unrolled, and sums stay in the internal register for a whole row or block.
#include "../../lib/bytes.h"
#include "../../lib/constant_time.h"
#include "lines.h"
#include "products.h"

enum {
  BLOCK_ROWS = FRODO_BLOCK_ROWS,
  HELD_ROWS = BLOCK_ROWS > FRODO_NBAR ? BLOCK_ROWS : FRODO_NBAR
};
_Static_assert(FRODO_N % FRODO_BLOCK_ROWS == 0, "above 1024, n must be a multiple of 32");

typedef union {
  csram_line_t lines[FRODO_ROW_LINES];
  uint16_t entries[FRODO_ROW_PITCH];
} row;

// Rows of A, rows of the received B', or columns of B.
CSRAM_DATA static row public_rows[HELD_ROWS];

CSRAM_DATA static struct {
  row rows[FRODO_NBAR];              // of S transposed, S' or B'
  csram_line_t factors[BLOCK_ROWS];  // an entry of S' in every lane of each
  csram_line_t shifted, sum;
} secret;

// Kept opaque, or the compiler would work each operand word out afresh from the first.
static inline uint32_t step(uint32_t operands, uint32_t source1_lines, uint32_t source2_lines) {
  return cslib_opaque(operands + CSRAM_SOURCES(source1_lines, source2_lines));
}

static inline uint32_t operands_of(const void *source1, const void *source2) {
  return CSRAM_SOURCES(CSRAM_LINE_INDEX(source1), CSRAM_LINE_INDEX(source2));
}

// Copies in an 8 x n matrix, with zeros in the lanes past each row's end.
static void load_rows(row *rows, const uint16_t *matrix) {
  for (int k = 0; k < FRODO_NBAR; k++) {
    if (FRODO_ROW_PITCH != FRODO_N) _cm_bcast8_m(&rows[k].lines[FRODO_ROW_LINES - 1], 0);
    cslib_copy(rows[k].entries, &matrix[k * FRODO_N], 2 * FRODO_N);
  }
}

// register = two rows multiplied line by line, and added up in each lane.
static inline __attribute__((always_inline)) void multiply_rows(uint32_t operands) {
  _cm_mullo16_rmm_raw(operands);
#pragma GCC unroll 512
  for (int j = 1; j < FRODO_ROW_LINES; j++) {
    operands = step(operands, 1, 1);
    _cm_ffmac16_rmm_raw(operands);
  }
}

// Lane 0 of secret.sum = the sum of the register's lanes, by folding the line in halves.
static inline __attribute__((always_inline)) void sum_lanes(void) {
#pragma GCC unroll 8
  for (int halving = __builtin_ctz(CSRAM_LANES16) - 1; halving > 0; halving--) {
    _cm_srli_mr(&secret.shifted, 16 << halving);
    _cm_add16_rrm(&secret.shifted);
  }
  _cm_srli_mr(&secret.shifted, 16);
  _cm_add16_mrm(&secret.sum, &secret.shifted);
}

// out[8 i + k] += left[i] . right[k], for i < count and k < 8.
static void add_dot_products(uint16_t *out, const row *left, int count, const row *right) {
  uint32_t row_operands = operands_of(left, right);
  for (const uint16_t *end = out + count * FRODO_NBAR; out != end; out += FRODO_NBAR) {
    uint32_t operands = row_operands;
#pragma GCC unroll 8
    for (int k = 0; k < FRODO_NBAR; k++) {
      multiply_rows(operands);
      if (k > 0) out[k - 1] += csram_read16(&secret.sum, 0);  // read late, so as not to wait for it
      sum_lanes();
      operands = step(operands, 0, FRODO_ROW_LINES);
    }
    row_operands = step(row_operands, FRODO_ROW_LINES, 0);
    out[FRODO_NBAR - 1] += csram_read16(&secret.sum, 0);
  }
}

// One opaque address serves every store, or the compiler would keep one for each on the stack.
static inline void broadcast_factors(const uint16_t *factors) {
  const uint32_t window = cslib_opaque(CM_BCAST16_M + 4 * CSRAM_LINE_INDEX(secret.factors));
  uint32_t next = factors[0];
#pragma GCC unroll 128
  for (int t = 0; t < BLOCK_ROWS; t++) {
    const uint32_t factor = next;
    if (t + 1 < BLOCK_ROWS) next = factors[t + 1];  // early, so that its store does not stall
    csram_issue(window, t, factor);
  }
}

// sums += the block of A, each of its rows times the matching entry of `factors`.
static void add_scaled_block(row *sums, const uint16_t *factors) {
  broadcast_factors(factors);
  uint32_t column_operands = operands_of(public_rows, secret.factors);
  uint32_t sum_line = CSRAM_LINE_INDEX(sums);
#pragma GCC unroll 4
  for (int j = 0; j < FRODO_ROW_LINES; j++, sum_line++) {
    _cm_copy_rm_raw(sum_line);
    uint32_t operands = column_operands;
#pragma GCC unroll 128
    for (int t = 1; t < BLOCK_ROWS; t++) {
      _cm_ffmac16_rmm_raw(operands);
      operands = step(operands, FRODO_ROW_LINES, 1);
    }
    _cm_ffmac16_mmm_raw(sum_line, operands);
    column_operands = step(column_operands, 1, 0);
  }
}

void frodo_mul_add_as(uint16_t *b, const uint16_t *st) {
  load_rows(secret.rows, st);
  for (int i = 0; i < FRODO_N; i += BLOCK_ROWS) {
    frodo_fetch_a(public_rows[0].entries, FRODO_ROW_PITCH, i, BLOCK_ROWS);
    add_dot_products(&b[i * FRODO_NBAR], public_rows, BLOCK_ROWS, secret.rows);
  }
}

void frodo_mul_add_sa(uint16_t *b, const uint16_t *s) {
  load_rows(secret.rows, b);
  for (int i = 0; i < FRODO_N; i += BLOCK_ROWS) {
    frodo_fetch_a(public_rows[0].entries, FRODO_ROW_PITCH, i, BLOCK_ROWS);
    for (int k = 0; k < FRODO_NBAR; k++) add_scaled_block(&secret.rows[k], &s[k * FRODO_N + i]);
  }
  for (int k = 0; k < FRODO_NBAR; k++) {
    cslib_copy(&b[k * FRODO_N], secret.rows[k].entries, 2 * FRODO_N);
  }
}

void frodo_mul_add_sb(uint16_t *v, const uint16_t *s, const uint16_t *b) {
  load_rows(secret.rows, s);
  for (int k = 0; k < FRODO_NBAR; k += 2) {
    for (int j = 0; j < FRODO_N; j += 16) {
#pragma GCC unroll 16
      for (int t = j; t < j + 16; t++) {
        const uint32_t pair = cslib_load32(&b[t * FRODO_NBAR + k]);
        public_rows[k].entries[t] = pair;
        public_rows[k + 1].entries[t] = pair >> 16;
      }
    }
  }
  add_dot_products(v, secret.rows, FRODO_NBAR, public_rows);
}

void frodo_mul_add_bs(uint16_t *w, const uint16_t *b, const uint16_t *st) {
  load_rows(secret.rows, st);
  load_rows(public_rows, b);
  add_dot_products(w, public_rows, FRODO_NBAR, secret.rows);
}

void frodo_products_wipe(void) {
  cslib_wipe_lines(&secret, sizeof secret);
  csram_scrub();
}

// The products at their fastest on RV32IM: blocks of A, and 4 x 4 tiles of the result in registers.
#include "../../lib/bytes.h"
#include "products.h"

enum { TILE = 4, BLOCK_ROWS = FRODO_BLOCK_ROWS > TILE ? FRODO_BLOCK_ROWS : TILE };
_Static_assert(FRODO_N % FRODO_BLOCK_ROWS == 0, "above 1024, n must be a multiple of 32");
#include "products/blocks_of_a.h"

// In opt_tiles.S. Each adds four rows of the product x y to `out`; the rows of x are n apart.
void frodo_strip_narrow(uint16_t *out, const uint16_t *x, const uint16_t *y);  // y is n x 8
void frodo_strip_wide(uint16_t *out, const uint16_t *x, const uint16_t *y);    // y is a block of A

// S as n x 8, where one pointer reaches all of a tile's columns.
static uint16_t s_by_rows[FRODO_N][FRODO_NBAR] CSLIB_WORD_ALIGNED;

static void transpose_s(const uint16_t *st) {
  for (int j = 0; j < FRODO_N; j += 2) {
#pragma GCC unroll 8
    for (int k = 0; k < FRODO_NBAR; k++) {
      const uint32_t pair = cslib_load32(&st[k * FRODO_N + j]);
      s_by_rows[j][k] = pair;
      s_by_rows[j + 1][k] = pair >> 16;
    }
  }
}

// out (8 x 8) += x (8 x n) y (n x 8).
static void add_small_product(uint16_t *out, const uint16_t *x, const uint16_t *y) {
  for (int i = 0; i < FRODO_NBAR; i += TILE) {
    frodo_strip_narrow(&out[i * FRODO_NBAR], &x[i * FRODO_N], y);
  }
}

void frodo_mul_add_as(uint16_t *b, const uint16_t *st) {
  transpose_s(st);
  for (int i = 0; i < FRODO_N; i += TILE) {
    frodo_strip_narrow(&b[i * FRODO_NBAR], next_block(i, TILE), s_by_rows[0]);
  }
}

void frodo_mul_add_sa(uint16_t *b, const uint16_t *s) {
  for (int i = 0; i < FRODO_N; i += FRODO_BLOCK_ROWS) {
    const uint16_t *const block = next_block(i, FRODO_BLOCK_ROWS);
    for (int k = 0; k < FRODO_NBAR; k += TILE) {
      frodo_strip_wide(&b[k * FRODO_N], &s[k * FRODO_N + i], block);
    }
  }
}

void frodo_mul_add_sb(uint16_t *v, const uint16_t *s, const uint16_t *b) {
  add_small_product(v, s, b);
}

void frodo_mul_add_bs(uint16_t *w, const uint16_t *b, const uint16_t *st) {
  transpose_s(st);
  add_small_product(w, b, s_by_rows[0]);
}

void frodo_products_wipe(void) { cslib_wipe(s_by_rows, sizeof s_by_rows); }

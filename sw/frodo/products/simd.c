// The products at their fastest with the CORE-V extensions. S comes transposed, so AS and B'S are
// dot products of rows as they lie.
#include "products.h"
#include "products/simd_tiles.h"

enum {
  TILE = 4,
  ROW_BYTES = 2 * FRODO_N,
  BLOCK_ROWS = FRODO_BLOCK_ROWS > TILE ? (FRODO_BLOCK_ROWS + 1) / 2 * 2 : TILE
};
#include "products/blocks_of_a.h"

// out (4 x 8) += rows (4 x n) S.
static void add_rows_times_s(uint16_t *out, const uint16_t *rows, const uint16_t *st) {
  for (int k = 0; k < FRODO_NBAR; k += TILE) {
    simd_dot_tile(&out[k], 2 * FRODO_NBAR, rows, ROW_BYTES, &st[k * FRODO_N], ROW_BYTES, FRODO_N);
  }
}

void frodo_mul_add_as(uint16_t *b, const uint16_t *st) {
  for (int i = 0; i < FRODO_N; i += TILE) {
    add_rows_times_s(&b[i * FRODO_NBAR], next_block(i, TILE), st);
  }
}

void frodo_mul_add_sa(uint16_t *b, const uint16_t *s) {
  for (int i = 0; i < FRODO_N; i += BLOCK_ROWS) {
    const uint16_t *const block = next_block(i, BLOCK_ROWS);
    simd_scaled_rows(b, &s[i], ROW_BYTES, block, FRODO_N, rows_from(i, BLOCK_ROWS));
  }
}

void frodo_mul_add_sb(uint16_t *v, const uint16_t *s, const uint16_t *b) {
  simd_scaled_rows(v, s, ROW_BYTES, b, FRODO_NBAR, FRODO_N);
}

void frodo_mul_add_bs(uint16_t *w, const uint16_t *b, const uint16_t *st) {
  for (int i = 0; i < FRODO_NBAR; i += TILE) {
    add_rows_times_s(&w[i * FRODO_NBAR], &b[i * FRODO_N], st);
  }
}

void frodo_products_wipe(void) {}  // the only buffers hold A, which is public

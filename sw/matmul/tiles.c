// The product on the CPU: 4 x 4 tiles of the result, and plain dot products along its two edges.
#include "tiles.h"

#include "blocks.h"
#include "lwe.h"

static void add_edge(uint16_t *b, const uint16_t *a, const uint16_t *s, size_t rows, size_t columns,
                     size_t n, size_t l) {
  for (size_t k = 0; k < columns; k++) {
    for (size_t i = 0; i < rows; i++) {
      uint32_t sum = b[i * l + k];
#pragma GCC unroll 8
      for (size_t j = 0; j < n; j++) sum += (uint32_t)a[i * n + j] * s[j * l + k];
      b[i * l + k] = sum;
    }
  }
}

void lwe_mul_add(uint16_t *b, const uint16_t *a, const uint16_t *s, size_t m, size_t n, size_t l) {
  const size_t rows = m - m % LWE_TILE, columns = rows ? l - l % LWE_TILE : 0;
  for (size_t j = 0; j < n; j += LWE_PANEL_DEPTH) {
    const size_t depth = LESSER(n - j, LWE_PANEL_DEPTH);
    for (size_t k = 0; k < columns; k += LWE_TILE) {
      lwe_load_panel(&s[j * l + k], l, depth);
      for (size_t i = 0; i < rows; i += LWE_TILE) {
        lwe_add_tile(&b[i * l + k], &a[i * n + j], n, l, depth);
      }
    }
  }
  add_edge(&b[columns], a, &s[columns], rows, l - columns, n, l);
  add_edge(&b[rows * l], &a[rows * n], s, m - rows, l, n, l);
}

// Tiles by packed dot products. The panel is transposed, so that a word holds two terms.
#include "../lib/bytes.h"
#include "products/simd_tiles.h"
#include "tiles.h"

static uint16_t panel[LWE_TILE][LWE_PANEL_DEPTH] CSLIB_WORD_ALIGNED;

void lwe_load_panel(const uint16_t *s, size_t l, size_t depth) {
#pragma GCC unroll 4
  for (size_t j = 0; j < depth; j++, s += l) {
    const uint32_t left = cslib_load32(s), right = cslib_load32(s + 2);
    panel[0][j] = left;
    panel[1][j] = left >> 16;
    panel[2][j] = right;
    panel[3][j] = right >> 16;
  }
}

void lwe_add_tile(uint16_t *b, const uint16_t *a, size_t n, size_t l, size_t depth) {
  simd_dot_tile(b, 2 * l, a, 2 * n, panel[0], sizeof panel[0], depth);
}

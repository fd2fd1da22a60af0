// Tiles in RV32IM. The panel's rows are packed, so that one pointer reaches many of them.
#include "../lib/bytes.h"
#include "tiles.h"

// In opt_tile.S.
void lwe_opt_tile(uint16_t *b, const uint16_t *a, const uint16_t *panel, size_t n, size_t l,
                  size_t depth);

static uint16_t panel[LWE_PANEL_DEPTH][LWE_TILE] CSLIB_WORD_ALIGNED;

void lwe_load_panel(const uint16_t *s, size_t l, size_t depth) {
#pragma GCC unroll 4
  for (size_t j = 0; j < depth; j++, s += l) {
    const uint32_t left = cslib_load32(s), right = cslib_load32(s + 2);
    cslib_store32(&panel[j][0], left);
    cslib_store32(&panel[j][2], right);
  }
}

void lwe_add_tile(uint16_t *b, const uint16_t *a, size_t n, size_t l, size_t depth) {
  lwe_opt_tile(b, a, panel[0], n, l, depth);
}

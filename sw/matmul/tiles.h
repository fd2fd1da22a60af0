// What `opt` and `simd` each supply to tiles.c: a panel of S in the layout that suits them, and a
// kernel that keeps a tile of the result in registers.
#ifndef LWE_TILES_H
#define LWE_TILES_H

#include <stddef.h>
#include <stdint.h>

enum { LWE_TILE = 4, LWE_PANEL_DEPTH = 2048 };

// Takes `depth` rows of four entries from `s`, whose rows are `l` apart.
void lwe_load_panel(const uint16_t *s, size_t l, size_t depth);

// b (4 x 4, rows `l` apart) += a (4 x depth, rows `n` apart) times the panel.
void lwe_add_tile(uint16_t *b, const uint16_t *a, size_t n, size_t l, size_t depth);

#endif

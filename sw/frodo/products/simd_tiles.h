// Kernels on the CORE-V packed dot product, which multiplies two pairs of entries in a cycle.
// Pitches are in bytes, and all arithmetic is mod 2^16.
#ifndef FRODO_SIMD_TILES_H
#define FRODO_SIMD_TILES_H

#include <stddef.h>
#include <stdint.h>

// out (4 x 4) += x (4 x depth) times the transpose of y (4 x depth). Depth is not zero.
void simd_dot_tile(uint16_t *out, size_t out_pitch, const uint16_t *x, size_t x_pitch,
                   const uint16_t *y, size_t y_pitch, size_t depth);

// out (8 x width) += x (8 x depth) y (depth x width). Width and depth are even, and not zero.
void simd_scaled_rows(uint16_t *out, const uint16_t *x, size_t x_pitch, const uint16_t *y,
                      size_t width, size_t depth);

#endif

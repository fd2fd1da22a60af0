// The four matrix products, on plain row-major matrices in RAM. A link-time part.
//
// Matrices are word-aligned, and all arithmetic is mod 2^16. All but A, `b` in S'B and `b` in B'S
// are secret. A comes from frodo_fetch_a (gen_a.h), whose seed is already set.
#ifndef FRODO_PRODUCTS_H
#define FRODO_PRODUCTS_H

#include <stdint.h>

#include "gen_a.h"
#include "params.h"

// b (n x 8) += A S, where st (8 x n) is S transposed.
void frodo_mul_add_as(uint16_t *b, const uint16_t *st);

// b (8 x n) += s (8 x n) A.
void frodo_mul_add_sa(uint16_t *b, const uint16_t *s);

// v (8 x 8) += s (8 x n) b (n x 8).
void frodo_mul_add_sb(uint16_t *v, const uint16_t *s, const uint16_t *b);

// w (8 x 8) += b (8 x n) S, where st (8 x n) is S transposed.
void frodo_mul_add_bs(uint16_t *w, const uint16_t *b, const uint16_t *st);

// Clears every secret that the products have left anywhere but on the stack, and leaves the C-SRAM
// idle. Called once, at the end of an operation.
void frodo_products_wipe(void);

#endif

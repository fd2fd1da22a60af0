// What the two parts that hash, on the CPU and in the engine, have in common.
#ifndef MLKEM_IN_RAM_SYMMETRIC_H
#define MLKEM_IN_RAM_SYMMETRIC_H

#include "forms.h"

enum { SEED = MLKEM_SEED_BYTES, XOF_BLOCK_BYTES = 168, XOF_BLOCK_WORDS = XOF_BLOCK_BYTES / 4 };

// Appends to `to` those 12-bit numbers of the input that are below q, until it reaches `full` or
// the input ends, and returns how far it got. It takes 24 bytes at a time, so it may write up to
// SIFT_OVERRUN numbers beyond `full`. For public input only.
enum { SIFT_OVERRUN = 16 };
uint16_t *mlkem_sift(uint16_t *to, const uint16_t *full, const pair *from, const pair *end);

// The two bytes that follow rho for an entry of the matrix, the first in the low bits.
CSLIB_INLINE uint32_t xof_indices(unsigned row, unsigned column, bool transposed) {
  return transposed ? row | column << 8 : column | row << 8;
}

// Fills the k rows, in order, and may overrun the last entry as mlkem_sift does.
void mlkem_sample_rows(mlkem_poly *f, const uint8_t *rho, bool transposed);

// Clears all that hashing has left, and leaves the C-SRAM idle.
void mlkem_wipe_hashing(void);

#endif

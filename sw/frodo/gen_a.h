// The generator of the public n x n matrix A, which is never held whole. A link-time part.
#ifndef FRODO_GEN_A_H
#define FRODO_GEN_A_H

#include <stddef.h>
#include <stdint.h>

#include "csram.h"
#include "params.h"

// The most rows that one call may ask for.
#define FRODO_MAX_BLOCK_ROWS 96

// Starts on the matrix that the FRODO_SEED_A_BYTES of `seed_a` stand for.
void frodo_gen_a_begin(const uint8_t *seed_a);

// Writes rows `first` to `first + count - 1`, each `pitch` entries after the one before. Rows are
// word-aligned, in RAM or the C-SRAM. Entries are not reduced mod q. A generator in the C-SRAM
// writes only there, and returns at once; reading its rows waits for them. Ask for each row once,
// in order: a generator may be one stream.
void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count);

// What a product calls: the same, with the time counted to `gen_a` instead of `matmul`.
static inline void frodo_fetch_a(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  csram_phase("gen_a");
  frodo_gen_a_rows(rows, pitch, first, count);
  csram_phase("matmul");
}

#endif

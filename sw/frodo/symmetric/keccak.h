// SHAKE on the CPU (FIPS 202). Every implementation that hashes on the CPU uses this code.
#ifndef FRODO_KECCAK_H
#define FRODO_KECCAK_H

#include <stddef.h>
#include <stdint.h>

#include "hash.h"

enum { KECCAK_LANES = 25, SHAKE128_RATE = 168 };

// A 64-bit lane, bit-interleaved: its bits 0, 2, 4, ... and its bits 1, 3, 5, ...
typedef struct {
  uint32_t even, odd;
} keccak_lane;

void keccak_f1600(keccak_lane state[KECCAK_LANES]);

// Writes `length` bytes, a multiple of 8, of the SHAKE with `rate` bytes a block, over the pieces
// joined. The state stays behind on the stack.
void shake(size_t rate, void *out, size_t length, const frodo_piece *pieces, size_t piece_count);

#endif

// The hash H, computed by the CPU.
#include "csram.h"
#include "hash.h"
#include "symmetric/keccak.h"

void frodo_hash(void *out, size_t length, const frodo_piece *pieces, size_t piece_count) {
  csram_phase("hash");
  shake(FRODO_HASH_RATE, out, length, pieces, piece_count);
}

void frodo_hash_wipe(void) {}  // the sponge lives on the stack

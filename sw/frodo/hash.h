// The variant's hash H: SHAKE128 or SHAKE256, as FRODO_HASH_RATE says. A link-time part.
#ifndef FRODO_HASH_H
#define FRODO_HASH_H

#include <stddef.h>
#include <stdint.h>

#include "../lib/fips202.h"

#define FRODO_HASH_FUNCTION (FRODO_HASH_RATE == 168 ? CSRAM_SHAKE128 : CSRAM_SHAKE256)

typedef struct {
  const void *bytes;
  size_t length;
} frodo_piece;

// Writes `length` bytes of the hash of the pieces joined. Its state stays until cslib_fips202_wipe.
void frodo_hash(void *out, size_t length, const frodo_piece *pieces, size_t piece_count);

// FRODO_HASH(out, length, {first, first_length}, {second, second_length}, ...)
#define FRODO_HASH(out, length, ...)                          \
  frodo_hash(out, length, (const frodo_piece[]){__VA_ARGS__}, \
             sizeof((const frodo_piece[]){__VA_ARGS__}) / sizeof(frodo_piece))

#endif

// The variant's hash H: SHAKE128 or SHAKE256, as FRODO_HASH_RATE says. A link-time part.
#ifndef FRODO_HASH_H
#define FRODO_HASH_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  const void *bytes;
  size_t length;
} frodo_piece;

// Writes `length` bytes, a multiple of 8, of the hash of the pieces joined.
void frodo_hash(void *out, size_t length, const frodo_piece *pieces, size_t piece_count);

// Clears whatever hashing has left anywhere but on the stack.
void frodo_hash_wipe(void);

// FRODO_HASH(out, length, {first, first_length}, {second, second_length}, ...)
#define FRODO_HASH(out, length, ...)                          \
  frodo_hash(out, length, (const frodo_piece[]){__VA_ARGS__}, \
             sizeof((const frodo_piece[]){__VA_ARGS__}) / sizeof(frodo_piece))

#endif

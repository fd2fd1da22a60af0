// Where an operation keeps its values: in the RAM or in the C-SRAM, as the linked part decides.
// Only that part's functions may touch what these pointers name, except that kem.c writes the
// coins.
#ifndef MLKEM_MEMORY_H
#define MLKEM_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "params.h"

// The order and the range of the coefficients are the linked part's own.
typedef struct __attribute__((aligned(4))) {
  int16_t coefficients[MLKEM_N];
} mlkem_poly;

// Places may share memory wherever kem.c does not need their contents at the same time. So after a
// change to the order of its steps, test every implementation.
typedef enum {
  MLKEM_MATRIX,      // k + 1 rows of k: A or its transpose, then t
  MLKEM_SECRET_ROW,  // k: s, as decryption reads it
  MLKEM_VECTOR,      // 2k: what the rows multiply, and in key generation e after it
  MLKEM_ERRORS,      // k + 1: e1, then e2
  MLKEM_PRODUCT,     // k + 1
  MLKEM_ADDEND,      // 1: mu, or the v that was received
} mlkem_poly_place;

// A place holds MLKEM_SEED_BYTES unless it says otherwise.
typedef enum {
  MLKEM_M,           // m, or in key generation d and one byte more
  MLKEM_NOISE_SEED,  // sigma or r
  MLKEM_KEY,
  MLKEM_REJECTION_KEY,
  MLKEM_DIGEST,         // H(ek), as computed
  MLKEM_STORED_DIGEST,  // and as dk has it
  MLKEM_Z,
  MLKEM_RHO,
  MLKEM_EK,          // MLKEM_EK_BYTES
  MLKEM_DK_PKE,      // MLKEM_VECTOR_BYTES
  MLKEM_C,           // MLKEM_C_BYTES, as computed
  MLKEM_RECEIVED_C,  // and as received
} mlkem_bytes_place;

// Comes first in each operation.
void mlkem_begin(void);

// Comes last: completes all deliveries, and clears every secret but those on the stack and in the
// CPU's registers.
void mlkem_end(void);

// Says that no polynomial will be used again, so a part may start to wipe them.
void mlkem_forget_polys(void);

mlkem_poly *mlkem_polys(mlkem_poly_place place);

// For a string that is neither an input nor an output: MLKEM_M to MLKEM_DIGEST, and MLKEM_C.
uint8_t *mlkem_bytes(mlkem_bytes_place place);

// Where to read an input: `from` itself, or a copy in this place.
const uint8_t *mlkem_fetch(mlkem_bytes_place place, const uint8_t *from, size_t length);

// Where to build an output that is to be delivered to `to`: there, or in this place.
uint8_t *mlkem_draft(mlkem_bytes_place place, uint8_t *to);

// Copies a string to an output, unless it was drafted there. `length` is a multiple of 32.
void mlkem_deliver(uint8_t *to, const uint8_t *from, size_t length);

// For public digests only: its time may depend on them.
bool mlkem_same_digest(const uint8_t *a, const uint8_t *b);

// Replaces `key` by `other` unless the two ciphertexts are equal, in constant time.
void mlkem_replace_unless_equal(uint8_t *key, const uint8_t *other, const uint8_t *c,
                                const uint8_t *received);

#endif

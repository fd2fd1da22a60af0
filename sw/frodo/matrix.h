// The steps through which the KEM core handles matrices. The back end that is linked decides where
// they live and how they are laid out.
//
// Each step begins by naming its phase. It may return before its work is done, provided that
// whatever it writes to a caller's buffer is there, and that it has done reading from one. Where
// FRODO_USES_DMA, that need not hold for keys and ciphertexts until frodo_matrices_end. The
// C-SRAM's commands start in order, so the core then takes the steps in an order that keeps no unit
// waiting.
#ifndef FRODO_MATRIX_H
#define FRODO_MATRIX_H

#include <stddef.h>
#include <stdint.h>

#include "hardware.h"
#include "params.h"

typedef const struct frodo_matrix frodo_matrix;

extern frodo_matrix frodo_s;            // 8 x n: S transposed, or S'
extern frodo_matrix frodo_b;            // n x 8: E, then B
extern frodo_matrix frodo_b_prime;      // 8 x n: E', then B'
extern frodo_matrix frodo_c;            // 8 x 8: E'', then V, then C; before those, B'S
extern frodo_matrix frodo_received_c1;  // 8 x n
extern frodo_matrix frodo_received_c2;  // 8 x 8

// These bracket an operation. After the second, no secret is left anywhere but on the stack and in
// the CPU's registers, and the C-SRAM is idle. All packed matrices are within `pk` and `ct`, whose
// bytes do not change once they have been read or written; key generation has no `ct`.
void frodo_matrices_begin(const uint8_t *pk, const uint8_t *ct);
void frodo_matrices_end(void);

// Comes before sampling, so that a back end can expand A meanwhile. From the sampling until the
// product with A, nothing is hashed.
void frodo_choose_a(const uint8_t *seed_a);

// Fills the matrices in turn with the noise drawn from H(separator || seed_se).
void frodo_sample(uint8_t separator, const uint8_t *seed_se, frodo_matrix *const *matrices,
                  size_t count);

// B += A S
void frodo_add_as(frodo_matrix *b, frodo_matrix *st);
// B' += S' A and V += S' B
void frodo_add_sa_sb(frodo_matrix *b_prime, frodo_matrix *v, frodo_matrix *s, frodo_matrix *b);
// W = B' S
void frodo_set_bs(frodo_matrix *w, frodo_matrix *b, frodo_matrix *st);

// Entries mod q, FRODO_LOG_Q bits each, top bit first.
void frodo_pack(uint8_t *bytes, frodo_matrix *matrix);
void frodo_unpack(frodo_matrix *matrix, const uint8_t *bytes);

// Whole 16-bit entries, low byte first: the form of S in a secret key.
void frodo_export(uint8_t *bytes, frodo_matrix *matrix);
void frodo_import(frodo_matrix *matrix, const uint8_t *bytes);

// The only access to entries, and only to those of 8 x 8 matrices.
void frodo_get_entries(uint16_t entries[FRODO_SMALL_ENTRIES], frodo_matrix *matrix);
void frodo_add_entries(frodo_matrix *matrix, const uint16_t entries[FRODO_SMALL_ENTRIES]);

// Zero exactly if two matrices of one shape are equal mod q. The result is secret, and a back end
// may overwrite `left` and frodo_s.
uint32_t frodo_difference(frodo_matrix *left, frodo_matrix *right);

// Only where FRODO_USES_DMA:

// Copies seedA there at once, and the rest of pk as it is packed.
void frodo_mirror_pk(uint8_t *mirror);
// Starts on the part of pk or ct that a later step will unpack.
void frodo_prefetch(const uint8_t *bytes, size_t length);
// Starts to wipe S. No product may follow.
void frodo_forget_s(void);

#endif

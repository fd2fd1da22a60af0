// The hash functions of FIPS 203, 4.1. PRF and XOF are part of sampling, in poly.h.
#ifndef MLKEM_HASH_H
#define MLKEM_HASH_H

#include "memory.h"

// digest = H(ek).
void mlkem_h(uint8_t *digest, const uint8_t *ek);

// key = J(z || c).
void mlkem_j(uint8_t *key, const uint8_t *z, const uint8_t *c);

// (first, second) = G(seed || rest), for a seed of 32 bytes.
void mlkem_g(uint8_t *first, uint8_t *second, const uint8_t *seed, const uint8_t *rest,
             size_t rest_length);

#endif

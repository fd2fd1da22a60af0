// FrodoKEM behind the NIST KEM interface. Buffers may have any alignment; each call returns 0.
#ifndef FRODO_API_H
#define FRODO_API_H

#include <stddef.h>
#include <stdint.h>

#include "params.h"

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

// The source of coins. `length` is a multiple of 8.
void randombytes(uint8_t *out, size_t length);

#endif

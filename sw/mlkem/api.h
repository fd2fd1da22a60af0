// ML-KEM behind the NIST KEM interface. Buffers may have any alignment, and must not overlap.
#ifndef MLKEM_API_H
#define MLKEM_API_H

#include <stdint.h>

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES MLKEM_EK_BYTES
#define CRYPTO_SECRETKEYBYTES MLKEM_DK_BYTES
#define CRYPTO_CIPHERTEXTBYTES MLKEM_C_BYTES
#define CRYPTO_BYTES MLKEM_SEED_BYTES

// What a call returns. One that refuses its key writes no output.
enum {
  MLKEM_OK = 0,
  MLKEM_MODULUS_CHECK_FAILED = 2,  // FIPS 203, 7.2: ek encodes a number that is not below q
  MLKEM_HASH_CHECK_FAILED = 3,     // 7.3: the hash in dk is not that of the ek in it
};

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif

// Each operation refuses a damaged key, and then takes the key as it was. Returns the first step to
// fail.
#include "api.h"

uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
uint8_t sent[CRYPTO_BYTES], received[CRYPTO_BYTES];

int main(void) {
  if (crypto_kem_keypair(pk, sk)) return 1;
  const uint8_t top_of_second_coefficient = pk[2];
  pk[2] = 0xFF;
  if (crypto_kem_enc(ct, sent, pk) != MLKEM_MODULUS_CHECK_FAILED) return 2;
  pk[2] = top_of_second_coefficient;
  if (crypto_kem_enc(ct, sent, pk)) return 3;
  sk[MLKEM_VECTOR_BYTES] ^= 1;
  if (crypto_kem_dec(received, ct, sk) != MLKEM_HASH_CHECK_FAILED) return 4;
  sk[MLKEM_VECTOR_BYTES] ^= 1;
  return crypto_kem_dec(received, ct, sk) ? 5 : 0;
}

// A resident key's whole life, with ordinary calls in between. Returns the first step to fail.
#include "api.h"
#include "resident.h"

uint8_t pk[CRYPTO_PUBLICKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
uint8_t sent[CRYPTO_BYTES], received[2][CRYPTO_BYTES], refused[CRYPTO_BYTES];

static uint8_t other_pk[CRYPTO_PUBLICKEYBYTES], other_sk[CRYPTO_SECRETKEYBYTES];

int main(void) {
  if (frodo_resident_dec(refused, ct) != -1) return 1;
  if (frodo_resident_keypair(other_pk) || frodo_resident_keypair(pk)) return 2;
  if (crypto_kem_enc(ct, sent, pk) || frodo_resident_dec(received[0], ct)) return 3;
  if (crypto_kem_keypair(other_pk, other_sk) || frodo_resident_dec(received[1], ct)) return 4;
  frodo_resident_destroy();
  return frodo_resident_dec(refused, ct) == -1 ? 0 : 5;
}

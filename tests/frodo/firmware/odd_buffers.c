// Runs all three operations in one program, on buffers that are not word-aligned.
#include "api.h"
#include "lib/bytes.h"

// Each buffer has an odd number of bytes before it and one after, which must stay zero.
uint8_t pk[1 + CRYPTO_PUBLICKEYBYTES + 1] CSLIB_WORD_ALIGNED;
uint8_t sk[3 + CRYPTO_SECRETKEYBYTES + 1] CSLIB_WORD_ALIGNED;
uint8_t ct[1 + CRYPTO_CIPHERTEXTBYTES + 1] CSLIB_WORD_ALIGNED;
uint8_t sent[3 + CRYPTO_BYTES + 1] CSLIB_WORD_ALIGNED;
uint8_t received[1 + CRYPTO_BYTES + 1] CSLIB_WORD_ALIGNED;

int main(void) {
  return crypto_kem_keypair(pk + 1, sk + 3) | crypto_kem_enc(ct + 1, sent + 3, pk + 1) |
         crypto_kem_dec(received + 1, ct + 1, sk + 3);
}

// Runs all three operations in one program, on buffers that need not be word-aligned.
#include "../lib/bytes.h"
#include "api.h"

// Each buffer starts at the offset that the host gives. The bytes around it must stay zero.
enum { PK, SK, CT, SENT, RECEIVED, BUFFERS };
uint8_t offsets[BUFFERS];
uint8_t pk[CRYPTO_PUBLICKEYBYTES + 4] CSLIB_WORD_ALIGNED;
uint8_t sk[CRYPTO_SECRETKEYBYTES + 4] CSLIB_WORD_ALIGNED;
uint8_t ct[CRYPTO_CIPHERTEXTBYTES + 4] CSLIB_WORD_ALIGNED;
uint8_t sent[CRYPTO_BYTES + 4] CSLIB_WORD_ALIGNED;
uint8_t received[CRYPTO_BYTES + 4] CSLIB_WORD_ALIGNED;

int main(void) {
  return crypto_kem_keypair(pk + offsets[PK], sk + offsets[SK]) ||
         crypto_kem_enc(ct + offsets[CT], sent + offsets[SENT], pk + offsets[PK]) ||
         crypto_kem_dec(received + offsets[RECEIVED], ct + offsets[CT], sk + offsets[SK]);
}

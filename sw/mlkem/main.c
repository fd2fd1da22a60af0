// Runs and measures one operation. The host loads its inputs before the run, supplies the coins,
// and reads the outputs afterwards.
#include "../lib/bytes.h"
#include "api.h"
#include "csram.h"

enum { KEYGEN, ENCAPS, DECAPS };

uint32_t mlkem_operation;
uint8_t mlkem_pk[CRYPTO_PUBLICKEYBYTES] CSLIB_WORD_ALIGNED;
uint8_t mlkem_sk[CRYPTO_SECRETKEYBYTES] CSLIB_WORD_ALIGNED;
uint8_t mlkem_ct[CRYPTO_CIPHERTEXTBYTES] CSLIB_WORD_ALIGNED;
uint8_t mlkem_ss[CRYPTO_BYTES] CSLIB_WORD_ALIGNED;

int main(void) {
  const uint32_t operation = mlkem_operation;
  // These markers do not wait for the C-SRAM: an operation must leave it idle by itself.
  csram_mark_begin("kem");
  const int status = operation == KEYGEN   ? crypto_kem_keypair(mlkem_pk, mlkem_sk)
                     : operation == ENCAPS ? crypto_kem_enc(mlkem_ct, mlkem_ss, mlkem_pk)
                                           : crypto_kem_dec(mlkem_ss, mlkem_ct, mlkem_sk);
  csram_mark_end();
  return status;
}

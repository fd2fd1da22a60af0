// Runs and measures one operation. The host loads its inputs before the run, supplies the coins,
// and reads the outputs afterwards.
#include "driver.h"

int main(void) {
  const uint32_t operation = frodo_operation;
  // These markers do not wait for the C-SRAM: an operation must leave it idle by itself.
  csram_mark_begin("kem");
  const int status = operation == KEYGEN   ? crypto_kem_keypair(frodo_pk, frodo_sk)
                     : operation == ENCAPS ? crypto_kem_enc(frodo_ct, frodo_ss, frodo_pk)
                                           : crypto_kem_dec(frodo_ss, frodo_ct, frodo_sk);
  csram_mark_end();
  return status;
}

// Runs and measures one operation of resident.h. A key cannot be loaded from outside, so one is
// made before a decapsulation is measured.
#include "driver.h"
#include "resident.h"

int main(void) {
  const uint32_t operation = frodo_operation;
  if (operation == DECAPS) frodo_resident_keypair(frodo_pk);
  csram_mark_begin("kem");
  const int status = operation == KEYGEN   ? frodo_resident_keypair(frodo_pk)
                     : operation == ENCAPS ? crypto_kem_enc(frodo_ct, frodo_ss, frodo_pk)
                                           : frodo_resident_dec(frodo_ss, frodo_ct);
  csram_mark_end();
  frodo_resident_destroy();
  return status;
}

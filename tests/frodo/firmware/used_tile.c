// Runs key generation after the program has left sums in the tile, and half a square in the
// transposer.
#include "driver.h"

int main(void) {
  _cm_bcast8_r(3);
  for (int i = 0; i < 3; i++) _cm_outer16_rr();
  for (int i = 0; i < 4; i++) _cm_transpose16_rr();
  _cm_sync();
  csram_mark_begin("kem");
  const int status = frodo_operation == KEYGEN ? crypto_kem_keypair(frodo_pk, frodo_sk) : -1;
  csram_mark_end();
  return status;
}

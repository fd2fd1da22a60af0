// Records decapsulation's rejection mask for two matrices that differ in one entry by each of the
// host's amounts: in the first entry, then in the last, which lies in the other half of its word.
#include "lib/constant_time.h"
#include "matrix.h"

uint32_t count;
uint16_t amounts[1 << 16];
uint32_t masks[1 << 16][2];

int main(void) {
  static uint8_t pk[CRYPTO_PUBLICKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
  static uint16_t entries[2][FRODO_SMALL_ENTRIES];
  frodo_matrices_begin(pk, ct);
  frodo_unpack(&frodo_received_c2, ct);
  for (uint32_t i = 0; i < count; i++) {
    entries[0][0] = entries[1][FRODO_SMALL_ENTRIES - 1] = amounts[i];
    for (int place = 0; place < 2; place++) {
      frodo_import(&frodo_c, (const uint8_t *)entries[place]);
      masks[i][place] = cslib_nonzero_mask(frodo_difference(&frodo_c, &frodo_received_c2));
    }
  }
  frodo_matrices_end();
  return 0;
}

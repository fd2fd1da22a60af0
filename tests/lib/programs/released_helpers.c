// Uses the helpers that the release's headers gave to a file of products.
#include "bytes.h"
#include "constant_time.h"
#include "symmetric/keccak.h"

__attribute__((constructor)) static void use_helpers(void) {
  static keccak_lane state[KECCAK_LANES];
  uint8_t bytes[8] FRODO_WORD_ALIGNED;
  shake(SHAKE128_RATE, bytes, FRODO_COUNT(bytes), NULL, 0);
  frodo_store32(bytes, frodo_opaque(frodo_load32(bytes + 4)));
  frodo_replace_if(frodo_nonzero_mask(bytes[0]), bytes, bytes + 4, 4);
  keccak_f1600(state);
  frodo_wipe(state, sizeof state);
  frodo_wipe_stack_and_registers();
}

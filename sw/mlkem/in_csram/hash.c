// H, J and G in the Keccak engine. The long ones are single commands, so they hold up no others.
#include "../hash.h"

#include "csram.h"

enum { SEED = MLKEM_SEED_BYTES };

void mlkem_h(uint8_t *digest, const uint8_t *ek) {
  csram_phase("hash");
  _cm_sponge(CSRAM_SHA3(256));
  _cm_hash_mm(digest, SEED, ek, MLKEM_EK_BYTES);
}

void mlkem_j(uint8_t *key, const uint8_t *z, const uint8_t *c) {
  csram_phase("hash");
  (void)c;  // the layout has it straight after z
  _cm_sponge(CSRAM_SHAKE256);
  _cm_hash_mm(key, SEED, z, SEED + MLKEM_C_BYTES);
}

void mlkem_g(uint8_t *first, uint8_t *second, const uint8_t *seed, const uint8_t *rest,
             size_t rest_length) {
  csram_phase("hash");
  _cm_sponge(CSRAM_SHA3(512));
  if (rest == seed + SEED) {
    _cm_hash_mm(first, SEED, seed, SEED + rest_length);
  } else {
    _cm_absorb_m(seed, SEED);
    _cm_absorb_m(rest, rest_length);
    _cm_squeeze_m(first, SEED);
  }
  _cm_squeeze_m(second, SEED);
}

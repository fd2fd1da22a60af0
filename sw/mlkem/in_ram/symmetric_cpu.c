// Hashing and sampling, with Keccak on the CPU.
#include "../../lib/fips202.h"
#include "binomial.h"
#include "hash.h"
#include "symmetric.h"

static void begin(uint32_t function, const uint8_t *seed, const void *rest, size_t rest_length) {
  cslib_fips202_begin(function);
  cslib_fips202_absorb(seed, SEED);
  cslib_fips202_absorb(rest, rest_length);
}

void mlkem_h(uint8_t *digest, const uint8_t *ek) {
  csram_phase("hash");
  cslib_fips202(CSRAM_SHA3(256), digest, SEED, ek, MLKEM_EK_BYTES);
}

void mlkem_j(uint8_t *key, const uint8_t *z, const uint8_t *c) {
  csram_phase("hash");
  begin(CSRAM_SHAKE256, z, c, MLKEM_C_BYTES);
  cslib_fips202_squeeze(key, SEED);
}

void mlkem_g(uint8_t *first, uint8_t *second, const uint8_t *seed, const uint8_t *rest,
             size_t rest_length) {
  csram_phase("hash");
  begin(CSRAM_SHA3(512), seed, rest, rest_length);
  cslib_fips202_squeeze(first, SEED);
  cslib_fips202_squeeze(second, SEED);
}

void mlkem_sample_rows(mlkem_poly *f, const uint8_t *rho, bool transposed, unsigned first_row,
                       unsigned count) {
  for (unsigned row = first_row; row < first_row + count; row++) {
    for (unsigned column = 0; column < MLKEM_K; column++, f++) {
      const uint16_t indices = xof_indices(row, column, transposed);
      begin(CSRAM_SHAKE128, rho, &indices, sizeof indices);
      for (uint16_t *to = numbers_of(f), *full = to + MLKEM_N; to < full;) {
        pair block[XOF_BLOCK_WORDS];
        cslib_fips202_squeeze(block, sizeof block);
        to = mlkem_sift(to, full, block, block + XOF_BLOCK_WORDS);
      }
    }
  }
}

void mlkem_sample_noise(mlkem_poly *f, unsigned count, unsigned eta, const uint8_t *seed,
                        unsigned first) {
  csram_phase("noise");
  mlkem_mark_secret(f, count);
  if (MLKEM_ETA1 == MLKEM_ETA2) eta = MLKEM_ETA2;  // drops the other sampler
  for (uint8_t nonce = first; count; count--, nonce++, f++) {
    pair bytes[PRF_BYTES(MLKEM_ETA1) / 4];
    begin(CSRAM_SHAKE256, seed, &nonce, 1);
    cslib_fips202_squeeze(bytes, PRF_BYTES(eta));
    sample_binomial(f, bytes, eta);
  }
}

void mlkem_wipe_hashing(void) { cslib_fips202_wipe(); }

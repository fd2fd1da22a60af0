// Hashing and sampling, with Keccak on the CPU.
//
// The samplers hash many messages that differ in a byte or two, so they write the state themselves
// from a seed that is interleaved once. That state is on the stack.
#include "../../lib/fips202.h"
#include "../../lib/keccak_f1600.h"
#include "binomial.h"
#include "hash.h"
#include "symmetric.h"
#include "words.h"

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

typedef cslib_keccak_lane lane;

enum {
  SEED_LANES = SEED / 8,
  XOF_LANES = XOF_BLOCK_BYTES / 8,
  PRF_LANES = 17,
  SHAKE_PADDING = 0x1F
};

// Swaps each upper run of `shift` bits in one word with the run below it in the other. Shifts from
// 1 to 16 take a lane to its two words, and those from 16 to 1 take it back.
CSLIB_INLINE lane swap_runs(lane x, unsigned shift) {
  const uint32_t swapped = (x.even >> shift ^ x.odd) & UINT32_MAX / ((1u << shift) + 1);
  return (lane){x.even ^ swapped << shift, x.odd ^ swapped};
}

CSLIB_INLINE lane interleaved(uint32_t low, uint32_t high) {
  lane x = {low, high};
  UNROLLED for (unsigned shift = 16; shift; shift /= 2) x = swap_runs(x, shift);
  return x;
}

static void interleave_seed(lane to[SEED_LANES], const uint8_t *seed) {
  UNROLLED for (unsigned i = 0; i < SEED_LANES; i++) {
    to[i] = interleaved(cslib_load32(seed + 8 * i), cslib_load32(seed + 8 * i + 4));
  }
}

// The state that has absorbed a seed, and a suffix that ends in the padding's first byte.
CSLIB_INLINE void start(lane *state, const lane *seed, uint32_t suffix, unsigned rate) {
  UNROLLED for (unsigned i = 0; i < SEED_LANES; i++) state[i] = seed[i];
  state[SEED_LANES] = interleaved(suffix, 0);
  zero_words(state + SEED_LANES + 1, sizeof(lane) * (CSLIB_KECCAK_LANES - SEED_LANES - 1));
  state[rate - 1].odd = 1u << 31;
}

CSLIB_INLINE void squeeze(pair *out, lane *state, unsigned lanes) {
  cslib_keccak_f1600(state);
  UNROLLED for (unsigned i = 0; i < lanes; i++) {
    lane x = state[i];
    UNROLLED for (unsigned shift = 1; shift <= 16; shift *= 2) x = swap_runs(x, shift);
    out[2 * i] = x.even;
    out[2 * i + 1] = x.odd;
  }
}

void mlkem_sample_rows(mlkem_poly *f, const uint8_t *rho, bool transposed) {
  lane seed[SEED_LANES], state[CSLIB_KECCAK_LANES];
  interleave_seed(seed, rho);
  for (unsigned row = 0; row < MLKEM_K; row++) {
    for (unsigned column = 0; column < MLKEM_K; column++, f++) {
      start(state, seed, xof_indices(row, column, transposed) | SHAKE_PADDING << 16, XOF_LANES);
      for (uint16_t *to = numbers_of(f), *full = to + MLKEM_N; to < full;) {
        pair block[XOF_BLOCK_WORDS];
        squeeze(block, state, XOF_LANES);
        to = mlkem_sift(to, full, block, block + XOF_BLOCK_WORDS);
      }
    }
  }
}

void mlkem_sample_noise(mlkem_poly *f, unsigned count, unsigned eta, const uint8_t *sigma,
                        unsigned first) {
  csram_phase("noise");
  mlkem_mark_secret(f, count);
  lane seed[SEED_LANES], state[CSLIB_KECCAK_LANES];
  interleave_seed(seed, sigma);
  for (; count; count--, first++, f++) {
    pair bytes[PRF_BYTES(MLKEM_ETA1) / 4];
    start(state, seed, first | SHAKE_PADDING << 8, PRF_LANES);
    if (MLKEM_ETA1 == 3 && eta == 3) {
      squeeze(bytes, state, PRF_LANES);
      squeeze(bytes + 2 * PRF_LANES, state, PRF_BYTES(3) / 8 - PRF_LANES);
      sample_binomial(f, bytes, 3);
    } else {
      squeeze(bytes, state, PRF_BYTES(2) / 8);
      sample_binomial(f, bytes, 2);
    }
  }
}

void mlkem_wipe_hashing(void) { cslib_fips202_wipe(); }

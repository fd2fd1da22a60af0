// Hashing and sampling, with Keccak in the C-SRAM's engine.
//
// The samplers read the engine's output where it lies, while it writes the next polynomial's into
// another bank. It absorbs a long message piece by piece, while the CPU copies the next.
#include "binomial.h"
#include "hash.h"
#include "symmetric.h"
#include "words.h"

// The blocks that are squeezed for each entry of A. Four are too few for under one entry in 2^100,
// and take the CPU no longer than three would.
#ifndef MLKEM_XOF_BLOCKS
#define MLKEM_XOF_BLOCKS 4
#endif

enum { SUPPLY_WORDS = MLKEM_XOF_BLOCKS * XOF_BLOCK_WORDS, SEED_WORDS = SEED / 4 };
enum { PRF_WORDS = PRF_BYTES(MLKEM_ETA1) / 4, PIECE_BYTES = 256 };
enum { OUTPUT_WORDS = SUPPLY_WORDS - PRF_WORDS > 0 ? SUPPLY_WORDS : PRF_WORDS };

// Secrets pass only through `seeds`, and through the first PRF_WORDS of each output.
CSRAM_BANK(0) static pair seeds[2 * SEED_WORDS];
CSRAM_BANK(1) static pair even_output[OUTPUT_WORDS];
CSRAM_BANK(2) static pair odd_output[OUTPUT_WORDS];
CSRAM_BANK(3) static pair message[MLKEM_EK_BYTES / 4];
_Static_assert(MLKEM_C_BYTES <= sizeof message, "J's message fits too");

CSLIB_INLINE pair *other_than(const pair *output) {
  return output == even_output ? odd_output : even_output;
}

// Ends the message with a public string, and gives 32 bytes of the hash.
CSLIB_INLINE void finish_with(uint8_t *out, const uint8_t *in, size_t length) {
  UNROLLED for (size_t at = 0; at < length; at += PIECE_BYTES) {
    const size_t piece = length - at < PIECE_BYTES ? length - at : PIECE_BYTES;
    copy_words(message + at / 4, in + at, piece);
    _cm_absorb_m(message + at / 4, piece);
  }
  _cm_squeeze_m(even_output, SEED);
  copy_words(out, even_output, SEED);
}

void mlkem_h(uint8_t *digest, const uint8_t *ek) {
  csram_phase("hash");
  _cm_sponge(CSRAM_SHA3(256));
  finish_with(digest, ek, MLKEM_EK_BYTES);
}

void mlkem_j(uint8_t *key, const uint8_t *z, const uint8_t *c) {
  csram_phase("hash");
  _cm_sponge(CSRAM_SHAKE256);
  copy_words(seeds, z, SEED);
  _cm_absorb_m(seeds, SEED);
  finish_with(key, c, MLKEM_C_BYTES);
}

// `rest` has at most 32 bytes.
void mlkem_g(uint8_t *first, uint8_t *second, const uint8_t *seed, const uint8_t *rest,
             size_t rest_length) {
  csram_phase("hash");
  _cm_sponge(CSRAM_SHA3(512));
  copy_words(seeds, seed, SEED);
  if (rest_length == SEED) {
    copy_words(seeds + SEED_WORDS, rest, SEED);
  } else {
    for (size_t i = 0; i < rest_length; i++) ((uint8_t *)seeds)[SEED + i] = rest[i];
  }
  _cm_hash_mm(even_output, 2 * SEED, seeds, SEED + rest_length);
  copy_words(first, even_output, SEED);
  copy_words(second, even_output + SEED_WORDS, SEED);
}

// Hashes the seed and `suffix` again, with the lengths and offsets of the hash before.
CSLIB_INLINE void hash_again(pair *output, uint32_t suffix) {
  seeds[SEED_WORDS] = suffix;
  _cm_hash_mm_raw(CSRAM_LINE_INDEX(output), CSRAM_SOURCES(CSRAM_LINE_INDEX(seeds), 0));
}

// The supply fell short, and the engine has gone on to the next entry: it starts this one again.
static __attribute__((noinline, cold)) void sift_the_rest(uint16_t *to, const uint16_t *full,
                                                          pair *output, uint32_t indices) {
  hash_again(output, indices);
  while (to < full) {
    _cm_squeeze_m(output, 4 * SUPPLY_WORDS);
    to = mlkem_sift(to, full, output, output + SUPPLY_WORDS);
  }
}

void mlkem_sample_rows(mlkem_poly *f, const uint8_t *rho, bool transposed) {
  const uint32_t along = xof_indices(0, 1, transposed), down = xof_indices(1, 0, transposed);
  uint32_t indices = 0;
  pair *output = even_output;
  _cm_sponge(CSRAM_SHAKE128);
  copy_words(seeds, rho, SEED);
  seeds[SEED_WORDS] = indices;
  _cm_hash_mm(even_output, 4 * SUPPLY_WORDS, seeds, SEED + 2);

  for (unsigned count = MLKEM_K; count; count--) {
    UNROLLED for (unsigned column = 0; column < MLKEM_K; column++, f++) {
      const bool ends_row = column == MLKEM_K - 1;
      const uint32_t next = ends_row ? indices - column * along + down : indices + along;
      if (!ends_row || count > 1) hash_again(other_than(output), next);
      uint16_t *const full = numbers_of(f + 1);
      uint16_t *const to = mlkem_sift(numbers_of(f), full, output, output + SUPPLY_WORDS);
      if (to < full) sift_the_rest(to, full, output, indices);
      output = other_than(output);
      indices = next;
    }
  }
}

void mlkem_sample_noise(mlkem_poly *f, unsigned count, unsigned eta, const uint8_t *seed,
                        unsigned first) {
  csram_phase("noise");
  if (MLKEM_ETA1 == MLKEM_ETA2) eta = MLKEM_ETA2;  // drops the other sampler
  _cm_sponge(CSRAM_SHAKE256);
  copy_words(seeds, seed, SEED);
  seeds[SEED_WORDS] = first;
  _cm_hash_mm(even_output, PRF_BYTES(eta), seeds, SEED + 1);
  mlkem_mark_secret(f, count);
  for (pair *output = even_output; count--; f++, output = other_than(output)) {
    if (count) hash_again(other_than(output), ++first);
    sample_binomial(f, output, eta);
  }
}

void mlkem_wipe_hashing(void) {
  _cm_sponge(CSRAM_SHAKE128);
  zero_words(seeds, sizeof seeds);
  zero_words(even_output, PRF_BYTES(MLKEM_ETA1));
  zero_words(odd_output, PRF_BYTES(MLKEM_ETA1));
  csram_scrub();
}

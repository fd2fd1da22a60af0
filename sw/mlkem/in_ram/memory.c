// Every value in the RAM. Inputs are read, and outputs built, where the caller has them.
#include "../../lib/constant_time.h"
#include "symmetric.h"
#include "words.h"

enum { K = MLKEM_K };

// Where each place starts. Decryption is over before the product's later rows are written, so s
// lies in them and needs no wipe of its own.
enum {
  VECTOR = 0,
  ERRORS = VECTOR + 2 * K,
  PRODUCT = ERRORS + K + 1,
  SECRET_ROW = PRODUCT + 1,
  ADDEND = PRODUCT + K + 1,
  MATRIX = ADDEND + 1,
  POLYS = MATRIX + (K + 1) * K,
};

static mlkem_poly polys[POLYS];
static uint8_t seeds[MLKEM_DIGEST + 1][SEED + 4] CSLIB_WORD_ALIGNED;
static uint8_t ciphertext[MLKEM_C_BYTES] CSLIB_WORD_ALIGNED;

// What mlkem_end has to wipe: a bit for each polynomial before the matrix, which is public.
static uint32_t secret_polys;
static bool has_ciphertext;

static uint32_t bits_of(const mlkem_poly *f, unsigned count) {
  const size_t index = ((uintptr_t)f - (uintptr_t)polys) / sizeof *f;
  return index < MATRIX ? ((1u << count) - 1) << index : 0;
}

void mlkem_mark_secret(const mlkem_poly *f, unsigned count) { secret_polys |= bits_of(f, count); }
void mlkem_mark_wiped(const mlkem_poly *f, unsigned count) { secret_polys &= ~bits_of(f, count); }

void mlkem_end(void) {
  csram_phase("other");
  mlkem_poly *f = polys;
  for (uint32_t left = secret_polys; left; left >>= 1, f++) {
    if (left & 1) zero_words(f, sizeof *f);
  }
  if (has_ciphertext) zero_words(ciphertext, sizeof ciphertext);
  zero_words(seeds, sizeof seeds);
  secret_polys = 0;
  has_ciphertext = false;
  mlkem_wipe_hashing();
}

mlkem_poly *mlkem_polys(mlkem_poly_place place) {
  static mlkem_poly *const kPlaces[] = {
      [MLKEM_MATRIX] = polys + MATRIX,   [MLKEM_SECRET_ROW] = polys + SECRET_ROW,
      [MLKEM_VECTOR] = polys + VECTOR,   [MLKEM_ERRORS] = polys + ERRORS,
      [MLKEM_PRODUCT] = polys + PRODUCT, [MLKEM_ADDEND] = polys + ADDEND,
  };
  return kPlaces[place];
}

uint8_t *mlkem_bytes(mlkem_bytes_place place) {
  if (place != MLKEM_C) return seeds[place];
  has_ciphertext = true;
  return ciphertext;
}

const uint8_t *mlkem_fetch(mlkem_bytes_place place, const uint8_t *from, size_t length) {
  (void)place;
  (void)length;
  return from;
}

uint8_t *mlkem_draft(mlkem_bytes_place place, uint8_t *to) {
  (void)place;
  return to;
}

void mlkem_deliver(uint8_t *to, const uint8_t *from, size_t length) {
  if (to == from) return;
  csram_phase("other");
  if (length == MLKEM_EK_BYTES) return copy_words(to, from, MLKEM_EK_BYTES);
  for (size_t at = 0; at < length; at += SEED) copy_words(to + at, from + at, SEED);
}

CSLIB_INLINE uint32_t differing_bits(const uint8_t *a, const uint8_t *b, size_t length) {
  uint32_t bits = 0;
  UNROLLED for (size_t at = 0; at < length; at += 8) {
    const uint32_t a0 = cslib_load32(a + at), b0 = cslib_load32(b + at);
    const uint32_t a1 = cslib_load32(a + at + 4), b1 = cslib_load32(b + at + 4);
    bits = OPAQUE(bits | (a0 ^ b0) | (a1 ^ b1));
  }
  return bits;
}

bool mlkem_same_digest(const uint8_t *a, const uint8_t *b) { return !differing_bits(a, b, SEED); }

void mlkem_replace_unless_equal(uint8_t *key, const uint8_t *other, const uint8_t *c,
                                const uint8_t *received) {
  csram_phase("other");
  const uint32_t mask = cslib_nonzero_mask(differing_bits(c, received, MLKEM_C_BYTES));
  UNROLLED for (unsigned at = 0; at < SEED; at += 4) {
    const uint32_t kept = cslib_load32(key + at);
    cslib_store32(key + at, kept ^ ((kept ^ cslib_load32(other + at)) & mask));
  }
}

// ML-KEM, as FIPS 203 gives it. Algorithms have that standard's numbers.
//
// Where steps do not depend on each other, their order is the one in which the C-SRAM's engines
// overlap best: each long job is started well before its result is needed.
#include "kem.h"

#include "../lib/bytes.h"
#include "csram.h"
#include "hash.h"
#include "poly.h"

enum { K = MLKEM_K, SEED = MLKEM_SEED_BYTES };

// ek = t || rho, and dk = dk_pke || ek || H(ek) || z.
enum {
  T_BYTES = MLKEM_ENCODED_BYTES(12),  // of each polynomial of t
  EK_RHO = MLKEM_VECTOR_BYTES,
  DK_EK = MLKEM_VECTOR_BYTES,
  DK_DIGEST = DK_EK + MLKEM_EK_BYTES,
  DK_Z = DK_DIGEST + SEED,
};

static void draw_coins(uint8_t *coins) {
#pragma GCC unroll 8
  for (unsigned i = 0; i < SEED; i += 4) cslib_store32(coins + i, csram_random_word());
}

static mlkem_poly *row_of_t(void) { return mlkem_polys(MLKEM_MATRIX) + K * K; }

// Algorithm 14, from its step 9 on: the caller has decoded t and sampled A transposed. t is one
// more row of that matrix, so that one product gives both u and v.
static void encrypt(uint8_t *c, const uint8_t *m, const uint8_t *r) {
  mlkem_poly *y = mlkem_polys(MLKEM_VECTOR), *errors = mlkem_polys(MLKEM_ERRORS);
  mlkem_poly *u = mlkem_polys(MLKEM_PRODUCT), *v = u + K, *mu = mlkem_polys(MLKEM_ADDEND);

  mlkem_noise_squeeze(r, K, K + 1);
  mlkem_decompress(mu, m, 1, 1);
  mlkem_sample_noise(y, K, MLKEM_ETA1, r, 0);
  mlkem_sample_noise(errors, K + 1, MLKEM_ETA2, r, K);
  mlkem_ntt_of_noise(y, K);
  mlkem_multiply_and_invert(u, mlkem_matrix_end(), K + 1, y);
  mlkem_add_noise(u, errors, K + 1);
  mlkem_add(v, mu);
  mlkem_compress(c + MLKEM_C1_BYTES, v, 1, MLKEM_DV);
  mlkem_compress(c, u, K, MLKEM_DU);
  mlkem_forget_polys();
}

// Algorithms 19, 16 and 13.
int mlkem_generate_keys(uint8_t *ek_out, uint8_t *dk_out) {
  mlkem_poly *s = mlkem_polys(MLKEM_VECTOR), *e = s + K, *t = mlkem_polys(MLKEM_PRODUCT);
  uint8_t *d = mlkem_bytes(MLKEM_M), *sigma = mlkem_bytes(MLKEM_NOISE_SEED);
  uint8_t *ek = mlkem_draft(MLKEM_EK, ek_out), *dk_pke = mlkem_draft(MLKEM_DK_PKE, dk_out);
  uint8_t *digest = mlkem_draft(MLKEM_DIGEST, dk_out + DK_DIGEST), *rho = ek + EK_RHO;

  draw_coins(d);
  d[SEED] = K;
  mlkem_g(rho, sigma, d, d + SEED, 1);
  mlkem_noise_squeeze(sigma, 2 * K, 0);
  mlkem_prepare_ntt(false);
  mlkem_sample_noise(s, K, MLKEM_ETA1, sigma, 0);
  mlkem_matrix_begin(rho, false);
  mlkem_matrix_squeeze(0, K);
  draw_coins(dk_out + DK_Z);
  mlkem_sample_noise(e, K, MLKEM_ETA1, sigma, K);
  mlkem_matrix_sample(0, 1);
  mlkem_ntt_of_noise(s, K);
  mlkem_encode_vector(dk_pke, s);
  mlkem_matrix_sample(1, K - 1);
  mlkem_ntt_of_noise(e, K);
  mlkem_deliver(dk_out, dk_pke, MLKEM_VECTOR_BYTES);
  mlkem_multiply_add(t, mlkem_matrix_end(), s, e);
  mlkem_encode_vector(ek, t);

  mlkem_deliver(ek_out + EK_RHO, rho, SEED);
#pragma GCC unroll 4
  for (unsigned at = 0; at < EK_RHO; at += T_BYTES) mlkem_deliver(ek_out + at, ek + at, T_BYTES);
  mlkem_h(digest, ek);
  mlkem_deliver(dk_out + DK_EK, ek, MLKEM_EK_BYTES);
  mlkem_forget_polys();
  mlkem_deliver(dk_out + DK_DIGEST, digest, SEED);
  return MLKEM_OK;
}

// Algorithm 20 with its check of ek, and Algorithm 17.
int mlkem_encapsulate(uint8_t *c_out, uint8_t *key_out, const uint8_t *ek_in) {
  uint8_t *m = mlkem_bytes(MLKEM_M), *r = mlkem_bytes(MLKEM_NOISE_SEED);
  uint8_t *digest = mlkem_bytes(MLKEM_DIGEST);
  uint8_t *c = mlkem_draft(MLKEM_C, c_out), *key = mlkem_draft(MLKEM_KEY, key_out);

  const uint8_t *rho = mlkem_fetch(MLKEM_RHO, ek_in + EK_RHO, SEED);
  const uint8_t *ek = mlkem_fetch(MLKEM_EK, ek_in, MLKEM_EK_BYTES);
  mlkem_matrix_begin(rho, true);
  mlkem_matrix_squeeze(0, K);
  draw_coins(m);
  mlkem_matrix_sample(0, 1);
  mlkem_decode_row(row_of_t(), ek);
  mlkem_prepare_ntt(true);
  mlkem_h(digest, ek);
  mlkem_matrix_sample(1, K - 1);
  if (!mlkem_row_is_reduced(row_of_t())) return MLKEM_MODULUS_CHECK_FAILED;

  mlkem_g(key, r, m, digest, SEED);
  encrypt(c, m, r);
  mlkem_deliver(key_out, key, SEED);
  mlkem_deliver(c_out, c, MLKEM_C_BYTES);
  return MLKEM_OK;
}

// Algorithm 21 with its check of dk, and Algorithms 18 and 15.
int mlkem_decapsulate(uint8_t *key_out, const uint8_t *c_in, const uint8_t *dk_in) {
  mlkem_poly *s = mlkem_polys(MLKEM_SECRET_ROW), *u = mlkem_polys(MLKEM_VECTOR);
  mlkem_poly *v = mlkem_polys(MLKEM_ADDEND), *w = mlkem_polys(MLKEM_PRODUCT);
  uint8_t *m = mlkem_bytes(MLKEM_M), *r = mlkem_bytes(MLKEM_NOISE_SEED);
  uint8_t *key = mlkem_bytes(MLKEM_KEY), *rejection_key = mlkem_bytes(MLKEM_REJECTION_KEY);
  uint8_t *digest = mlkem_bytes(MLKEM_DIGEST), *c_again = mlkem_bytes(MLKEM_C);

  const uint8_t *rho = mlkem_fetch(MLKEM_RHO, dk_in + DK_EK + EK_RHO, SEED);
  const uint8_t *h = mlkem_fetch(MLKEM_STORED_DIGEST, dk_in + DK_DIGEST, SEED);
  const uint8_t *z = mlkem_fetch(MLKEM_Z, dk_in + DK_Z, SEED);
  const uint8_t *c = mlkem_fetch(MLKEM_RECEIVED_C, c_in, MLKEM_C_BYTES);
  mlkem_matrix_begin(rho, true);
  mlkem_matrix_squeeze(0, K);
  mlkem_prepare_ntt(true);
  const uint8_t *dk_pke = mlkem_fetch(MLKEM_DK_PKE, dk_in, MLKEM_VECTOR_BYTES);

  mlkem_decompress(u, c, K, MLKEM_DU);
  const uint8_t *ek = mlkem_fetch(MLKEM_EK, dk_in + DK_EK, MLKEM_EK_BYTES);
  mlkem_decode_row(s, dk_pke);
  mlkem_j(rejection_key, z, c);
  mlkem_ntt(u, K);
  mlkem_h(digest, ek);
  mlkem_decompress(v, c + MLKEM_C1_BYTES, 1, MLKEM_DV);
  mlkem_decode_row(row_of_t(), ek);
  mlkem_multiply_and_invert(w, s, 1, u);
  mlkem_subtract_from(w, v);
  mlkem_compress(m, w, 1, 1);
  mlkem_matrix_sample(0, K);
  if (!mlkem_same_digest(digest, h)) return MLKEM_HASH_CHECK_FAILED;

  mlkem_g(key, r, m, h, SEED);
  encrypt(c_again, m, r);
  mlkem_replace_unless_equal(key, rejection_key, c_again, c);
  mlkem_deliver(key_out, key, SEED);
  return MLKEM_OK;
}

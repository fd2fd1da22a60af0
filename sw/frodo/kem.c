// FrodoKEM's key generation, encapsulation and decapsulation, for every variant and back end.
#include "../lib/bytes.h"
#include "../lib/constant_time.h"
#include "api.h"
#include "csram.h"
#include "hash.h"
#include "key_form.h"
#include "matrix.h"
#include "wipe_stack.h"

enum { KEYGEN_SEPARATOR = 0x5F, ENCRYPT_SEPARATOR = 0x96 };

// Where each field starts: pk = seedA || b, sk = s || pk || St || pkh, ct = c1 || c2 || salt.
enum {
  PK_B = FRODO_SEED_A_BYTES,
  SK_PK = FRODO_SECRET_BYTES,
  SK_ST = SK_PK + CRYPTO_PUBLICKEYBYTES,
  CT_C2 = FRODO_LARGE_PACKED_BYTES,
  CT_SALT = CT_C2 + FRODO_SMALL_PACKED_BYTES,
};

// An entry carries its bits of the message at the top, above the noise.
enum {
  MESSAGE_SHIFT = FRODO_LOG_Q - FRODO_MESSAGE_BITS,
  MESSAGE_MASK = (1 << FRODO_MESSAGE_BITS) - 1,
};

// The final wipe clears only the stack below its caller. So a function with secret locals must not
// be inlined into that caller.
#define OWN_FRAME __attribute__((noinline))
#define INLINED inline __attribute__((always_inline))

// A row of eight entries holds FRODO_MESSAGE_BITS whole bytes of the message, low bit first.
static void encode(uint16_t *entries, const uint8_t *u) {
  for (int row = 0; row < FRODO_NBAR; row++) {
    uint32_t bits = 0;
    for (int i = 0; i < FRODO_MESSAGE_BITS; i++) bits |= (uint32_t)*u++ << 8 * i;
#pragma GCC unroll 8
    for (int column = 0; column < FRODO_NBAR; column++, bits >>= FRODO_MESSAGE_BITS) {
      *entries++ = (bits & MESSAGE_MASK) << MESSAGE_SHIFT;
    }
  }
}

// Decodes M = C - W, rounding halves up.
static void decode(uint8_t *u, const uint16_t *c, const uint16_t *w) {
  for (int row = 0; row < FRODO_NBAR; row++) {
    uint32_t bits = 0;
#pragma GCC unroll 8
    for (int column = 0; column < FRODO_NBAR; column++) {
      const uint32_t rounded = *c++ - *w++ + (1u << (MESSAGE_SHIFT - 1));
      bits |= (rounded >> MESSAGE_SHIFT & MESSAGE_MASK) << FRODO_MESSAGE_BITS * column;
    }
    for (int i = 0; i < FRODO_MESSAGE_BITS; i++) *u++ = bits >> 8 * i;
  }
}

static INLINED void generate_keys(const frodo_key_form *form, uint8_t *pk, uint8_t *sk) {
  struct {
    uint8_t s[FRODO_SECRET_BYTES], seed_se[FRODO_SEED_SE_BYTES], z[FRODO_SEED_A_BYTES];
  } coins;
  randombytes((uint8_t *)&coins, sizeof coins);

  FRODO_HASH(pk, FRODO_SEED_A_BYTES, {coins.z, sizeof coins.z});
  frodo_choose_a(pk);
  frodo_sample(KEYGEN_SEPARATOR, coins.seed_se, (frodo_matrix *[]){&frodo_s, &frodo_b}, 2);
  form->keep(sk + SK_ST);
  if (FRODO_USES_DMA) frodo_mirror_pk(sk + SK_PK);
  frodo_add_as(&frodo_b, &frodo_s);
  frodo_pack(pk + PK_B, &frodo_b);

  csram_phase("other");
  cslib_copy(sk, coins.s, sizeof coins.s);
  if (FRODO_USES_DMA) {
    frodo_forget_s();
  } else {
    cslib_copy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
  }
  FRODO_HASH(sk + SK_ST + form->st_bytes, FRODO_SECRET_BYTES, {pk, CRYPTO_PUBLICKEYBYTES});
}

// Leaves B' in frodo_b_prime and C in frodo_c, and writes the key k.
static void encrypt(uint8_t *k, const uint8_t *pk, const uint8_t *pkh, const uint8_t *u,
                    const uint8_t *salt) {
  struct {
    uint8_t seed_se[FRODO_SEED_SE_BYTES], k[FRODO_SECRET_BYTES];
  } derived;
  if (FRODO_USES_DMA) frodo_unpack(&frodo_b, pk + PK_B);
  FRODO_HASH(&derived, sizeof derived, {pkh, FRODO_SECRET_BYTES}, {u, FRODO_SECRET_BYTES},
             {salt, FRODO_SALT_BYTES});

  frodo_choose_a(pk);
  frodo_sample(ENCRYPT_SEPARATOR, derived.seed_se,
               (frodo_matrix *[]){&frodo_s, &frodo_b_prime, &frodo_c}, 3);
  if (!FRODO_USES_DMA) frodo_unpack(&frodo_b, pk + PK_B);
  frodo_add_sa_sb(&frodo_b_prime, &frodo_c, &frodo_s, &frodo_b);

  csram_phase("other");
  uint16_t message[FRODO_SMALL_ENTRIES];
  encode(message, u);
  frodo_add_entries(&frodo_c, message);
  cslib_copy(k, derived.k, sizeof derived.k);
}

static OWN_FRAME void encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
  uint8_t coins[FRODO_SECRET_BYTES + FRODO_SALT_BYTES];
  randombytes(coins, sizeof coins);
  const uint8_t *const u = coins, *const salt = coins + FRODO_SECRET_BYTES;

  uint8_t pkh[FRODO_SECRET_BYTES], k[FRODO_SECRET_BYTES];
  FRODO_HASH(pkh, sizeof pkh, {pk, CRYPTO_PUBLICKEYBYTES});
  encrypt(k, pk, pkh, u, salt);

  if (FRODO_USES_DMA) {
    frodo_pack(ct + CT_C2, &frodo_c);
    frodo_pack(ct, &frodo_b_prime);
    frodo_forget_s();
  } else {
    frodo_pack(ct, &frodo_b_prime);
    frodo_pack(ct + CT_C2, &frodo_c);
  }
  cslib_copy(ct + CT_SALT, salt, FRODO_SALT_BYTES);
  FRODO_HASH(ss, CRYPTO_BYTES, {ct, CRYPTO_CIPHERTEXTBYTES}, {k, sizeof k});
}

static INLINED void decapsulate(const frodo_key_form *form, uint8_t *ss, const uint8_t *ct,
                                const uint8_t *sk) {
  if (!FRODO_USES_DMA) frodo_unpack(&frodo_received_c1, ct);
  frodo_unpack(&frodo_received_c2, ct + CT_C2);
  if (FRODO_USES_DMA) frodo_unpack(&frodo_received_c1, ct);
  form->multiply(sk + SK_ST);

  uint16_t c[FRODO_SMALL_ENTRIES], w[FRODO_SMALL_ENTRIES];
  uint8_t u[FRODO_SECRET_BYTES], key[FRODO_SECRET_BYTES];
  frodo_get_entries(c, &frodo_received_c2);
  frodo_get_entries(w, &frodo_c);
  decode(u, c, w);
  encrypt(key, sk + SK_PK, sk + SK_ST + form->st_bytes, u, ct + CT_SALT);

  // Implicit rejection: if encrypting again gives another ciphertext, s takes the place of k.
  const uint32_t difference = frodo_difference(&frodo_b_prime, &frodo_received_c1) |
                              frodo_difference(&frodo_c, &frodo_received_c2);
  cslib_replace_if(cslib_nonzero_mask(difference), key, sk, sizeof key);
  if (FRODO_USES_DMA) frodo_forget_s();
  FRODO_HASH(ss, CRYPTO_BYTES, {ct, CRYPTO_CIPHERTEXTBYTES}, {key, sizeof key});
}

static INLINED void export_s(uint8_t *st) { frodo_export(st, &frodo_s); }

static INLINED void import_s_and_multiply(const uint8_t *st) {
  frodo_import(&frodo_s, st);
  // pk comes just before St in the key.
  if (FRODO_USES_DMA) frodo_prefetch(st - CRYPTO_PUBLICKEYBYTES, CRYPTO_PUBLICKEYBYTES);
  frodo_set_bs(&frodo_c, &frodo_received_c1, &frodo_s);
}

static const frodo_key_form kNistForm = {2 * FRODO_LARGE_ENTRIES, export_s, import_s_and_multiply};

// The NIST form is compiled in, and so pays nothing for the choice.
static OWN_FRAME void generate_nist_keys(uint8_t *pk, uint8_t *sk) {
  generate_keys(&kNistForm, pk, sk);
}

static OWN_FRAME void decapsulate_nist(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
  decapsulate(&kNistForm, ss, ct, sk);
}

static OWN_FRAME void generate_any_keys(const frodo_key_form *form, uint8_t *pk, uint8_t *sk) {
  generate_keys(form, pk, sk);
}

// Flattened, so that decode keeps a single caller, into which the compiler then inlines it.
static OWN_FRAME __attribute__((flatten)) void decapsulate_any(const frodo_key_form *form,
                                                               uint8_t *ss, const uint8_t *ct,
                                                               const uint8_t *sk) {
  decapsulate(form, ss, ct, sk);
}

// Inlined, so that no frame of its own shields part of the dead stack from the wipe.
static INLINED int finish(void) {
  frodo_matrices_end();
  frodo_wipe_stack_and_registers();
  return 0;
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
  frodo_matrices_begin(pk, NULL);
  generate_nist_keys(pk, sk);
  return finish();
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
  frodo_matrices_begin(pk, ct);
  encapsulate(ct, ss, pk);
  return finish();
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
  frodo_matrices_begin(sk + SK_PK, ct);
  decapsulate_nist(ss, ct, sk);
  return finish();
}

int frodo_keypair_in_form(const frodo_key_form *form, uint8_t *pk, uint8_t *sk) {
  frodo_matrices_begin(pk, NULL);
  generate_any_keys(form, pk, sk);
  return finish();
}

int frodo_dec_in_form(const frodo_key_form *form, uint8_t *ss, const uint8_t *ct,
                      const uint8_t *sk) {
  frodo_matrices_begin(sk + SK_PK, ct);
  decapsulate_any(form, ss, ct, sk);
  return finish();
}

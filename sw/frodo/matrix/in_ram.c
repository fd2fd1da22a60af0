// The back end that keeps matrices in RAM, row by row, and leaves noise and products to other
// parts.
#include "matrix/in_ram.h"

#include <stdbool.h>

#include "../../lib/bytes.h"
#include "csram.h"
#include "hash.h"
#include "matrix/noise.h"
#include "matrix/packing.h"
#include "products.h"

// Wiped as one.
static struct {
  uint16_t s[FRODO_LARGE_ENTRIES], b_prime[FRODO_LARGE_ENTRIES], c[FRODO_SMALL_ENTRIES];
} secret CSLIB_WORD_ALIGNED;

// `b` holds the secret E until key generation has turned it into B, which is public modulo q.
static struct {
  uint16_t b[FRODO_LARGE_ENTRIES], c1[FRODO_LARGE_ENTRIES], c2[FRODO_SMALL_ENTRIES];
} public CSLIB_WORD_ALIGNED;

frodo_matrix frodo_s = {secret.s, FRODO_LARGE_ENTRIES};
frodo_matrix frodo_b = {public.b, FRODO_LARGE_ENTRIES};
frodo_matrix frodo_b_prime = {secret.b_prime, FRODO_LARGE_ENTRIES};
frodo_matrix frodo_c = {secret.c, FRODO_SMALL_ENTRIES};
frodo_matrix frodo_received_c1 = {public.c1, FRODO_LARGE_ENTRIES};
frodo_matrix frodo_received_c2 = {public.c2, FRODO_SMALL_ENTRIES};

static bool b_has_secret_bits;  // those of AS + E above q

// Every matrix is written before it is read.
void frodo_matrices_begin(const uint8_t *pk, const uint8_t *ct) {
  (void)pk;
  if (FRODO_LOG_Q < 16) b_has_secret_bits = !ct;
}

void frodo_matrices_end(void) {
  csram_phase("other");
  cslib_wipe(&secret, sizeof secret);
  if (b_has_secret_bits) cslib_wipe(public.b, sizeof public.b);
  frodo_noise_wipe();
  cslib_fips202_wipe();
  frodo_products_wipe();
}

void frodo_sample(uint8_t separator, const uint8_t *seed_se, frodo_matrix *const *matrices,
                  size_t count) {
  size_t total = 0;
  for (size_t i = 0; i < count; i++) total += matrices[i]->count;
  uint16_t *words = frodo_noise_words();
  FRODO_HASH(words, 2 * total, {&separator, 1}, {seed_se, FRODO_SEED_SE_BYTES});

  csram_phase("sample");
  for (size_t i = 0; i < count; words += matrices[i++]->count) {
    frodo_noise_sample(matrices[i]->entries, words, matrices[i]->count);
  }
}

void frodo_choose_a(const uint8_t *seed_a) {
  csram_phase("gen_a");
  frodo_gen_a_begin(seed_a);
}

void frodo_add_as(frodo_matrix *b, frodo_matrix *st) {
  csram_phase("matmul");
  frodo_mul_add_as(b->entries, st->entries);
}

void frodo_add_sa_sb(frodo_matrix *b_prime, frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  csram_phase("matmul");
  frodo_mul_add_sa(b_prime->entries, s->entries);
  frodo_mul_add_sb(v->entries, s->entries, b->entries);
}

void frodo_set_bs(frodo_matrix *w, frodo_matrix *b, frodo_matrix *st) {
  csram_phase("matmul");
  cslib_wipe(w->entries, 2 * w->count);
  frodo_mul_add_bs(w->entries, b->entries, st->entries);
}

void frodo_pack(uint8_t *bytes, frodo_matrix *matrix) {
  csram_phase("pack");
  frodo_pack_entries(bytes, matrix->entries, matrix->count);
}

void frodo_unpack(frodo_matrix *matrix, const uint8_t *bytes) {
  csram_phase("pack");
  frodo_unpack_entries(matrix->entries, bytes, matrix->count);
}

void frodo_export(uint8_t *bytes, frodo_matrix *matrix) {
  csram_phase("other");
  cslib_copy(bytes, matrix->entries, 2 * matrix->count);
}

void frodo_import(frodo_matrix *matrix, const uint8_t *bytes) {
  csram_phase("other");
  cslib_copy(matrix->entries, bytes, 2 * matrix->count);
}

void frodo_get_entries(uint16_t entries[FRODO_SMALL_ENTRIES], frodo_matrix *matrix) {
  frodo_export((uint8_t *)entries, matrix);
}

void frodo_add_entries(frodo_matrix *matrix, const uint16_t entries[FRODO_SMALL_ENTRIES]) {
  csram_phase("other");
  for (int i = 0; i < FRODO_SMALL_ENTRIES; i++) matrix->entries[i] += entries[i];
}

uint32_t frodo_difference(frodo_matrix *left, frodo_matrix *right) {
  csram_phase("other");
  uint32_t difference = 0;
  const uint16_t *a = left->entries, *b = right->entries;
  for (const uint16_t *end = a + left->count; a != end; a += 16, b += 16) {
#pragma GCC unroll 8
    for (int i = 0; i < 16; i += 2) difference |= cslib_load32(a + i) ^ cslib_load32(b + i);
  }
  return difference & FRODO_Q_MASK * 0x00010001u;
}

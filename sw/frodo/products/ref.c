// The products as plain triple loops, with one row of A at a time: the thesis's reference.
#include "../../lib/bytes.h"
#include "products.h"

static uint16_t a_row[FRODO_N] CSLIB_WORD_ALIGNED;

// out[0..7] += row times S.
static void add_row_times_s(uint16_t *out, const uint16_t *row, const uint16_t *st) {
  for (int k = 0; k < FRODO_NBAR; k++) {
    uint16_t sum = 0;
    for (int j = 0; j < FRODO_N; j++) sum += (uint32_t)row[j] * st[k * FRODO_N + j];
    out[k] += sum;
  }
}

void frodo_mul_add_as(uint16_t *b, const uint16_t *st) {
  for (int i = 0; i < FRODO_N; i++) {
    frodo_fetch_a(a_row, FRODO_N, i, 1);
    add_row_times_s(&b[i * FRODO_NBAR], a_row, st);
  }
}

void frodo_mul_add_sa(uint16_t *b, const uint16_t *s) {
  for (int i = 0; i < FRODO_N; i++) {
    frodo_fetch_a(a_row, FRODO_N, i, 1);
    for (int k = 0; k < FRODO_NBAR; k++) {
      const uint32_t factor = s[k * FRODO_N + i];
      for (int j = 0; j < FRODO_N; j++) b[k * FRODO_N + j] += factor * a_row[j];
    }
  }
}

void frodo_mul_add_sb(uint16_t *v, const uint16_t *s, const uint16_t *b) {
  for (int i = 0; i < FRODO_NBAR; i++) {
    for (int k = 0; k < FRODO_NBAR; k++) {
      uint16_t sum = 0;
      for (int j = 0; j < FRODO_N; j++) sum += (uint32_t)s[i * FRODO_N + j] * b[j * FRODO_NBAR + k];
      v[i * FRODO_NBAR + k] += sum;
    }
  }
}

void frodo_mul_add_bs(uint16_t *w, const uint16_t *b, const uint16_t *st) {
  for (int i = 0; i < FRODO_NBAR; i++) add_row_times_s(&w[i * FRODO_NBAR], &b[i * FRODO_N], st);
}

void frodo_products_wipe(void) {}  // the only buffer holds A, which is public

// A FrodoKEM back end of your own is the four matrix products of sw/frodo/products.h. This one is
// short rather than fast: every product is a series of row operations in the C-SRAM.
//
//   csram compare --op keygen --impl nmc-opt --impl examples/frodo_products.c
#include "lib/bytes.h"
#include "lines.h"
#include "products.h"

typedef union {
  csram_line_t lines[FRODO_ROW_LINES];
  uint16_t entries[FRODO_ROW_PITCH];  // those past FRODO_N stay zero
} row;

CSRAM_BANK(0) static row public_row;
CSRAM_BANK(1) static struct {
  row rows[FRODO_NBAR];
  csram_line_t sums;
} secret;

static void load_secret_rows(const uint16_t *matrix) {
  for (int k = 0; k < FRODO_NBAR; k++) {
    cslib_copy(secret.rows[k].entries, &matrix[k * FRODO_N], 2 * FRODO_N);
  }
}

// out[k * stride] += the public row times secret row k.
static void add_dot_products(uint16_t *out, int stride) {
  for (int k = 0; k < FRODO_NBAR; k++) {
    _cm_bcast16_r(0);
    for (int j = 0; j < FRODO_ROW_LINES; j++) {
      _cm_ffmac16_rmm(&public_row.lines[j], &secret.rows[k].lines[j]);
    }
    _cm_copy_mr(&secret.sums);
    for (int i = 0; i < CSRAM_LANES16; i++) out[k * stride] += csram_read16(&secret.sums, i);
  }
}

void frodo_mul_add_as(uint16_t *b, const uint16_t *st) {
  load_secret_rows(st);
  for (int i = 0; i < FRODO_N; i++) {
    frodo_fetch_a(public_row.entries, FRODO_ROW_PITCH, i, 1);
    add_dot_products(&b[i * FRODO_NBAR], 1);
  }
}

void frodo_mul_add_sa(uint16_t *b, const uint16_t *s) {
  load_secret_rows(b);
  for (int i = 0; i < FRODO_N; i++) {
    frodo_fetch_a(public_row.entries, FRODO_ROW_PITCH, i, 1);
    for (int k = 0; k < FRODO_NBAR; k++) {
      _cm_bcast16_m(&secret.sums, s[k * FRODO_N + i]);
      for (int j = 0; j < FRODO_ROW_LINES; j++) {
        csram_line_t *line = &secret.rows[k].lines[j];
        _cm_copy_rm(line);
        _cm_ffmac16_mmm(line, &public_row.lines[j], &secret.sums);
      }
    }
  }
  for (int k = 0; k < FRODO_NBAR; k++) {
    cslib_copy(&b[k * FRODO_N], secret.rows[k].entries, 2 * FRODO_N);
  }
}

void frodo_mul_add_sb(uint16_t *v, const uint16_t *s, const uint16_t *b) {
  load_secret_rows(s);
  for (int k = 0; k < FRODO_NBAR; k++) {
    for (int j = 0; j < FRODO_N; j++) public_row.entries[j] = b[j * FRODO_NBAR + k];
    add_dot_products(&v[k], FRODO_NBAR);
  }
}

void frodo_mul_add_bs(uint16_t *w, const uint16_t *b, const uint16_t *st) {
  load_secret_rows(st);
  for (int i = 0; i < FRODO_NBAR; i++) {
    cslib_copy(public_row.entries, &b[i * FRODO_N], 2 * FRODO_N);
    add_dot_products(&w[i * FRODO_NBAR], 1);
  }
}

void frodo_products_wipe(void) {
  cslib_wipe_lines(&secret, sizeof secret);
  csram_scrub();
}

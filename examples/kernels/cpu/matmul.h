// The tuned CPU code of matmul: out[8][W] = a[8][8] x b[8][W].
#ifndef CPU_MATMUL_H
#define CPU_MATMUL_H

#include "instructions.h"

// A load reaches 2 KiB either way, so a pointer to the third of four rows serves them all.
typedef struct {
  element_t *upper, *lower;
} columns_t;

INLINE columns_t columns_of(const element_t matrix[8][W]) {
  return (columns_t){HIDDEN((element_t *)matrix[2]), HIDDEN((element_t *)matrix[6])};
}

INLINE element_t *at(columns_t from, int row, int column) {
  return (row < 4 ? from.upper : from.lower) + (row % 4 - 2) * W + column;
}

INLINE columns_t moved(columns_t from, int columns) {
  return (columns_t){HIDDEN(from.upper + columns), HIDDEN(from.lower + columns)};
}

// The products that one multiplication sums.
#if CSRAM_HAS_COREV
#define TERMS (32 / BITS)
#else
#define TERMS (BITS == 8 ? 2 : 1)
#endif

#if TERMS == 1
// Two rows of a stay in registers while b goes by.
INLINE void tuned_matmul(element_t out[8][W], const element_t a[8][8], const element_t b[8][W]) {
  enum { TURN = 32 };
  for (int row = 0; row < 8; row += 2) {
    uint32_t held[2][8];
    UNROLLED for (int k = 0; k < 16; k++) held[k / 8][k % 8] = load_element(&a[row + k / 8][k % 8]);
    columns_t from = columns_of(b);
    for (element_t *to = out[row]; to != out[row + 1]; to = HIDDEN(to + TURN)) {
      UNROLLED for (int j = 0; j < TURN; j++) {
        uint32_t sums[2] = {0};
        UNROLLED for (int k = 0; k < 8; k += 2) {
          const uint32_t x = load_element(at(from, k, j)), y = load_element(at(from, k + 1, j));
          UNROLLED for (int i = 0; i < 2; i++) {
            sums[i] = k ? add_dot(sums[i], held[i][k], x) : dot(held[i][k], x);
            sums[i] = add_dot(sums[i], held[i][k + 1], y);
          }
        }
        store_element(to + j, sums[0]);
        store_element(to + W + j, sums[1]);
      }
      from = moved(from, TURN);
    }
  }
}

#else
// Columns of b stay in sixteen registers, TERMS entries to a word, while a goes by.
enum { WORDS = 8 / TERMS, COLUMNS = 16 / WORDS, TURN = 16 };

// Packs rows `row` to `row` + TERMS - 1 of the four columns from `first`, a column to a word.
INLINE void load_columns(uint32_t columns[4], columns_t from, int row, int first) {
#if !CSRAM_HAS_COREV
  // A product of two pairs of bytes, (x + 2^24 y)(v + 2^24 u), has xu + yv in its top byte.
  UNROLLED for (int j = 0; j < 4; j++) {
    const uint32_t u = load_unsigned_byte(at(from, row, first + j));
    const uint32_t v = load_unsigned_byte(at(from, row + 1, first + j));
    columns[j] = add(v, u << 24);
  }
#elif BITS == 16
  uint32_t words[4];
  UNROLLED for (int i = 0; i < 4; i++) words[i] = load_word(at(from, row + i % 2, first + (i & 2)));
  UNROLLED for (int j = 0; j < 4; j += 2) {
    columns[j] = cv_pack(words[j + 1], words[j]);
    columns[j + 1] = cv_pack_h(words[j + 1], words[j]);
  }
#else
  uint32_t rows[4];
  UNROLLED for (int i = 0; i < 4; i++) rows[i] = load_word(at(from, row + i, first));
  const uint32_t upper[] = {cv_pack(rows[1], rows[0]), cv_pack_h(rows[1], rows[0])};
  const uint32_t lower[] = {cv_pack(rows[3], rows[2]), cv_pack_h(rows[3], rows[2])};
  UNROLLED for (int j = 0; j < 4; j++) {
    columns[j] = cv_shuffle2_b(upper[j / 2], lower[j / 2], j % 2 ? ODD_BYTES : EVEN_BYTES);
  }
#endif
}

// Stores a word of results, each the product of the row and one of the columns.
INLINE void store_products(element_t *to, const uint32_t row[WORDS], uint32_t held[][WORDS]) {
  uint32_t sums[PER_WORD];
  UNROLLED for (int j = PER_WORD - 1; j >= 0; j--) {
    sums[j] = dot(row[0], held[j][0]);
    UNROLLED for (int k = 1; k < WORDS; k++) sums[j] = add_dot(sums[j], row[k], held[j][k]);
#if !CSRAM_HAS_COREV
    j == 3 ? store_word(to, sums[j]) : store_element(to + j, sums[j] >> 24);
#elif BITS == 16
    store_element(to + j, sums[j]);
#else
    if (j == 2) sums[3] = cv_packhi_b(sums[3], sums[3], sums[2]);
    if (j == 0) store_word(to, cv_packlo_b(sums[3], sums[1], sums[0]));
#endif
  }
}

INLINE void tuned_matmul(element_t out[8][W], const element_t a[8][8], const element_t b[8][W]) {
#if CSRAM_HAS_COREV
  const uint32_t (*packed)[WORDS] = (const void *)a;
#else
  uint32_t packed[8][WORDS];
  UNROLLED for (int i = 0; i < 8; i++) {
    UNROLLED for (int k = 0; k < WORDS; k++) {
      packed[i][k] = (uint8_t)a[i][2 * k] | (uint32_t)a[i][2 * k + 1] << 24;
    }
  }
#endif
  columns_t from = columns_of(b), to = columns_of(out);
  for (; to.upper != out[3]; from = moved(from, TURN), to = moved(to, TURN)) {
    UNROLLED for (int first = 0; first < TURN; first += COLUMNS) {
      uint32_t held[COLUMNS][WORDS], columns[4], row[WORDS];
      UNROLLED for (int k = 0; k < WORDS; k++) {
        UNROLLED for (int j = 0; j < COLUMNS; j++) {
          if (j % 4 == 0) load_columns(columns, from, k * TERMS, first + j);
          held[j][k] = columns[j % 4];
        }
      }
      UNROLLED for (int i = 0; i < 8; i++) {
#if CSRAM_HAS_COREV
        packed = HIDDEN(packed);
#endif
        UNROLLED for (int k = 0; k < WORDS; k++) row[k] = load_word(&packed[i][k]);
        UNROLLED for (int j = 0; j < COLUMNS; j += PER_WORD) {
          store_products(at(to, i, first + j), row, held + j);
        }
      }
    }
  }
}
#endif

#endif

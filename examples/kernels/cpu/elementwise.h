// The tuned CPU code of the five elementwise kernels: a word at a time, in unrolled loops.
#ifndef CPU_ELEMENTWISE_H
#define CPU_ELEMENTWISE_H

#include "instructions.h"

// Stores the results for one word of each operand.
typedef void word_kernel_t(element_t *out, uint32_t a, uint32_t b);

// `b` is null for a kernel with one operand. `count` is a multiple of W.
INLINE void map_words(word_kernel_t *kernel, element_t *out, const element_t *a, const element_t *b,
                      int count) {
  enum { TURN = CSRAM_HAS_COREV ? W : W / 2 };
  const int has_b = b != NULL;
  for (const element_t *const end = a + count; a != end; a += TURN, out += TURN) {
    UNROLLED for (int i = 0, j = PER_WORD; i < TURN; i += 2 * PER_WORD, j += 2 * PER_WORD) {
      const uint32_t a_i = load_word(a + i), b_i = has_b ? load_word(b + i) : 0;
      const uint32_t a_j = load_word(a + j), b_j = has_b ? load_word(b + j) : 0;
      kernel(out + i, a_i, b_i);
      kernel(out + j, a_j, b_j);
    }
    if (has_b) b += TURN;
  }
}

#define SIGN_BITS IN_EACH_LANE(1u << (BITS - 1))

static inline void xor_word(element_t *out, uint32_t a, uint32_t b) { store_word(out, a ^ b); }

static inline void add_word(element_t *out, uint32_t a, uint32_t b) {
#if CSRAM_HAS_COREV
  store_word(out, cv_add(a, b));
#elif BITS == 8
  // Without their top bits, the lanes cannot carry into each other.
  store_word(out, ((a & ~SIGN_BITS) + (b & ~SIGN_BITS)) ^ ((a ^ b) & SIGN_BITS));
#else
  if (BITS == 16) store_word(out, (a & 0xFFFF0000) + b);
  store_element(out, a + b);
#endif
}

static inline void multiply_word(element_t *out, uint32_t a, uint32_t b) {
#if CSRAM_HAS_COREV && BITS == 8
  const uint32_t odd_a = a >> 8, odd_b = b >> 8;
  const uint32_t first = a * b, lower = cv_packlo_b(first, odd_a * odd_b, first);
  store_word(out, cv_packhi_b(lower, cv_mulhhu(odd_a, odd_b), cv_mulhhu(a, b)));
#elif CSRAM_HAS_COREV && BITS == 16
  store_word(out, cv_pack(cv_mulhhu(a, b), a * b));
#else
  UNROLLED for (int i = 0; i < PER_WORD; i++) {
    store_element(out + i, (a >> i * BITS) * (b >> i * BITS));
  }
#endif
}

static inline void relu_word(element_t *out, uint32_t a, uint32_t unused) {
  (void)unused;
#if CSRAM_HAS_COREV
  store_word(out, cv_max(a, 0));
#elif BITS == 32
  store_word(out, multiply(a, (int32_t)a > 0));
#else
  const uint32_t positive = ~a & SIGN_BITS;
  store_word(out, a & (positive - (positive >> (BITS - 1))));
#endif
}

static inline void leaky_relu_word(element_t *out, uint32_t a, uint32_t unused) {
  (void)unused;
#if CSRAM_HAS_COREV
  store_word(out, cv_max(a, cv_sra(a, IN_EACH_LANE(5))));
#elif BITS == 32
  store_word(out, (int32_t)a >> ((int32_t)a >> 31 & 5));
#else
  const uint32_t lane = (1u << BITS) - 1;
  const uint32_t negative = multiply(a >> (BITS - 1) & IN_EACH_LANE(1), lane);
  const uint32_t shifted = a >> 5 | ~IN_EACH_LANE(lane >> 5);
  store_word(out, a ^ ((a ^ shifted) & negative));
#endif
}

#endif

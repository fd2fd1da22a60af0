// The tuned CPU code of maxpool.
#ifndef CPU_MAXPOOL_H
#define CPU_MAXPOOL_H

#include "instructions.h"

enum { TURN = CSRAM_HAS_COREV ? W / 2 : W / 8 };

#if CSRAM_HAS_COREV
// Makes TURN results from the row at `top` and the next.
INLINE void pool(element_t *out, const element_t *top) {
  UNROLLED for (int j = 0; j < TURN; j += PER_WORD) {
    uint32_t x[4];
    UNROLLED for (int i = 0; i < 4; i++) x[i] =
        load_word(top + i % 2 * W + 2 * j + i / 2 * PER_WORD);
    const uint32_t left = cv_max(x[0], x[1]), right = cv_max(x[2], x[3]);
#if BITS == 8
    const uint32_t even = cv_shuffle2_b(left, right, EVEN_BYTES);
    store_word(out + j, cv_max(even, cv_shuffle2_b(left, right, ODD_BYTES)));
#elif BITS == 16
    store_word(out + j, cv_max(cv_pack(right, left), cv_pack_h(right, left)));
#else
    store_word(out + j, cv_max(left, right));
#endif
  }
}

#else
// With no instruction for a maximum, branches are fastest: the place in the code says which value
// leads, so none is moved. Compressed code would misalign their targets, at a cycle each.
INLINE void pool(element_t *out, const element_t *top) {
  // clang-format off
  __asm__ volatile(
      ".balign 4; .option push; .option norvc; .set .Lat, 0; .rept %[turn]\n"
      LOAD_ELEMENT " t0, 2 * .Lat(%[top])\n"
      LOAD_ELEMENT " t1, 2 * .Lat + %[size](%[top])\n"
      LOAD_ELEMENT " t2, 2 * .Lat + %[row](%[top])\n"
      LOAD_ELEMENT " t3, 2 * .Lat + %[row] + %[size](%[top])\n"
      "   blt t0, t1, 1f; blt t0, t2, 2f; blt t0, t3, 3f; " STORE_ELEMENT " t0, .Lat(%[out]); j 4f\n"
      "1:                 blt t1, t2, 2f; blt t1, t3, 3f; " STORE_ELEMENT " t1, .Lat(%[out]); j 4f\n"
      "2:                                 blt t2, t3, 3f;  mv t3, t2\n"
      "3: " STORE_ELEMENT " t3, .Lat(%[out])\n"
      "4: .set .Lat, .Lat + %[size]; .endr; .option pop"
      :
      : [out] "r"(out), [top] "r"(top), [turn] "i"(TURN), [size] "i"(BITS / 8), [row] "i"(ROW_BYTES)
      : "t0", "t1", "t2", "t3", "memory");
  // clang-format on
}
#endif

INLINE void tuned_maxpool(element_t out[8][W / 2], const element_t a[16][W]) {
  for (int row = 0; row < 8; row++) {
    const element_t *top = a[2 * row];
    for (element_t *to = out[row]; to != out[row + 1]; to += TURN, top += 2 * TURN) pool(to, top);
  }
}

#endif

// The steps of instructions_rv32.h, with the CORE-V extensions. GNU as does not know their names.
#ifndef MLKEM_IN_RAM_INSTRUCTIONS_COREV_H
#define MLKEM_IN_RAM_INSTRUCTIONS_COREV_H

// A reduction is one instruction, which rounds. It takes an excess from -579,000 to 645,000, so
// nothing is lifted. With an excess below 0, `residue` may give q for 0.
#define FRACTION(z) FRACTION_NEAREST(z)
CSLIB_INLINE uint32_t lift_of(unsigned multiples) {
  (void)multiples;
  return 0;
}

// `encoding` is the opcode and funct3. The second form also reads its destination.
#define COREV(encoding, funct7, a, b)                                                          \
  ({                                                                                           \
    uint32_t rd_;                                                                              \
    __asm__(".insn r " encoding ", %3, %0, %1, %2" : "=r"(rd_) : "r"(a), "r"(b), "i"(funct7)); \
    rd_;                                                                                       \
  })
#define COREV_ONTO(encoding, funct7, sum, a, b)                                                \
  ({                                                                                           \
    __asm__(".insn r " encoding ", %3, %0, %1, %2" : "+r"(sum) : "r"(a), "r"(b), "i"(funct7)); \
    sum;                                                                                       \
  })

CSLIB_INLINE uint32_t residue(uint32_t fraction, uint32_t q) {
  return COREV("0x5B, 5", 0x60 + 16, fraction, q);  // cv.mulhhuRN
}

CSLIB_INLINE uint32_t signed_residue(uint32_t fraction, uint32_t q) {
  return COREV("0x5B, 4", 0x60 + 16, fraction, q);  // cv.mulhhsRN
}

CSLIB_INLINE uint32_t reducer(void) { return OPAQUE((uint32_t)Q << 16); }

CSLIB_INLINE uint32_t add_product(uint32_t sum, uint32_t a, uint32_t b) {
  return COREV_ONTO("0x2B, 3", 0x48, sum, a, b);  // cv.mac
}

CSLIB_INLINE uint32_t subtract_product(uint32_t sum, uint32_t a, uint32_t b) {
  return COREV_ONTO("0x2B, 3", 0x49, sum, a, b);  // cv.msu
}

CSLIB_INLINE uint32_t add_and_shift(uint32_t a, uint32_t b, unsigned shift) {
  return COREV("0x5B, 2", 0x20 + shift, a, b);  // cv.adduN
}

CSLIB_INLINE uint32_t bits_at(uint32_t word, unsigned at, unsigned bits) {
  uint32_t value;  // by cv.extractu
  __asm__(".insn i 0x5B, 0, %0, %1, %2"
          : "=r"(value)
          : "r"(word), "i"(1024 + 32 * (bits - 1) + at));
  return value;
}

CSLIB_INLINE uint32_t with_bits_at(uint32_t word, uint32_t value, unsigned at, unsigned bits) {
  __asm__(".insn i 0x5B, 0, %0, %1, %2"
          : "+r"(word)
          : "r"(value), "i"(-2048 + 32 * (bits - 1) + at));  // cv.insert
  return word;
}

CSLIB_INLINE uint32_t bits_across(uint32_t word, uint32_t next, unsigned at, unsigned bits) {
  return with_bits_at(word >> at, next, 32 - at, at + bits - 32);
}

CSLIB_INLINE uint32_t twelves_apart(uint32_t word, unsigned at) {
  return with_bits_at(bits_at(word, at, 12), word >> (at + 12), 16, 12);
}

// What the dot products for c[0] and c[1] take.
typedef struct {
  uint32_t halves[2];
} multiplier;

CSLIB_INLINE uint32_t side_by_side(uint32_t low, uint32_t high) {
  return COREV("0x7B, 0", 0x78, high, low);  // cv.pack
}

CSLIB_INLINE multiplier multiplier_of(uint32_t b0, uint32_t b1, uint32_t b1_gamma) {
  return (multiplier){{side_by_side(b0, b1_gamma), side_by_side(b1, b0)}};
}

CSLIB_INLINE void sum_of_products(uint32_t c[2], bool adds, uint32_t lift, const uint16_t *a,
                                  const multiplier b[MLKEM_K]) {
  (void)lift;
  uint32_t both[MLKEM_K];
  UNROLLED for (unsigned k = 0; k < MLKEM_K; k++) both[k] = *(const pair *)(a + MLKEM_N * k);
  UNROLLED for (unsigned k = 0; k < MLKEM_K; k++) {
    UNROLLED for (unsigned j = 0; j < 2; j++) {
      c[j] = adds || k ? COREV_ONTO("0x7B, 0", 0x4C, c[j], both[k], b[k].halves[j])  // cv.sdotup.h
                       : COREV("0x7B, 0", 0x40, both[k], b[k].halves[j]);            // cv.dotup.h
    }
  }
}

#endif

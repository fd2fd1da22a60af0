// A by xoshiro128** 1.1 on the CPU, which is not FrodoKEM. The seed is the state, and the rows are
// one stream.
#include "../../lib/bytes.h"
#include "../../lib/constant_time.h"
#include "gen_a.h"

enum { UNROLLED = FRODO_N % 64 ? 8 : 32 };  // outputs, of two entries each

typedef struct {
  uint32_t a, b, c, d;
} xoshiro_state;

static xoshiro_state state;

static inline uint32_t rotate_left(uint32_t word, int amount) {
#if CSRAM_HAS_COREV
  __asm__(".insn r 0x2B, 3, 0x20, %0, %1, %2"
          : "=r"(word)
          : "r"(word), "r"(32 - amount));  // cv.ror
  return word;
#else
  return word << amount | word >> (32 - amount);
#endif
}

void frodo_gen_a_begin(const uint8_t *seed_a) { cslib_copy(&state, seed_a, sizeof state); }

void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  (void)first;
  // Kept opaque, or the compiler would turn each one-cycle multiply into a shift and an add.
  const uint32_t five = cslib_opaque(5), nine = cslib_opaque(9);
  xoshiro_state s = state;
  for (; count > 0; count--, rows += pitch) {
    for (uint16_t *out = rows; out != rows + FRODO_N; out += 2 * UNROLLED) {
#pragma GCC unroll 32
      for (int i = 0; i < UNROLLED; i++) {
        cslib_store32(out + 2 * i, rotate_left(s.b * five, 7) * nine);
        const uint32_t ac = s.a ^ s.c, bd = s.b ^ s.d;
        s = (xoshiro_state){s.a ^ bd, s.b ^ ac, ac ^ s.b << 9, rotate_left(bd, 11)};
      }
    }
  }
  state = s;
}

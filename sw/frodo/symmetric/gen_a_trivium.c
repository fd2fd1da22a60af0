// A by Trivium on the CPU, which is not FrodoKEM. The seed and four bytes of zeros are the key and
// the IV, and the rows are one keystream, made 32 bits at a time.
#include "../../lib/bytes.h"
#include "gen_a.h"

enum { UNROLLED = 8, WARM_UP_WORDS = 1152 / 32 };

// The last 128 bits that entered one of the three shift registers, oldest lowest.
typedef struct {
  uint32_t words[4];
} history;

typedef struct {
  history a, b, c;  // s1 to s93, s94 to s177, and s178 to s288
} trivium_state;

static trivium_state state;

// What a register's cell `number`, from 1, holds in the next 32 steps.
static inline uint32_t tap(history h, int number) {
  const int word = (128 - number) / 32, shift = (128 - number) % 32;
  return h.words[word] >> shift ^ h.words[word + 1] << (32 - shift);
}

static inline history shifted(history h, uint32_t entering) {
  return (history){{h.words[1], h.words[2], h.words[3], entering}};
}

static inline __attribute__((always_inline)) uint32_t next_word(trivium_state *s) {
  const history a = s->a, b = s->b, c = s->c;
  const uint32_t from_a = tap(a, 66) ^ tap(a, 93);
  const uint32_t from_b = tap(b, 69) ^ tap(b, 84);
  const uint32_t from_c = tap(c, 66) ^ tap(c, 111);
  s->a = shifted(a, from_c ^ (tap(c, 109) & tap(c, 110)) ^ tap(a, 69));
  s->b = shifted(b, from_a ^ (tap(a, 91) & tap(a, 92)) ^ tap(b, 78));
  s->c = shifted(c, from_b ^ (tap(b, 82) & tap(b, 83)) ^ tap(c, 87));
  return from_a ^ from_b ^ from_c;
}

void frodo_gen_a_begin(const uint8_t *seed_a) {
  enum { KEY_BYTES = 10, FIRST_80_CELLS = sizeof(history) - KEY_BYTES };
  state = (trivium_state){.c = {{7u << (128 - 111)}}};
  cslib_copy((uint8_t *)&state.a + FIRST_80_CELLS, seed_a, KEY_BYTES);
  cslib_copy((uint8_t *)&state.b + FIRST_80_CELLS, seed_a + KEY_BYTES,
             FRODO_SEED_A_BYTES - KEY_BYTES);
  for (int i = 0; i < WARM_UP_WORDS; i++) next_word(&state);
}

void frodo_gen_a_rows(uint16_t *rows, size_t pitch, unsigned first, unsigned count) {
  (void)first;
  trivium_state s = state;
  for (; count > 0; count--, rows += pitch) {
    for (uint16_t *out = rows; out != rows + FRODO_N; out += 2 * UNROLLED) {
#pragma GCC unroll 8
      for (int i = 0; i < UNROLLED; i++) cslib_store32(out + 2 * i, next_word(&s));
    }
  }
  state = s;
}

// The block copy, a word at a time.
#include "blocks.h"

#include "../lib/bytes.h"

enum { BURST = 32 };  // entries

static inline __attribute__((always_inline)) void copy_run(uint16_t *to, const uint16_t *from,
                                                           int entries) {
  // Two loads, then two stores: using a word in the cycle after its load would stall.
#pragma GCC unroll 8
  for (int at = 0; at < entries; at += 4) {
    const uint32_t first = cslib_load32(from + at), second = cslib_load32(from + at + 2);
    cslib_store32(to + at, first);
    cslib_store32(to + at + 2, second);
  }
}

void lwe_copy_block(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t rows,
                    size_t columns) {
  for (size_t row = 0; row < rows; row++) {
    uint16_t *out = (uint16_t *)to + row * to_pitch;
    const uint16_t *in = (const uint16_t *)from + row * from_pitch, *const end = in + columns;
    for (; end - in >= BURST; in += BURST, out += BURST) copy_run(out, in, BURST);
    if (in == end) continue;
    for (; end - in >= 4; in += 4, out += 4) copy_run(out, in, 4);
    while (in != end) *out++ = *in++;
  }
}

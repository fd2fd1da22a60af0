// Word-wise copying and wiping.
#include "bytes.h"

enum { BURST_BYTES = 64 };

void cslib_copy(void *to, const void *from, size_t length) {
  uint8_t *out = to;
  const uint8_t *in = from;
  const uint8_t *const end = in + length;
  for (const uint8_t *stop = end - length % BURST_BYTES; in != stop; in += BURST_BYTES) {
    // Two loads, then two stores: using a word in the cycle after its load would stall.
#pragma GCC unroll 16
    for (int at = 0; at < BURST_BYTES; at += 8) {
      const uint32_t first = cslib_load32(in + at), second = cslib_load32(in + at + 4);
      cslib_store32(out + at, first);
      cslib_store32(out + at + 4, second);
    }
    out += BURST_BYTES;
  }
  for (; end - in >= 4; in += 4, out += 4) cslib_store32(out, cslib_load32(in));
  while (in != end) *out++ = *in++;
}

void cslib_wipe(void *buffer, size_t length) {
  uint8_t *out = buffer;
  uint8_t *const end = out + length;
  for (uint8_t *stop = end - length % BURST_BYTES; out != stop; out += BURST_BYTES) {
#pragma GCC unroll 16
    for (int at = 0; at < BURST_BYTES; at += 4) cslib_store32(out + at, 0);
  }
  for (; out != end; out += 4) cslib_store32(out, 0);
  __asm__ volatile("" : : "r"(buffer) : "memory");
}

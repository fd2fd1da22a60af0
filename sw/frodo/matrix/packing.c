// Packing and unpacking. Eight entries fill whole bytes, so with a group's loop unrolled every
// shift is a constant.
#include "matrix/packing.h"

#include "params.h"

enum { GROUP_ENTRIES = 16, GROUP_BYTES = GROUP_ENTRIES * FRODO_LOG_Q / 8 };

void frodo_pack_entries(uint8_t *restrict bytes, const uint16_t *restrict entries, size_t count) {
  for (const uint16_t *end = entries + count; entries != end; entries += GROUP_ENTRIES) {
#pragma GCC unroll 32
    for (int i = 0; i < GROUP_BYTES; i++) {
      const uint16_t *entry = &entries[8 * i / FRODO_LOG_Q];
      const int bits_left = FRODO_LOG_Q - 8 * i % FRODO_LOG_Q;
      if (bits_left >= 8) {
        bytes[i] = entry[0] >> (bits_left - 8);
      } else {
        const int taken = 8 - bits_left;
        bytes[i] = entry[0] << taken | (entry[1] >> (FRODO_LOG_Q - taken) & ((1 << taken) - 1));
      }
    }
    bytes += GROUP_BYTES;
  }
}

void frodo_unpack_entries(uint16_t *restrict entries, const uint8_t *restrict bytes, size_t count) {
  for (const uint16_t *end = entries + count; entries != end; entries += GROUP_ENTRIES) {
    uint32_t window = 0;  // the latest bytes read; older ones fall off the top
#pragma GCC unroll 32
    for (int i = 0; i < GROUP_BYTES; i++) {
      window = window << 8 | bytes[i];
      const int bits_read = 8 * (i + 1), surplus = bits_read % FRODO_LOG_Q;
      if (surplus < 8) entries[bits_read / FRODO_LOG_Q - 1] = window >> surplus;
    }
    bytes += GROUP_BYTES;
  }
}

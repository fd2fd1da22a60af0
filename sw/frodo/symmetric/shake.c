// The SHAKE sponge around the bit-interleaved permutation.
#include "bytes.h"
#include "symmetric/keccak.h"

enum { LANE_BYTES = 8 };

// The padding's first byte; 0x06 makes this SHA-3.
#ifndef KECCAK_PADDING
#define KECCAK_PADDING 0x1F
#endif

// For shifts of 1, 2, 4, 8 and 16: the bits whose position has that bit clear.
static const uint32_t kLowerBits[] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};

// Exchanges which word a bit is in with bit `level` of its position. Levels 0 to 4 in turn take a
// lane from (even, odd) to (low, high), and levels 4 to 0 take it back.
static inline void exchange(uint32_t *first, uint32_t *second, int level) {
  const uint32_t changed = (*first >> (1 << level) ^ *second) & kLowerBits[level];
  *second ^= changed;
  *first ^= changed << (1 << level);
}

static void absorb(keccak_lane *lane, const uint8_t *in, size_t length) {
  for (const uint8_t *end = in + length; in < end; in += LANE_BYTES, lane++) {
    uint32_t first = frodo_load32(in), second = frodo_load32(in + 4);
#pragma GCC unroll 5
    for (int level = 4; level >= 0; level--) exchange(&first, &second, level);
    lane->even ^= first;
    lane->odd ^= second;
  }
}

static inline void squeeze_lane(uint8_t *out, const keccak_lane *lane) {
  uint32_t first = lane->even, second = lane->odd;
#pragma GCC unroll 5
  for (int level = 0; level <= 4; level++) exchange(&first, &second, level);
  frodo_store32(out, first);
  frodo_store32(out + 4, second);
}

static void squeeze(uint8_t *out, const keccak_lane *state, size_t length) {
  if (length == SHAKE128_RATE) {  // nearly all output is whole blocks of A
#pragma GCC unroll 21
    for (int i = 0; i < SHAKE128_RATE / LANE_BYTES; i++) {
      squeeze_lane(out + LANE_BYTES * i, &state[i]);
    }
  } else {
    for (const uint8_t *end = out + length; out != end; out += LANE_BYTES) {
      squeeze_lane(out, state++);
    }
  }
}

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

void shake(size_t rate, void *out, size_t length, const frodo_piece *pieces, size_t piece_count) {
  keccak_lane state[KECCAK_LANES];
  frodo_wipe(state, sizeof state);

  uint8_t block[SHAKE128_RATE + LANE_BYTES] FRODO_WORD_ALIGNED;  // with room for the padding
  size_t filled = 0;
  for (const frodo_piece *piece = pieces; piece != pieces + piece_count; piece++) {
    for (size_t done = 0, step; done < piece->length; done += step) {
      step = smaller(piece->length - done, rate - filled);
      frodo_copy(block + filled, (const uint8_t *)piece->bytes + done, step);
      filled += step;
      if (filled == rate) {
        absorb(state, block, rate);
        keccak_f1600(state);
        filled = 0;
      }
    }
  }
  frodo_store32(block + filled, KECCAK_PADDING);
  frodo_store32(block + filled + 4, 0);
  absorb(state, block, filled + 1);
  state[rate / LANE_BYTES - 1].odd ^= 1u << 31;  // the padding's last bit

  for (size_t done = 0; done < length; done += rate) {
    keccak_f1600(state);
    squeeze((uint8_t *)out + done, state, smaller(length - done, rate));
  }
}

// FIPS 202 on the CPU: a sponge around the bit-interleaved permutation.
#include <stdbool.h>

#include "bytes.h"
#include "fips202.h"
#include "keccak_f1600.h"

enum { LANE_BYTES = 8, SHAKE128_RATE = 168 };

static struct {
  cslib_keccak_lane lanes[CSLIB_KECCAK_LANES];
  uint8_t part[LANE_BYTES];  // a lane that is only partly absorbed or squeezed
  size_t rate;
  size_t used;  // bytes of this block: below `rate` when absorbing, at most `rate` when squeezing
  uint8_t padding;
  bool squeezing;
} sponge;

// For shifts of 1, 2, 4, 8 and 16: the bits whose position has that bit clear.
static const uint32_t kLowerBits[] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};

// Exchanges which word a bit is in with bit `level` of its position. Levels 0 to 4 in turn take a
// lane from (even, odd) to (low, high), and levels 4 to 0 take it back.
static inline void exchange(uint32_t *first, uint32_t *second, int level) {
  const uint32_t changed = (*first >> (1 << level) ^ *second) & kLowerBits[level];
  *second ^= changed;
  *first ^= changed << (1 << level);
}

static inline void absorb_lane(cslib_keccak_lane *lane, const uint8_t *in) {
  uint32_t first = cslib_load32(in), second = cslib_load32(in + 4);
#pragma GCC unroll 5
  for (int level = 4; level >= 0; level--) exchange(&first, &second, level);
  lane->even ^= first;
  lane->odd ^= second;
}

static inline void squeeze_lane(uint8_t *out, const cslib_keccak_lane *lane) {
  uint32_t first = lane->even, second = lane->odd;
#pragma GCC unroll 5
  for (int level = 0; level <= 4; level++) exchange(&first, &second, level);
  cslib_store32(out, first);
  cslib_store32(out + 4, second);
}

// How many of `length` bytes make whole lanes of this block, from byte `used` on.
static inline size_t whole_lanes(size_t used, size_t length) {
  if (used % LANE_BYTES) return 0;
  const size_t room = sponge.rate - used;
  return length < room ? length - length % LANE_BYTES : room;
}

static inline cslib_keccak_lane *lane_at(size_t used) { return &sponge.lanes[used / LANE_BYTES]; }

static inline void absorb_part(cslib_keccak_lane *lane) {
  absorb_lane(lane, sponge.part);
  cslib_store32(sponge.part, 0);
  cslib_store32(sponge.part + 4, 0);
}

static inline void end_message(void) {
  sponge.part[sponge.used % LANE_BYTES] = sponge.padding;
  absorb_part(lane_at(sponge.used));
  lane_at(sponge.rate - 1)->odd ^= 1u << 31;  // the padding's last bit
  sponge.used = sponge.rate;
  sponge.squeezing = true;
}

// Lattice schemes draw their matrices from SHAKE128, so such blocks are nearly all output.
static void squeeze_shake128_block(uint8_t *out) {
#pragma GCC unroll 21
  for (int i = 0; i < SHAKE128_RATE / LANE_BYTES; i++) {
    squeeze_lane(out + LANE_BYTES * i, &sponge.lanes[i]);
  }
}

void cslib_fips202_begin(uint32_t function) {
  cslib_fips202_wipe();
  sponge.rate = (function >> 8) * LANE_BYTES;  // undoes CSRAM_SPONGE
  sponge.padding = (uint8_t)function;
}

void cslib_fips202_absorb(const void *bytes, size_t length) {
  const uint8_t *in = bytes;
  size_t used = sponge.used;
  while (length) {
    cslib_keccak_lane *lane = lane_at(used);
    const size_t step = whole_lanes(used, length);
    if (step) {
      for (const uint8_t *end = in + step; in != end; in += LANE_BYTES) absorb_lane(lane++, in);
      used += step;
      length -= step;
    } else {
      do sponge.part[used++ % LANE_BYTES] = *in++;
      while (--length && used % LANE_BYTES);
      if (used % LANE_BYTES == 0) absorb_part(lane);
    }
    if (used == sponge.rate) {
      cslib_keccak_f1600(sponge.lanes);
      used = 0;
    }
  }
  sponge.used = used;
}

void cslib_fips202_squeeze(void *bytes, size_t length) {
  if (!sponge.squeezing) end_message();
  uint8_t *out = bytes;
  size_t used = sponge.used;
  if (used == SHAKE128_RATE) {
    for (; length >= SHAKE128_RATE; out += SHAKE128_RATE, length -= SHAKE128_RATE) {
      cslib_keccak_f1600(sponge.lanes);
      squeeze_shake128_block(out);
    }
  }
  while (length) {
    if (used == sponge.rate) {
      cslib_keccak_f1600(sponge.lanes);
      used = 0;
    }
    const cslib_keccak_lane *lane = lane_at(used);
    const size_t step = whole_lanes(used, length);
    if (step) {
#pragma GCC unroll 4
      for (const uint8_t *end = out + step; out != end; out += LANE_BYTES)
        squeeze_lane(out, lane++);
      used += step;
      length -= step;
    } else {
      squeeze_lane(sponge.part, lane);
      do *out++ = sponge.part[used++ % LANE_BYTES];
      while (--length && used % LANE_BYTES);
    }
  }
  sponge.used = used;
}

// Unrolled, since every hash begins with it.
void cslib_fips202_wipe(void) {
#pragma GCC unroll 64
  for (size_t at = 0; at < sizeof sponge; at += 4) cslib_store32((uint8_t *)&sponge + at, 0);
  __asm__ volatile("" : : "m"(sponge));  // keeps the stores, even if nothing reads them
}

// The Keccak-f[1600] permutation on the CPU.
#ifndef CSLIB_KECCAK_F1600_H
#define CSLIB_KECCAK_F1600_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CSLIB_KECCAK_LANES = 25 };

// A 64-bit lane, bit-interleaved: its bits 0, 2, 4, ... and its bits 1, 3, 5, ...
typedef struct {
  uint32_t even, odd;
} cslib_keccak_lane;

// Permutes in place, in constant time. A copy of the state stays behind on the stack.
void cslib_keccak_f1600(cslib_keccak_lane state[CSLIB_KECCAK_LANES]);

#ifdef __cplusplus
}
#endif

#endif

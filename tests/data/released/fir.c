// A 16-bit FIR filter, y[i] = sum of taps[k] * x[i + k] modulo 2^16, with x and y in RAM: by one
// sequenced command, and by the CPU with eight outputs in registers.
//
//   csram run examples/fir.c sw/frodo/bytes.c --cflags '-Isw/frodo -fno-schedule-insns'
#include <string.h>

#include "bytes.h"
#include "csram.h"

enum { OUTPUTS = 2048, TAPS = 32, LANES = CSRAM_LANES16, AT_ONCE = 8 };

uint16_t x[OUTPUTS + TAPS] FRODO_WORD_ALIGNED, taps[TAPS] FRODO_WORD_ALIGNED;
uint16_t y[OUTPUTS] FRODO_WORD_ALIGNED;
static uint16_t expected[OUTPUTS];

static __attribute__((noinline)) void filter_on_cpu(uint16_t *restrict out) {
  for (const uint16_t *in = x; in != x + OUTPUTS; in += AT_ONCE, out += AT_ONCE) {
    uint32_t sums[AT_ONCE] = {0}, window[AT_ONCE];
#pragma GCC unroll 8
    for (int i = 0; i < AT_ONCE - 1; i++) window[i] = in[i];
#pragma GCC unroll 32
    for (int k = 0; k < TAPS; k++) {
      __asm__ volatile("" : : : "memory");  // or GCC would load everything first, and spill it
      const uint32_t tap = taps[k];
      window[(k + AT_ONCE - 1) % AT_ONCE] = in[k + AT_ONCE - 1];
#pragma GCC unroll 8
      for (int i = 0; i < AT_ONCE; i++) {
        sums[i] += tap * window[(k + i) % AT_ONCE];
        __asm__ volatile("" : "+r"(sums[i]));  // keeps the order written, which needs no spill
      }
    }
#pragma GCC unroll 8
    for (int i = 0; i < AT_ONCE; i++) out[i] = sums[i];
  }
}

// A line of outputs depends on SPAN inputs. Lane l of spread[j] is the tap between input j and
// output l, so the line is the sum of spread[j] times input j, and x never has to shift.
enum { SPAN = LANES + TAPS - 1 };

CSRAM_BANK(0) static csram_line_t spread[SPAN];
CSRAM_BANK(1) static uint16_t inputs[OUTPUTS + TAPS];
CSRAM_BANK(2) static csram_line_t outputs[OUTPUTS / LANES];
CSRAM_BANK(3) static uint16_t staged_taps[TAPS];

static void filter_in_memory(uint16_t *out) {
  frodo_copy(staged_taps, taps, sizeof taps);
  csram_loop(0, SPAN, 1, 0, 0);
  csram_repeat(1);
  _cm_bcast16_m(spread, 0);
  // csram_loop(level, count, then the strides of the destination, source 1 and source 2)
  csram_loop(0, TAPS, LANES, 0, 1);
  csram_loop(1, LANES, LANES + 1, 0, 0);
  csram_repeat(2);
  _cm_move16_mm(spread, staged_taps);
  frodo_copy(inputs, x, sizeof x);

  // Lines are released as the outermost loop passes them, so the copy below follows close behind.
  csram_loop(0, SPAN, 0, 1, 1);
  csram_loop(1, 1, 0, 0, 0);
  csram_loop(2, OUTPUTS / LANES, 1, 0, LANES);
  csram_reduce(3, CSRAM_REDUCE_FROM_ZERO);
  _cm_lmac16_mmm(outputs, spread, inputs);
  frodo_copy(out, outputs, sizeof outputs);
}

int main(void) {
  for (uint32_t i = 0; i < OUTPUTS + TAPS; i++) x[i] = (uint16_t)(i * 2654435761u >> 16);
  for (int k = 0; k < TAPS; k++) taps[k] = (uint16_t)(k * (TAPS - k) - 99);

  csram_region_begin("cpu");
  filter_on_cpu(expected);
  csram_region_end();

  csram_region_begin("csram");
  filter_in_memory(y);
  csram_region_end();

  return memcmp(y, expected, sizeof y) != 0;
}

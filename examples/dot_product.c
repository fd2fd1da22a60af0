// A first near-memory kernel: the dot product of two vectors of 16-bit numbers, modulo 2^16.
//
//   csram run examples/dot_product.c
#include <stdio.h>

#include "csram.h"

#define LENGTH 1024
#define LINES (LENGTH / CSRAM_LANES16)

// In different banks, so that one line of each can be read in the same cycle.
CSRAM_BANK(0) static csram_line_t x[LINES];
CSRAM_BANK(1) static csram_line_t y[LINES];
CSRAM_DATA static csram_line_t lane_sums;

// The C-SRAM is ordinary memory too, so the CPU can work on the same vectors.
static uint16_t dot_on_cpu(void) {
  uint32_t sum = 0;
  for (int line = 0; line < LINES; line++) {
#pragma GCC unroll 8
    for (int lane = 0; lane < CSRAM_LANES16; lane++) {
      sum += (uint32_t)x[line].u16[lane] * y[line].u16[lane];
    }
  }
  return (uint16_t)sum;
}

static uint16_t add_lane_sums(void) {
  uint16_t sum = 0;
  for (int lane = 0; lane < CSRAM_LANES16; lane++) sum += csram_read16(&lane_sums, lane);
  return sum;
}

// The letters after an instruction's name say where its destination and sources are: m for a line
// of memory, r for the internal register.
static uint16_t dot_in_memory(void) {
  _cm_bcast16_r(0);
  for (int line = 0; line < LINES; line++) _cm_ffmac16_rmm(&x[line], &y[line]);
  _cm_copy_mr(&lane_sums);
  return add_lane_sums();  // the loads wait for the copy by themselves
}

// Above, most of the time goes into turning addresses into line numbers. A _raw macro takes the
// numbers already packed, and one addition then steps both.
static uint16_t dot_in_memory_raw(void) {
  uint32_t sources = CSRAM_SOURCES(CSRAM_LINE_INDEX(x), CSRAM_LINE_INDEX(y));
  _cm_bcast16_r(0);
#pragma GCC unroll 16
  for (int line = 0; line < LINES; line++) {
    _cm_ffmac16_rmm_raw(sources);
    sources += CSRAM_SOURCES(1, 1);
  }
  _cm_copy_mr(&lane_sums);
  return add_lane_sums();
}

static uint16_t timed(const char *name, uint16_t (*kernel)(void)) {
  csram_region_begin(name);
  uint16_t result = kernel();
  csram_region_end();
  printf("%-9s %u\n", name, result);
  return result;
}

int main(void) {
  for (int i = 0; i < LENGTH; i++) {
    x[i / CSRAM_LANES16].u16[i % CSRAM_LANES16] = (uint16_t)(i * 40503 + 1);
    y[i / CSRAM_LANES16].u16[i % CSRAM_LANES16] = (uint16_t)(i * i + 7);
  }
  uint16_t expected = timed("cpu", dot_on_cpu);
  int wrong = timed("csram", dot_in_memory) != expected;
  wrong |= timed("csram_raw", dot_in_memory_raw) != expected;
  return wrong;
}

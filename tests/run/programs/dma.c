// Copies of every alignment and many lengths, rows in a loop, and the CPU at work in RAM meanwhile.
#include <stdio.h>
#include <string.h>

#include "csram_dma.h"

#define WORDS 1024

CSRAM_BANK(0) static uint8_t inside[4 * WORDS];
CSRAM_BANK(1) static uint8_t inverted[4 * WORDS];
static uint8_t from[4 * WORDS + 8], to[4 * WORDS + 8];
static volatile uint32_t tally[16];

static int copies_are_exact(void) {
  for (int skew = 0; skew < 16; skew++) {
    const int bytes = (skew * 29 + 3) % 70, in = skew % 4, out = 1 + skew / 4;
    memset(to, 0, 80);
    csram_dma_in(&inside[8], &from[in], bytes);
    csram_dma_out(&to[out], &inside[8], bytes);
    csram_dma_wait();
    if (memcmp(&to[out], &from[in], bytes) || to[out - 1] || to[out + bytes]) return 0;
  }
  return 1;
}

// Five rows of 13 bytes, two words apart in the array, come back in reverse order.
static int rows_are_reversed(void) {
  csram_loop(0, 5, 2, 0, 13);
  csram_repeat(1);
  csram_dma_in(inside, from, 13);
  csram_loop_signed(0, 5, 0, 2, -13);
  csram_repeat(1);
  csram_dma_out(&to[4 * 13], inside, 13);
  csram_dma_wait();
  for (int row = 0; row < 5; row++) {
    if (memcmp(&to[13 * row], &from[13 * (4 - row)], 13)) return 0;
  }
  return 1;
}

// With no wait between the three commands.
static int the_array_keeps_program_order(void) {
  csram_dma_in(inside, from, 256);
  csram_loop(0, 256 / CSRAM_LINE_BYTES, 1, 1, 0);
  csram_repeat(1);
  _cm_not_mm(inverted, inside);
  csram_dma_out(to, inverted, 256);
  for (int i = 0; i < 200; i++) tally[i % 16] += from[i];
  csram_dma_wait();
  for (int i = 0; i < 256; i++) {
    if ((to[i] ^ from[i]) != 0xFF) return 0;
  }
  return 1;
}

// Code that has already run is overwritten by a copy.
static int copied_code_runs(void) {
  static uint32_t code[2];
  int sum = 0;
  for (uint32_t value = 1; value <= 3; value++) {
    const uint32_t words[] = {value << 20 | 0x513, 0x8067};  // li a0, value; ret
    memcpy(inside, words, 8);
    csram_dma_out(code, inside, 8);
    csram_dma_wait();
    __asm__ volatile("fence.i");
    sum += ((int (*)(void))(uintptr_t)code)();
  }
  return sum == 6;
}

int main(void) {
  for (int i = 0; i < 300; i++) from[i] = 1 + i * 37 % 251;
  printf("%d %d %d %d\n", copies_are_exact(), rows_are_reversed(), the_array_keeps_program_order(),
         copied_code_runs());

  csram_region_begin("in");
  csram_dma_in(inside, from, 4 * WORDS);
  csram_region_end();
  csram_region_begin("out");
  csram_dma_out(to, inside, 4 * WORDS);
  csram_region_end();
  csram_region_begin("skewed");
  csram_dma_in(inside, &from[1], 2 * WORDS);
  csram_dma_out(&to[3], inside, 2 * WORDS);
  csram_region_end();
  return 0;
}

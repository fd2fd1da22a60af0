// Max pooling: the greatest element of each 2 x 2 square of an image.
//
//   csram run examples/kernels/maxpool.c --hw vector --define BITS=8
#include "cpu/maxpool.h"

#include "kernel.h"

WORD_ALIGNED element_t a[16][W] = {RANDOM_8_ROWS, RANDOM_8_ROWS};
WORD_ALIGNED element_t out_plain[8][W / 2], out_cpu[8][W / 2];
WORD_ALIGNED element_t out_csram[8][W / 2], out_csram_copies[8][W / 2];

static element_t max(element_t x, element_t y) { return x > y ? x : y; }

MEASURED void plain(void) {
  for (int i = 0; i < 8; i++) {
    for (int j = 0; j < W / 2; j++) {
      out_plain[i][j] = max(max(a[2 * i][2 * j], a[2 * i][2 * j + 1]),
                            max(a[2 * i + 1][2 * j], a[2 * i + 1][2 * j + 1]));
    }
  }
}

MEASURED void cpu(void) { tuned_maxpool(out_cpu, a); }

#if CSRAM_HAS_ALU
enum { OUT_LINES = ROW_LINES / 2 };

// Makes `rows` rows of z, in bank 1, from twice as many of x, in bank 0. A line takes 7 cycles.
static inline void pool_rows(element_t z[][W / 2], const element_t x[][W], int rows) {
  // Each step reads two banks and writes a third.
  CSRAM_BANK(1) static csram_line_t left[8][OUT_LINES];
  CSRAM_BANK(2) static csram_line_t right[8][OUT_LINES];
  CSRAM_BANK(3) static csram_line_t even[8][OUT_LINES];
  CSRAM_BANK(0) static csram_line_t odd[8][OUT_LINES];

  // The greater of two rows, for the left and the right line of each pair.
  // csram_loop(level, count, then the strides of the destination, source 1 and source 2)
  csram_loop(0, OUT_LINES, 1, 2, 2);
#pragma GCC unroll 8
  for (int i = 0; i < rows; i++) {
    csram_repeat(1);
    SIZED(_cm_max, _mmm)(left[i], x[2 * i], x[2 * i + 1]);
    csram_repeat(1);
    SIZED(_cm_max, _mmm)(right[i], x[2 * i] + LANES, x[2 * i + 1] + LANES);
  }

  // Then the greater of each even column and the next.
  csram_loop(0, rows * OUT_LINES, 1, 1, 1);
  csram_repeat(1);
  SIZED(_cm_unziplo, _mmm)(even, left, right);
  csram_repeat(1);
  SIZED(_cm_unziphi, _mmm)(odd, left, right);
  csram_repeat(1);
  SIZED(_cm_max, _mmm)(z, even, odd);
}

CSRAM_BANK(0) static element_t x[16][W];
CSRAM_BANK(1) static element_t z[8][W / 2];

static void place_operands(void) { csram_dma_in(x, a, sizeof a); }

static void fetch_result(void) { csram_dma_out(out_csram, z, sizeof z); }

MEASURED void csram(void) { pool_rows(z, x, 8); }

// The ALU pools two rows while the DMA brings the next two.
MEASURED void csram_copies(void) {
  CSRAM_BANK(0) static element_t pairs[2][2][W];
  CSRAM_BANK(1) static element_t pooled[1][W / 2];

  csram_dma_in(pairs[0], a, sizeof pairs[0]);
  for (int i = 0; i < 8; i++) {
    if (i < 7) csram_dma_in(pairs[(i + 1) % 2], a[2 * i + 2], sizeof pairs[0]);
    pool_rows(pooled, pairs[i % 2], 1);
    csram_dma_out(out_csram_copies[i], pooled, sizeof pooled);
  }
  csram_dma_wait();
}
#endif

#include "main.h"

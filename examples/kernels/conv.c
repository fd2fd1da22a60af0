// A 3 x 3 convolution layer: a correlation with no padding, which wraps at the element's width.
//
//   csram run examples/kernels/conv.c --hw vector --define BITS=8
#include "cpu/conv.h"

#include "kernel.h"

WORD_ALIGNED element_t a[8][W] = {RANDOM_8_ROWS};
WORD_ALIGNED element_t b[3][3] = {
    {RANDOM, RANDOM, RANDOM}, {RANDOM, RANDOM, RANDOM}, {RANDOM, RANDOM, RANDOM}};
WORD_ALIGNED element_t out_plain[6][W - 2], out_cpu[6][W - 2];
WORD_ALIGNED element_t out_csram[6][W - 2], out_csram_copies[6][W - 2];

MEASURED void plain(void) {
  for (int i = 0; i < 6; i++) {
    for (int j = 0; j < W - 2; j++) {
      uint32_t sum = 0;
      for (int k = 0; k < 3; k++) {
        for (int l = 0; l < 3; l++) sum += (uint32_t)a[i + k][j + l] * b[k][l];
      }
      out_plain[i][j] = sum;
    }
  }
}

MEASURED FEWER_MOVES void cpu(void) { tuned_conv(out_cpu, a, b); }

#if CSRAM_HAS_ALU
// slid[i][l] is row i of the image from column l on. So the nine lines that a line of results needs
// lie a row apart, in the order of their taps.
CSRAM_BANK(1) static element_t slid[8][3][W];

// Fills `rows` rows of slid from row `first` on. It reads, but does not use, a line beyond them.
static inline void slide_rows(const element_t x[][W], int first, int rows) {
  // csram_loop(level, count, then the strides of the destination, source 1 and source 2)
  csram_loop(0, ROW_LINES, 1, 1, 0);
  csram_loop(1, rows, 3 * ROW_LINES, ROW_LINES, 0);
  csram_repeat(2);
  _cm_copy_mm(slid[first][0], x[first]);
  for (int l = 1; l < 3; l++) {
    _cm_param(CSRAM_PARAM_SLIDE_BYTES, l * sizeof(element_t));
    _cm_slide_first_m(x[first]);
    csram_repeat(2);
    _cm_slide_next_mm(slid[first][l], x[first] + LANES);
  }
}

// Makes `rows` rows of z from row `first` on: nine multiply-accumulates a line, at one a cycle.
static inline void filter_rows(element_t z[6][W], const element_t taps[3][3], int first, int rows) {
  csram_loop(0, 9, 0, ROW_LINES, 1);
  csram_loop(1, ROW_LINES, 1, 1, 0);
  csram_loop(2, rows, ROW_LINES, 3 * ROW_LINES, 0);
  csram_reduce(3, CSRAM_REDUCE_FROM_ZERO);
  SIZED(_cm_lmac, _mmm)(z[first], slid[first], taps);
}

CSRAM_BANK(0) static element_t x[8 + 1][W];
CSRAM_BANK(3) static element_t y[3][3];
CSRAM_BANK(2) static element_t z[6][W];  // the last two columns are padding

static void place_operands(void) {
  csram_dma_in(x, a, sizeof a);
  csram_dma_in(y, b, sizeof b);
}

static void fetch_result(void) {
  for (int i = 0; i < 6; i++) csram_dma_out(out_csram[i], z[i], sizeof out_csram[i]);
}

MEASURED void csram(void) {
  slide_rows(x, 0, 8);
  filter_rows(z, y, 0, 6);
}

// While the ALU filters a row, the DMA takes the last away and brings the next.
MEASURED void csram_copies(void) {
  CSRAM_BANK(0) static element_t image[8 + 1][W];
  CSRAM_BANK(3) static element_t taps[3][3];
  CSRAM_BANK(2) static element_t filtered[6][W];

  csram_dma_in(taps, b, sizeof b);
  for (int i = 0; i < 3; i++) {
    csram_dma_in(image[i], a[i], ROW_BYTES);
    if (i > 0) slide_rows(image, i - 1, 1);
  }
  for (int i = 0; i < 6; i++) {
    slide_rows(image, i + 2, 1);
    filter_rows(filtered, taps, i, 1);
    if (i < 5) csram_dma_in(image[i + 3], a[i + 3], ROW_BYTES);
    if (i > 0) csram_dma_out(out_csram_copies[i - 1], filtered[i - 1], sizeof out_plain[0]);
  }
  csram_dma_out(out_csram_copies[5], filtered[5], sizeof out_plain[0]);
  csram_dma_wait();
}
#endif

#include "main.h"

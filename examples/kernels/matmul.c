// A matrix product, 8 x 8 by 8 x W, which wraps at the element's width.
//
//   csram run examples/kernels/matmul.c --hw vector --define BITS=8
#include "cpu/matmul.h"

#include "kernel.h"

WORD_ALIGNED element_t a[8][8] = {{RANDOM_8}, {RANDOM_8}, {RANDOM_8}, {RANDOM_8},
                                  {RANDOM_8}, {RANDOM_8}, {RANDOM_8}, {RANDOM_8}};
WORD_ALIGNED element_t b[8][W] = {RANDOM_8_ROWS};
WORD_ALIGNED element_t out_plain[8][W], out_cpu[8][W], out_csram[8][W], out_csram_copies[8][W];

MEASURED void plain(void) {
  for (int i = 0; i < 8; i++) {
    for (int j = 0; j < W; j++) {
      uint32_t sum = 0;
      for (int k = 0; k < 8; k++) sum += (uint32_t)a[i][k] * b[k][j];
      out_plain[i][j] = sum;
    }
  }
}

MEASURED void cpu(void) { tuned_matmul(out_cpu, a, b); }

#if CSRAM_HAS_ALU
// z = xy, where the rows of y and z have `lines` lines. A line of z is the sum of a line from each
// row of y, times one element of x: eight multiply-accumulates, at one a cycle.
static inline void multiply_lines(void *z, const element_t x[8][8], const void *y, int lines) {
  // csram_loop(level, count, then the strides of z and y, in lines, and of x, in elements)
  csram_loop(0, 8, 0, lines, 1);
  csram_loop(1, lines, 1, 1, 0);
  csram_loop(2, 8, lines, 0, 8);
  csram_reduce(3, CSRAM_REDUCE_FROM_ZERO);
  SIZED(_cm_lmac, _mmm)(z, y, x);
}

CSRAM_BANK(0) static element_t x[8][8];
CSRAM_BANK(1) static element_t y[8][W];
CSRAM_BANK(2) static element_t z[8][W];

static void place_operands(void) {
  csram_dma_in(x, a, sizeof a);
  csram_dma_in(y, b, sizeof b);
}

static void fetch_result(void) { csram_dma_out(out_csram, z, sizeof z); }

MEASURED void csram(void) { multiply_lines(z, x, y, ROW_LINES); }

// The ALU works on a block of columns while the DMA takes the last away and brings the next. Odd
// and even blocks have banks of their own, so the two never compete.
enum { BLOCKS = 4, BLOCK_W = W / BLOCKS };

CSRAM_BANK(0) static element_t factors[8][8], even_in[8][BLOCK_W];
CSRAM_BANK(1) static element_t odd_in[8][BLOCK_W];
CSRAM_BANK(2) static element_t even_out[8][BLOCK_W];
CSRAM_BANK(3) static element_t odd_out[8][BLOCK_W];

static inline void copy_in(int block) {
  element_t(*const to)[BLOCK_W] = block % 2 ? odd_in : even_in;
  for (int i = 0; i < 8; i++) csram_dma_in(to[i], &b[i][block * BLOCK_W], sizeof to[i]);
}

static inline void copy_out(int block) {
  element_t(*const from)[BLOCK_W] = block % 2 ? odd_out : even_out;
  for (int i = 0; i < 8; i++) {
    csram_dma_out(&out_csram_copies[i][block * BLOCK_W], from[i], sizeof from[i]);
  }
}

MEASURED void csram_copies(void) {
  csram_dma_in(factors, a, sizeof a);
  copy_in(0);
  for (int block = 0; block < BLOCKS; block++) {
    multiply_lines(block % 2 ? odd_out : even_out, factors, block % 2 ? odd_in : even_in,
                   ROW_LINES / BLOCKS);
    if (block > 0) copy_out(block - 1);
    if (block < BLOCKS - 1) copy_in(block + 1);
  }
  copy_out(BLOCKS - 1);
  csram_dma_wait();
}
#endif

#include "main.h"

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

// The ALU works on a block of columns while the DMA takes the last away and brings the next. The
// blocks rotate through three banks, so that the ALU has two to itself and the DMA the third.
enum { BLOCKS = 4, BLOCK_W = W / BLOCKS, BLOCK_BYTES = ROW_BYTES / BLOCKS };

typedef struct {
  element_t in[8][BLOCK_W], out[8][BLOCK_W];
} buffers_t;

CSRAM_BANK(0) static buffers_t in_bank0;
CSRAM_BANK(1) static buffers_t in_bank1;
CSRAM_BANK(2) static buffers_t in_bank2;
CSRAM_BANK(3) static element_t factors[8][8];

static inline void copy_in(buffers_t *to, int block) {
  csram_loop(0, 8, BLOCK_BYTES / 8, 0, ROW_BYTES);  // 8-byte words in the array, and bytes in RAM
  csram_repeat(1);
  csram_dma_in(to->in, &b[0][block * BLOCK_W], BLOCK_BYTES);
}

// A command for each row, so that the first can leave before the ALU has made the last.
static inline void copy_out(const buffers_t *from, int block) {
  for (int i = 0; i < 8; i++) {
    csram_dma_out(&out_csram_copies[i][block * BLOCK_W], from->out[i], BLOCK_BYTES);
  }
}

MEASURED void csram_copies(void) {
  buffers_t *read = &in_bank0, *written = &in_bank1, *copied = &in_bank2;
  csram_dma_in(factors, a, sizeof a);
  copy_in(read, 0);
  for (int block = 0; block < BLOCKS; block++) {
    multiply_lines(written->out, factors, read->in, ROW_LINES / BLOCKS);
    if (block > 0) copy_out(copied, block - 1);
    if (block < BLOCKS - 1) copy_in(copied, block + 1);
    buffers_t *const spent = read;
    read = copied, copied = written, written = spent;
  }
  copy_out(copied, BLOCKS - 1);
  csram_dma_wait();
}
#endif

#include "main.h"

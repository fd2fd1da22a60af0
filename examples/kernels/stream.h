// Takes an elementwise kernel from RAM to RAM, a row at a time, with the DMA never idle.
#ifndef STREAM_H
#define STREAM_H

#include "kernel.h"

// Works on `lines` lines in the C-SRAM. A kernel with one operand may use `y` as scratch space.
typedef void lines_kernel_t(element_t *z, const element_t *x, element_t *y, int lines);

// `b` is null for a kernel with one operand. `count` is a multiple of W.
static inline void stream(lines_kernel_t *kernel, element_t *out, const element_t *a,
                          const element_t *b, int count) {
  // The ALU writes one bank of results while the DMA reads the other.
  CSRAM_BANK(0) static element_t x[W];
  CSRAM_BANK(1) static element_t y[W];
  CSRAM_BANK(2) static element_t even[W];
  CSRAM_BANK(3) static element_t odd[W];

  element_t *z = even;
  for (int i = 0; i < count; i += W) {
    csram_dma_in(x, a + i, ROW_BYTES);
    if (b) csram_dma_in(y, b + i, ROW_BYTES);
    if (i) csram_dma_out(out + i - W, z, ROW_BYTES);
    z = z == even ? odd : even;
    kernel(z, x, y, ROW_LINES);
  }
  csram_dma_out(out + count - W, z, ROW_BYTES);
  csram_dma_wait();
}

#endif

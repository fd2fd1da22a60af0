// Copies between the RAM and the C-SRAM, beside the CPU and the ALU. Needs the extension dma.
//
// In the array, a copy keeps program order like any command. In RAM it does not: until
// csram_dma_wait(), leave alone what a copy writes, and do not change what it reads.
#ifndef CSRAM_DMA_H
#define CSRAM_DMA_H

#include "csram.h"

// An address in the array is a multiple of 8. One in RAM may be any, and so may the length.
CSRAM_INLINE void csram_dma_in(void *to_array, const void *from_ram, size_t bytes) {
  _cm_dma_in_m(to_array, bytes, from_ram);
}

CSRAM_INLINE void csram_dma_out(void *to_ram, const void *from_array, size_t bytes) {
  _cm_dma_out_m(from_array, bytes, to_ram);
}

// Waits until every copy so far has ended. The ALU and the other engines may still be at work.
CSRAM_INLINE void csram_dma_wait(void) { (void)csram_status(CSRAM_STATUS_DMA); }

#endif

// Clearing C-SRAM lines, on hardware with an ALU.
#ifndef CSLIB_LINES_H
#define CSLIB_LINES_H

#include <stddef.h>

#include "csram.h"

// Zeroes `length` bytes, which are whole lines, with one instruction for each line.
static inline void cslib_wipe_lines(void *lines, size_t length) {
  const uint32_t first = CSRAM_LINE_INDEX(lines);
#pragma GCC unroll 8
  for (uint32_t i = 0; i < length / CSRAM_LINE_BYTES; i++) _cm_bcast8_m_raw(first + i, 0);
}

#endif

// How rows of a matrix lie in C-SRAM lines, for the parts that compute there.
#ifndef FRODO_LINES_H
#define FRODO_LINES_H

#include <stddef.h>

#include "csram.h"
#include "params.h"

// A row starts on a line of its own. Lanes past its end must be zero on one side of a dot product.
#define FRODO_ROW_LINES CSRAM_LINES_FOR(2 * FRODO_N)
#define FRODO_ROW_PITCH (FRODO_ROW_LINES * CSRAM_LANES16)

// Zeroes `length` bytes of whole lines, one instruction for each.
static inline void frodo_wipe_lines(void *lines, size_t length) {
  const uint32_t first = CSRAM_LINE_INDEX(lines);
#pragma GCC unroll 8
  for (uint32_t i = 0; i < length / CSRAM_LINE_BYTES; i++) _cm_bcast8_m_raw(first + i, 0);
}

#endif

// The spellings that the thesis's appendices use. Include this in place of csram.h.
#ifndef CSRAM_THESIS_H
#define CSRAM_THESIS_H

#include "csram.h"

// An array type, so that one line of an array of them can be cast to an address.
typedef uint8_t h2_cxram_line_t[CSRAM_LINE_BYTES] __attribute__((aligned(CSRAM_LINE_BYTES)));

// These take the C-SRAM's base address first. The line's address already includes it.
#undef csram_read16
#undef csram_write16
#define csram_read16(base, line, lane) ((uint16_t)CSRAM_LANE16(line, lane))
#define csram_write16(base, line, lane, value) \
  ((void)(CSRAM_LANE16(line, lane) = (uint16_t)(value)))

#define _cm_maclo8_rmm _cm_ffmac8_rmm
#define _cm_maclo8_mmm _cm_ffmac8_mmm

#endif

// How rows of a matrix lie in C-SRAM lines, for the parts that compute there.
#ifndef FRODO_LINES_H
#define FRODO_LINES_H

#include "../lib/lines.h"
#include "csram.h"
#include "params.h"

// A row starts on a line of its own. Lanes past its end must be zero on one side of a dot product.
#define FRODO_ROW_LINES CSRAM_LINES_FOR(2 * FRODO_N)
#define FRODO_ROW_PITCH (FRODO_ROW_LINES * CSRAM_LANES16)

#define frodo_wipe_lines cslib_wipe_lines  // its name in earlier releases

#endif

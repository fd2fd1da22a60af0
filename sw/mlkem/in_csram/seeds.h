// The inputs of one looped `hash`: copies of a seed, each with its own two bytes after it.
#ifndef MLKEM_SEEDS_H
#define MLKEM_SEEDS_H

#include "commands.h"
#include "layout.h"

enum { NUMBERED_LINES = NUMBERED_BYTES / CSRAM_LINE_BYTES };

CSRAM_INLINE void copy_seed(void *copies, unsigned count, const uint8_t *seed) {
  loops_t loops = UNKNOWN_LOOPS;
  const shape_t shape = {CSRAM_LINES_FOR(MLKEM_SEED_BYTES), count, 1};
  run(&loops, CM_COPY_MM, shape, (walk_t){LINE(copies), 1, NUMBERED_LINES, 0}, from(LINE(seed)),
      UNUSED);
}

CSRAM_INLINE void number_seed(void *copy, uint16_t number) {
  csram_write16(copy, MLKEM_SEED_BYTES / 2, number);
}

#endif

// Measured regions, phases and the host's random words.
#ifndef CSRAM_RUNTIME_H
#define CSRAM_RUNTIME_H

#include <stdint.h>

#include "csram_config.h"

// One block of fixed length, so that a marker costs the same under any compiler flags.
#define CSRAM_MARKER(reg, value)                                                          \
  __asm__ volatile(                                                                       \
      "lui t0, %0\n"                                                                      \
      "sw %z2, %1(t0)"                                                                    \
      :                                                                                   \
      : "i"(CSRAM_PERIPHERAL_BASE >> 12), "i"((reg) - CSRAM_PERIPHERAL_BASE), "rJ"(value) \
      : "t0", "memory")

// Both wait for an idle C-SRAM. Regions nest, and calls with one name add up. An empty region
// measures 2 cycles and 2 instructions.
#define csram_region_begin(name) CSRAM_MARKER(CSRAM_REG_REGION_BEGIN, (const char *)(name))
#define csram_region_end() CSRAM_MARKER(CSRAM_REG_REGION_END, 0)

// The same without waiting; the result says if the C-SRAM was busy at either.
#define csram_mark_begin(name) CSRAM_MARKER(CSRAM_REG_MARK_BEGIN, (const char *)(name))
#define csram_mark_end() CSRAM_MARKER(CSRAM_REG_MARK_END, 0)

// From here on, time in the open regions counts to this phase. A region starts in "other".
#define csram_phase(name) CSRAM_MARKER(CSRAM_REG_PHASE, (const char *)(name))

static inline uint32_t csram_random_word(void) { return *(volatile uint32_t *)CSRAM_REG_RANDOM; }

#endif

// Measured regions, phases and the host's random words.
#ifndef CSRAM_RUNTIME_H
#define CSRAM_RUNTIME_H

#include <stdint.h>

#include "csram_config.h"

// One block of fixed length, so that a marker costs the same under any compiler flags.
#define CSRAM_MARKER(reg, value) CSRAM_MARKER_AFTER("", reg, value)
#define CSRAM_MARKER_AFTER(padding, reg, value)                                            \
  __asm__ volatile(padding                                                                 \
                   "lui t0, %0\n"                                                          \
                   "sw %z2, %1(t0)"                                                        \
                   :                                                                       \
                   : "i"(CSRAM_PERIPHERAL_BASE >> 12), "i"((reg) - CSRAM_PERIPHERAL_BASE), \
                     "rJ"(value)                                                           \
                   : "t0", "memory")

// `csram ext check` starts each region at the same alignment, whatever code comes before it.
#ifdef CSRAM_ALIGN_REGIONS
#define CSRAM_BEGIN_MARKER(reg, name) CSRAM_MARKER_AFTER(".balign 8\n", reg, (const char *)(name))
#else
#define CSRAM_BEGIN_MARKER(reg, name) CSRAM_MARKER(reg, (const char *)(name))
#endif

// Both wait for an idle C-SRAM. Regions nest, and calls with one name add up. An empty region
// measures 3 cycles and 2 instructions.
#define csram_region_begin(name) CSRAM_BEGIN_MARKER(CSRAM_REG_REGION_BEGIN, name)
#define csram_region_end() CSRAM_MARKER(CSRAM_REG_REGION_END, 0)

// The same without waiting; the result says if the C-SRAM was busy at either.
#define csram_mark_begin(name) CSRAM_BEGIN_MARKER(CSRAM_REG_MARK_BEGIN, name)
#define csram_mark_end() CSRAM_MARKER(CSRAM_REG_MARK_END, 0)

// From here on, time in the open regions counts to this phase. A region starts in "other".
#define csram_phase(name) CSRAM_MARKER(CSRAM_REG_PHASE, (const char *)(name))

static inline uint32_t csram_random_word(void) { return *(volatile uint32_t *)CSRAM_REG_RANDOM; }

#endif

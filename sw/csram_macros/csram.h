// The C-SRAM from C: data placement, and one _cm_* macro for each instruction and mode.
#ifndef CSRAM_H
#define CSRAM_H

#include "csram_config.h"
#include "csram_fields.h"
#include "csram_isa.h"

#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>

#include "csram_runtime.h"

typedef union __attribute__((aligned(CSRAM_LINE_BYTES))) {
  uint8_t u8[CSRAM_LINE_BYTES];
  uint16_t u16[CSRAM_LINE_BYTES / 2];
  uint32_t u32[CSRAM_LINE_BYTES / 4];
  int8_t i8[CSRAM_LINE_BYTES];
  int16_t i16[CSRAM_LINE_BYTES / 2];
  int32_t i32[CSRAM_LINE_BYTES / 4];
} csram_line_t;

// Lines needed for this many bytes.
#define CSRAM_LINES_FOR(bytes) (((bytes) + CSRAM_LINE_BYTES - 1) / CSRAM_LINE_BYTES)

// Each variable gets a section of its own, so that constants and variables can mix. `used` tells
// the compiler that code it cannot see, the C-SRAM's instructions, reads and writes the variable.
#define CSRAM_TEXT_(token) #token
#define CSRAM_TEXT(token) CSRAM_TEXT_(token)
#define CSRAM_SECTION(name)                                                 \
  __attribute__((section(".csram." name "." CSRAM_TEXT(__COUNTER__)), used, \
                 aligned(CSRAM_LINE_BYTES)))

// Places a static variable anywhere in the C-SRAM.
#define CSRAM_DATA CSRAM_SECTION("data")
// Places it in bank `number` (a literal, 0 to 63), modulo the bank count. What does not fit runs on
// into the next bank.
#define CSRAM_BANK(number) CSRAM_SECTION("bank" CSRAM_TEXT(number))

CSRAM_INLINE uintptr_t csram_checked(uintptr_t address, uintptr_t alignment) {
#ifdef CSRAM_CHECK
  if (address % alignment != 0 || address - CSRAM_BASE_ADDR >= CSRAM_SIZE_BYTES) {
    *(volatile uint32_t *)CSRAM_REG_BAD_POINTER = address;
  }
#endif
  (void)alignment;
  return address;
}

// The line that holds an address. The base address has no bits in the 16 that are kept.
#define CSRAM_LINE_OF(address, alignment) \
  ((uint32_t)(uint16_t)(csram_checked((uintptr_t)(address), alignment) / CSRAM_LINE_BYTES))
#define CSRAM_LINE_INDEX(address) CSRAM_LINE_OF(address, CSRAM_LINE_BYTES)

// The data word of an R-format instruction; in I format, the immediate takes source 2's place.
#define CSRAM_SOURCES(line1, line2)                              \
  CSRAM_SOURCES_(CSRAM_FIELD("CSRAM_SOURCES: ", source1, line1), \
                 CSRAM_FIELD("CSRAM_SOURCES: ", source2, line2))
#define CSRAM_SOURCES_(line1, line2) ((uint32_t)(line1) | (uint32_t)(line2) << 16)

// The memory clobber keeps plain C accesses on their own side of the instruction.
CSRAM_INLINE void csram_issue(uint32_t window_address, uint32_t dest_line, uint32_t data) {
  __asm__ volatile("sw %z1, %0"
                   : "=m"(*(uint32_t *)(uintptr_t)(window_address + 4 * dest_line))
                   : "rJ"(data)
                   : "memory");
}

// The core starts one more instruction before a store is answered. The nop fills that slot, so a
// read of `mcycle` that follows comes after the wait.
CSRAM_INLINE void csram_issue_and_wait(uint32_t window_address, uint32_t dest_line, uint32_t data) {
  csram_issue(window_address, dest_line, data);
  __asm__ volatile("nop" : : : "memory");
}

// The value of CSRAM_PARAM_OFFSETS. Macros with a lane or word operand set it from their addresses.
#define CSRAM_OFFSETS(dest, source)                                 \
  CSRAM_OFFSETS_(CSRAM_FIELD("CSRAM_OFFSETS: ", dest_offset, dest), \
                 CSRAM_FIELD("CSRAM_OFFSETS: ", source_offset, source))
#define CSRAM_OFFSETS_(dest, source) ((uint32_t)(dest) | (uint32_t)(source) << 8)

// Describes loop `level` (0 is the innermost) until it is described again. A stride counts lines;
// lanes for a lane operand; and 8-byte words for an engine. Each has 16 bits and no sign.
CSRAM_INLINE void csram_loop(uint32_t level, uint32_t count, uint32_t dest_stride,
                             uint32_t source1_stride, uint32_t source2_stride) {
  csram_issue(CM_PARAM, CSRAM_PARAM_LOOP0_COUNT + 2 * level, count | dest_stride << 16);
  csram_issue(CM_PARAM, CSRAM_PARAM_LOOP0_SOURCES + 2 * level,
              source1_stride | source2_stride << 16);
}
#define csram_loop(...) CSRAM_LOOP_(__VA_ARGS__)  // one macro may hold several arguments
#define CSRAM_LOOP_(number, turns, dest, source1, source2)                                       \
  csram_loop(CSRAM_FIELD("csram_loop: ", level, number), CSRAM_LOOP_FIELD(number, count, turns), \
             CSRAM_LOOP_FIELD(number, dest_stride, dest),                                        \
             CSRAM_LOOP_FIELD(number, source1_stride, source1),                                  \
             CSRAM_LOOP_FIELD(number, source2_stride, source2))

// The same with strides from -32,768 to 32,767, so that an operand can walk backwards.
CSRAM_INLINE void csram_loop_signed(uint32_t level, uint32_t count, int32_t dest_stride,
                                    int32_t source1_stride, int32_t source2_stride) {
  csram_issue(CM_PARAM, CSRAM_PARAM_LOOP0_COUNT_SIGNED + 2 * level,
              count | (uint32_t)dest_stride << 16);
  csram_issue(CM_PARAM, CSRAM_PARAM_LOOP0_SOURCES_SIGNED + 2 * level,
              (uint16_t)source1_stride | (uint32_t)source2_stride << 16);
}
#define csram_loop_signed(...) CSRAM_LOOP_SIGNED_(__VA_ARGS__)
#define CSRAM_LOOP_SIGNED_(number, turns, dest, source1, source2)      \
  csram_loop_signed(CSRAM_FIELD("csram_loop_signed: ", level, number), \
                    CSRAM_LOOP_FIELD(number, count, turns),            \
                    CSRAM_LOOP_FIELD(number, signed_stride, dest),     \
                    CSRAM_LOOP_FIELD(number, signed_stride, source1),  \
                    CSRAM_LOOP_FIELD(number, signed_stride, source2))

// The next instruction runs inside this many loops.
#define csram_repeat(loops) \
  csram_issue(CM_REPEAT, 0, CSRAM_FIELD("csram_repeat: ", levels, loops) << 2)
// The same, and loop 0 accumulates into one destination, starting from a CSRAM_REDUCE_FROM_*.
#define csram_reduce(loops, from)                                 \
  csram_issue(CM_REPEAT, 0,                                       \
              CSRAM_FIELD("csram_reduce: ", levels, loops) << 2 | \
                  CSRAM_FIELD("csram_reduce: ", reduction, from))

// An engine's status, such as CSRAM_STATUS_DMA, once all its commands so far have ended.
CSRAM_INLINE uint32_t csram_status(uint32_t engine) {
  uint32_t status;
  __asm__ volatile("lw %0, %1"
                   : "=r"(status)
                   : "m"(*(const uint32_t *)(uintptr_t)engine)
                   : "memory");
  return status;
}

// Immediates for _cm_sponge: a rate in bytes, and the first byte of the padding.
#define CSRAM_SPONGE(bytes, first)                          \
  CSRAM_SPONGE_(CSRAM_FIELD("CSRAM_SPONGE: ", rate, bytes), \
                CSRAM_FIELD("CSRAM_SPONGE: ", padding, first))
#define CSRAM_SPONGE_(rate, padding) ((rate) / 8 << 8 | (padding))
#define CSRAM_SHAKE128 CSRAM_SPONGE_(168, 0x1F)
#define CSRAM_SHAKE256 CSRAM_SPONGE_(136, 0x1F)
#define CSRAM_SHA3(bits) CSRAM_SPONGE_(200 - CSRAM_FIELD("CSRAM_SHA3: ", digest, bits) / 4, 0x06)

// Immediates for _cm_aesctr_mm: `step` is added this many bytes above the counter's low end.
#define CSRAM_COUNT_LITTLE_ENDIAN(step, bytes)            \
  (CSRAM_FIELD("a counter: ", counter_byte, bytes) << 8 | \
   CSRAM_FIELD("a counter: ", counter_step, step))
#define CSRAM_COUNT_BIG_ENDIAN(step, bytes) (1 << 12 | CSRAM_COUNT_LITTLE_ENDIAN(step, bytes))

typedef uint16_t __attribute__((may_alias)) csram_lane16_t;

#define CSRAM_LANE16(line, lane) (((volatile csram_lane16_t *)(uintptr_t)(line))[lane])
#define csram_read16(line, lane) ((uint16_t)CSRAM_LANE16(line, lane))
#define csram_write16(line, lane, value) ((void)(CSRAM_LANE16(line, lane) = (uint16_t)(value)))

// Overwrites what the pipeline, the internal register, the banks' output registers and extensions
// with state remember, and waits until the C-SRAM is idle. Lines are not changed, and the first of
// each bank is read, so wipe secret lines first.
static inline void csram_scrub(void) {
#ifdef CSRAM_CLEAR_STATE_
  CSRAM_CLEAR_STATE_();
#endif
#if CSRAM_HAS_ALU
  _cm_bcast8_r(0);
  _cm_sync();
  _cm_or_mmr_raw(0, 0);
  _cm_sync();
  _cm_and_rrr();
#endif
#if CSRAM_HAS_ALU || CSRAM_HAS_QUEUE
  _cm_sync();
#endif
  for (uintptr_t bank = 0; bank < CSRAM_BANKS; bank++) {
    (void)*(volatile uint32_t *)(CSRAM_BASE_ADDR + bank * CSRAM_BANK_BYTES);
  }
}

#endif
#endif

// Keeps each value within its field of an instruction, so that it cannot spill into the next.
// A constant that does not fit is a compile error. With CSRAM_CHECK, such a variable is a fault.
#ifndef CSRAM_FIELDS_H
#define CSRAM_FIELDS_H
#ifndef __ASSEMBLER__

#include <stdint.h>

#include "csram_config.h"

#define CSRAM_INLINE static inline __attribute__((always_inline))

// CSRAM_RULE_name is the least value, the most, what each is a multiple of, and the message.
#define CSRAM_DECLARE_RULE(name) \
  CSRAM_APPLY(CSRAM_DECLARE_, "", csram_bad_##name, CSRAM_RULE_##name)
// `value`, evaluated once. `where` is a string that opens a fault's message.
#define CSRAM_FIELD(where, name, value) \
  CSRAM_APPLY(CSRAM_FIELD_, where, value, csram_bad_##name(), CSRAM_RULE_##name)

// The same for a field of a loop, whose level the message gives.
#define CSRAM_DECLARE_LOOP_RULE(name)                                              \
  CSRAM_APPLY(CSRAM_DECLARE_, "", csram_bad_##name, CSRAM_RULE_##name);            \
  CSRAM_APPLY(CSRAM_DECLARE_, "loop 0: ", csram_bad_##name##0, CSRAM_RULE_##name); \
  CSRAM_APPLY(CSRAM_DECLARE_, "loop 1: ", csram_bad_##name##1, CSRAM_RULE_##name); \
  CSRAM_APPLY(CSRAM_DECLARE_, "loop 2: ", csram_bad_##name##2, CSRAM_RULE_##name)
#define CSRAM_LOOP_FIELD(level, name, value)                            \
  CSRAM_APPLY(CSRAM_FIELD_, "loop " #level ": ", value,                 \
              CSRAM_IF_CONSTANT(level,                                  \
                                (level) == 0   ? csram_bad_##name##0()  \
                                : (level) == 1 ? csram_bad_##name##1()  \
                                               : csram_bad_##name##2(), \
                                csram_bad_##name()),                    \
              CSRAM_RULE_##name)

#define CSRAM_APPLY(macro, ...) macro(__VA_ARGS__)
#define CSRAM_DECLARE_(where, refuse, least, most, step, text) \
  int refuse(void) __attribute__((error(where text)))
// A constant that fits stays a constant expression, as an initialiser or a `case` needs.
#define CSRAM_FIELD_(where, value, refusal, least, most, step, text)                      \
  CSRAM_IF_CONSTANT(value,                                                                \
                    CSRAM_IF_CONSTANT(CSRAM_FITS(value, least, most, step) ? 0 : refusal, \
                                      (value) + 0, (value) + refusal),                    \
                    CSRAM_VARIABLE(value, least, most, step, where text))

// A word may be read as signed or not, so ~0u counts as -1.
#define CSRAM_FITS(value, least, most, step)                                        \
  (((unsigned long long)(long long)(value) + 0x80000000u < 0x180000000ull) &        \
   ((((long long)(value) - (least)) & 0xFFFFFFFF) <= (long long)(most) - (least)) & \
   ((long long)(value) % (step) == 0))

// Decided before any optimisation, so that the check leaves no trace in the code.
#ifdef __cplusplus
#define CSRAM_IF_CONSTANT(value, then, otherwise) \
  (sizeof(char[1 + __builtin_constant_p(value)]) == 2 ? (then) : (otherwise) + 0)
#else
#define CSRAM_IF_CONSTANT(value, then, otherwise) \
  __builtin_choose_expr(__builtin_constant_p(value), (then), (otherwise))
#endif

// `csram run --check` defines CSRAM_CHECK.
#ifdef CSRAM_CHECK
CSRAM_INLINE long long csram_checked_field(long long value, long long least, long long most,
                                           int step, const char *text) {
  if (!CSRAM_FITS(value, least, most, step)) {
    *(volatile uint32_t *)CSRAM_REG_BAD_VALUE = (uint32_t)(value >> 32);
    *(volatile uint32_t *)CSRAM_REG_BAD_VALUE = (uint32_t)value;
    *(volatile uint32_t *)CSRAM_REG_BAD_FIELD = (uintptr_t)text;
  }
  return value;
}
#define CSRAM_VARIABLE(value, least, most, step, text) \
  ((__typeof__((value) + 0))csram_checked_field((long long)(value), least, most, step, text))
#else
#define CSRAM_VARIABLE(value, least, most, step, text) (value)
#endif

#define CSRAM_RULE_dest_line 0, 0xFFFF, 1, "the destination has 16 bits and no sign"
#define CSRAM_RULE_source1 0, 0xFFFF, 1, "source 1 has 16 bits and no sign"
// It may be an immediate, or a step back to add to a word of sources.
#define CSRAM_RULE_source2 -0x8000, 0xFFFF, 1, "source 2 has 16 bits"
#define CSRAM_RULE_data_word 0, 0xFFFFFFFF, 1, "the data word has 32 bits"
#define CSRAM_RULE_immediate16 -0x8000, 0xFFFF, 1, "the immediate has 16 bits"
#define CSRAM_RULE_immediate32 0, 0xFFFFFFFF, 1, "the immediate has 32 bits"
#define CSRAM_RULE_dest_length \
  0, 0x7FFFFFFF, 1, "the length of the destination is from 0 to 2^31 - 1"
#define CSRAM_RULE_source_length 0, 0x7FFFFFFF, 1, "the length of the source is from 0 to 2^31 - 1"
#define CSRAM_RULE_dest_offset 0, 0xFF, 1, "the offset of the destination has 8 bits and no sign"
#define CSRAM_RULE_source_offset 0, 0xFF, 1, "the offset of the source has 8 bits and no sign"
#define CSRAM_RULE_level 0, 2, 1, "the level of a loop is 0, 1 or 2"
#define CSRAM_RULE_count 0, 0xFFFF, 1, "the count has 16 bits and no sign"
#define CSRAM_UNSIGNED_ "has 16 bits and no sign (csram_loop_signed takes negative ones)"
#define CSRAM_RULE_dest_stride 0, 0xFFFF, 1, "the stride of the destination " CSRAM_UNSIGNED_
#define CSRAM_RULE_source1_stride 0, 0xFFFF, 1, "the stride of source 1 " CSRAM_UNSIGNED_
#define CSRAM_RULE_source2_stride 0, 0xFFFF, 1, "the stride of source 2 " CSRAM_UNSIGNED_
#define CSRAM_RULE_signed_stride -0x8000, 0x7FFF, 1, "a signed stride is from -32,768 to 32,767"
#define CSRAM_RULE_levels 1, 3, 1, "the number of loops is 1, 2 or 3"
#define CSRAM_RULE_reduction 0, 3, 1, "the start of a reduction is one of CSRAM_REDUCE_FROM_*"
#define CSRAM_RULE_rate 8, 168, 8, "the rate is a multiple of 8 bytes, from 8 to 168"
#define CSRAM_RULE_padding 0, 0xFF, 1, "the padding has 8 bits and no sign"
#define CSRAM_RULE_digest 128, 768, 32, "the digest is a multiple of 32 bits, from 128 to 768"
#define CSRAM_RULE_counter_step 0, 0xFF, 1, "the step has 8 bits and no sign"
#define CSRAM_RULE_counter_byte 0, 15, 1, "the byte at which the step is added is from 0 to 15"

CSRAM_DECLARE_RULE(dest_line);
CSRAM_DECLARE_RULE(source1);
CSRAM_DECLARE_RULE(source2);
CSRAM_DECLARE_RULE(data_word);
CSRAM_DECLARE_RULE(immediate16);
CSRAM_DECLARE_RULE(immediate32);
CSRAM_DECLARE_RULE(dest_length);
CSRAM_DECLARE_RULE(source_length);
CSRAM_DECLARE_RULE(dest_offset);
CSRAM_DECLARE_RULE(source_offset);
CSRAM_DECLARE_RULE(level);
CSRAM_DECLARE_LOOP_RULE(count);
CSRAM_DECLARE_LOOP_RULE(dest_stride);
CSRAM_DECLARE_LOOP_RULE(source1_stride);
CSRAM_DECLARE_LOOP_RULE(source2_stride);
CSRAM_DECLARE_LOOP_RULE(signed_stride);
CSRAM_DECLARE_RULE(levels);
CSRAM_DECLARE_RULE(reduction);
CSRAM_DECLARE_RULE(rate);
CSRAM_DECLARE_RULE(padding);
CSRAM_DECLARE_RULE(digest);
CSRAM_DECLARE_RULE(counter_step);
CSRAM_DECLARE_RULE(counter_byte);

#endif
#endif

// Issues an ALU instruction over many lines. All arguments are meant to be constants: the compiler
// then works out the fewest loops that do it, and leaves only the stores.
#ifndef MLKEM_COMMANDS_H
#define MLKEM_COMMANDS_H

#include "csram.h"

// An operand: its first line, and its stride in each of three loops, the innermost first.
typedef struct {
  uint32_t line, inner, middle, outer;
} walk_t;

// The turns of those loops.
typedef struct {
  uint32_t inner, middle, outer;
} shape_t;

// What a function has stored in the loops' registers, so that it stores nothing twice.
typedef struct {
  uint64_t values[2 * 3];
} loops_t;

#define UNKNOWN_LOOPS ((loops_t){{~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull}})

// One line after another, through all loops of this shape.
CSRAM_INLINE walk_t dense(uint32_t line, shape_t shape) {
  return (walk_t){line, 1, shape.inner, shape.inner * shape.middle};
}

// The same line each time, or an immediate.
CSRAM_INLINE walk_t fixed(uint32_t line) { return (walk_t){line, 0, 0, 0}; }

// For one loop.
CSRAM_INLINE walk_t every(uint32_t stride, uint32_t line) { return (walk_t){line, stride, 0, 0}; }
CSRAM_INLINE walk_t from(uint32_t line) { return every(1, line); }
CSRAM_INLINE shape_t lines(uint32_t count) { return (shape_t){count, 1, 1}; }

// An operand that is the internal register, or that the instruction does not have.
#define REGISTER fixed(0)
#define UNUSED fixed(0)

typedef struct {
  uint32_t count, dest, source1, source2;
} loop_t;

CSRAM_INLINE void set_loop_register(loops_t *known, uint32_t number, uint32_t value) {
  if (known->values[number] != value) _cm_param(number, value);
  known->values[number] = value;
}

CSRAM_INLINE void set_loop(loops_t *known, uint32_t level, loop_t loop) {
  set_loop_register(known, CSRAM_PARAM_LOOP0_COUNT + 2 * level, loop.count | loop.dest << 16);
  set_loop_register(known, CSRAM_PARAM_LOOP0_SOURCES + 2 * level,
                    loop.source1 | loop.source2 << 16);
}

// Makes one loop of two if either has a single turn, or the outer one goes on where the inner ends.
CSRAM_INLINE void merge(loop_t *inner, loop_t *outer) {
  const uint32_t n = inner->count;
  if (n == 1) {
    *inner = *outer;
    outer->count = 1;
  } else if (outer->dest == n * inner->dest && outer->source1 == n * inner->source1 &&
             outer->source2 == n * inner->source2) {
    inner->count *= outer->count;
    outer->count = 1;
  }
}

// `instruction` is one of the CM_* addresses. Each loop saved is three cycles of checking.
CSRAM_INLINE void run(loops_t *known, uint32_t instruction, shape_t shape, walk_t dest,
                      walk_t source1, walk_t source2) {
  loop_t inner = {shape.inner, dest.inner, source1.inner, source2.inner};
  loop_t middle = {shape.middle, dest.middle, source1.middle, source2.middle};
  loop_t outer = {shape.outer, dest.outer, source1.outer, source2.outer};
  merge(&middle, &outer);
  merge(&inner, &middle);
  merge(&middle, &outer);

  const uint32_t levels = outer.count > 1 ? 3 : middle.count > 1 ? 2 : inner.count > 2 ? 1 : 0;
  if (levels > 0) set_loop(known, 0, inner);
  if (levels > 1) set_loop(known, 1, middle);
  if (levels > 2) set_loop(known, 2, outer);
  if (levels > 0) csram_repeat(levels);
  csram_issue(instruction, dest.line, CSRAM_SOURCES(source1.line, source2.line));
  if (levels == 0 && inner.count == 2) {
    csram_issue(instruction, dest.line + inner.dest,
                CSRAM_SOURCES(source1.line + inner.source1, source2.line + inner.source2));
  }
}

// The instruction's other source is a constant, which goes to the internal register first.
CSRAM_INLINE void run_with(loops_t *known, uint32_t instruction, uint32_t count, uint32_t dest,
                           uint32_t source, uint16_t constant) {
  _cm_bcast16_r(constant);
  run(known, instruction, lines(count), from(dest), from(source), REGISTER);
}

// The next engine's command runs `count` times, with these steps in bytes.
CSRAM_INLINE void repeat_job(uint32_t count, uint32_t dest_step, uint32_t source_step) {
  if (count == 1) return;
  csram_loop(0, count, dest_step / 8, source_step / 8, 0);
  csram_repeat(1);
}

// Counts the lanes of `count` lines that exceed `limit`, into lane 0 of `total`. Overwrites
// `spare`.
CSRAM_INLINE void count_above(loops_t *known, csram_line_t *total, uint32_t first, uint32_t count,
                              uint16_t limit, csram_line_t *spare) {
  _cm_bcast16_m(spare, limit);
  _cm_bcast16_r(0);
  _cm_param(CSRAM_PARAM_OFFSETS, 0);
  run(known, CM_RANK16_RMM, lines(count), REGISTER, from(first), fixed(CSRAM_LINE_INDEX(spare)));
  _cm_sum16_mr_raw(CSRAM_LINE_INDEX(total));
}

#endif

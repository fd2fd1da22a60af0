// CORE-V's two hardware loops, as far as a program keeps to the conditions in the core's manual.
#pragma once

#include <array>

#include "instruction.h"

class HardwareLoops {
 public:
  struct Loop {
    uint32_t start = 0, end = 0, count = 0;  // the end is the first address after the body
  };

  const Loop &operator[](uint32_t number) const { return loops_[number]; }
  bool any_running() const { return loops_[0].count || loops_[1].count; }

  // What is wrong with running this instruction now, or null.
  const char *objection(const Instruction &instruction, uint32_t word, uint32_t pc) const {
    const Op op = instruction.op;
    if (any_running() && instruction.bytes == 2)
      return "a compressed instruction in a hardware loop";
    if (any_running() && (branches(op) || jumps(op))) return "a jump or branch in a hardware loop";
    if (any_running() && instruction.flushes) return "a trap or a flush in a hardware loop";
    if (op != Op::kLoopSetup) return nullptr;
    const uint32_t end = end_of(word, pc);
    if (pc % 4) return "a hardware loop that is not aligned to a word";
    if (end < pc + 4 + 4 * kShortestBody) return "a hardware loop of under three instructions";
    const bool nests = number_of(word) == 0 && !loops_[0].count && end + 8 <= loops_[1].end;
    return any_running() && !nests ? "hardware loops that do not nest properly" : nullptr;
  }

  // Where the fetch goes after the next instruction, if that one ends a turn but not the loop.
  uint32_t target_after_next(uint32_t pc) const {
    for (const Loop &loop : loops_) {
      if (loop.end == pc + 8 && loop.count > 1) return loop.start;
    }
    return kNoTarget;
  }

  void pass(uint32_t pc) {
    for (Loop &loop : loops_) loop.count -= loop.count && loop.end == pc + 4;
  }

  void set_up(uint32_t word, uint32_t pc, uint32_t count) {
    loops_[number_of(word)] = {pc + 4, end_of(word, pc), count};
  }

 private:
  static constexpr uint32_t kShortestBody = 3;

  static uint32_t number_of(uint32_t word) { return field(word, 7, 7); }

  // cv.setup has the length in its immediate, where cv.setupi has its count.
  static uint32_t end_of(uint32_t word, uint32_t pc) {
    return pc + 4 * (field(word, 8, 8) ? field(word, 31, 20) : field(word, 19, 15));
  }

  std::array<Loop, 2> loops_;
};

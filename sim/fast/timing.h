// The core's timing instruction by instruction, while it uses nothing but aligned words of RAM.
// Cycles count from the arrival of a block's first instruction in decode.
#pragma once

#include <algorithm>
#include <array>

#include "execute.h"

class Schedule {
 public:
  explicit Schedule(const Rules &rules) : rules_(rules) {}

  // The cycle in which this instruction, coming next, leaves decode.
  uint32_t departure(const Instruction &next) const {
    uint32_t cycle = std::max(jump_cycle(next), executed_);
    const bool waits = (next.reads(last_loaded_) && rules_.block_load_use) ||
                       (next.rd == last_loaded_ && rules_.block_load_overwrite);
    return last_loaded_ != kNoRegister && waits ? std::max(cycle, executed_ + 1) : cycle;
  }

  // A jump that turns the fetch before it can leave meets its target in the pipeline.
  bool jumps_early(const Instruction &next) const {
    return rules_.block_early_jump && jumps(next.op) && jump_cycle(next) < departure(next);
  }

  // The register of the load that is in the execute stage as this instruction leaves decode.
  uint8_t load_in_flight(const Instruction &next) const {
    return rules_.block_load_in_flight && departure(next) == executed_ ? last_loaded_ : kNoRegister;
  }

  // Nothing so far bears on the timing of this instruction, or of any after it.
  bool is_clear_for(const Instruction &next) const { return computed_at_once_ && !jumps(next.op); }

  // A division counts as the shortest; the rest is added as it runs.
  void add(const Instruction &next) {
    const uint32_t cycle = departure(next);
    arrival_ = executed_ = cycle + 1;
    if (is_mulh(next.op) && rules_.block_mulh) executed_ = cycle + kMulhCycles;
    if (divides(next.op)) executed_ = cycle + kShortestDivision;
    computed_at_once_ = computes(next.op) && executed_ == arrival_;
    if (rules_.block_jalr_after_result) in_register_file_[written(next.rd)] = executed_ + 1;
    last_loaded_ = loads(next.op) ? next.load_rd : kNoRegister;
    in_register_file_[written(last_loaded_)] = executed_ + 1 + rules_.block_jalr_after_load;
  }

  // From leaving decode until the target arrives there, if that lies within one word.
  uint32_t cycles_to_target(const Instruction &jump) const {
    if (branches(jump.op)) return rules_.block_taken_branch ? 3 : 2;
    // The jalr lingers in decode, and waits there for its own result.
    const bool stalls_itself = jump.reads(jump.rd) && rules_.block_jalr_own_register;
    return (rules_.block_jump ? 2 : 1) + stalls_itself;
  }

  // The wait for the second word of a block's first instruction.
  uint32_t entry_cycles(const Instruction &first, uint32_t pc) const {
    return rules_.block_split_target && pc % 4 == 2 && first.bytes == 4;
  }

 private:
  // Nothing is forwarded to a jalr.
  uint32_t jump_cycle(const Instruction &next) const {
    return next.op == Op::kJalr ? std::max(arrival_, in_register_file_[next.rs1]) : arrival_;
  }

  const Rules &rules_;
  uint32_t arrival_ = 0;               // of the next instruction in decode
  uint32_t executed_ = 0;              // the last one's last cycle in the execute stage
  uint8_t last_loaded_ = kNoRegister;  // if the last one is a load
  bool computed_at_once_ = false;
  std::array<uint32_t, kNoRegister + 1> in_register_file_{};
};

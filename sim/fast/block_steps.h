// The steps of a block. Each does one instruction and calls the next, which compiles to a jump.
#pragma once

#include <utility>

#include "execute.h"
#include "ledger.h"
#include "ram.h"

struct Block;
struct Step;

// What a block works on.
struct Machine {
  Registers x;
  uint8_t *ram;
  const uint8_t *guarded;
  uint64_t cycle;  // at the block's start, plus what its divisions have added
  const Rules &rules;
  Ledger *ledger;
};

// A block ends at a step that goes on to another block, or at one that it leaves to the pipeline.
struct Exit {
  Step *step;
  uint32_t target;  // or kNoTarget
};

using Handler = Exit (*)(Step *, Machine &);

struct Step {
  Handler run;
  uint32_t immediate;
  uint8_t rd, rs1, rs2, rs3, load_rd;  // as `written` gives them
  uint8_t bytes;
  uint8_t load_in_flight;
  uint8_t cycles_to_target;
  uint16_t modifiers;
  uint32_t pc;
  uint16_t cycle, index;  // within the block: when it leaves decode, and the instructions before
  Block *target;          // where it last jumped to
};

namespace steps {

inline Exit next(Step *step, Machine &machine) { return step[1].run(step + 1, machine); }
inline Exit leave(Step *step, Machine &) { return {step, kNoTarget}; }

// Ends a block in straight code. It stands for the last instruction, whose successor is its target.
inline Exit fall_through(Step *step, Machine &) { return {step, step->immediate}; }

// Precedes a store that a jump follows, and has that jump's operands. The store must not write the
// word that the jump fetches in the same cycle.
inline Exit guard_target(Step *step, Machine &machine) {
  const Registers &x = machine.x;
  const Step &store = step[1];
  const uint32_t offset = store.rd == kNoRegister ? store.immediate + x[store.rs3] : 0;
  const bool hits = (x[store.rs1] + offset) / 4 == (x[step->rs1] + step->immediate) / 4;
  return hits ? leave(step + 1, machine) : next(step, machine);
}

// Without kGeneral, a computation has its second operand in the immediate alone, and an access has
// no index and does not move its pointer. With it, a computation has no immediate.
template <Op kOp, bool kGeneral, bool kRecorded>
Exit run(Step *step, Machine &machine) {
  Registers &x = machine.x;
  const uint32_t a = x[step->rs1];
  const auto retire = [&] {
    if (kRecorded) machine.ledger->retire(machine.cycle + step->cycle, step->pc);
  };
  const auto write_result = [&](uint32_t value) {
    x[step->rd] = value;
    if (kRecorded) machine.ledger->result({step->rd % 32u, value});
  };

  if constexpr (computes(kOp)) {
    const uint32_t b = kGeneral ? x[step->rs2] : step->immediate;
    retire();
    write_result(compute(kOp, a, b, accumulates(kOp) ? x[step->rs3] : 0, step->modifiers));
    if (divides(kOp) && machine.rules.block_division) {
      machine.cycle += division_cycles(kOp, b, machine.rules) - kShortestDivision;
    }
  } else if constexpr (accesses(kOp)) {
    constexpr uint32_t kBytes = access_bytes(kOp);
    const uint32_t sum = a + step->immediate + (kGeneral ? x[step->rs3] : 0);
    const uint32_t address = kGeneral && step->rd != kNoRegister ? a : sum;
    const uint32_t offset = address - soc::kRamBase;
    if (offset & (~(soc::kRamBytes - 1) | (kBytes - 1))) return leave(step, machine);
    if (stores(kOp) && machine.guarded[offset / 4]) return leave(step, machine);
    retire();
    uint32_t value = stores(kOp) ? x[step->rs2] : 0;
    if (kRecorded) {
      const uint32_t enables = byte_enables(kOp, address);
      machine.ledger->access(stores(kOp), address, enables, store_data(value, address));
    }
    if (kGeneral) write_result(sum);
    if constexpr (stores(kOp)) {
      std::memcpy(machine.ram + offset, &value, kBytes);
    } else {
      std::memcpy(&value, machine.ram + offset, kBytes);
      x[step->load_rd] = value = compute(kOp, value, 0, 0);
      if (kRecorded) machine.ledger->loaded({step->load_rd % 32u, value});
    }
  } else if constexpr (branches(kOp)) {
    retire();
    if (compute(kOp, a, x[step->rs2], 0)) return {step, step->immediate};
  } else {
    retire();
    write_result(step->pc + step->bytes);
    return {step, (a + step->immediate) & ~1u};
  }
  return next(step, machine);
}

constexpr size_t kOps = size_t(Op::kJalr) + 1;

template <size_t... kIndex>
constexpr std::array<Handler, sizeof...(kIndex)> tabulate(std::index_sequence<kIndex...>) {
  return {run<Op(kIndex / 4), bool(kIndex & 2), bool(kIndex & 1)>...};
}

// Null if blocks cannot run this instruction.
inline Handler handler_for(const Instruction &in, bool recorded) {
  static constexpr auto kHandlers = tabulate(std::make_index_sequence<4 * kOps>());
  // A step cannot tell a pointer in x0 that moves on from none.
  if (size_t(in.op) >= kOps || (accesses(in.op) && in.rd == 0)) return nullptr;
  const bool general = computes(in.op) ? in.rs2 != 0 : in.rs3 != 0 || in.rd != kNoRegister;
  return kHandlers[4 * size_t(in.op) + 2 * general + recorded];
}

}  // namespace steps

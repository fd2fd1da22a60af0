// Runs the core from predecoded blocks, whose cycles are worked out once. A block starts at a
// clean point of the pipeline and runs on past branches that are not taken. It ends at a jump, at
// an instruction that needs the pipeline, or where the next page of code starts.
#pragma once

#include <unordered_map>
#include <vector>

#include "block_steps.h"
#include "decoder.h"
#include "timing.h"
#include "tohost.h"
#include "top.h"

struct Block {
  uint32_t pc, end;  // the addresses that it was made from
  uint32_t entry_cycles, most_cycles;
  std::vector<Step> steps;
};

class Blocks {
 public:
  struct Progress {
    uint64_t cycles = 0, instructions = 0;
    uint32_t last_pc = 0;
  };

  // The host must see each store to `tohost`. Every instruction goes to `ledger`, unless it is
  // null.
  Blocks(Top &top, const Tohost &tohost, Ledger *ledger)
      : top_(top), ram_(top.ram), tohost_(tohost), machine_{{}, ram_.bytes, ram_.guarded.data(),
                                                            0,  top.rules,  ledger} {
    forget();
  }

  bool can_start(uint64_t now) const {
    return now >= paused_until_ && top_.is_quiet() && top_.core.can_hand_over();
  }

  // Runs from the cycle `now`, and hands back to the pipeline by the cycle `limit`.
  Progress run(uint64_t now, uint64_t limit) {
    if (ram_.code_written) forget();
    Pipeline &core = top_.core;
    Block *block = &block_at(core.pc());
    if (now + block->most_cycles > limit) {
      paused_until_ = limit;
      return {};
    }
    if (machine_.ledger) machine_.ledger->take_result_early();
    machine_.x = core.x;
    machine_.cycle = now;
    Progress done;
    const Step *stop = block->steps.data();
    while (machine_.cycle + block->most_cycles <= limit) {
      const auto [step, target] = block->steps[0].run(block->steps.data(), machine_);
      machine_.cycle += step->cycle;
      done.instructions += step->index;
      if (target == kNoTarget) {
        if (step->index) done.last_pc = last_pc_before(step);
        stop = step;
        break;
      }
      if (!step->target || step->target->pc != target) step->target = &block_at(target);
      block = step->target;
      machine_.cycle += step->cycles_to_target;
      if (step->run != steps::fall_through) machine_.cycle += block->entry_cycles;
      done.instructions++;
      done.last_pc = step->pc;
      stop = block->steps.data();
    }
    if (!done.instructions) return {};
    done.cycles = machine_.cycle - now;
    core.x = machine_.x;
    core.csrs.count_many(done.cycles, done.instructions);
    core.resume(stop->pc, stop->load_in_flight);
    top_.settle();
    return done;
  }

 private:
  // Blocks that end at the same places are shared, wherever the pipeline handed over.
  static constexpr uint32_t kPageBytes = 512;
  static constexpr size_t kMostSteps = 4096;
  static constexpr uint32_t kLongestJump = 4;     // in cycles, until its target is in decode
  static constexpr uint32_t kPrefetchBytes = 12;  // beyond the instruction in decode, at most

  static uint32_t last_pc_before(const Step *step) {
    return step[-1].run == steps::guard_target ? step[-2].pc : step[-1].pc;
  }

  Block &block_at(uint32_t pc) {
    const auto [place, is_new] = blocks_.try_emplace(pc);
    if (is_new) place->second = build(pc);
    return place->second;
  }

  Block build(uint32_t start) {
    const Rules &rules = top_.rules;
    Schedule schedule(rules);
    Block block{start, start, schedule.entry_cycles(decode(start), start), kLongestJump, {}};
    std::vector<Step> &steps = block.steps;
    for (uint16_t index = 0;; index++) {
      const uint32_t pc = block.end;
      const Instruction in = decode(pc);
      block.end += in.bytes;
      if (schedule.jumps_early(in)) {
        steps.back().run = steps::leave;
        break;
      }
      if (pc / kPageBytes != start / kPageBytes && schedule.is_clear_for(in)) {
        steps.push_back(fall_through(steps.back(), pc));
        break;
      }
      Handler handler = steps::handler_for(in, machine_.ledger);
      if (!handler || (index >= kMostSteps && !jumps(in.op))) handler = steps::leave;
      const Step step = make_step(handler, in, pc, index, schedule);
      if (jumps(in.op) && index && stores(decode(steps.back().pc).op)) guard_target(steps, step);
      steps.push_back(step);
      if (handler == steps::leave || jumps(in.op)) break;
      if (divides(in.op)) block.most_cycles += kLongestDivision;
      schedule.add(in);
    }
    block.most_cycles += steps.back().cycle;
    const bool runs_on =
        steps.back().run == steps::leave || steps.back().run == steps::fall_through;
    if (runs_on && rules.block_prefetch_reach) block.end += kPrefetchBytes;
    guard(block, true);
    return block;
  }

  Instruction decode(uint32_t pc) const { return Decoder::decode(ram_.instruction(pc), pc); }

  static Step make_step(Handler handler, const Instruction &in, uint32_t pc, uint16_t index,
                        const Schedule &schedule) {
    return {handler,
            in.immediate,
            written(in.rd),
            in.rs1,
            in.rs2,
            in.rs3,
            written(in.load_rd),
            in.bytes,
            schedule.load_in_flight(in),
            uint8_t(schedule.cycles_to_target(in)),
            in.modifiers,
            pc,
            uint16_t(schedule.departure(in)),
            index,
            nullptr};
  }

  static Step fall_through(Step last, uint32_t next_pc) {
    last.run = steps::fall_through;
    last.immediate = next_pc;
    last.cycles_to_target = 1;
    return last;
  }

  // The guard stands for the store in all but its operands, in case a block starts with it.
  void guard_target(std::vector<Step> &steps, const Step &jump) const {
    if (!top_.rules.block_store_before_jump) return;
    Step guard = steps.back();
    guard.run = steps::guard_target;
    guard.rs1 = jump.rs1;
    guard.immediate = jump.immediate;
    steps.insert(steps.end() - 1, guard);
  }

  void guard(const Block &block, bool guarded) {
    const uint32_t first = block.pc & ~3u;
    for (uint32_t offset = 0; offset < block.end - first; offset += 4) {
      if (in_ram(first + offset)) ram_.guarded[Ram::word_index(first + offset)] = guarded;
    }
  }

  void forget() {
    for (const auto &[pc, block] : blocks_) guard(block, false);
    blocks_.clear();
    for (uint32_t word = tohost_.address; tohost_.watches(word) && in_ram(word); word += 4) {
      ram_.guarded[Ram::word_index(word)] = true;
    }
    ram_.code_written = false;
  }

  Top &top_;
  Ram &ram_;
  const Tohost &tohost_;
  Machine machine_;
  uint64_t paused_until_ = 0;  // or each instruction up to the limit would start a block
  std::unordered_map<uint32_t, Block> blocks_;  // by their first addresses
};

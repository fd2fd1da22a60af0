// The execute and write-back stages and the load-store unit, cycle by cycle.
//
// A result goes to its register as the instruction enters, which stands for forwarding. Only a
// load's value and a CSR's come later.
#pragma once

#include "core_view.h"
#include "csrs.h"
#include "execute.h"

struct BusRequest {
  bool valid = false, stores = false;
  uint8_t enables = 0;
  uint32_t address = 0, data = 0;
};

struct BusResponse {
  bool granted = false, answered = false;
  uint32_t data = 0;
};

class BackEnd {
 public:
  // What holds in this cycle.
  struct Status {
    bool answers_ready, done;  // the write-back stage's, and both stages'
    bool ready;                // to take an instruction
    bool valid;                // done with something that a flush waits for
    bool splits;               // the first half of a misaligned access
    uint32_t branch_target;    // or kNoTarget
    CoreView::Write result, loaded;
  };

  BackEnd(Registers &x, Csrs &csrs, const HardwareLoops &loops, const Rules &rules)
      : x_(x), csrs_(csrs), loops_(loops), rules_(rules) {}

  bool is_empty() const { return !execute_.occupied && !outstanding_; }

  // In the cycle that was last settled.
  bool had_every_answer() const { return status_.answers_ready; }

  // Nothing here can delay the instruction after the one that enters in this cycle.
  bool is_clear() const { return !outstanding_ && !execute_.enables && execute_.op != Op::kCsr; }

  BusRequest request() const {
    if (!execute_.enables || outstanding_ == (rules_.two_outstanding ? 2 : 1)) return {};
    return {true, stores(execute_.op), uint8_t(execute_.enables & 15), execute_.address,
            execute_.operand};
  }

  // May be repeated within a cycle.
  const Status &settle(const BusResponse &bus) {
    granted_ = bus.granted;
    answered_ = bus.answered;
    data_ = bus.data;
    const bool bus_ready = !execute_.enables || bus.granted || outstanding_ == 2;
    status_.answers_ready = !outstanding_ || bus.answered;
    status_.done = !execute_.busy && bus_ready && status_.answers_ready;
    status_.ready = status_.done || (branches(execute_.op) && rules_.branch_passes_load);
    status_.valid = status_.done && execute_.enabled;
    status_.splits = execute_.enables > 15;
    status_.branch_target = branches(execute_.op) && execute_.result ? execute_.address : kNoTarget;

    status_.loaded = status_.result = {};
    if (bus.answered && answer_.rd != kNoRegister && !answer_.is_first_half) {
      const uint64_t words = answer_.is_split ? uint64_t{bus.data} << 32 | first_half_ : bus.data;
      status_.loaded = {answer_.rd, compute(answer_.op, words >> 8 * answer_.offset, 0, 0)};
      x_[written(answer_.rd)] = status_.loaded.value;
    }
    if (execute_.rd != kNoRegister && execute_.op == Op::kCsr) {
      x_[written(execute_.rd)] = execute_.result = read_csr();
    }
    if (execute_.rd != kNoRegister && (status_.done || execute_.op == Op::kCsr)) {
      status_.result = {execute_.rd, execute_.result};
    }
    return status_;
  }

  // The core compares registers with those of the last load to have entered, wherever it is now.
  bool must_wait_for_load(const Instruction &next, bool decoding) const {
    const bool unanswered = answer_.rd != kNoRegister && !status_.answers_ready;
    if (!(loads(execute_.op) && execute_.enables) && !unanswered) return false;
    const bool overwrites = decoding && !status_.splits && next.rd == last_loaded_;
    return (next.reads(last_loaded_) && rules_.load_use) || (overwrites && rules_.load_overwrite);
  }

  bool will_write(uint8_t reg) const {
    const bool loading = execute_.load_rd == reg || (answer_.rd == reg && rules_.jalr_after_load);
    return reg && (loading || (execute_.rd == reg && rules_.jalr_after_result));
  }

  void clock(uint32_t events) {
    count_and_write_csr(events);
    outstanding_ += granted_ - answered_;
    if (answered_) first_half_ = data_;
    if (status_.answers_ready) answer_ = {};
    if (status_.done && execute_.load_rd != kNoRegister) {
      answer_ = {execute_.op, execute_.load_rd, execute_.offset, execute_.is_split, status_.splits};
    }
    if (!status_.ready) {
      execute_.busy -= execute_.busy > 0;
      if (execute_.op == Op::kCsr) execute_.rd = kNoRegister;
    } else if (status_.splits) {
      execute_.enables >>= 4;
      execute_.address = (execute_.address | 3) + 1;
      execute_.rd = kNoRegister;
    } else {
      execute_ = {};
    }
  }

  // Where an access would go.
  uint32_t address_of(const Instruction &access) const {
    const bool moves_on = access.rd != kNoRegister;
    return x_[access.rs1] + (moves_on ? 0 : access.immediate + x_[access.rs3]);
  }

  void enter(const Instruction &in, uint32_t pc, uint32_t word) {
    const Op op = in.op;
    const uint32_t a = x_[in.rs1], b = x_[in.rs2], c = x_[in.rs3];
    execute_.occupied = true;
    if (op == Op::kIllegal) execute_.enabled = !rules_.illegal_flush;
    if (traps(op)) return;
    execute_.op = op;
    execute_.rd = in.rd;
    if (computes(op)) {
      execute_.result = compute(op, a, b + in.immediate, c, in.modifiers);
      if (is_mulh(op) && rules_.mulh) execute_.busy = kMulhCycles - 1;
      if (divides(op) && rules_.division) execute_.busy = division_cycles(op, b, rules_) - 1;
    } else if (accesses(op)) {
      enter_access(in, b);
      execute_.result = a + in.immediate + c;
    } else if (branches(op)) {
      execute_.result = compute(op, a, b, 0);
      execute_.address = in.immediate;
    } else if (jumps(op)) {
      execute_.result = pc + in.bytes;
    } else if (op == Op::kCsr) {
      execute_.address = word;
      execute_.operand = a + in.immediate;
      return;
    }
    x_[written(in.rd)] = execute_.result;
  }

  // A block has done all of this load, but a jalr would still wait for it.
  void resume(uint8_t load_rd) {
    execute_ = {};
    execute_.occupied = load_rd != kNoRegister;
    execute_.load_rd = load_rd;
  }

 private:
  struct Execute {
    bool occupied = false, enabled = true, is_split = false;
    Op op = Op::kAdd;
    uint8_t rd = kNoRegister, load_rd = kNoRegister;
    uint8_t busy = 0;                  // cycles
    uint8_t enables = 0, offset = 0;   // of an access
    uint32_t address = 0;              // or a branch's target, or a CSR instruction's word
    uint32_t operand = 0, result = 0;  // the operand is for the bus or the CSR
  };

  struct Answer {
    Op op = Op::kLw;
    uint8_t rd = kNoRegister, offset = 0;
    bool is_split = false, is_first_half = false;
  };

  void enter_access(const Instruction &access, uint32_t value) {
    const uint32_t address = execute_.address = address_of(access);
    execute_.operand = store_data(value, address);
    execute_.offset = address % 4;
    execute_.enables = byte_enables(access.op, address) & (rules_.misaligned ? 0xFF : 0x0F);
    execute_.is_split = execute_.enables > 15;
    if (loads(access.op)) last_loaded_ = execute_.load_rd = access.load_rd;
  }

  uint32_t read_csr() const { return csrs_.read(CsrAccess(execute_.address).number, loops_); }

  // A stalled instruction writes its CSR again in every cycle.
  void count_and_write_csr(uint32_t events) {
    if (execute_.op != Op::kCsr || !CsrAccess(execute_.address).writes)
      return csrs_.count(events, 0);
    const CsrAccess access(execute_.address);
    const uint32_t old = access.number == csr::kMtvec ? csrs_.written_mtvec() : read_csr();
    const uint32_t value = access.written(old, execute_.operand);
    csrs_.count(events, access.number);
    csrs_.write(access.number, value);
  }

  Registers &x_;
  Csrs &csrs_;
  const HardwareLoops &loops_;
  const Rules &rules_;
  Execute execute_;
  Answer answer_;  // the load in the write-back stage
  uint32_t outstanding_ = 0, first_half_ = 0;
  uint8_t last_loaded_ = 0;
  bool granted_ = false, answered_ = false;
  uint32_t data_ = 0;
  Status status_{};
};

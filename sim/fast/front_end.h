// The prefetcher and the aligner, cycle by cycle. They hold real words, so a store can come too
// late for them. RAM answers each fetch in the next cycle.
#pragma once

#include "instruction.h"
#include "ram.h"
#include "rules.h"

class FrontEnd {
 public:
  // What the rest of the core asks for in one cycle.
  struct Control {
    bool enabled = false;
    bool accepts = false;  // decode can take an instruction
    uint32_t redirect = kNoTarget;
    uint32_t loop_target = kNoTarget;  // to follow the next instruction

    bool redirects() const { return redirect != kNoTarget; }
    bool loops() const { return loop_target != kNoTarget; }
  };

  struct Fetched {
    uint32_t pc = 0, word = 0;
  };

  FrontEnd(const Ram &ram, const Rules &rules) : ram_(ram), depth_(rules.prefetch_depth ? 2 : 3) {}

  bool is_empty() const { return count_ == 0; }
  bool is_fetching() const { return arriving_; }

  bool fetches(const Control &control) const {
    return control.enabled && (control.redirects() || control.loops() || count_ < depth_);
  }

  // The last instruction to have entered decode.
  const Fetched &passed() const { return passed_; }

  // Returns whether an instruction enters decode.
  bool clock(const Control &control) {
    arriving_ = fetches(control);
    bool passes = false;
    if (control.redirects()) {
      restart(control.redirect);
    } else {
      if (control.loops()) {
        count_ = 1;
        next_address_ = loop_target_ = control.loop_target;
      }
      passes = control.accepts && count_ && align();
    }
    if (arriving_) fetch();
    return passes;
  }

  // No store has overtaken the instruction in decode, or anything fetched since.
  bool is_current() const {
    const uint32_t mask = passed_.word % 4 == 3 ? ~0u : 0xFFFF;
    bool same = ((passed_.word ^ ram_.instruction(passed_.pc)) & mask) == 0;
    same &= pc_ % 4 == 0 || half_ == ram_.word(pc_) >> 16;
    for (uint32_t i = 0; i < count_; i++) {
      same &= words_[i] == ram_.word(next_address_ - 4 * (count_ - i));
    }
    return same;
  }

  // Passes the instruction at `pc`, and becomes as if that had long been waiting in decode.
  void resume(uint32_t pc) {
    restart(pc);
    do fetch();
    while (!align());
    while (count_ < depth_) fetch();
    arriving_ = false;
  }

 private:
  void restart(uint32_t pc) {
    pc_ = pc;
    next_address_ = pc & ~3u;
    count_ = 0;
    has_half_ = false;
    loop_target_ = kNoTarget;
  }

  void fetch() {
    words_[count_++] = ram_.word(next_address_);
    next_address_ += 4;
  }

  uint32_t pop() {
    const uint32_t word = words_[0];
    words_[0] = words_[1];
    words_[1] = words_[2];
    count_--;
    half_ = word >> 16;
    return word;
  }

  bool align() {
    const bool starts_mid_word = pc_ % 4 == 2 && !has_half_;
    uint32_t word = pc_ % 4 == 0 ? pop() : has_half_ ? half_ : pop() >> 16;
    has_half_ = true;
    const bool is_long = word % 4 == 3;
    if (is_long && starts_mid_word) return false;  // a jump's target that spans two words
    if (is_long && pc_ % 4 == 2) word |= pop() << 16;
    passed_.pc = pc_;
    passed_.word = is_long ? word : word & 0xFFFF;
    pc_ = loop_target_ != kNoTarget ? loop_target_ : pc_ + (is_long ? 4 : 2);
    loop_target_ = kNoTarget;
    return true;
  }

  const Ram &ram_;
  const uint32_t depth_;
  uint32_t words_[3] = {}, count_ = 0;  // the last of them may be only now arriving
  bool arriving_ = false;
  uint32_t next_address_ = 0;
  uint32_t pc_ = 0, half_ = 0;  // the next instruction, and the upper half of the last word taken
  bool has_half_ = false;
  uint32_t loop_target_ = kNoTarget;
  Fetched passed_;
};

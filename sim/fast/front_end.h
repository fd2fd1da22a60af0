// The prefetcher and the aligner, cycle by cycle. They hold real words, so a store can come too
// late for them. RAM answers each fetch in the next cycle.
#pragma once

#include <optional>

#include "ram.h"
#include "rules.h"

class FrontEnd {
 public:
  // What the rest of the core asks for in one cycle.
  struct Control {
    bool enabled = false;
    bool accepts = false;  // decode can take an instruction
    std::optional<uint32_t> redirect;
    std::optional<uint32_t> loop_target;  // to follow the next instruction
  };

  struct Fetched {
    uint32_t pc = 0, word = 0;
  };

  FrontEnd(const Ram &ram, const Rules &rules) : ram_(ram), depth_(rules.prefetch_depth ? 2 : 3) {}

  bool is_empty() const { return count_ == 0; }
  bool is_fetching() const { return arriving_; }

  bool fetches(const Control &control) const {
    return control.enabled && (control.redirect || control.loop_target || count_ < depth_);
  }

  // Returns the instruction that enters decode, if any.
  std::optional<Fetched> clock(const Control &control) {
    const bool fetching = fetches(control);
    std::optional<Fetched> passed;
    if (control.redirect) {
      restart(*control.redirect);
    } else {
      if (control.loop_target) {
        count_ = 1;
        next_address_ = *control.loop_target;
        loop_target_ = control.loop_target;
      }
      if (control.accepts && count_) passed = align();
    }
    arriving_ = fetching;
    if (fetching) fetch();
    return passed;
  }

  // Gives the instruction at `pc`, and becomes as if that had long been waiting in decode.
  Fetched resume(uint32_t pc) {
    restart(pc);
    std::optional<Fetched> first;
    while (!first) {
      fetch();
      first = align();
    }
    while (count_ < depth_) fetch();
    arriving_ = false;
    return *first;
  }

 private:
  void restart(uint32_t pc) {
    pc_ = pc;
    next_address_ = pc & ~3u;
    count_ = 0;
    has_half_ = false;
    loop_target_.reset();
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

  std::optional<Fetched> align() {
    Fetched next{pc_};
    if (pc_ % 4 == 0) {
      next.word = pop();
    } else if (has_half_) {
      next.word = half_;
      if (next.word % 4 == 3) next.word |= pop() << 16;
    } else {
      next.word = pop() >> 16;
      has_half_ = true;
      if (next.word % 4 == 3) return std::nullopt;  // a jump's target that spans two words
    }
    has_half_ = true;
    pc_ = loop_target_.value_or(pc_ + (next.word % 4 == 3 ? 4 : 2));
    loop_target_.reset();
    return next;
  }

  const Ram &ram_;
  const uint32_t depth_;
  uint32_t words_[3] = {}, count_ = 0;  // the last of them may be only now arriving
  bool arriving_ = false;
  uint32_t next_address_ = 0;
  uint32_t pc_ = 0, half_ = 0;  // the next instruction, and the upper half of the last word taken
  bool has_half_ = false;
  std::optional<uint32_t> loop_target_;
};

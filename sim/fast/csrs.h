// CV32E40P's control and status registers, with no floating point, PMP, interrupt or debug mode.
#pragma once

#include "hardware_loops.h"
#include "instruction.h"
#include "soc_config.h"

namespace csr {
// clang-format off
constexpr uint32_t kMstatus = 0x300, kMisa = 0x301, kMie = 0x304, kMtvec = 0x305,
                   kMcountinhibit = 0x320, kMhpmevent3 = 0x323, kMhpmevent31 = 0x33F,
                   kMscratch = 0x340, kMepc = 0x341, kMcause = 0x342, kMtval = 0x343, kMip = 0x344,
                   kTselect = 0x7A0, kTdata1 = 0x7A1, kTinfo = 0x7A4, kMcontext = 0x7A8,
                   kScontext = 0x7AA, kMcycle = 0xB00, kCycle = 0xC00, kLpstart0 = 0xCC0,
                   kUhartid = 0xCD0, kPrivlv = 0xCD1, kZfinx = 0xCD2, kMvendorid = 0xF11,
                   kMarchid = 0xF12, kMimpid = 0xF13, kMhartid = 0xF14;
// clang-format on
constexpr uint32_t kUpperHalf = 0x80;

constexpr bool is_counter(uint32_t number) {
  const uint32_t first = number & ~kUpperHalf & ~31u;
  return (first == kMcycle || first == kCycle) && number % 32 != 1;
}

// Each loop has a start, an end and a count.
constexpr bool is_loop(uint32_t number) { return number - kLpstart0 < 8 && number % 4 != 3; }
}  // namespace csr

// What a CSR instruction asks for.
struct CsrAccess {
  enum Kind : uint32_t { kNone, kWrite, kSet, kClear };

  explicit CsrAccess(uint32_t word)
      : number(field(word, 31, 20)),
        kind(Kind(field(word, 13, 12))),
        writes(kind == kWrite || field(word, 19, 15)) {}

  bool flushes() const {
    using namespace csr;
    const bool counts = is_counter(number) || number == kMcountinhibit ||
                        (kMhpmevent3 <= number && number <= kMhpmevent31);
    return counts || number == kMstatus || number == kMepc || number == kMtvec ||
           number == kMcause || (soc::kCoreV && number == kPrivlv);
  }

  bool is_legal() const {
    using namespace csr;
    const bool read_only = number >> 10 == 3;
    if (kind == kNone || (writes && read_only)) return false;
    if (soc::kCoreV && (is_loop(number) || number == kUhartid || number == kZfinx)) return true;
    return flushes() || number == kMisa || number == kMie || number == kMscratch ||
           number == kMtval || number == kMip || (kTselect <= number && number <= kTinfo) ||
           number == kMcontext || number == kScontext ||
           (kMvendorid <= number && number <= kMhartid);
  }

  uint32_t written(uint32_t old, uint32_t operand) const {
    return kind == kWrite ? operand : kind == kSet ? old | operand : old & ~operand;
  }

  uint32_t number;
  Kind kind;
  bool writes;
};

class Csrs {
 public:
  // The bits of mhpmevent3.
  // clang-format off
  enum Event : uint32_t {
    kCycle, kRetired, kLoadStall, kJumpStall, kFetchMiss, kLoad, kStore, kJump, kBranch, kTaken,
    kCompressed
  };
  // clang-format on

  uint32_t trap_vector() const { return mtvec_ & ~0xFFu; }
  uint32_t written_mtvec() const { return mtvec_; }  // with the bits that the core does not keep
  bool selects_events() const { return mhpmevent3_; }

  uint32_t read(uint32_t number, const HardwareLoops &loops) const {
    using namespace csr;
    if (is_counter(number)) {
      const uint64_t count = number % 32 < counters_.size() ? counters_[number % 32] : 0;
      return number & kUpperHalf ? count >> 32 : count;
    }
    if (is_loop(number)) {
      const HardwareLoops::Loop &loop = loops[number / 4 % 2];
      return std::array{loop.start, loop.end, loop.count}[number % 4];
    }
    // clang-format off
    switch (number) {
      case kMstatus:       return mstatus_ | kMachineMode << 11;
      case kMisa:          return 0x40001104 | soc::kCoreV << 23;  // RV32IMC, and X
      case kMie:           return mie_;
      case kMtvec:         return mtvec_ & ~0xFEu;
      case kMcountinhibit: return mcountinhibit_;
      case kMhpmevent3:    return mhpmevent3_;
      case kMscratch:      return mscratch_;
      case kMepc:          return mepc_;
      case kMcause:        return mcause_;
      case kTdata1:        return 0x28001040;  // an address match, which only debug mode can arm
      case kTinfo:         return 4;
      case kPrivlv:        return kMachineMode;
      case kMvendorid:     return 0x602;
      case kMarchid:       return 4;
      case kMimpid:        return soc::kCoreV;
      default:             return 0;
    }
    // clang-format on
  }

  void write(uint32_t number, uint32_t value) {
    using namespace csr;
    if (is_counter(number) && number % 32 < counters_.size()) {
      uint64_t &count = counters_[number % 32];
      const int shift = number & kUpperHalf ? 32 : 0;
      count = (count & ~(uint64_t{0xFFFFFFFF} << shift)) | uint64_t{value} << shift;
    }
    if (number == kMstatus) mstatus_ = value & (kEnabled | kWasEnabled);
    if (number == kMie) mie_ = value & 0xFFFF0888;
    if (number == kMtvec) mtvec_ = value;
    if (number == kMcountinhibit) mcountinhibit_ = value & kAllCounters;
    if (number == kMhpmevent3) mhpmevent3_ = value & 0xFFFF;
    if (number == kMscratch) mscratch_ = value;
    if (number == kMepc) mepc_ = value & ~1u;
    if (number == kMcause) mcause_ = value & 0x8000001F;
  }

  // One cycle's counting. `written` is the CSR that is written at the same edge, if any.
  void count(uint32_t events, uint32_t written) {
    const uint32_t due = 1 | (events >> kRetired & 1) << 2 | ((events & mhpmevent3_) != 0) << 3;
    const uint32_t spared = csr::is_counter(written) ? 1u << written % 32 : 0;
    const uint32_t counting = due & ~mcountinhibit_ & ~spared;
    counters_[0] += counting & 1;
    counters_[2] += counting >> 2 & 1;
    counters_[3] += counting >> 3 & 1;
  }

  // The same for many cycles, with no event selected.
  void count_many(uint64_t cycles, uint64_t instructions) {
    if (!(mcountinhibit_ & 1)) counters_[0] += cycles;
    if (!(mcountinhibit_ & 4)) counters_[2] += instructions;
  }

  void enter_trap(uint32_t pc, uint32_t cause) {
    mstatus_ = mstatus_ & kEnabled ? kWasEnabled : 0;
    mepc_ = pc;
    mcause_ = cause;
  }

  void leave_trap() { mstatus_ = kWasEnabled | (mstatus_ & kWasEnabled ? kEnabled : 0); }
  uint32_t return_address() const { return mepc_; }

 private:
  static constexpr uint32_t kEnabled = 1 << 3, kWasEnabled = 1 << 7, kMachineMode = 3;
  static constexpr uint32_t kAllCounters = 0b1101;

  uint32_t mstatus_ = 0, mie_ = 0, mtvec_ = 1, mscratch_ = 0, mepc_ = 0, mcause_ = 0;
  uint32_t mcountinhibit_ = kAllCounters, mhpmevent3_ = 0;
  std::array<uint64_t, 4> counters_{};  // mcycle, none, minstret, mhpmcounter3
};

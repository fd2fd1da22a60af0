// CV32E40P cycle by cycle: its decode stage and controller, between the front and the back end.
//
// In each cycle, `settle` decides from the bus's response what happens, and `clock` does it.
#pragma once

#include "back_end.h"
#include "decoder.h"
#include "front_end.h"

class Pipeline {
 public:
  // What the rest of the SoC sees in this cycle.
  struct Signals {
    bool issues = false;  // the instruction in decode leaves it at the next edge
    bool retires = false, traps = false;
    uint32_t trap_cause = 0;
    const char *unmodelled = nullptr;
  };

  Pipeline(const Ram &ram, const Rules &rules)
      : rules_(rules), front_(ram, rules), back_(x, csrs, loops, rules) {}

  Registers x{};
  Csrs csrs;
  HardwareLoops loops;
  bool held = false;  // keeps the instruction in decode, while the earlier ones finish

  // These three stay when the instruction has left decode, until the next one comes.
  uint32_t pc() const { return front_.passed().pc; }
  uint32_t word() const { return front_.passed().word; }
  const Instruction &instruction() const { return instruction_; }

  const BackEnd &back_end() const { return back_; }
  const Signals &signals() const { return signals_; }
  bool sleeps() const { return sleeps_; }

  // The view is kept up to date only once somebody has asked for it.
  const CoreView &watch() {
    watched_ = true;
    return view_;
  }

  void boot_from(uint32_t address) { boot_address_ = address; }

  // A block could take over from this cycle: the instruction in decode is leaving, and nothing
  // before it bears on what follows.
  bool can_hand_over() const {
    return signals_.issues && back_.is_clear() && !redirected_ && !loops.any_running() &&
           !csrs.selects_events() && front_.is_current();
  }

  // Goes on from the cycle in which the instruction at `pc` can leave decode.
  void resume(uint32_t pc, uint8_t load_in_flight = kNoRegister) {
    front_.resume(pc);
    decode();
    back_.resume(load_in_flight);
    redirected_ = false;
  }

  // May be repeated within a cycle.
  void settle(const BusResponse &bus) {
    const BackEnd::Status &back = back_.settle(bus);
    taken_ = back.branch_target != kNoTarget;
    decoding_ = state_ == State::kDecode && valid_ && !taken_ && !held;
    const bool has_hazards = valid_ || rules_.stale_hazard;
    load_stall_ = has_hazards && back_.must_wait_for_load(instruction_, decoding_);
    jump_stall_ = has_hazards && instruction_.op == Op::kJalr && back_.will_write(instruction_.rs1);
    ready_ = back.ready && !back.splits && !load_stall_ && !jump_stall_ && !held;

    signals_ = {};
    control_ = {true, ready_, back.branch_target, kNoTarget};
    next_state_ = state_;
    if (decoding_) {
      control_decode(back);
    } else if (state_ != State::kDecode) {
      control_flush(back);
    }

    if (watched_) view_ = {stall(back, bus), front_.fetches(control_), back.result, back.loaded};
  }

  void clock() {
    back_.clock(1 << Csrs::kCycle | events_ | (!rules_.late_instret && signals_.retires) << 1);
    events_ = csrs.selects_events() ? all_events() : 0;
    events_ |= (rules_.late_instret && signals_.retires) << Csrs::kRetired;
    was_ready_ = ready_ && !is_halted();

    if (signals_.issues) issue();
    if (signals_.traps) csrs.enter_trap(pc(), signals_.trap_cause);
    if (state_ == State::kFlushed && instruction_.op == Op::kMret) csrs.leave_trap();
    sleeps_ = state_ == State::kSleep && !front_.is_fetching();
    state_ = next_state_;

    redirected_ = redirected_ || (decoding_ && (control_.redirects() || control_.loops()));
    if (ready_ || taken_) valid_ = redirected_ = false;
    if (front_.clock(control_)) decode();
  }

 private:
  enum class State { kReset, kEnabled, kBoot, kDecode, kFlushing, kFlushed, kReturn, kSleep };

  void decode() {
    instruction_ = decoded_.of(word(), pc());
    if (instruction_.op == Op::kCsr) instruction_.flushes &= rules_.csr_flush;
    valid_ = true;
  }

  void control_decode(const BackEnd::Status &back) {
    const Op op = instruction_.op;
    if (const char *objection = soc::kCoreV ? find_objection() : nullptr) {
      // An earlier store may yet end the run.
      signals_.unmodelled = back.done && !back.splits ? objection : nullptr;
      ready_ = control_.accepts = false;
      return;
    }
    signals_.issues = ready_;
    signals_.retires = ready_ && !traps(op);
    if (instruction_.flushes) {
      control_.accepts = false;
      if (ready_) next_state_ = State::kFlushing;
    } else if (redirected_) {
      return;
    } else if (jumps(op)) {
      const uint32_t target = (x[instruction_.rs1] + instruction_.immediate) & ~1u;
      if (rules_.early_jump ? !jump_stall_ : ready_) control_.redirect = target;
    } else if (soc::kCoreV) {
      control_.loop_target = loops.target_after_next(pc());
    }
  }

  const char *find_objection() const {
    if (instruction_.op == Op::kUnmodelled) return "this part of CORE-V";
    return loops.objection(instruction_, word(), pc());
  }

  // Every state but kDecode.
  void control_flush(const BackEnd::Status &back) {
    const Op op = instruction_.op;
    control_.accepts = false;
    control_.enabled = state_ >= State::kBoot && state_ != State::kSleep;
    if (state_ == State::kReset) {
      next_state_ = State::kEnabled;
    } else if (state_ == State::kEnabled) {
      next_state_ = State::kBoot;
    } else if (state_ == State::kBoot) {
      go_to(boot_address_);
    } else if (state_ == State::kFlushing && back.valid) {
      next_state_ = State::kFlushed;
      signals_.traps = traps(op);
      signals_.trap_cause = op == Op::kEcall ? 11 : op == Op::kEbreak ? 3 : 2;
    } else if (state_ == State::kFlushed) {
      next_state_ = State::kDecode;
      if (traps(op)) go_to(csrs.trap_vector());
      if (op == Op::kFence) go_to(pc() + 4);
      if (op == Op::kWfi) next_state_ = State::kSleep;
      if (op == Op::kMret) next_state_ = State::kReturn;
      if (op == Op::kMret && !rules_.mret) go_to(csrs.return_address());
    } else if (state_ == State::kReturn) {
      go_to(csrs.return_address());
    }
  }

  void go_to(uint32_t address) {
    control_.redirect = address;
    next_state_ = State::kDecode;
  }

  void issue() {
    if (soc::kCoreV) {
      loops.pass(pc());
      const uint32_t count = x[instruction_.rs1] + instruction_.immediate;
      if (instruction_.op == Op::kLoopSetup) loops.set_up(word(), pc(), count);
    }
    back_.enter(instruction_, pc(), word());
  }

  CoreView::Stall stall(const BackEnd::Status &back, const BusResponse &bus) const {
    if ((back_.request().valid && !bus.granted) || !back.answers_ready) return CoreView::kBus;
    if (!back.ready) return CoreView::kMultiplyDivide;
    if (back.splits) return CoreView::kMisaligned;
    return decoding_ && load_stall_ ? CoreView::kLoadUse : CoreView::kBranch;
  }

  bool is_halted() const {
    return state_ == State::kFlushing || state_ == State::kFlushed || state_ == State::kSleep;
  }

  // What mhpmcounter3 can count. A stall counts once, however long it lasts.
  uint32_t all_events() const {
    const Op op = instruction_.op;
    const bool stall_begins = was_ready_ && !is_halted();
    const uint32_t of_instruction = loads(op) << Csrs::kLoad | stores(op) << Csrs::kStore |
                                    jumps(op) << Csrs::kJump | branches(op) << Csrs::kBranch |
                                    (instruction_.bytes == 2) << Csrs::kCompressed;
    return (signals_.retires ? of_instruction : 0) | taken_ << Csrs::kTaken |
           (load_stall_ && stall_begins) << Csrs::kLoadStall |
           (jump_stall_ && stall_begins) << Csrs::kJumpStall |
           (front_.is_empty() && !control_.redirects()) << Csrs::kFetchMiss;
  }

  const Rules &rules_;
  FrontEnd front_;
  BackEnd back_;
  DecodedInstructions decoded_;

  // Registers
  State state_ = State::kReset;
  Instruction instruction_;
  bool valid_ = false;
  bool redirected_ = false;  // the instruction in decode has already turned the fetch
  bool was_ready_ = false, sleeps_ = false;
  uint32_t events_ = 0, boot_address_ = 0;  // the counters see each event a cycle late

  // Settled for this cycle
  State next_state_ = State::kReset;
  FrontEnd::Control control_;
  Signals signals_;
  CoreView view_{};
  bool watched_ = false;
  bool decoding_ = false, ready_ = false, load_stall_ = false, jump_stall_ = false, taken_ = false;
};

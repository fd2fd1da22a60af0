// Stops a run for csram/inspect/debugger, which speaks to gdb, and obeys its commands.
//
// At a stop, a View answers first. Once that has been left, the real run takes these:
//
//   continue TRIGGER...    step TRIGGER...    set REGISTER VALUE    write ADDRESS BYTE...
//   look                   detach             quit REASON
#pragma once

#include <iterator>

#include "copies.h"
#include "editor.h"
#include "triggers.h"
#include "view.h"

class Debugger {
 public:
  explicit Debugger(Harness &harness)
      : debuggee_(harness), triggers_(debuggee_), editor_(debuggee_) {}

  // To be called before each cycle. Returns whether the debugger is still attached.
  bool interject() {
    if (!attached_) return false;
    if (!checkpoint_) {
      debuggee_.host.progress(0);  // the build is over
      debuggee_.tell("start");
      keep_checkpoint();
    }
    while (attached_ && debuggee_.can_cycle() && stops()) obey();
    if (debuggee_.cycles() >= next_checkpoint_ && is_clear_of_faults()) keep_checkpoint();
    debuggee_.note();
    return true;
  }

  // Tells how the run has ended, and shows a fault's instruction.
  void conclude() {
    if (!attached_ || stop::requested) return;
    debuggee_.tell("end", debuggee_.harness.outcome());
    if (const auto &fault = debuggee_.host.fault()) checkpoint_->run(debuggee_.culprit(*fault));
  }

 private:
  static constexpr uint64_t kNever = UINT64_MAX, kCheckpointCycles = 1 << 21;
  // After so long with no instruction, an interrupt stops the core in its stall.
  static constexpr uint64_t kStallCycles = 1 << 10;

  bool stops() {
    const uint64_t now = debuggee_.cycles();
    if (now >= next_poll_) {
      next_poll_ = now + Debuggee::kSlice;
      if (debuggee_.is_interrupted()) stop_by_ = now + kStallCycles;
    }
    // A jump out of RAM is about to be a fault.
    const bool can_stop = debuggee_.core.signals().issues && in_ram(debuggee_.core.pc());
    if (now >= stop_by_ || (can_stop && stop_by_ != kNever)) return show("");
    if (!can_stop || is_doomed_) return false;
    if (debuggee_.next_number() >= stop_at_ || triggers_.breaks()) return show("");
    const std::optional<Triggers::Hit> hit = triggers_.watched();
    if (hit) {
      return show(json_member("watch", hit->kind) + "," + json_member("address", hit->address) +
                  ",");
    }
    return triggers_.gave_up() && debuggee_.is_interrupted() && show("");
  }

  // False if an earlier instruction turns out to end the run, which then goes on to that end.
  bool show(const std::string &members, bool insists = false) {
    debuggee_.host.progress(debuggee_.cycles());
    const bool interrupted = stop_by_ != kNever;
    stop_by_ = kNever;
    Copy copy([&](uint64_t) {
      debuggee_.become_copy(true);
      View view(debuggee_);
      const bool end_is_far = view.is_stalled() || interrupted;
      if (view.is_past_the_end() && !insists && !(end_is_far && debuggee_.host.running())) {
        return false;
      }
      view.serve(members);
      return true;
    });
    is_doomed_ = !copy.run();
    return !is_doomed_;
  }

  void obey() {
    std::string refusal, verb;
    bool edited = false;
    while (true) {
      std::istringstream command = debuggee_.tell("ready", "\"refusal\":\"" + refusal + "\"");
      uint32_t target = 0, value = 0;
      refusal.clear();
      if (stop::requested) return;
      command >> verb;
      if (verb == "look") {
        show("", true);
      } else if (verb == "set" && command >> target >> value) {
        refusal = editor_.set_register(target, value);
      } else if (verb == "write" && command >> target) {
        refusal = editor_.write(target, {std::istream_iterator<uint32_t>(command), {}});
      } else {
        if (edited) keep_checkpoint();
        return go_on(verb, command);
      }
      edited |= verb != "look" && refusal.empty();
    }
  }

  void go_on(const std::string &verb, std::istringstream &rest) {
    if (verb == "step" || verb == "continue") {
      triggers_.set(rest, verb == "step");
      stop_at_ = verb == "step" ? debuggee_.next_number() + debuggee_.has_next() : kNever;
      return;
    }
    attached_ = false;
    checkpoint_.reset();
    std::string reason;
    if (verb == "quit" && std::getline(rest >> std::ws, reason)) {
      debuggee_.host.fail({"debugger", debuggee_.pc(), 0, 0, 0, reason});
    }
  }

  // No later fault can be that of an earlier instruction.
  bool is_clear_of_faults() const {
    return attached_ && debuggee_.core.signals().retires && debuggee_.core.back_end().is_empty() &&
           debuggee_.top.is_quiet() && !debuggee_.harness.is_ending();
  }

  // The core runs on behind a posted store, so a fault may be known only much later. A copy from
  // before it then runs again, as far as the faulting instruction.
  void keep_checkpoint() {
    next_checkpoint_ = debuggee_.cycles() + kCheckpointCycles;
    checkpoint_.emplace([&](uint64_t culprit) {
      debuggee_.become_copy(false);
      const auto arrived = [&] {
        return debuggee_.next_number() >= culprit && debuggee_.at_instruction();
      };
      while (!debuggee_.run_until(arrived) && debuggee_.can_cycle()) continue;
      View(debuggee_).serve("");
      return 0;
    });
  }

  Debuggee debuggee_;
  Triggers triggers_;
  Editor editor_;
  std::optional<Copy> checkpoint_;
  uint64_t stop_at_ = 0;       // an instruction's number
  uint64_t stop_by_ = kNever;  // a cycle, after an interrupt
  uint64_t next_poll_ = Debuggee::kSlice, next_checkpoint_ = 0;
  bool attached_ = true, is_doomed_ = false;
};

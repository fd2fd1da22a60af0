// The SoC as the debugger drives it. Instructions are numbered from 0 as they leave decode.
#pragma once

#include <deque>
#include <sstream>
#include <string>

#include "harness.h"

class Debuggee {
 public:
  // The cycles between two chances for the user to interrupt.
  static constexpr uint64_t kSlice = 1 << 16;

  struct Issued {
    Instruction instruction;
    uint32_t pc = 0, address = 0, value = 0;  // the last two, of an access
  };

  explicit Debuggee(Harness &harness)
      : harness(harness), host(harness.host()), top(harness.scene().top), core(top.core) {}

  Harness &harness;
  Host &host;
  Top &top;
  Pipeline &core;

  uint64_t cycles() const { return harness.scene().now.cycles; }
  uint64_t next_number() const { return issued_; }
  const Issued &last() const { return last_; }

  // The instruction in decode is next in program order, and has had no effect yet.
  bool at_instruction() const { return core.signals().issues || core.signals().unmodelled; }
  // In a stall, decode may still have an instruction that has left it.
  bool has_next() const {
    return !harness.is_ending() && (at_instruction() || !last_.instruction.flushes);
  }
  uint32_t pc() const { return has_next() ? core.pc() : last_.pc; }
  uint32_t address() const { return core.back_end().address_of(core.instruction()); }

  // Tells csram/inspect/debugger/target.py of an event, and returns its command.
  std::istringstream tell(const std::string &event, const std::string &members = "") {
    const std::string rest = members.empty() ? "" : "," + members;
    return std::istringstream(host.ask("debugger", "\"event\":\"" + event + "\"" + rest));
  }

  bool is_interrupted() { return tell("poll").str() == "interrupt"; }

  // From now on nothing is printed or observed, and --max-cycles does not apply.
  void become_copy(bool checks_bounds) {
    host.silence(checks_bounds);
    is_copy_ = true;
  }

  // To be called once before each cycle.
  void note() {
    if (top.data_granted_o && !in_ram(top.data_addr_o)) {
      requests_.push_front({cycles(), issued_ - 1, in_window(top.data_addr_o)});
      if (requests_.size() > kRequestsKept) requests_.pop_back();
    }
    if (!core.signals().issues || harness.is_ending()) return;
    last_ = {core.instruction(), core.pc(), address(), core.x[core.instruction().rs2]};
    if (core.signals().retires) last_retired_ = issued_;
    issued_++;
  }

  bool can_cycle() const { return is_copy_ ? host.running() : harness.may_go_on(); }

  void cycle() {
    note();
    is_copy_ ? harness.cycle_unobserved() : harness.cycle();
  }

  // False if the run ends first, or the user interrupts.
  template <class Condition>
  bool run_until(Condition holds) {
    while (!holds()) {
      if (!can_cycle() || (++unpolled_ % kSlice == 0 && is_interrupted())) return false;
      cycle();
    }
    return true;
  }

  void hold(bool held) {
    core.held = held;
    top.settle();
  }

  // With the core held, lets all that came before finish.
  bool finish() {
    return run_until([&] { return core.back_end().is_empty() && top.is_quiet(); });
  }

  // The number of the instruction that this fault's message names.
  uint64_t culprit(const Fault &fault) const {
    const std::string kind = fault.kind;
    if (kind == "unmodelled") return issued_;
    if (kind == "trap") return issued_ - 1;
    if (kind == "jump" || kind == "sleep" || kind == "max_cycles") return last_retired_;
    if (kind.rfind("tohost", 0) == 0) return last_retired_;
    const uint64_t served = harness.scene().order.last_served().cycle;
    for (const Request &request : requests_) {
      if (request.cycle <= served && (request.is_command || kind != "csram")) return request.number;
    }
    return last_retired_;
  }

 private:
  // The stage holds two, and the C-SRAM refuses a command before it takes two more.
  static constexpr size_t kRequestsKept = 8;

  struct Request {
    uint64_t cycle, number;  // the cycle in which it entered the stage
    bool is_command;
  };

  std::deque<Request> requests_;  // the newest first
  Issued last_;
  uint64_t issued_ = 0, last_retired_ = 0, unpolled_ = 0;
  bool is_copy_ = false;
};

inline std::string json_member(const std::string &name, uint64_t value) {
  return "\"" + name + "\":" + std::to_string(value);
}

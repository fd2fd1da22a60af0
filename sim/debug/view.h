// What gdb sees at a stop: the state once all earlier instructions have finished, and no later one
// has begun. That takes cycles, so a view is made only in a copy of the simulation.
//
//   read ADDRESS LENGTH    csr NUMBER    csram    leave
#pragma once

#include <verilated_syms.h>

#include "debuggee.h"

class View {
 public:
  explicit View(Debuggee &debuggee) : debuggee_(debuggee), core_(debuggee.core) {
    pc_ = debuggee.pc();
    cycles_ = debuggee.cycles();
    debuggee.hold(true);
    if (debuggee.can_cycle()) debuggee.cycle();
    csrs_ = core_.csrs;  // as an instruction here would read them
    stalled_ = !debuggee.run_until([&] { return core_.back_end().is_empty(); });
    if (stalled_) {
      complete_ram_access();
    } else {
      await_verdicts();
    }
  }

  bool is_stalled() const { return stalled_; }
  // An earlier instruction ends the run, so the program never gets here.
  bool is_past_the_end() const {
    return !debuggee_.host.running() || debuggee_.harness.is_ending();
  }

  // `members` describe a watchpoint that has fired, each with a comma after it.
  void serve(const std::string &members) {
    std::istringstream command = debuggee_.tell("stop", members + state());
    for (std::string verb; command >> verb && verb != "leave";) {
      uint32_t first = 0, second = 0;
      command >> first >> second;
      command = debuggee_.tell("answer", verb == "read"  ? read(first, second)
                                         : verb == "csr" ? csr(first)
                                                         : csram());
    }
  }

 private:
  // More than the C-SRAM takes to check a command in three loops.
  static constexpr uint32_t kCheckingCycles = 16;

  // A posted store may yet fault. One that waits for very long is left to the real run.
  void await_verdicts() {
    uint32_t calm = 0;
    for (uint64_t i = 0; i < Debuggee::kSlice && calm < kCheckingCycles; i++) {
      if (debuggee_.top.is_quiet() || !debuggee_.can_cycle()) return;
      calm = debuggee_.harness.scene().order.is_empty() ? calm + 1 : 0;
      debuggee_.cycle();
    }
  }

  // A full stage holds back RAM's requests too.
  void complete_ram_access() {
    const auto &[instruction, pc, address, value] = debuggee_.last();
    const uint32_t size = access_bytes(instruction.op);
    if (!accesses(instruction.op) || !in_ram(address) || !in_ram(address + size - 1)) return;
    uint8_t *const bytes = debuggee_.host.byte_at(address);
    if (stores(instruction.op)) std::memcpy(bytes, &value, size);
    uint32_t loaded = 0;
    std::memcpy(&loaded, bytes, size);
    completed_ = instruction.load_rd;
    core_.x[written(completed_)] = compute(instruction.op, loaded, 0, 0);
  }

  std::string state() const {
    std::string registers;
    for (uint8_t i = 0; i < 32; i++) {
      const bool is_known = i == debuggee_.last().instruction.rd || i == completed_;
      const bool awaits_load = stalled_ && core_.back_end().will_write(i) && !is_known;
      registers += (awaits_load ? "null" : std::to_string(core_.x[i])) + ",";
    }
    return "\"registers\":[" + registers + std::to_string(pc_) + "]," +
           json_member("stalled", stalled_ || is_past_the_end()) + "," +
           json_member("cycles", cycles_) + "," +
           json_member("instructions", debuggee_.harness.scene().now.instructions);
  }

  // Gives the bytes up to the first that is in neither memory.
  std::string read(uint32_t address, uint32_t length) {
    std::string bytes;
    // A user who would not wait still gets the RAM as it is, since gdb needs the stack.
    if (SOC_RAM_PORT && in_ram(address) && !stalled_) stalled_ = !finish();
    if (in_csram(address) && !finish()) length = 0;
    while (const uint8_t *byte = bytes.size() < length ? debuggee_.host.byte_at(address++) : 0) {
      bytes += static_cast<char>(*byte);
    }
    return "\"bytes\":" + json_hex(bytes);
  }

  std::string csr(uint32_t number) const {
    return json_member("value", csrs_.read(number, core_.loops));
  }

  std::string csram() {
    if (!finish()) return "";
    // A last `param` or `repeat` does not make the C-SRAM busy, so it still needs its clock edge.
    if (debuggee_.top.is_quiet()) debuggee_.top.clock_rtl({});
    return probe("internal_register") + "," + probe("parameters") + "," + probe("repetition");
  }

  bool finish() { return debuggee_.finish() || !debuggee_.host.running(); }

  std::string probe(const std::string &name) const {
    const VerilatedScope &scope = *debuggee_.top.contextp()->scopeFind("TOP.sim_top.u_debug_probe");
    const VerilatedVar &signal = *scope.varFind(name.c_str());
    return "\"" + name +
           "\":" + json_hex({static_cast<const char *>(signal.datap()), signal.totalSize()});
  }

  Debuggee &debuggee_;
  Pipeline &core_;
  Csrs csrs_;
  uint64_t cycles_;
  uint32_t pc_;
  uint8_t completed_ = kNoRegister;
  bool stalled_;  // the user would not wait for the core's earlier instructions
};

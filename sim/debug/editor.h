// gdb's writes, which go to the real run. Each returns why it was refused, or nothing.
#pragma once

#include "debuggee.h"

class Editor {
 public:
  // gdb's numbers for registers.
  static constexpr uint32_t kPc = 32, kFirstCsr = 65;

  explicit Editor(Debuggee &debuggee)
      : debuggee_(debuggee), top_(debuggee.top), core_(debuggee.core) {}

  std::string set_register(uint32_t number, uint32_t value) {
    if (!finish_earlier_work()) return kEnded;
    if (number == kPc && value != core_.pc() && core_.loops.any_running()) {
      return "the pc cannot change inside a hardware loop";
    }
    if (number < kPc) core_.x[written(number)] = value;
    if (number >= kFirstCsr) core_.csrs.write(number - kFirstCsr, value);
    refetch(number == kPc ? value : core_.pc());
    return "";
  }

  std::string write(uint32_t address, const std::vector<uint8_t> &bytes) {
    for (uint32_t i = 0; i < bytes.size(); i++) {
      if (!debuggee_.host.byte_at(address + i)) return "only RAM and the C-SRAM can be written";
    }
    if (!finish_earlier_work()) return kEnded;
    for (uint8_t byte : bytes) {
      if (in_ram(address)) {
        *debuggee_.host.byte_at(address) = byte;
        top_.ram.note_write(address);
      } else {
        store_on_bus(address, byte);
      }
      address++;
    }
    refetch(core_.pc());
    return "";
  }

 private:
  static constexpr const char *kEnded = "the run ends before this instruction";

  bool finish_earlier_work() {
    debuggee_.hold(true);
    const bool finished = debuggee_.finish();
    debuggee_.hold(false);
    return finished && debuggee_.run_until([&] { return debuggee_.at_instruction(); });
  }

  // Decode may have an old instruction, or have jumped by an old register. A hardware loop has no
  // jumps, and its fetch may have turned already.
  void refetch(uint32_t pc) {
    if (!core_.loops.any_running()) core_.resume(pc);
    top_.settle();
  }

  // Writing the array would leave a stale lane source in the C-SRAM. These cycles are not counted.
  void store_on_bus(uint32_t address, uint8_t byte) {
    top_.clock_rtl({true, true, uint8_t(1 << address % 4), address, byte * 0x01010101u});
    while (!top_.is_quiet()) top_.clock_rtl({});
  }

  Debuggee &debuggee_;
  Top &top_;
  Pipeline &core_;
};

// The last instruction that the C-SRAM was given, with the settings that it found there. If the
// C-SRAM refuses it, csram/sim/faults.py works out why from these.
#pragma once

#include <array>

#include "host.h"

class LastInstruction {
 public:
  void replace(uint32_t pc, uint32_t address, uint32_t value) {
    const uint32_t opcode = address_ >> 18 & 0xFF, number = address_ >> 2 & 0xFFFF;
    if (opcode == soc::kOpcodeParam && number < soc::kParameters) settings_[number] = value_;
    if (opcode == soc::kOpcodeRepeat) settings_.back() = value_;
    if (opcode > soc::kLastControlOpcode) settings_.back() = 0;
    pc_ = pc;
    address_ = address;
    value_ = value;
  }

  Fault fault(uint32_t code) const {
    const char *const bytes = reinterpret_cast<const char *>(settings_.data());
    return {"csram", pc_, address_, value_, code, {bytes, sizeof settings_}};
  }

 private:
  uint32_t pc_ = 0, address_ = 0, value_ = 0;
  std::array<uint32_t, soc::kParameters + 1> settings_{};  // the last is `repeat`'s immediate
};

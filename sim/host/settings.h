// What the instructions so far have set in the C-SRAM's parameter registers, and by `repeat`.
#pragma once

#include <array>

#include "soc_config.h"

inline uint32_t opcode_at(uint32_t window_address) { return window_address >> 18 & 0xFF; }

// csram/isa/parameters.py reads this layout.
struct Settings {
  void follow(uint32_t address, uint32_t value) {
    const uint32_t opcode = opcode_at(address), number = address >> 2 & 0xFFFF;
    if (opcode == soc::kOpcodeParam && number < soc::kParameterNumbers) {
      const uint32_t index = number % soc::kParameterRegisters;
      registers[index] = value;
      signed_registers = (signed_registers & ~(1u << index)) | (index != number) << index;
    }
    if (opcode == soc::kOpcodeRepeat) repetition = value;
    if (!soc::is_control(opcode)) repetition = 0;
  }

  // Of loop 0, for the next command.
  uint32_t turns() const { return repetition ? registers[0] & 0xFFFF : 1; }
  int32_t source2_stride() const {
    return signed_registers & 2 ? int16_t(registers[1] >> 16) : registers[1] >> 16;
  }

  std::array<uint32_t, soc::kParameterRegisters> registers{};
  uint32_t signed_registers = 0, repetition = 0;
};

// The RTL's RAM, which the core's model reads and writes directly.
#pragma once

#include <cstring>
#include <vector>

#include "memories.h"

struct Ram {
  explicit Ram(uint8_t *bytes) : bytes(bytes) {}

  static uint32_t word_index(uint32_t address) { return (address - soc::kRamBase) / 4; }

  // The word that holds this address. Outside RAM, a fetch reads zero.
  uint32_t word(uint32_t address) const {
    uint32_t value = 0;
    if (in_ram(address)) std::memcpy(&value, bytes + 4 * word_index(address), 4);
    return value;
  }

  // The 32 bits from a half-word on.
  uint32_t instruction(uint32_t pc) const {
    return pc % 4 ? word(pc) >> 16 | word(pc + 2) << 16 : word(pc);
  }

  void write(uint32_t address, uint32_t data, uint32_t enables) {
    const uint32_t mask = byte_mask(enables), value = (word(address) & ~mask) | (data & mask);
    std::memcpy(bytes + 4 * word_index(address), &value, 4);
  }

  // To be called for every write that no block makes.
  void note_write(uint32_t address) { code_written |= guarded[word_index(address)]; }

  uint8_t *const bytes;
  // The words that blocks may not write, chiefly those that they were made from.
  std::vector<uint8_t> guarded = std::vector<uint8_t>(soc::kRamBytes / 4);
  bool code_written = false;
};

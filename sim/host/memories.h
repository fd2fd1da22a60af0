// Direct access to the Verilated memories, and their images on disk.
#pragma once

#include <verilated.h>
#include <verilated_syms.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "output_file.h"
#include "soc_config.h"

inline bool in_ram(uint32_t address) { return address - soc::kRamBase < soc::kRamBytes; }
inline bool in_csram(uint32_t address) { return address - soc::kCsramBase < soc::kCsramBytes; }
inline bool in_window(uint32_t address) { return address - soc::kWindowBase < soc::kWindowBytes; }

// The bits of a word that these four byte enables select.
inline uint32_t byte_mask(uint32_t enables) { return (enables * 0x204081 & 0x01010101) * 0xFF; }

inline std::vector<uint8_t> read_file(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// One memory, stored in one or more equal arrays.
class Memory {
 public:
  Memory(std::vector<uint8_t *> parts, uint32_t bytes)
      : parts_(std::move(parts)), part_bytes_(bytes / parts_.size()) {}

  static Memory ram(const VerilatedContext &context, const std::string &scope) {
    return {{array_in(context, scope)}, soc::kRamBytes};
  }

  static Memory csram(const VerilatedContext &context, const std::string &scope) {
    std::vector<uint8_t *> banks;
    for (uint32_t bank = 0; bank < soc::kBanks; bank++) {
      banks.push_back(array_in(context, scope + ".g_bank[" + std::to_string(bank) + "].u_bank"));
    }
    return {banks, soc::kCsramBytes};
  }

  uint8_t &operator[](uint32_t offset) const {
    return parts_[offset / part_bytes_][offset % part_bytes_];
  }

  void load(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    for (uint8_t *part : parts_) file.read(reinterpret_cast<char *>(part), part_bytes_);
  }

  // In place, which needs no more room on a disk that has filled meanwhile.
  void save(const std::string &path) const {
    OutputFile file(path, std::ios::in);
    for (uint8_t *part : parts_) file.write(reinterpret_cast<char *>(part), part_bytes_);
  }

 private:
  static uint8_t *array_in(const VerilatedContext &context, const std::string &scope) {
    return static_cast<uint8_t *>(context.scopeFind(scope.c_str())->varFind("mem")->datap());
  }

  std::vector<uint8_t *> parts_;
  uint32_t part_bytes_;
};

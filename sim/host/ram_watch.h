// For --check: finds an access of the core to bytes of RAM that an engine may still be using. It
// goes by program order alone, so it does not matter who happened to come first.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "host.h"
#include "settings.h"

class RamWatch {
 public:
  explicit RamWatch(const Options &options) : is_on(SOC_RAM_PORT && options.has("check_bounds")) {}

  const bool is_on;

  // The program has yet to wait, so every access to RAM has to come here.
  bool has_claims() const { return !claims_.empty(); }

  // Any access of the core, within one word.
  std::optional<Fault> access(bool stores, uint32_t address, uint32_t enables, uint32_t value,
                              uint32_t pc) {
    if (in_ram(address))
      return has_claims() ? clash(stores, address & ~3u, enables, pc) : std::nullopt;
    if (waits(stores, address)) release();
    if (stores && in_window(address)) {
      claim(opcode_at(address), value, pc);
      settings_.follow(address, value);
    }
    return {};
  }

 private:
  enum Use : uint8_t { kFree = 0, kRead = 1, kWritten = 2 };

  // One job's bytes, from the start of RAM.
  struct Claim {
    uint32_t start, bytes, opcode, pc;
    Use use;
  };

  static bool waits(bool stores, uint32_t address) {
    if (!stores) return soc::kRamStatus && address == soc::kRamStatus;
    if (in_window(address)) return opcode_at(address) == soc::kOpcodeSync;
    return address == soc::kRegExit || address == soc::kRegRegionBegin ||
           address == soc::kRegRegionEnd;
  }

  void claim(uint32_t opcode, uint32_t address, uint32_t pc) {
    const soc::RamUse of = soc::ram_use(opcode);
    if (!of.reads && !of.writes) return;
    const Use use = of.writes ? kWritten : kRead;
    const uint32_t length =
        settings_.registers[of.writes ? soc::kParamSourceBytes : soc::kParamDestBytes];
    const uint32_t bytes = of.fixed_bytes ? of.fixed_bytes : length;
    const int32_t stride = settings_.source2_stride();
    uint32_t start = address - soc::kRamBase;
    for (uint32_t turn = 0; turn < (stride ? settings_.turns() : 1); turn++, start += stride) {
      if (uint64_t{start} + bytes > soc::kRamBytes) return;  // the C-SRAM will refuse it
      bool is_news = false;
      for (uint32_t at = start; at < start + bytes; at++) {
        is_news |= uses_[at] < use;
        uses_[at] = std::max(uses_[at], use);
      }
      if (is_news) claims_.push_back({start, bytes, opcode, pc, use});
    }
  }

  void release() {
    for (const Claim &claim : claims_) std::fill_n(&uses_[claim.start], claim.bytes, kFree);
    claims_.clear();
  }

  std::optional<Fault> clash(bool stores, uint32_t word, uint32_t enables, uint32_t pc) const {
    const Use least = stores ? kRead : kWritten;
    for (uint32_t i = 0; i < 4; i++) {
      const uint32_t at = word - soc::kRamBase + i;
      if (!(enables >> i & 1) || uses_[at] < least) continue;
      for (const Claim &claim : claims_) {
        if (claim.use < least || at - claim.start >= claim.bytes) continue;
        return Fault{stores ? "early_store" : "early_load", pc, word + i, claim.pc, claim.opcode};
      }
    }
    return {};
  }

  Settings settings_;
  std::vector<Claim> claims_;
  std::vector<Use> uses_ = std::vector<Use>(is_on ? soc::kRamBytes : 0);
};

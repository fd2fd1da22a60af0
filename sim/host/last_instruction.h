// The last instruction that the C-SRAM was given, with the settings that it found there. If the
// C-SRAM refuses it, csram/sim/faults.py works out why from these.
#pragma once

#include "host.h"
#include "settings.h"

class LastInstruction {
 public:
  // Any access to the instruction window. A load is a fault, or else reads a status.
  void replace(uint32_t pc, bool stores, uint32_t address, uint32_t value) {
    if (stores_) settings_.follow(address_, value_);
    pc_ = pc;
    stores_ = stores;
    address_ = address;
    value_ = value;
  }

  Fault fault(uint32_t code) const {
    const char *const bytes = reinterpret_cast<const char *>(&settings_);
    return {"csram", pc_, address_, value_, code, {bytes, sizeof settings_}};
  }

 private:
  bool stores_ = false;
  uint32_t pc_ = 0, address_ = 0, value_ = 0;
  Settings settings_;
};

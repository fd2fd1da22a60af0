// What the core does inside in one cycle. sim/verilator/core_view.sv has the same layout.
#pragma once

#include <array>
#include <cstdint>

struct CoreView {
  enum Stall : uint32_t { kBus, kMultiplyDivide, kMisaligned, kLoadUse, kBranch };

  // Register 0 means that there is no write.
  struct Write {
    uint32_t reg, value;
  };

  Stall stall;  // why no instruction leaves the decode stage, if none does
  uint32_t fetches;
  Write result;  // of the instruction in the execute stage; for a load or store, its pointer's
  Write loaded;  // by the oldest load, as its last answer arrives
};

inline constexpr std::array kCpuStalls = {"bus", "multiply_divide", "misaligned", "load_use",
                                          "branch"};

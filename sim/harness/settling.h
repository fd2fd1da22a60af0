// The simulators stop the clock of an idle C-SRAM, since its registers no longer change.
#pragma once

#include <cstdint>

// The edges that it still gets after its last work. sim/testbench/idle_check.h allows no more.
constexpr uint32_t kSettlingCycles = 16;

// The whole SoC's RTL, as sim/harness drives it.
#pragma once

#include <Vsim_top.h>
#include <verilated_syms.h>

#include "core_view.h"
#include "options.h"
#include "settling.h"

class Top : public Vsim_top {
 public:
  Top(VerilatedContext &context, const Options &) : Vsim_top(&context) {}

  // An asynchronous reset acts on its falling edge, so it has to start high.
  void reset(uint32_t boot_address) {
    halts_i = 0;
    boot_addr_i = boot_address;
    clk_i = csram_clk_i = 0;
    rst_ni = 1;
    eval();
    rst_ni = 0;
    clock();
    rst_ni = 1;
    eval();
  }

  void clock() {
    csram_idle_cycles_ = csram_active_o ? 0 : csram_idle_cycles_ + 1;
    clk_i = csram_clk_i = 0;
    eval();
    clk_i = 1;
    csram_clk_i = csram_idle_cycles_ <= kSettlingCycles;
    eval();
  }

  // Only a model built with INSPECT has it.
  const CoreView &core_view() const {
    const VerilatedScope *scope = contextp()->scopeFind("TOP.sim_top.u_core_view");
    return *static_cast<const CoreView *>(scope->varFind("view")->datap());
  }

  uint32_t written_trap_vector() const { return trap_vector_o | trap_vector_dropped_o << 2; }

  // The RTL leaves nothing out.
  const char *unmodelled() const { return nullptr; }
  uint32_t instruction() const { return 0; }

 private:
  uint64_t csram_idle_cycles_ = 0;
};

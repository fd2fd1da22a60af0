// The SoC as sim/harness drives it: the core's model, and the RTL of everything else. The RTL is
// clocked only while a device is in use.
#pragma once

#include <Vsim_top.h>

#include "options.h"
#include "pipeline.h"
#include "settling.h"

class Top : public Vsim_top {
 public:
  Top(VerilatedContext &context, const Options &options)
      : Vsim_top(&context),
        rules(options.has("without") ? options.text("without") : ""),
        ram(&Memory::ram(context, "TOP.sim_top.u_soc.u_ram")[0]),
        core(ram, rules) {}

  const Rules rules;
  Ram ram;
  Pipeline core;

  // The core's ports in sim/verilator/sim_top.sv.
  bool halts_i = false;
  bool retires_o = false, alarm_o = false, sleeping_o = false;
  uint32_t pc_o = 0, stack_pointer_o = 0, trap_cause_o = 0, trap_vector_o = 0;
  bool data_granted_o = false, data_we_o = false, data_answered_o = false;
  uint32_t data_addr_o = 0, data_wdata_o = 0, data_be_o = 0, data_rdata_o = 0;

  const CoreView &core_view() { return core.watch(); }
  uint32_t written_trap_vector() const { return core.csrs.written_mtvec() & ~3u; }
  const char *unmodelled() const { return core.signals().unmodelled; }
  uint32_t instruction() const { return core.word(); }

  // No device has work in hand, and none will until the core asks. A `param` or `repeat` never
  // makes the C-SRAM busy, so it may wait in the decoder for the next request's first edge.
  bool is_quiet() const { return quiet_o && !settling_cycles_; }

  // An asynchronous reset acts on its falling edge, so it has to start high.
  void reset(uint32_t boot_address) {
    core.boot_from(boot_address);
    core_req_i = tick_i = 0;
    rst_ni = 1;
    eval();
    rst_ni = 0;
    eval();
    clock_rtl({});
    rst_ni = 1;
    eval();
    settling_cycles_ = 0;
    settle();
  }

  [[gnu::flatten]] void clock() {
    core.clock();  // first, since a fetch does not see the store of its own cycle
    const bool uses_ram = data_granted_o && in_ram(data_addr_o);
    if (uses_ram && data_we_o) ram.note_write(data_addr_o);
    // RAM answers in the next cycle, unless the bus holds that back behind a device's answer.
    // While an engine may want the RAM too, the RTL has to see which cycles the core takes.
    ram_answers_ =
        uses_ram && core.back_end().had_every_answer() && !(SOC_RAM_PORT && csram_busy_o);
    if (ram_answers_ && data_we_o) ram.write(data_addr_o, data_wdata_o, data_be_o);
    if (ram_answers_ && !data_we_o) ram_word_ = ram.word(data_addr_o);
    const bool on_bus = data_granted_o && !ram_answers_;
    if (on_bus || !is_quiet()) {
      clock_rtl({on_bus, data_we_o, uint8_t(data_be_o), data_addr_o, data_wdata_o});
    }
    halted_ = halts_i;
    settle();
  }

  // Brings the outputs up to date with the core's state. May be repeated within a cycle.
  void settle() {
    const BusRequest request = core.back_end().request();
    const BusResponse response{request.valid && core_ready_o && !halted_,
                               ram_answers_ || core_rvalid_o,
                               ram_answers_ ? ram_word_ : core_rdata_o};
    stack_pointer_o = core.x[2];
    core.settle(response);

    const Pipeline::Signals &signals = core.signals();
    retires_o = signals.retires;
    pc_o = core.pc();
    sleeping_o = core.sleeps();
    alarm_o = signals.traps || signals.unmodelled || sleeping_o;
    trap_cause_o = signals.trap_cause;
    trap_vector_o = core.csrs.trap_vector();
    data_granted_o = response.granted;
    data_answered_o = response.answered;
    data_rdata_o = response.data;
    data_we_o = request.stores;
    data_addr_o = request.address;
    data_wdata_o = request.data;
    data_be_o = request.enables;
  }

  // One cycle of the RTL alone. A valid request must be one that it is ready for.
  void clock_rtl(const BusRequest &request) {
    settling_cycles_ = csram_busy_o ? kSettlingCycles : settling_cycles_ - (settling_cycles_ > 0);
    if (SOC_RAM_PORT && engine_writes_o) ram.note_write(engine_addr_o);
    core_req_i = request.valid;
    core_we_i = request.stores;
    core_be_i = request.enables;
    core_addr_i = request.address;
    core_wdata_i = request.data;
    tick_i = !tick_i;
    eval();
  }

 private:
  bool halted_ = false;
  uint32_t settling_cycles_ = 0;
  bool ram_answers_ = false;  // to a request that passed the RTL by
  uint32_t ram_word_ = 0;
};

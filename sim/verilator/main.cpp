// Clocks the SoC until its program exits or faults.
//
//   Vsim_top entry=N tohost=N max_cycles=N [power_on_seed=N] [OBSERVER=1
//   [OBSERVER.KEY=VALUE]...]...
#include <Vsim_top.h>

#include <algorithm>

#include "host.h"
#include "observers.h"

namespace {

constexpr uint64_t kProgressCycles = 1 << 18;
constexpr uint64_t kSettlingCycles = 16;

class Harness {
 public:
  Harness(VerilatedContext &context, const Options &options)
      : top_(&context),
        host_(options, Memory::ram(context, "TOP.sim_top.u_soc.u_ram"),
              Memory::csram(context, "TOP.sim_top.u_soc.u_csram")),
        observers_({top_, host_, now_, options}) {}

  void run() {
    reset();
    host_.load_memories();
    if (host_.entry % 4 != 0) boot_from_half_word();
    while (host_.running()) {
      const uint64_t pause = std::min(host_.max_cycles, now_.cycles + kProgressCycles);
      if (observers_.empty()) {
        while (host_.running() && now_.cycles < pause) cycle<false>();
      } else {
        while (host_.running() && now_.cycles < pause) cycle<true>();
      }
      if (host_.running() && now_.cycles == host_.max_cycles) host_.fail({"max_cycles", last_pc_});
      host_.progress(now_.cycles);
    }
    top_.final();
    host_.report(now_, top_.stack_pointer_o, observers_.report());
  }

 private:
  // An idle C-SRAM's registers soon stop changing, and then it needs no edges.
  void clock() {
    csram_idle_cycles_ = top_.csram_active_o ? 0 : csram_idle_cycles_ + 1;
    top_.clk_i = top_.csram_clk_i = 0;
    top_.eval();
    top_.clk_i = 1;
    top_.csram_clk_i = csram_idle_cycles_ <= kSettlingCycles;
    top_.eval();
  }

  // An asynchronous reset acts on its falling edge, so it has to start high.
  void reset() {
    last_pc_ = host_.entry;
    top_.boot_addr_i = host_.entry & ~3u;
    top_.random_i = host_.next_random_word();
    top_.clk_i = top_.csram_clk_i = 0;
    top_.rst_ni = 1;
    top_.eval();
    top_.rst_ni = 0;
    clock();
    top_.rst_ni = 1;
    top_.eval();
  }

  // The core boots only from a whole word, so it first runs a c.nop that is lent and not counted.
  void boot_from_half_word() {
    uint8_t lent[] = {0x01, 0x00};
    uint8_t *const before_entry = host_.byte_at(host_.entry - 2);
    std::swap_ranges(lent, lent + 2, before_entry);
    while (now_.instructions == 0) cycle<false>();
    std::swap_ranges(lent, lent + 2, before_entry);
    now_ = {};
    last_pc_ = host_.entry;
  }

  template <bool kObserved>
  void cycle() {
    if (top_.alarm_o) alarm();
    const bool host_loads = top_.data_granted_o && access();
    if (kObserved) observers_.cycle();
    if (top_.retires_o && host_.running()) {
      now_.instructions++;
      last_pc_ = top_.pc_o;
    }
    now_.count_activity(top_.csram_activity_o);
    now_.cycles++;
    clock();
    if (host_loads) top_.random_i = host_.next_random_word();
  }

  // The access is the execute stage's, and so that of the last instruction to leave decode.
  bool access() {
    const uint32_t address = top_.data_addr_o, value = top_.data_wdata_o;
    if (top_.data_for_host_o) {
      if (top_.data_we_o) {
        host_.store(address, value, last_pc_, now_, top_.csram_busy_o);
      } else {
        host_.load(address, last_pc_);
      }
      return !top_.data_we_o;
    }
    if (in_window(address)) {
      last_instruction_ = {"csram", last_pc_, address, value};
    } else if (address == host_.tohost && top_.data_we_o) {
      host_.store_tohost(value);
    }
    return false;
  }

  void alarm() {
    if (top_.csram_fault_o) {
      last_instruction_.code = top_.csram_fault_o;
      host_.fail(last_instruction_);
    } else if (top_.sleeping_o) {
      host_.fail({"sleep", last_pc_});
    } else if (!in_ram(top_.pc_o)) {
      host_.fail({"jump", last_pc_, top_.pc_o});
    } else if (!in_ram(top_.trap_vector_o) || top_.pc_o == top_.trap_vector_o) {
      // There is no handler, or its first instruction traps and would do so for ever.
      host_.fail({"trap", top_.pc_o, 0, 0, top_.trap_cause_o});
    }
  }

  Vsim_top top_;
  Host host_;
  Counters now_;
  Observers observers_;
  uint64_t csram_idle_cycles_ = 0;
  uint32_t last_pc_ = 0;
  Fault last_instruction_{"csram", 0};
};

}  // namespace

int main(int argc, char **argv) {
  VerilatedContext context;
  context.commandArgs(argc, argv);
  const Options options(argc, argv);
  if (options.has("power_on_seed")) {
    context.randReset(2);  // every register starts with random contents
    context.randSeed(options.number("power_on_seed"));
  }
  Harness(context, options).run();
}

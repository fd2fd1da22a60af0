// Clocks the SoC until its program exits or faults.
//
//   Vsim_top +folder=DIR +entry=N +tohost=N +max_cycles=N
//
// DIR holds ram.bin, csram.bin and random.bin; the first two are rewritten when the run ends.
#include <Vsim_top.h>

#include <algorithm>

#include "host.h"
#include "memories.h"
#include "run_sampler.h"

namespace {

constexpr uint64_t kProgressCycles = 1 << 18;

bool in_ram(uint32_t address) { return address - soc::kRamBase < soc::kRamBytes; }

class Harness {
 public:
  explicit Harness(VerilatedContext &context)
      : context_(context),
        top_(&context),
        folder_(option("folder")),
        tohost_(std::stoul(option("tohost"))),
        ram_(Memory::ram(context, "TOP.sim_top.u_soc.u_ram")),
        csram_(Memory::csram(context, "TOP.sim_top.u_soc.u_csram")),
        host_(read_file(folder_ + "/random.bin"), [this](uint32_t at) { return peek(at); }) {}

  void run() {
    reset();
    ram_.load(folder_ + "/ram.bin");
    csram_.load(folder_ + "/csram.bin");
    const uint64_t max_cycles = std::stoull(option("max_cycles"));
    while (host_.running()) {
      const uint64_t pause = std::min(max_cycles, now_.cycles + kProgressCycles);
      while (host_.running() && now_.cycles < pause) cycle();
      if (host_.running() && now_.cycles == max_cycles) host_.fail({"max_cycles", last_pc_});
      host_.progress(now_.cycles);
    }
    sampler_.finish();
    top_.final();
    ram_.save(folder_ + "/ram.bin");
    csram_.save(folder_ + "/csram.bin");
    host_.report(now_);
  }

 private:
  std::string option(const std::string &name) const {
    const std::string match = context_.commandArgsPlusMatch((name + "=").c_str());
    return match.substr(name.size() + 2);
  }

  std::optional<uint8_t> peek(uint32_t address) const {
    if (in_ram(address)) return ram_[address - soc::kRamBase];
    if (address - soc::kCsramBase < soc::kCsramBytes) return csram_[address - soc::kCsramBase];
    return std::nullopt;
  }

  void clock() {
    top_.clk_i = 0;
    top_.eval();
    top_.clk_i = 1;
    top_.eval();
  }

  // An asynchronous reset acts on its falling edge, so it has to start high.
  void reset() {
    top_.boot_addr_i = last_pc_ = std::stoul(option("entry"));
    top_.random_i = host_.next_random_word();
    top_.clk_i = 0;
    top_.rst_ni = 1;
    top_.eval();
    top_.rst_ni = 0;
    clock();
    top_.rst_ni = 1;
    top_.eval();
  }

  void cycle() {
    if (top_.alarm_o) alarm();
    const bool host_loads = top_.data_granted_o && access();
    if (top_.retires_o) {
      now_.instructions++;
      last_pc_ = top_.pc_o;
    }
    now_.count_activity(top_.csram_activity_o);
    now_.cycles++;
    sampler_.on_cycle(host_.regions());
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
    if (address >= soc::kWindowBase) {
      last_instruction_ = {"csram", last_pc_, address, value};
    } else if (address == tohost_ && top_.data_we_o && (value & 1)) {
      host_.exit(static_cast<int32_t>(value) >> 1);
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
    } else if (!in_ram(top_.trap_vector_o)) {
      host_.fail({"trap", top_.pc_o, 0, 0, top_.trap_cause_o});
    }
  }

  VerilatedContext &context_;
  Vsim_top top_;
  const std::string folder_;
  const uint32_t tohost_;
  Memory ram_, csram_;
  Host host_;
  RunSampler sampler_{context_};
  Counters now_;
  uint32_t last_pc_ = 0;
  Fault last_instruction_{"csram", 0};
};

}  // namespace

int main(int argc, char **argv) {
  VerilatedContext context;
  context.commandArgs(argc, argv);
  Harness(context).run();
}

// Runs the SoC's program on Spike until it exits or faults. max_cycles limits both its instructions
// and the C-SRAM's cycles, since the SoC takes at least as many cycles as either.
//
//   Vcsram entry=N tohost=N tohost_bytes=N fromhost=N max_cycles=N [max_instructions=N]
//          [check_bounds=1]
#include <algorithm>

#include "csram_device.h"
#include "hart.h"
#include "host.h"
#include "ram_watch.h"
#include "tohost.h"

namespace {

constexpr uint64_t kProgressInstructions = 1 << 22, kProgressCycles = 1 << 18;
constexpr uint32_t kPageBytes = 4096, kWfiBytes = 4;

class Machine : Bus {
 public:
  Machine(VerilatedContext &context, const Options &options)
      : csram_(context, now_, ram_.data(), [this](uint64_t cycles) { return may_clock(cycles); }),
        host_(options, {{ram_.data()}, soc::kRamBytes}, Memory::csram(context, "TOP.csram")),
        tohost_(options, host_),
        ram_watch_(options),
        hart_(Hart::create(*this, host_.entry)),
        max_instructions_(
            options.number(options.has("max_instructions") ? "max_instructions" : "max_cycles")) {}

  void run() {
    host_.load_memories();
    // The last instruction allowed runs by itself, so that its address is known.
    const uint64_t last = max_instructions_ - 1;
    while (may_go_on() && now_.instructions < last) {
      run_until(std::min(last, now_.instructions + kProgressInstructions));
      show_progress(now_.instructions);
    }
    const uint32_t last_pc = hart_->pc();
    run_until(max_instructions_);
    if (host_.running()) host_.give_up(last_pc);
    host_.report(now_, hart_->stack_pointer());
  }

 private:
  bool may_go_on() const { return host_.running() && !stop::requested; }

  bool may_clock(uint64_t cycles) {
    if (cycles % kProgressCycles == kProgressCycles - 1) show_progress(cycles);
    if (cycles < host_.max_cycles && !stop::requested) return true;
    if (csram_.fault()) host_.fail(*csram_.fault());
    if (host_.running()) host_.give_up(hart_->pc());
    return false;
  }

  void show_progress(uint64_t count) { host_.progress(progress_ = std::max(progress_, count)); }

  void serve(const std::optional<Tohost::Request> &request) {
    if (request && settle()) tohost_.serve(*request);
  }

  void run_until(uint64_t instructions) {
    while (may_go_on() && now_.instructions < instructions) {
      if (tohost_.has_half()) serve(tohost_.wait());
      if (!host_.running()) return;
      const std::optional<Trap> trap =
          hart_->run(tohost_.has_half() ? 1 : instructions - now_.instructions);
      const bool stuck = trap && trap->pc == hart_->pc();  // the handler itself traps
      now_.instructions = hart_->instructions();
      if (trap || hart_->sleeping()) serve(tohost_.take_half());
      if (!settle()) return;
      if (hart_->sleeping()) host_.fail({"sleep", hart_->pc() - kWfiBytes});
      if (trap) trapped(*trap, stuck);
    }
  }

  // The SoC has no bus errors, so a program's handler never sees an access fault.
  void trapped(const Trap &trap, bool stuck) {
    if (trap.cause == Trap::kFetchFault) return host_.fail({"jump", 0, trap.pc});
    if (trap.cause == Trap::kLoadFault) return host_.fail({"load", trap.pc, trap.address});
    if (trap.cause == Trap::kStoreFault) return host_.fail({"store", trap.pc, trap.address});
    host_.trap(trap.pc, hart_->trap_vector());
    if (stuck || !in_ram(hart_->pc())) host_.fail({"trap", trap.pc, 0, 0, trap.cause});
  }

  // Lets the C-SRAM finish, so that a fault of its comes before whatever the program did next.
  bool settle() {
    csram_.finish();
    if (csram_.fault()) host_.fail(*csram_.fault());
    return host_.running();
  }

  bool passes_watch(bool stores, uint32_t address, size_t size, uint32_t value) {
    if (!ram_watch_.is_on) return true;
    const uint32_t enables = ((1 << size) - 1) << address % 4;
    const auto fault = ram_watch_.access(stores, address, enables, value, hart_->pc());
    if (fault && settle()) host_.fail(*fault);
    return !fault;
  }

  uint8_t *direct(uint32_t address) override {
    const uint32_t page = address / kPageBytes;
    const bool watched =
        page == tohost_.address / kPageBytes || page == (tohost_.address + 4) / kPageBytes;
    return in_ram(address) && !watched && !ram_watch_.is_on ? host_.byte_at(address) : nullptr;
  }

  bool fetch(uint32_t address, size_t size, uint8_t *bytes) override {
    if (in_ram(address)) std::memcpy(bytes, host_.byte_at(address), size);
    return in_ram(address);
  }

  bool load(uint32_t address, size_t size, uint8_t *bytes) override {
    if (!passes_watch(false, address, size, 0)) return false;
    if (fetch(address, size, bytes)) return true;
    uint32_t value = host_.next_random_word();
    if (in_csram(address) || in_window(address)) {
      value = csram_.access(false, address, size, 0, hart_->pc());
    } else if (settle()) {
      host_.load(address, hart_->pc());
    }
    std::memcpy(bytes, &value, size);
    return host_.running();
  }

  bool store(uint32_t address, size_t size, const uint8_t *bytes) override {
    uint32_t value = 0;
    std::memcpy(&value, bytes, size);
    if (!passes_watch(true, address, size, value)) return false;
    if (in_ram(address)) {
      std::memcpy(host_.byte_at(address), bytes, size);
    } else if (in_csram(address) || in_window(address)) {
      csram_.access(true, address, size, value, hart_->pc());
      // As on the RTL, the C-SRAM's fault in an earlier instruction comes before this one's check.
      if (in_window(address) && host_.running() && !csram_.fault())
        host_.issue(address, value, hart_->pc());
    } else if (settle()) {
      Counters with_this_store = now_;
      with_this_store.instructions = hart_->instructions() + 1;
      host_.store(address, value, hart_->pc(), with_this_store, false);
    }
    if (tohost_.watches(address)) serve(tohost_.store(address, value, hart_->pc()));
    return host_.running() || is_counted(address);
  }

  bool is_counted(uint32_t address) const override {
    if (in_ram(address) || in_csram(address)) return tohost_.watches(address);
    return !in_window(address) && address != soc::kRegConsole;
  }

  Counters now_;
  std::vector<uint8_t> ram_ = std::vector<uint8_t>(soc::kRamBytes);
  CsramDevice csram_;
  Host host_;
  Tohost tohost_;
  RamWatch ram_watch_;
  std::unique_ptr<Hart> hart_;
  const uint64_t max_instructions_;
  uint64_t progress_ = 0;
};

}  // namespace

int main(int argc, char **argv) {
  stop::on_signals();
  VerilatedContext context;
  Machine(context, Options(argc, argv)).run();
}

// Runs the SoC's program on Spike until it exits or faults; max_cycles limits its instructions.
//
//   Vcsram entry=N tohost=N max_cycles=N
#include <algorithm>

#include "csram_device.h"
#include "hart.h"
#include "host.h"

namespace {

constexpr uint64_t kProgressInstructions = 1 << 22;
constexpr uint32_t kPageBytes = 4096, kWfiBytes = 4;

class Machine : Bus {
 public:
  Machine(VerilatedContext &context, const Options &options)
      : csram_(context, now_),
        host_(options, {{ram_.data()}, soc::kRamBytes}, Memory::csram(context, "TOP.csram")),
        hart_(Hart::create(*this, host_.entry)) {}

  void run() {
    host_.load_memories();
    // The last instruction allowed runs by itself, so that its address is known.
    const uint64_t last = host_.max_cycles - 1;
    while (host_.running() && now_.instructions < last) {
      run_until(std::min(last, now_.instructions + kProgressInstructions));
      host_.progress(now_.instructions);
    }
    const uint32_t last_pc = hart_->pc();
    run_until(host_.max_cycles);
    if (host_.running()) host_.fail({"max_cycles", last_pc});
    host_.report(now_, hart_->stack_pointer());
  }

 private:
  void run_until(uint64_t instructions) {
    while (host_.running() && now_.instructions < instructions) {
      const std::optional<Trap> trap = hart_->run(instructions - now_.instructions);
      const bool stuck = trap && trap->pc == hart_->pc();  // the handler itself traps
      now_.instructions = hart_->instructions();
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
    if (stuck || !in_ram(hart_->pc())) host_.fail({"trap", trap.pc, 0, 0, trap.cause});
  }

  // Lets the C-SRAM finish, so that a fault of its comes before whatever the program did next.
  bool settle() {
    csram_.finish();
    if (csram_.fault()) host_.fail(*csram_.fault());
    return host_.running();
  }

  uint8_t *direct(uint32_t address) override {
    const bool watched = address / kPageBytes == host_.tohost / kPageBytes;
    return in_ram(address) && !watched ? host_.byte_at(address) : nullptr;
  }

  bool fetch(uint32_t address, size_t size, uint8_t *bytes) override {
    if (in_ram(address)) std::memcpy(bytes, host_.byte_at(address), size);
    return in_ram(address);
  }

  bool load(uint32_t address, size_t size, uint8_t *bytes) override {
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
    if (in_ram(address)) {
      std::memcpy(host_.byte_at(address), bytes, size);
    } else if (in_csram(address) || in_window(address)) {
      csram_.access(true, address, size, value, hart_->pc());
      // As on the RTL, the C-SRAM's fault in an earlier instruction comes before this one's check.
      if (in_window(address) && !csram_.fault()) host_.issue(address, value, hart_->pc());
    } else if (settle()) {
      Counters with_this_store = now_;
      with_this_store.instructions = hart_->instructions() + 1;
      host_.store(address, value, hart_->pc(), with_this_store, false);
    }
    const std::optional<int32_t> code = Host::tohost_exit_code(value);
    if (address == host_.tohost && settle() && code) host_.exit(*code);
    return host_.running() || is_counted(address);
  }

  bool is_counted(uint32_t address) const override {
    if (in_ram(address) || in_csram(address)) return address == host_.tohost;
    return !in_window(address) && address != soc::kRegConsole;
  }

  Counters now_;
  std::vector<uint8_t> ram_ = std::vector<uint8_t>(soc::kRamBytes);
  CsramDevice csram_;
  Host host_;
  std::unique_ptr<Hart> hart_;
};

}  // namespace

int main(int argc, char **argv) {
  VerilatedContext context;
  Machine(context, Options(argc, argv)).run();
}

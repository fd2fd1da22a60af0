// Drives Spike's processor_t directly, so that its address space is exactly the SoC's.
#include "hart.h"

#include <riscv/processor.h>
#include <riscv/simif.h>

#include <array>
#include <iostream>

namespace {

constexpr char kIsa[] = "rv32imc_zicsr_zifencei_zicntr_zicclsm";  // the last: misaligned accesses

cfg_t configuration() {
  cfg_t cfg;
  cfg.isa = kIsa;
  cfg.priv = "m";
  cfg.pmpregions = 0;
  return cfg;
}

class SpikeHart : public Hart, simif_t {
 public:
  SpikeHart(Bus &bus, uint32_t entry)
      : bus_(bus),
        processor_(cfg_.isa, cfg_.priv, &cfg_, this, 0, false, stderr, std::cerr),
        state_(*processor_.get_state()) {
    debug_mmu = nullptr;
    state_.pc = entry;
    take_cycle_counter();
  }

  // Spike updates its counters only between batches. So a counted store is refused, which ends the
  // batch with a trap; the trap is undone, and the store runs again as a batch of one.
  std::optional<Trap> run(uint64_t count) override {
    const std::optional<Trap> trap = step(count);
    if (!deferred_) return trap;
    for (size_t i = 0; i < kTrapCsrs.size(); i++) processor_.put_csr(kTrapCsrs[i], saved_csrs_[i]);
    state_.pc = trap->pc;
    deferred_ = false;
    return step(1);
  }

  uint32_t pc() override { return state_.pc; }
  uint64_t instructions() override { return state_.mcycle->read(); }
  uint32_t stack_pointer() override { return state_.XPR[2]; }
  uint32_t trap_vector() override { return csr(CSR_MTVEC) & ~3u; }
  bool sleeping() override { return processor_.is_waiting_for_interrupt(); }

 private:
  static constexpr std::array kTrapCsrs = {CSR_MSTATUS, CSR_MEPC, CSR_MCAUSE, CSR_MTVAL};

  // Spike's mcycle counts instructions. It becomes ours, where the program can neither write nor
  // stop it, and the program's cycle registers stand for its instruction counter.
  void take_cycle_counter() {
    auto &csrs = state_.csrmap;
    csrs[CSR_MCYCLE] = csrs[CSR_MINSTRET];
    csrs[CSR_MCYCLEH] = csrs[CSR_MINSTRETH];
    csrs[CSR_CYCLE] = csrs[CSR_INSTRET];
    csrs[CSR_CYCLEH] = csrs[CSR_INSTRETH];
    state_.mcountinhibit = std::make_shared<const_csr_t>(&processor_, CSR_MCOUNTINHIBIT, 0);
  }

  std::optional<Trap> step(uint64_t count) {
    const uint64_t before = instructions();
    alone_ = count == 1;
    processor_.step(count);
    if (instructions() - before == count || sleeping()) return std::nullopt;
    return Trap{csr(CSR_MCAUSE), csr(CSR_MEPC), csr(CSR_MTVAL)};
  }

  uint32_t csr(int number) { return processor_.get_csr(number); }

  char *addr_to_mem(reg_t address) override {
    return reinterpret_cast<char *>(bus_.direct(address));
  }

  bool mmio_fetch(reg_t address, size_t size, uint8_t *bytes) override {
    return bus_.fetch(address, size, bytes);
  }

  bool mmio_load(reg_t address, size_t size, uint8_t *bytes) override {
    return bus_.load(address, size, bytes);
  }

  bool mmio_store(reg_t address, size_t size, const uint8_t *bytes) override {
    if (alone_ || !bus_.is_counted(address)) return bus_.store(address, size, bytes);
    for (size_t i = 0; i < kTrapCsrs.size(); i++) saved_csrs_[i] = csr(kTrapCsrs[i]);
    deferred_ = true;
    return false;
  }

  void proc_reset(unsigned) override {}
  const cfg_t &get_cfg() const override { return cfg_; }
  const std::map<size_t, processor_t *> &get_harts() const override { return harts_; }
  const char *get_symbol(uint64_t) override { return nullptr; }

  Bus &bus_;
  const cfg_t cfg_ = configuration();
  const std::map<size_t, processor_t *> harts_{{0, &processor_}};
  processor_t processor_;
  state_t &state_;
  bool alone_ = false, deferred_ = false;
  std::array<uint32_t, kTrapCsrs.size()> saved_csrs_{};
};

}  // namespace

std::unique_ptr<Hart> Hart::create(Bus &bus, uint32_t entry) {
  return std::make_unique<SpikeHart>(bus, entry);
}

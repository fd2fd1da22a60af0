// Writes all that each instruction does to the file ledger.file, so that two simulators can be
// compared. A record is three 32-bit words, and those of one kind are in program order.
#pragma once

#include "core_view.h"
#include "observer.h"

class Ledger : public Observer {
 public:
  explicit Ledger(const Scene &scene)
      : scene_(scene), core_(scene.top.core_view()), file_(scene.options.text("ledger.file")) {}

  void retire(uint64_t cycle, uint32_t pc) { record(kRetire, cycle, pc); }

  void result(CoreView::Write write) {
    if (write.reg) record(kResult, write.reg, write.value);
  }

  void loaded(CoreView::Write write) {
    if (write.reg) record(kLoaded, write.reg, write.value);
  }

  void access(bool stores, uint32_t address, uint32_t enables, uint32_t data) {
    if (stores) return record(kStore, address, data & byte_mask(enables));
    record(kLoad, address, enables);
  }

  // Whoever may skip this cycle calls this first, so that its result keeps its place.
  void take_result_early() {
    result(core_.result);
    result_taken_in_ = scene_.now.cycles;
  }

  void cycle() override {
    const Top &top = scene_.top;
    if (top.retires_o) retire(scene_.now.cycles, top.pc_o);
    if (scene_.now.cycles != result_taken_in_) result(core_.result);
    loaded(core_.loaded);
    if (top.data_granted_o) access(top.data_we_o, top.data_addr_o, top.data_be_o, top.data_wdata_o);
  }

  // Whoever skips cycles writes their records.
  uint64_t next_cycle_needed() const override { return UINT64_MAX; }

  std::string report() override {
    file_.flush();
    return "null";
  }

 private:
  enum Kind : uint32_t { kRetire, kResult, kLoaded, kLoad, kStore };

  void record(Kind kind, uint32_t first, uint32_t second) {
    const uint32_t words[] = {kind, first, second};
    file_.write(reinterpret_cast<const char *>(words), sizeof words);
  }

  const Scene &scene_;
  const CoreView &core_;
  OutputFile file_;
  uint64_t result_taken_in_ = UINT64_MAX;
};

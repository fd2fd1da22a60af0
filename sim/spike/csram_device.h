// The Verilated C-SRAM as a device. Its clock runs only during an access, or to finish its work.
#pragma once

#include <Vcsram.h>

#include <functional>
#include <optional>

#include "last_instruction.h"

class CsramDevice {
 public:
  // `may_go_on` hears the cycles so far before each one. If it refuses, the work is left undone.
  CsramDevice(VerilatedContext &context, Counters &counters, uint8_t *ram,
              std::function<bool(uint64_t)> may_go_on)
      : rtl_(&context), counters_(counters), ram_(ram), may_go_on_(std::move(may_go_on)) {
    // An asynchronous reset acts on its falling edge, so it has to start high.
    rtl_.req_i = 0;
    rtl_.rst_ni = 1;
    rtl_.eval();
    rtl_.rst_ni = 0;
    clock();
    rtl_.rst_ni = 1;
    rtl_.eval();
    counters_ = {};
    cycles_ = 0;
    fault_.reset();
  }

  const std::optional<Fault> &fault() const { return fault_; }

  // One OBI transaction, within a word. Data is in the low bytes, both ways.
  uint32_t access(bool write, uint32_t address, size_t size, uint32_t value, uint32_t pc) {
    const uint32_t offset = address % 4;
    rtl_.req_i = 1;
    rtl_.we_i = write;
    rtl_.be_i = ((1 << size) - 1) << offset;
    rtl_.addr_i = address;
    rtl_.wdata_i = value << 8 * offset;
    while (may_go_on_(cycles_) && !clock()) continue;
    if (in_window(address)) last_instruction_.replace(pc, write, address, value);
    rtl_.req_i = 0;
    while (!rtl_.rvalid_o && may_go_on_(cycles_)) clock();
    return rtl_.rdata_o >> 8 * offset;
  }

  void finish() {
    while (rtl_.busy_o && may_go_on_(cycles_)) clock();
  }

 private:
  // Returns whether the cycle granted a request.
  bool clock() {
    rtl_.clk_i = 0;
    rtl_.eval();
    const bool granted = rtl_.gnt_o;
    cycles_++;
    counters_.count_activity(rtl_.activity_o);
    if (rtl_.fault_o && !fault_) fault_ = last_instruction_.fault(rtl_.fault_o);
    rise();
    return granted;
  }

#if SOC_RAM_PORT
  // The RAM takes every request of an engine's, and answers in the next cycle.
  void rise() {
    uint32_t word = 0;
    const bool asked = rtl_.ram_req_o && rtl_.rst_ni;
    if (asked) {
      uint8_t *const bytes = ram_ + (rtl_.ram_addr_o - soc::kRamBase) % soc::kRamBytes / 4 * 4;
      const uint32_t mask = rtl_.ram_we_o ? byte_mask(rtl_.ram_be_o) : 0;
      std::memcpy(&word, bytes, 4);
      word = (word & ~mask) | (rtl_.ram_wdata_o & mask);
      std::memcpy(bytes, &word, 4);
    }
    rtl_.clk_i = 1;
    rtl_.eval();
    rtl_.ram_gnt_i = 1;
    rtl_.ram_rvalid_i = asked;
    rtl_.ram_rdata_i = word;
  }
#else
  void rise() {
    rtl_.clk_i = 1;
    rtl_.eval();
  }
#endif

  Vcsram rtl_;
  Counters &counters_;
  uint8_t *const ram_;
  const std::function<bool(uint64_t)> may_go_on_;
  uint64_t cycles_ = 0;
  LastInstruction last_instruction_;
  std::optional<Fault> fault_;
};

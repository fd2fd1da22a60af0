// The RAM behind the C-SRAM's manager port. By turns it is prompt, or slow to grant or to answer.
#pragma once

#include <Vtestbench.h>

#include <deque>
#include <random>
#include <vector>

class SlowRam {
 public:
  std::vector<uint8_t> bytes;  // they repeat through the addresses

  // Before the clock's edge.
  void serve(const Vtestbench &top) {
    if (!top.ram_req_o || !top.ram_gnt_i) return;
    uint32_t word = 0;
    for (uint32_t i = 0; i < 4; i++) {
      uint8_t &byte = bytes[(top.ram_addr_o + i) % bytes.size()];
      if (top.ram_we_o && top.ram_be_o >> i & 1) byte = top.ram_wdata_o >> 8 * i;
      word |= uint32_t{byte} << 8 * i;
    }
    answers_.push_back(word);
  }

  // After it. What is drawn depends on the cycle alone, so that no timing depends on data.
  void drive(Vtestbench &top, uint64_t cycle) {
    const uint64_t mood = cycle / kMoodCycles;
    const uint32_t draw = random_();
    top.ram_gnt_i = !bytes.empty() && (mood % 2 == 0 || draw % 3 != 0);
    top.ram_rvalid_i = !answers_.empty() && (mood % 4 < 2 || draw / 4 % 4 == 0);
    top.ram_rdata_i = top.ram_rvalid_i ? answers_.front() : draw;
    if (top.ram_rvalid_i) answers_.pop_front();
  }

 private:
  static constexpr uint64_t kMoodCycles = 1024;

  std::deque<uint32_t> answers_;
  std::minstd_rand random_;
};

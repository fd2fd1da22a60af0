// Digests all that a timing or address side channel could see: in each cycle, the fetch address,
// the data address at both ends of the stage, the C-SRAM instruction and what its units do.
//
//   conduct.every    cycles between entries of the report, each [pc, digest since the start]
//   conduct.secret   two characters for each opcode: 1 if the low, the high half of its data word
//                    is a value that may be secret
#pragma once

#include "observer.h"

class Conduct : public Observer {
 public:
  explicit Conduct(const Scene &scene)
      : top_(scene.top),
        window_(scene, "conduct"),
        every_(scene.options.number("conduct.every")),
        secret_(scene.options.text("conduct.secret")) {}

  void cycle() override {
    mix(top_.fetches_o ? uint64_t{1} << 32 | top_.fetch_addr_o : 0);
    mix(top_.csram_activity_o << 2 | top_.csram_busy_o << 1 | top_.retires_o);
    mix(uint64_t{top_.device_addr_o} << 2 | top_.device_granted_o << 1 | top_.data_answered_o);
    if (top_.data_granted_o) {
      const uint32_t address = top_.data_addr_o;
      mix(uint64_t{address} << 5 | top_.data_be_o << 1 | top_.data_we_o);
      if (in_window(address)) {
        const char *secret = &secret_[2 * opcode_at(address)];
        if (secret[0] == '0') mix(top_.data_wdata_o & 0xFFFF);
        if (secret[1] == '0') mix(top_.data_wdata_o >> 16);
      }
    }
    if (++cycles_ % every_ == 0 && window_.is_open()) entries_ += entry() + ",";
  }

  std::string report() override { return "[" + entries_ + entry() + "]"; }

 private:
  // Each step is one-to-one, so a single difference can never cancel out.
  void mix(uint64_t value) {
    digest_ = (digest_ ^ value) * 0x9E3779B97F4A7C15;
    digest_ ^= digest_ >> 32;
  }

  std::string entry() const {
    return "[" + std::to_string(top_.pc_o) + "," + std::to_string(digest_) + "]";
  }

  const Vsim_top &top_;
  const Window window_;
  const uint64_t every_;
  const std::string secret_;
  uint64_t cycles_ = 0, digest_ = 1;
  std::string entries_;
};

// The leakage model. For each cycle of the region flips.region, it writes to flips.file how many
// bits have flipped since the cycle before: on the data bus and in its registers, at the banks'
// outputs, and in the wrapper's registers. It reports the length of each of the region's calls.
#pragma once

#include <verilated_syms.h>

#include <cstring>
#include <vector>

#include "observer.h"

class FlipCounter : public Observer {
 public:
  explicit FlipCounter(const Scene &scene)
      : window_(scene, "flips"), file_(scene.options.text("flips.file")) {
    const Vsim_top &top = scene.top;
    for (const IData *wires : {&top.data_addr_o, &top.data_wdata_o, &top.data_rdata_o}) {
      bus_.add(wires, sizeof *wires);
    }
    // flip_counter.vlt chooses the variables that can be found here.
    for (const auto &[path, scope] : *top.contextp()->scopeNameMap()) {
      if (!scope->varsp()) continue;
      for (const auto &[name, variable] : *scope->varsp()) {
        if (std::strstr(path, ".u_wrapper")) {
          registers_.add(variable.datap(), variable.totalSize());
        } else if (std::strstr(path, ".u_bus")) {
          bus_.add(variable.datap(), variable.totalSize());
        } else if (std::strstr(path, ".u_bank") && std::strcmp(name, "rdata_o") == 0) {
          banks_.add(variable.datap(), variable.totalSize());
        }
      }
    }
  }

  void cycle() override {
    const uint16_t flips[] = {bus_.flips(), banks_.flips(), registers_.flips()};
    const bool open = window_.is_open();
    if (open) {
      if (!was_open_) lengths_.push_back(0);
      lengths_.back()++;
      file_.write(reinterpret_cast<const char *>(flips), sizeof flips);
    }
    was_open_ = open;
  }

  std::string report() override {
    file_.flush();
    std::string list;
    for (uint64_t length : lengths_) list += (list.empty() ? "" : ",") + std::to_string(length);
    return "[" + list + "]";
  }

 private:
  // Signals whose flips are added up.
  class Probe {
   public:
    void add(const void *signal, size_t bytes) {
      const uint8_t *const first = static_cast<const uint8_t *>(signal);
      for (size_t i = 0; i < bytes; i++) bytes_.push_back({first + i, first[i]});
    }

    uint16_t flips() {
      uint16_t count = 0;
      for (auto &[now, before] : bytes_) {
        if (*now == before) continue;
        count += __builtin_popcount(*now ^ before);
        before = *now;
      }
      return count;
    }

   private:
    std::vector<std::pair<const uint8_t *, uint8_t>> bytes_;
  };

  const Window window_;
  OutputFile file_;
  Probe bus_, banks_, registers_;
  std::vector<uint64_t> lengths_;
  bool was_open_ = false;
};

// Writes every signal to the FST file waves.file. Cycle N starts at N times 10 ns.
#pragma once

#include <verilated_fst_c.h>

#include "observer.h"

class WaveWriter : public Observer {
 public:
  explicit WaveWriter(const Scene &scene) : scene_(scene), window_(scene, "waves") {
    scene.top.contextp()->traceEverOn(true);
    scene.top.trace(&file_, kAllLevels);
    file_.set_time_resolution("1ns");
    file_.open(scene.options.text("waves.file").c_str());
  }

  void cycle() override {
    if (!window_.is_open()) return;
    cycles_++;
    file_.dump(scene_.now.cycles * kPeriodNs);
    // As the harness would do next; nothing acts on this edge.
    scene_.top.clk_i = scene_.top.csram_clk_i = 0;
    scene_.top.eval();
    file_.dump(scene_.now.cycles * kPeriodNs + kPeriodNs / 2);
  }

  // The cycles written, or null if the file could not be.
  std::string report() override {
    const bool written = file_.isOpen();
    file_.close();
    return written ? std::to_string(cycles_) : "null";
  }

 private:
  static constexpr int kAllLevels = 99;
  static constexpr uint64_t kPeriodNs = 10;

  const Scene &scene_;
  const Window window_;
  VerilatedFstC file_;
  uint64_t cycles_ = 0;
};

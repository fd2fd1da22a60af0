// Samples a running model for the power calculator: a uniform random choice of two-cycle windows
// from each part of the run, and exact tallies of memory accesses. csram/synth/activity.py writes
// the plan and reads the samples.
#pragma once

#include <cerrno>
#include <cstdint>
#include <fstream>
#include <map>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "verilated.h"
#include "verilated_syms.h"

class ActivitySampler {
 public:
  // Each line of the plan is `windows COUNT`, `signal PATH` or `tally ENABLE_PATH PATH...`.
  ActivitySampler(const VerilatedContext &context, const std::string &plan_path) {
    std::ifstream plan(plan_path);
    for (std::string line, kind, path; std::getline(plan, line);) {
      std::istringstream words(line);
      words >> kind;
      if (kind == "windows") words >> windows_per_part_;
      if (kind == "tally") tallies_.emplace_back();
      while (words >> path) {
        (kind == "tally" ? tallies_.back() : signals_).push_back(find(context, path));
      }
    }
    enter("");
  }

  // The cycles from here on belong to the part of this name.
  void enter(const std::string &name) {
    part_ = &parts_[name];
    part_->tallies.resize(tallies_.size());
  }

  // Call once a cycle, when everything has settled before the clock's rising edge.
  void on_cycle() {
    if (open_in_) close_window();
    for (size_t i = 0; i < tallies_.size(); ++i) {
      if (tallies_[i].front().data[0]) ++part_->tallies[i][snapshot(tallies_[i])];
    }
    // Reservoir sampling: the n-th cycle takes a random place with probability places / n.
    const uint64_t place = random_() % ++part_->cycles;
    if (place < windows_per_part_) {
      open_in_ = part_;
      open_place_ = place;
      open_window_ = snapshot(signals_);
    }
  }

  // Writes PATH, which describes the samples, and PATH.bin, which holds the windows.
  void write(const std::string &path) const {
    std::ofstream index(path), windows(path + ".bin", std::ios::binary);
    for (const Signal &signal : signals_) {
      index << "signal " << signal.bytes << ' ' << signal.element_bits;
      for (int size : signal.dimensions) index << ' ' << size;
      index << '\n';
    }
    for (const auto &[name, part] : parts_) {
      index << "part " << part.cycles << ' ' << part.windows.size() << ' ' << hex(name) << '\n';
      for (const std::string &window : part.windows) windows << window;
      for (size_t i = 0; i < part.tallies.size(); ++i) {
        for (const auto &[values, count] : part.tallies[i]) {
          index << "tally " << i << ' ' << count << ' ' << hex(values) << '\n';
        }
      }
    }
    if (!index.flush() || !windows.flush()) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + path);
    }
  }

 private:
  struct Signal {
    const char *data;
    size_t bytes;
    int element_bits;
    std::vector<int> dimensions;  // of an unpacked array; negative where the indices ascend
  };
  struct Part {
    uint64_t cycles = 0;
    std::vector<std::string> windows;
    std::vector<std::map<std::string, uint64_t>> tallies;
  };

  static Signal find(const VerilatedContext &context, const std::string &path) {
    const size_t dot = path.rfind('.');
    const VerilatedScope *scope = context.scopeFind(path.substr(0, dot).c_str());
    const VerilatedVar *variable = scope ? scope->varFind(path.c_str() + dot + 1) : nullptr;
    if (!variable) throw std::runtime_error("the model has no signal " + path);
    Signal signal{static_cast<const char *>(variable->datap()),
                  variable->totalSize(),
                  variable->elements(0),
                  {}};
    for (int dimension = 1; dimension <= variable->udims(); ++dimension) {
      const bool ascends = variable->left(dimension) < variable->right(dimension);
      signal.dimensions.push_back(variable->elements(dimension) * (ascends ? -1 : 1));
    }
    return signal;
  }

  static std::string snapshot(const std::vector<Signal> &signals) {
    std::string bytes;
    for (const Signal &signal : signals) bytes.append(signal.data, signal.bytes);
    return bytes;
  }

  static std::string hex(const std::string &bytes) {
    std::string digits;
    for (unsigned char byte : bytes) {
      for (int nibble : {byte >> 4, byte & 15}) digits += "0123456789abcdef"[nibble];
    }
    return digits;
  }

  // The windows stay in random order, so that the first few are a fair sample too.
  void close_window() {
    std::vector<std::string> &windows = open_in_->windows;
    if (windows.size() < windows_per_part_) {
      windows.emplace_back();
      std::swap(windows.back(), windows[open_place_]);
    }
    windows[open_place_] = open_window_ + snapshot(signals_);
    open_in_ = nullptr;
  }

  uint64_t windows_per_part_ = 0;
  std::vector<Signal> signals_;
  std::vector<std::vector<Signal>> tallies_;
  std::map<std::string, Part> parts_;
  Part *part_;
  std::mt19937_64 random_;
  Part *open_in_ = nullptr;
  uint64_t open_place_ = 0;
  std::string open_window_;
};

// Measured regions: they nest, and calls with one name add up.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "counters.h"

class Regions {
 public:
  static constexpr size_t kMaxDepth = 4096;

  size_t depth() const { return open_.size(); }

  uint64_t markers() const { return markers_; }

  // The name and phase of each open region, each ended by a NUL.
  std::string position() const {
    std::string text;
    for (const Region &region : regions_) {
      if (region.open_calls) text += region.name + '\0' + region.phase + '\0';
    }
    return text;
  }

  bool is_open(const std::string &name) const {
    const auto found = indices_.find(name);
    return found != indices_.end() && regions_[found->second].open_calls > 0;
  }

  void begin(const std::string &name, const Counters &now, bool csram_busy) {
    charge(now);
    const size_t index = indices_.emplace(name, regions_.size()).first->second;
    if (index == regions_.size()) regions_.emplace_back().name = name;
    Region &region = regions_[index];
    region.calls++;
    region.ended_busy |= csram_busy;
    if (region.open_calls++ == 0) region.phase = "other";
    open_.push_back(index);
  }

  void end(const Counters &now, bool csram_busy) {
    charge(now);
    Region &region = regions_[open_.back()];
    region.open_calls--;
    region.ended_busy |= csram_busy;
    open_.pop_back();
  }

  void enter_phase(const std::string &name, const Counters &now) {
    charge(now);
    for (size_t index : open_) regions_[index].phase = name;
  }

  std::string json() const {
    std::string text;
    for (const Region &region : regions_) {
      std::string phases;
      for (const auto &[name, counters] : region.phases) {
        phases += (phases.empty() ? "{" : ",{") + named_json(name, counters) + "}";
      }
      text += (text.empty() ? "{" : ",{") + named_json(region.name, region.total) +
              ",\"calls\":" + std::to_string(region.calls) +
              ",\"ended_busy\":" + (region.ended_busy ? "true" : "false") + ",\"phases\":[" +
              phases + "]}";
    }
    return "[" + text + "]";
  }

 private:
  struct Region {
    std::string name, phase;
    Counters total;
    std::map<std::string, Counters> phases;
    uint64_t calls = 0, charged_at = 0;
    size_t open_calls = 0;
    bool ended_busy = false;
  };

  static std::string named_json(const std::string &name, const Counters &counters) {
    return "\"name\":" + json_hex(name) + ",\"counters\":" + counters.json();
  }

  // Gives the time since the last marker to each open region: once, even if it is open twice.
  void charge(const Counters &now) {
    markers_++;
    for (size_t index : open_) {
      Region &region = regions_[index];
      if (region.charged_at == markers_) continue;
      region.charged_at = markers_;
      region.total.add_span(last_marker_, now);
      region.phases[region.phase].add_span(last_marker_, now);
    }
    last_marker_ = now;
  }

  std::vector<Region> regions_;  // in the order of their first calls
  std::map<std::string, size_t> indices_;
  std::vector<size_t> open_;
  Counters last_marker_;
  uint64_t markers_ = 0;
};

// The counters over the first call of the region timeline.region, in bins of equal length. When
// the bins run out, neighbours merge, so a run of any length leaves a short record.
#pragma once

#include <string>
#include <vector>

#include "observer.h"

class Timeline : public Observer {
 public:
  explicit Timeline(const Scene &scene) : scene_(scene), window_(scene, "timeline") {}

  void cycle() override {
    if (scene_.host.regions().markers() != markers_seen_) pass_marker();
    if (scene_.now.cycles == next_edge_) add_edge();
  }

  uint64_t next_cycle_needed() const override { return next_edge_; }

  std::string report() override {
    if (next_edge_ != kNever) edges_.push_back(scene_.now);
    std::string bins;
    for (size_t i = 1; i < edges_.size(); i++) {
      Counters bin;
      bin.add_span(edges_[i - 1], edges_[i]);
      bins += (bins.empty() ? "" : ",") + bin.json();
    }
    return "[" + bins + "]";
  }

 private:
  static constexpr size_t kMaxBins = 256;
  static constexpr uint64_t kNever = UINT64_MAX;

  void pass_marker() {
    markers_seen_ = scene_.host.regions().markers();
    if (window_.is_open()) {
      if (edges_.empty()) next_edge_ = scene_.now.cycles;
    } else if (next_edge_ != kNever) {
      edges_.push_back(scene_.now);
      next_edge_ = kNever;
    }
  }

  void add_edge() {
    edges_.push_back(scene_.now);
    if (edges_.size() > kMaxBins) {
      for (size_t i = 1; i <= kMaxBins / 2; i++) edges_[i] = edges_[2 * i];
      edges_.resize(kMaxBins / 2 + 1);
      bin_cycles_ *= 2;
    }
    next_edge_ += bin_cycles_;
  }

  const Scene &scene_;
  const Window window_;
  std::vector<Counters> edges_;
  uint64_t bin_cycles_ = 1, next_edge_ = kNever, markers_seen_ = 0;
};

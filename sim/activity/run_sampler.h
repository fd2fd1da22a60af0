// Samples a program's run on the SoC, apart for each phase of each set of open regions.
// With +sampling=DIR, it reads DIR/plan and writes DIR/samples.
#pragma once

#include <optional>

#include "activity.h"
#include "regions.h"
#include "sampling.h"

class RunSampler {
 public:
  explicit RunSampler(VerilatedContext &context) {
    if (!kSampling) return;
    const std::string argument = context.commandArgsPlusMatch("sampling=");
    folder_ = argument.substr(argument.find('=') + 1);
    sampler_.emplace(context, folder_ + "/plan");
  }

  void on_cycle(const Regions &regions) {
    if (!kSampling) return;
    if (markers_ != regions.markers()) sampler_->enter(regions.position());
    markers_ = regions.markers();
    sampler_->on_cycle();
  }

  void finish() const {
    if (kSampling) sampler_->write(folder_ + "/samples");
  }

 private:
  std::string folder_;
  std::optional<ActivitySampler> sampler_;
  uint64_t markers_ = 0;
};
